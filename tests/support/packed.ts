// One synthetic run, 7 of 10, in each container.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { fixtures } from "./cli.ts";
import { zip } from "./zip.ts";

const rows = [["id", "score"], ...Array.from({ length: 10 }, (_, i) => [`é${i}`, Number(i < 7)])];
const csv = rows.join("\n");
const utf16 = Buffer.from(`\ufeff${csv}`, "utf16le");

/** An .xlsx file with these rows under each sheet's name (ECMA-376, part 1, section 18). */
export function workbook(sheets) {
  const names = Object.keys(sheets);
  const cell = (value, column, row) =>
    `<c r="${"ABCDE"[column]}${row + 1}"${typeof value === "number" ? `><v>${value}</v>` : ` t="inlineStr"><is><t>${value}</t></is>`}</c>`;
  const data = (table) =>
    table
      .map(
        (cells, row) =>
          `<row r="${row + 1}">${cells.map((value, column) => cell(value, column, row)).join("")}</row>`,
      )
      .join("");
  const type = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  return zip([
    {
      name: "xl/workbook.xml",
      text: `<workbook xmlns:r="${type}"><sheets>${names.map((name, i) => `<sheet name="${name}" sheetId="${i + 1}" r:id="r${i}"/>`).join("")}</sheets></workbook>`,
    },
    {
      name: "xl/_rels/workbook.xml.rels",
      text: `<Relationships>${names.map((_, i) => `<Relationship Id="r${i}" Type="${type}/worksheet" Target="worksheets/sheet${i}.xml"/>`).join("")}</Relationships>`,
    },
    ...names.map((name, i) => ({
      name: `xl/worksheets/sheet${i}.xml`,
      text: `<worksheet><sheetData>${data(sheets[name])}</sheetData></worksheet>`,
    })),
  ]);
}

export const packedRuns = {
  "run.csv.gz": gzipSync(csv),
  "little.txt": utf16,
  "big.txt": Buffer.from(utf16).swap16(),
  "both.txt.gz": gzipSync(utf16),
  "folder.zip": zip([
    { name: "out/README.md", text: "Synthetic" },
    { name: "out/run.csv.gz", text: gzipSync(csv) },
    { name: "__MACOSX/out/._run.csv", text: "\0" },
  ]),
  "book.xlsx": workbook({ Blank: [], Results: rows }),
  // Written by pyarrow, with one column under each of Snappy, gzip and zstd.
  "run.parquet": readFileSync(join(fixtures, "synthetic.parquet")),
};
