// The record in JSON and in reports, against digests that are taken here.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { version } from "../../package.json";
import { fixtures, scratch, spawnCli } from "../support/cli.ts";
import { inputsOf, reportIn, sha256 } from "../support/record.ts";

const run = (skipped, count = 30, rest = "") =>
  `id,score,answer\n${Array.from({ length: count }, (_, at) => `é${at},${+(at % skipped > 0)},${rest}\n`).join("")}`;
const RUNS = { "a.csv": run(3), "b.csv": run(10) };

const printed = (cwd, [command, ...args], input) =>
  JSON.parse(spawnCli([command, "--json", ...args], { cwd, input }).stdout);

test("JSON has the version, the options, each reading and each file's hash", () => {
  const { record } = printed(scratch(RUNS), ["compare", "a.csv", "new=b.csv", "--margin", "0.05"]);
  expect(record).toMatchObject({
    version,
    command: "compare",
    runs: [{ sources: ["a.csv"] }, { name: "new", repeats: [{ sources: ["b.csv"] }] }],
    options: { margin: 0.05 },
    readings: [{ name: "a.csv", options: { score_col: "score" } }, { name: "b.csv" }],
  });
  expect(record.inputs).toEqual(inputsOf(RUNS));
});

test.each([
  ["run.csv.gz", gzipSync(run(3))],
  ["utf-16.csv", Buffer.from(`\ufeff${run(3)}`, "utf16le")],
  ["marked.csv", `\ufeff${run(3).replaceAll("\n", "\r\n")}`],
  ["run.xlsx", readFileSync(join(fixtures, "containers/booleans.xlsx"))],
  ["run.parquet", readFileSync(join(fixtures, "containers/booleans.parquet"))],
])("%s is hashed as it is stored, from a file and from standard input", (name, content) => {
  const cwd = scratch({ [name]: content });
  expect(printed(cwd, ["summarize", name]).record.inputs).toEqual(inputsOf({ [name]: content }));
  expect(printed(cwd, ["summarize", "-"], content).record.inputs).toEqual(
    inputsOf({ stdin: content }),
  );
});

test("files large enough for another thread get the same hashes", () => {
  const [a, b] = [3, 10].map((skipped) => run(skipped, 2000, "word ".repeat(2000)));
  const { record } = printed(scratch({ "a.csv": a }), ["compare", "a.csv", "-"], b);
  expect(record.inputs).toEqual(inputsOf({ "a.csv": a, stdin: b }));
});

test.each([
  ["power --pilot a.csv b.csv --delta 0.1", RUNS],
  ["power --baseline 0.5 --delta 0.1", {}],
  ["compare 15/20 17/20", { "15/20": "15/20", "17/20": "17/20" }],
  ["leaderboard a.csv b.csv --draws 20", RUNS],
  ["gate a.csv b.csv --margin 0.1", RUNS],
  ["gate a.csv --print-order", { "a.csv": RUNS["a.csv"] }],
  ["read a.csv b.csv", RUNS],
  ["import a.csv b.csv -o out.csv", RUNS],
])("`%s` has a record", (line, contents) => {
  const args = line.split(" ");
  const { record } = printed(scratch(RUNS), args);
  expect([record.command, record.inputs]).toEqual([args[0], inputsOf(contents)]);
});

test("a folder's files, and those that options name, are inputs too", () => {
  const others = { "tasks.txt": "t1\nt2\nt3\n", "settings.toml": "version = 1\nalpha = 0.1\n" };
  const cwd = scratch(others);
  mkdirSync(join(cwd, "out"));
  writeFileSync(join(cwd, "out/run.json"), '{"resolved": ["t1"]}');
  const flags = ["--tasks", "tasks.txt", "--settings", "settings.toml"];
  const { record } = printed(cwd, ["summarize", "out", ...flags]);
  expect(record.inputs).toEqual(inputsOf({ "out/run.json": '{"resolved": ["t1"]}', ...others }));
  expect(record.options).toEqual({ alpha: 0.1, tasks: "tasks.txt", settings: "settings.toml" });
});

test("a report has the record without the folders that its files were in, and reads back", () => {
  const cwd = scratch({ "settings.toml": "version = 1\n" });
  const paths = Object.values(RUNS).map((content, at) => {
    const folder = join(cwd, ["base", "tuned"][at]);
    mkdirSync(folder);
    writeFileSync(join(folder, "run.csv"), content);
    return join(folder, "run.csv");
  });
  const flags = ["--settings", join(cwd, "settings.toml"), "--html", "report.html"];
  spawnCli(["compare", ...paths, ...flags], { cwd });
  const html = readFileSync(join(cwd, "report.html"), "utf8");
  const { record, findings } = reportIn(html);
  expect(record.inputs).toEqual(
    inputsOf({
      "base/run.csv": RUNS["a.csv"],
      "tuned/run.csv": RUNS["b.csv"],
      "settings.toml": "version = 1\n",
    }),
  );
  expect(JSON.stringify(record)).not.toContain(cwd);
  expect(printed(cwd, ["compare", "report.html"])).toMatchObject({
    difference: findings.difference,
    record: { inputs: inputsOf({ "report.html": html }) },
  });
});

test("a gate's history has no record, and is no input", () => {
  const cwd = scratch(RUNS);
  const { record } = printed(cwd, "gate a.csv b.csv --margin 0.1 --history h.json".split(" "));
  expect(record.inputs).toEqual(inputsOf(RUNS));
  expect(readFileSync(join(cwd, "h.json"), "utf8")).not.toMatch(/record|sha256/);
});

test("a gated command's results are hashed, and so is its baseline as it was read", () => {
  const cwd = scratch(RUNS);
  const flags = ["--until-decided", "--progress", "progress.jsonl"];
  const { record } = printed(cwd, ["gate", "a.csv", ...flags, "--", "sh", "-c", ": > a.csv"]);
  const progress = readFileSync(join(cwd, "progress.jsonl"), "utf8");
  expect(record.inputs).toEqual(inputsOf({ "a.csv": RUNS["a.csv"], "progress.jsonl": progress }));
  expect(progress).not.toContain(sha256(RUNS["a.csv"]));
});

test("a saved plan with a record opens again", () => {
  const cwd = scratch(RUNS);
  const plan = printed(cwd, ["power", "--pilot", "a.csv", "b.csv", "--delta", "0.1"]);
  writeFileSync(join(cwd, "plan.json"), JSON.stringify(plan));
  expect(printed(cwd, ["power", "--plan", "plan.json"]).questions).toBe(plan.questions);
});
