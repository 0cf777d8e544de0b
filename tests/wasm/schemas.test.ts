import { readFileSync } from "node:fs";
import { join } from "node:path";
import Ajv from "ajv";
import { expect, test } from "vitest";
import { schemas } from "../../scripts/schemas.mjs";
import { cli, fixtures, root, scratch, spawnCli } from "../support/cli.ts";
import { passing, table } from "../support/tables.ts";
import { vectorFiles, vectorsIn } from "../support/vectors.ts";

const json = (path) => JSON.parse(readFileSync(path, "utf8"));
const ajv = new Ajv({ allowUnionTypes: true });
const shipped = (name) => ajv.compile(json(join(root, "dist/schemas", `${name}.json`)));
const faults = (validate, value) => (validate(value) ? [] : validate.errors);
const closed = new Map(schemas(false).map(([name, schema]) => [name, ajv.compile(schema)]));

test("the types name every field that the core gives, and no other", () => {
  const names = {
    power: "plan",
    summarize: "summary",
    compare: "comparison",
    leaderboard: "leaderboard",
    gate: "gate",
  };
  const answered = vectorFiles
    .flatMap(vectorsIn)
    .filter(
      ({ request, result }) => request.op in names && !result.error && !request.options?.brief,
    );
  expect(answered.length).toBeGreaterThan(250);
  for (const { request, result } of answered)
    expect(faults(closed.get(names[request.op]), result), JSON.stringify(request.options)).toEqual(
      [],
    );
});

const topics = ["billing", "shipping", "returns"];
const inputs = {
  "verdicts.csv": table("id,human,judge", 40, (i) => [i, +(i >= 10), +(i >= 8)]),
  "classes.csv": table("id,human,judge", 40, (i) => [i, topics[i % 3], topics[(i % 4) % 3]]),
  "grades.csv": table("id,human_1,human_2,judge_1,judge_2", 40, (i) => [
    i,
    ...[0, 1, 2, 3].map((rater) => 1 + ((i + +(i % 7 < rater)) % 5)),
  ]),
  "grid.csv": table("model,prompt,id,length,score", 400, (i) => [
    i < 200 ? "small" : "large",
    i % 200 < 100 ? "plain" : "steps",
    `q${i % 100}`,
    i % 100,
    +(i % 100 < 30 + i / 10),
  ]),
  "sliced.csv": table("model,id,length,score", 200, (i) => [
    i < 100 ? "old" : "new",
    i % 100,
    i % 100,
    +(i < 180),
  ]),
  "steps.csv": table("step,benchmark,id,score", 240, (i) => [
    100 * Math.floor(i / 40),
    i % 40 < 20 ? "math" : "code",
    i % 20,
    +(i % 20 < 3 + i / 20),
  ]),
  "reference.csv": table("id,successes,trials", 100, (i) => [`q${i}`, i % 5, 4]),
  "run.csv": passing(50, 100),
  "part.csv": table("id,score", 33, (i) => [`q${3 * i}`, i % 2]),
  "earlier.csv": table("id,run-1,run-2,run-3", 100, (i) => [
    `q${i}`,
    i % 2,
    +(i % 4 > 0),
    +(i % 5 > 1),
  ]),
};

test.each([
  ["agreement", "agreement verdicts.csv", "judges.0.true_negative_rate"],
  ["agreement", "agreement classes.csv", "judges.0.kappa"],
  ["agreement", "agreement grades.csv", "judges.1.against_people"],
  ["comparison", "compare sliced.csv --scan", "where.0"],
  ["summary", "summarize sliced.csv --model new --scan", "where.0"],
  ["leaderboard", "leaderboard grid.csv --model-col model,prompt", "factors.0"],
  ["leaderboard", "leaderboard steps.csv --step-col step", "progress.records"],
  ["suite", "suite steps.csv --step-col step", "benchmarks.0.signal_to_noise"],
  ["summary", "summarize reference.csv --threshold 0.5", "reruns.own_threshold"],
  ["gate", "gate reference.csv run.csv --alarm --history past.json", "new_failures.0"],
  ["gate", "gate 26/30 20/30 --alarm", "reruns.threshold"],
  ["summary", "summarize part.csv --earlier earlier.csv", "whole.mean"],
  ["comparison", "compare run.csv part.csv --earlier earlier.csv", "whole.difference"],
  ["plan", "power --earlier earlier.csv --half-width 0.1", "unaided"],
  ["import", "import earlier.csv --to-run 20 -o tasks.txt", "ids.0"],
])("the type %s names every field of %s", (name, command, field) => {
  const { stdout } = spawnCli([...command.split(" "), "--json"], { cwd: scratch(inputs) });
  const result = JSON.parse(stdout);
  expect(result).toHaveProperty(field, expect.anything());
  expect(faults(closed.get(name), result)).toEqual([]);
});

test("what the command line prints fits the shipped schemas", () => {
  const saved = join(fixtures, "saved/scores-1.csv");
  for (const [name, args] of [
    ["plan", ["power", "--baseline", "0.5", "--delta", "0.2", "--check", "--draws", "50"]],
    ["summary", ["summarize", "17/20"]],
    ["comparison", ["compare", saved]],
    ["leaderboard", ["leaderboard", saved]],
    ["gate", ["gate", "--runs", "2", "--json", "--", "true"]],
    ["import", ["import", saved, "-o", join(scratch(), "out.csv")]],
    ["error", ["compare", "absent.json"]],
    ["error", ["summarize", saved]],
  ]) {
    expect(faults(shipped(name), cli(...args).result), name).toEqual([]);
  }
  expect(faults(shipped("history"), json(join(fixtures, "saved/history-1.json")))).toEqual([]);
  expect(faults(shipped("plan"), json(join(fixtures, "saved/plan-1-pilot.json")))).toEqual([]);
});

test("a shipped schema allows a new field, but not a wrong or a missing one", () => {
  const { result } = cli("compare", "15/20", "17/20");
  const validate = shipped("comparison");
  expect(validate({ ...result, added_later: 1 })).toBe(true);
  expect(validate({ ...result, verdict: "tie" })).toBe(false);
  expect(validate({ ...result, p_value: undefined })).toBe(false);
});
