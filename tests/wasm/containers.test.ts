import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { summarize } from "../../dist/library.js";
import { cli, fixtures, scratch } from "../support/cli.ts";
import { packedRuns, workbook } from "../support/packed.ts";

test.each(Object.entries(packedRuns))(
  "%s is read under any name, by the library and the command line",
  async (_, bytes) => {
    const expected = { passed: 7, questions: 10 };
    expect(await summarize({ files: { download: bytes } })).toMatchObject(expected);
    const path = join(scratch({ download: bytes }), "download");
    expect(cli("summarize", path).result).toMatchObject(expected);
    expect(cli("gate", path, "--history", `${path}.json`).result).toMatchObject(expected);
  },
);

test.each(["run.csv.gz", "book.xlsx", "run.parquet", "folder.zip"])(
  "%s is refused if it is cut short, in a folder too",
  async (name) => {
    const cut = packedRuns[name].subarray(0, -24);
    await expect(summarize({ files: { [name]: cut } })).rejects.toMatchObject({
      code: "damaged_archive",
      file: name,
    });
    if (name.endsWith(".zip")) return;
    const files = { [`a-${name}`]: packedRuns[name], [`b-${name}`]: cut };
    await expect(summarize({ files })).rejects.toMatchObject({ file: `b-${name}` });
  },
);

test("a workbook with two sheets asks which", async () => {
  const sheet = (score) => [
    ["id", "score"],
    ["q", score],
  ];
  const run = { files: { "book.xlsx": workbook({ First: sheet(0), Second: sheet(1) }) } };
  await expect(summarize(run)).rejects.toMatchObject({
    choices: [{ value: "First" }, { value: "Second" }],
  });
  expect((await summarize(run, { sheet: "Second" })).mean).toBe(1);
});

test("what unpacks to more than 1 GB is refused", async () => {
  const bomb = Buffer.concat(Array(65).fill(gzipSync(Buffer.alloc(2 ** 24))));
  await expect(summarize({ files: { bomb } })).rejects.toMatchObject({ code: "too_large" });
});

test("a large gzip is read whole if it is in several members, and is damaged if it is cut", async () => {
  const row = (id) => gzipSync(`q${id},${"x".repeat(2 ** 22)},1\n`);
  const rows = Array.from({ length: 10 }, (_, id) => row(id));
  const packed = Buffer.concat([gzipSync("id,response,score\n"), ...rows]);
  expect(await summarize({ files: { packed } })).toMatchObject({ passed: 10, questions: 10 });
  const cut = Buffer.concat([packed.subarray(0, -4), Buffer.alloc(4, 255)]);
  await expect(summarize({ files: { cut } })).rejects.toMatchObject({ code: "damaged_archive" });
});

test("a gate gives no verdict on formulas that were never calculated", () => {
  const { status, result } = cli("gate", join(fixtures, "containers/formulas-placeholders.xlsx"));
  expect({ status, code: result.error.code }).toEqual({ status: 3, code: "not_calculated" });
});
