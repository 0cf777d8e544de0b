import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { isNode, scratch, spawnCli } from "../support/cli.ts";
import { passing, table } from "../support/tables.ts";

const answerIn = (cwd, ...words) => JSON.parse(spawnCli([...words, "--json"], { cwd }).stdout);

// The new run fails every other one of the 40 longest prompts, and answers those briefly.
const sliced = table("model,question_id,prompt_length,answer_length,correct", 400, (row) => {
  const [isNew, i] = [row >= 200, row % 200];
  const isLost = isNew && i >= 160 && i % 2 === 0;
  return [isNew ? "new" : "old", `q${i}`, 100 + i, isLost ? 5 : 50 + i, +!isLost];
});

// The passes among 100 questions at each step. By the alphabet, 1000 would come before 200.
const steps = { 50: 20, 200: 50, 1000: 52, 3000: 51 };
const checkpoints = table("step,question_id,correct", 400, (row) => {
  const [step, passes] = Object.entries(steps).toReversed()[Math.floor(row / 100)];
  return [step, `q${row % 100}`, +(row % 100 < passes)];
});
const progress = { records: ["200", "1000"], real_records: ["200"], no_sure_gain_after: "200" };

const benchmarks = (runs, names) =>
  table("model,benchmark,question_id,score", runs * names.length * 20, (row) => {
    const [run, i] = [Math.floor(row / 20 / names.length), row % 20];
    return [`run-${run}`, names[Math.floor(row / 20) % names.length], i, +(i < 5 + (run % 12))];
  });

test("a scan finds the range of a number in which a run lost, and does not slice by an outcome", () => {
  const cwd = scratch({ "in.csv": sliced });
  expect(answerIn(cwd, "compare", "in.csv").where).toEqual([]);
  const { where } = answerIn(cwd, "compare", "in.csv", "--scan");
  expect(where[0]).toMatchObject({ slice: "260 to 299", questions: 40, difference: -0.5, rest: 0 });
  expect(where.map(({ column }) => column)).toEqual(Array(5).fill("prompt_length"));
});

test("a level of difficulty that is only the baseline's own result is not blamed", () => {
  // The runs are equal, and disagree on a quarter of the questions.
  const relabelled = table("model,question_id,level,correct", 400, (row) => {
    const [isNew, i] = [row >= 200, row % 200];
    const isEasy = i < 100;
    return [
      isNew ? "new" : "old",
      i,
      isEasy ? "easy" : "hard",
      +(isEasy !== (isNew && i % 4 === 0)),
    ];
  });
  expect(answerIn(scratch({ "in.csv": relabelled }), "compare", "in.csv", "--scan").where).toEqual(
    [],
  );
});

test("a scan of totals is refused", () => {
  expect(spawnCli(["compare", "10/20", "15/20", "--scan"])).toMatchObject({
    status: 3,
    stderr: expect.stringContaining("--scan"),
  });
});

test("a column of steps is proposed, and orders the runs by its numbers", () => {
  const cwd = scratch({ "in.csv": checkpoints });
  const [first] = answerIn(cwd, "leaderboard", "in.csv").error.choices;
  expect(first.arguments).toEqual(["--step-col", "step"]);
  const found = answerIn(cwd, "leaderboard", "in.csv", ...first.arguments).progress;
  expect(found).toMatchObject({ ...progress, best: "1000" });
  expect(found.steps.map(({ step }) => step)).toEqual([50, 200, 1000, 3000]);
});

test("the steps in the names of a folder's files order its runs", () => {
  const cwd = scratch(
    Object.fromEntries(
      Object.entries(steps).map(([step, n]) => [`step${step}.csv`, passing(n, 100)]),
    ),
  );
  expect(answerIn(cwd, "leaderboard", ".", "--step-col", "(name)").progress).toMatchObject({
    records: ["step200", "step1000"],
    real_records: ["step200"],
  });
});

test("steps that are no numbers are refused, unless the rows' order is theirs", () => {
  const named = table("step,question_id,correct", 60, (i) => [
    ["warm", "2k", "final"][Math.floor(i / 20)],
    i % 20,
    +(i % 20 < i / 4),
  ]);
  const cwd = scratch({ "in.csv": named });
  const board = (...flags) =>
    answerIn(cwd, "leaderboard", "in.csv", "--step-col", "step", ...flags);
  expect(board().error.code).toBe("no_order");
  expect(board("--ordered").progress.steps.map(({ run }) => run)).toEqual(["warm", "2k", "final"]);
});

test("ordered runs are a series in the order given, and other runs are none", () => {
  const cwd = scratch({ "x.csv": passing(2), "y.csv": passing(18), "z.csv": passing(3) });
  const board = (...words) => answerIn(cwd, "leaderboard", ...words).progress;
  expect(board("x.csv", "z.csv", "y.csv", "--ordered")).toMatchObject({
    records: ["z", "y"],
    real_records: ["y"],
  });
  expect(board("y.csv", "z.csv", "x.csv", "--ordered").records).toEqual([]);
  expect(board("x.csv", "z.csv", "y.csv")).toBeNull();
});

test("a suite of 25 runs in the terminal names the benchmarks that it has no room for", () => {
  const names = ["arithmetic", "biology", "chemistry", "debugging", "economics", "french"];
  const { stdout } = spawnCli(["suite", "in.csv"], {
    cwd: scratch({ "in.csv": benchmarks(25, names) }),
  });
  for (const name of names) expect(stdout).toContain(name);
  expect(stdout).toContain("4 more columns not shown");
});

describe.runIf(isNode)("a plot", () => {
  const files = {
    "old.csv": passing(10),
    "new.csv": passing(15),
    "suite.csv": benchmarks(2, ["algebra", "biology"]),
    "steps.csv": checkpoints,
  };
  const labelsIn = (cwd) =>
    [...readFileSync(join(cwd, "out.svg"), "utf8").matchAll(/>([^<>]+)<\/text>/g)].map(
      (it) => it[1],
    );

  test.each([
    [
      "compare old.csv new.csv",
      ["← old better", "new better →", expect.stringMatching(/^\+25\.0/)],
    ],
    ["suite suite.csv", ["run-0", "run-1", "algebra", "biology"]],
    ["leaderboard steps.csv --step-col step", ["Step", "Last real record"]],
  ])("of %s has its labels, and the answer is printed as without it", (command, labels) => {
    const cwd = scratch(files);
    const words = command.split(" ");
    const { stdout } = spawnCli(words, { cwd });
    expect(spawnCli([...words, "--plot", "out.svg"], { cwd })).toMatchObject({ status: 0, stdout });
    expect(labelsIn(cwd)).toEqual(expect.arrayContaining(labels));
  });

  test("of a gate is of its history, and leaves the gate's status as it is", () => {
    const cwd = scratch();
    const gate = (...words) => spawnCli(["gate", ...words], { cwd });
    expect(gate("99/100", "--plot", "out.svg")).toMatchObject({
      status: 3,
      stderr: expect.stringContaining("--history"),
    });
    expect(gate("99/100", "--history", "past.json").status).toBe(0);
    expect(gate("50/100", "--history", "past.json", "--plot", "out.svg").status).toBe(1);
    expect(labelsIn(cwd)).toEqual(expect.arrayContaining(["1", "2", "Result, in order"]));
  });

  test("is refused under a name that promises another format, and nothing is written", () => {
    const cwd = scratch(files);
    expect(spawnCli(["compare", "old.csv", "new.csv", "--plot", "f.pdf"], { cwd })).toMatchObject({
      status: 3,
      stdout: "",
      stderr: expect.stringContaining(".svg"),
    });
    expect(existsSync(join(cwd, "f.pdf"))).toBe(false);
  });
});
