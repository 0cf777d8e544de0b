// Notes and errors that need a host's containers, or more text than suits a native test.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { summarize } from "../../dist/library.js";
import { openArchive } from "../../wasm/archive.ts";
import { openContainer } from "../../wasm/containers.ts";
import { Core } from "../../wasm/core.ts";
import { bytesSource } from "../../wasm/source.ts";
import { fixtures, root } from "../support/cli.ts";
import { packedRuns, workbook } from "../support/packed.ts";

const core = await Core.load(new WebAssembly.Module(readFileSync(join(root, "dist/core.wasm"))), {
  openArchive,
  openContainer,
});

const sheet = (score) => [
  ["id", "score"],
  ["q", score],
];
const book = { files: { "book.xlsx": workbook({ First: sheet(0), Second: sheet(1) }) } };
const choices = [
  { option: "sheet", value: "First" },
  { option: "sheet", value: "Second" },
];

test("a workbook asks for a sheet only if it has several", async () => {
  await expect(summarize(book)).rejects.toMatchObject({
    code: "choose_sheet",
    file: "book.xlsx",
    choices,
  });
  expect((await summarize({ files: { "book.xlsx": workbook({ Only: sheet(1) }) } })).mean).toBe(1);
});

test("a sheet that a workbook lacks is refused, and its own are offered", async () => {
  await expect(summarize(book, { sheet: "Third" })).rejects.toMatchObject({
    code: "unknown_sheet",
    message: expect.stringContaining('"Third"'),
    field: "sheet",
    choices,
  });
  expect((await summarize(book, { sheet: "First" })).mean).toBe(0);
});

test.each([
  ["alone", 1, false],
  ["in a folder", 2, true],
])("a packed file %s is refused until it has been unpacked", async (_, id, folder) => {
  core.open(id, bytesSource("run.csv.gz", packedRuns["run.csv.gz"]));
  const request = { op: "summarize", runs: [{ sources: [{ id }], folder }] };
  expect(core.answer(request).error).toMatchObject({ code: "not_opened", file: "run.csv.gz" });
  expect(await core.ask(request)).toMatchObject({ passed: 7, questions: 10 });
});

/** The report of an Inspect log in which each question and each answer is this text. */
function reportOf(questions, text) {
  const log = JSON.parse(readFileSync(join(fixtures, "inspect/base.json"), "utf8"));
  const ids = Array.from({ length: questions }, (_, at) => at + 1);
  log.eval.dataset = { samples: questions, sample_ids: ids };
  log.eval.config = {};
  log.results = null;
  log.samples = ids.map((id) => ({
    id,
    epoch: 1,
    input: text,
    output: { choices: [{ message: { role: "assistant", content: text } }] },
    scores: { match: { value: id % 2 ? "C" : "I" } },
  }));
  const sources = [{ name: "log.json", text: JSON.stringify(log) }];
  return core.answer({ op: "report", of: "summarize", runs: [{ sources }] });
}

test("a report stops taking questions' text at 20 MB, and says how many it has", () => {
  const { notes, evidence, findings } = reportOf(600, "x".repeat(19_000));
  const { length } = evidence;
  expect(notes).toMatchObject([
    { code: "evidence_cut", message: expect.stringContaining(`${length} of its 600 questions`) },
  ]);
  expect(JSON.stringify(evidence).length / 2 ** 20).toBeCloseTo(20, 1);
  expect(findings.questions).toBe(600);
  expect(reportOf(600, "x")).toMatchObject({ notes: [], evidence: { length: 600 } });
});
