// A file of each format, as a release wrote it, gives that release's figures. The page's links are
// opened in tests/browser, and a progress file is resumed in progress.test.ts.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { cli, fixtures, scratch } from "../support/cli.ts";
import { roughly } from "../support/roughly.ts";

const saved = (name) => join(fixtures, "saved", name);
const textOf = (name) => readFileSync(saved(name), "utf8");

const exports = JSON.parse(textOf("figures.json"));

test.each(Object.keys(exports))("%s gives the figures of its sources", (name) => {
  const { command, figures } = exports[name];
  expect(cli(...command.split(" "), saved(name)).result).toMatchObject(roughly(figures));
});

test("those exports have every column that 033356d added", () => {
  const columns = Object.keys(exports).flatMap((name) => textOf(name).split("\n")[0].split(","));
  const added =
    "score_range benchmark benchmark_weight seed whole_repeat label cost cost_name target prediction formula answer_weight shown_first";
  expect(columns).toEqual(expect.arrayContaining(added.split(" ")));
});

test("a plan of 280c99e keeps its inputs and its answer", () => {
  const { inputs, questions } = JSON.parse(textOf("280c99e/plan.json"));
  const { result } = cli("power", "--plan", saved("280c99e/plan.json"));
  expect(result).toMatchObject({ inputs, questions, notes: [] });
});

test("a history of 280c99e is kept whole, and added to", () => {
  const text = textOf("280c99e/history.json");
  const path = join(scratch({ "history.json": text }), "history.json");
  expect(cli("gate", "95/100", "--history", path).status).toBe(0);
  expect(JSON.parse(readFileSync(path, "utf8")).entries).toEqual([
    ...JSON.parse(text).entries,
    expect.objectContaining({ passed: 95 }),
  ]);
});

test.each([
  ["report-1.html.gz", 1, { questions: 3, fixes: ["-2"] }],
  ["033356d/report.html.gz", 2, { questions: 12_000, table: { a_only: 2000, b_only: 4000 } }],
])("%s, of version %d, is read as its runs", (name, version, figures) => {
  const page = gunzipSync(readFileSync(saved(name)));
  expect(page.includes(`>{"format":"noisefloor-report","version":${version},`)).toBe(true);
  const { result } = cli("compare", join(scratch({ "report.html": page }), "report.html"));
  expect(result).toMatchObject({ ...figures, difference: expect.closeTo(1 / 6, 9) });
});

test("a sheet of 033356d, once filled in, corrects its judge as it did then", () => {
  const judged = textOf("033356d/sheet-source.csv");
  const [header, ...rows] = textOf("033356d/sheet.csv").trimEnd().split("\n");
  // People disagree with the judge on every seventh row.
  const filled = rows.map((row, at) => {
    const [run, question, sample, _label, ...rest] = row.split(",");
    const hasPassed = judged.includes(`${run},${question},1`);
    return [run, question, sample, Number(hasPassed !== (at % 7 === 0)), ...rest].join();
  });
  const sheet = join(scratch({ "sheet.csv": [header, ...filled].join("\n") }), "sheet.csv");
  const { result } = cli("compare", saved("033356d/sheet-source.csv"), "--labels", sheet);
  expect(result).toMatchObject(roughly(exports["033356d/labels.csv"].figures));
  expect(result.judge.labelled).toBe(14);
});
