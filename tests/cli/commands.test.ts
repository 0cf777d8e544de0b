import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cli, fixtures, scratch, spawnCli } from "../support/cli.ts";
import { withoutRecord } from "../support/record.ts";
import { roughly } from "../support/roughly.ts";

const lists = { "a.txt": "t1\nt2\nt3\n", "b.txt": "t2 t3 t4 t5" };

test("a plan is printed with the textbook's figure, and its command gives it again", () => {
  expect(spawnCli(["power", "--baseline", "0.5", "--delta", "0.03"]).stdout).toMatch(
    /4,423.*4,361/s,
  );
  const flags =
    "--baseline 0.7 --delta -0.04 --disagreement 0.2 --confidence 0.9 --samples-per-question 3 --repeat-correlation 0.7";
  const { result } = cli("power", ...flags.split(" "));
  const again = cli(...result.command.split(" ").slice(1)).result;
  expect(withoutRecord(again)).toEqual(withoutRecord(result));
  const saved = join(scratch({ "plan.json": JSON.stringify(result) }), "plan.json");
  expect(withoutRecord(cli("power", "--plan", saved).result)).toEqual(withoutRecord(result));
});

// The first was saved with a padding that its clustered test does not have, and 1,625 questions.
test.each([
  [
    "plan-1.json",
    {
      questions: 1615,
      notes: expect.arrayContaining([expect.objectContaining({ code: "plan_changed" })]),
    },
  ],
  ["plan-1-pilot.json", {}],
])("%s, of version 1, opens whole", (name, corrected) => {
  const path = join(fixtures, "saved", name);
  const { inputs, questions, pilot = null, check = null } = JSON.parse(readFileSync(path, "utf8"));
  expect(cli("power", "--plan", path).result).toMatchObject({
    inputs,
    questions,
    pilot: roughly(pilot),
    check,
    ...corrected,
  });
});

test("a version 1 CSV opens whole", () => {
  expect(cli("compare", join(fixtures, "saved/scores-1.csv")).result).toMatchObject({
    b: { run: "=new", account: { errored: 1 } },
    questions: 3,
    scope: "clusters",
    fixes: ["-2"],
    slices: [{ tag: "easy" }, { tag: "law" }],
    signatures: { content: { matching: 3 } },
  });
});

test("a run is a path, a name and path, standard input, a count or repeats", () => {
  const cwd = scratch({ ...lists, "x=y.txt": "t1", "c,d.txt": "t1" });
  const run = (args, input) =>
    JSON.parse(spawnCli([...args, "--total", "10", "--json"], { cwd, input }).stdout);
  expect(run(["compare", "old=a.txt", "-"], "t1")).toMatchObject({
    a: { run: "old", mean: 0.3 },
    b: { mean: 0.1 },
  });
  expect(run(["summarize", "x=y.txt"]).run).toBe("x=y");
  expect(run(["summarize", "n=c,d.txt"])).toMatchObject({ run: "n", answers: 10 });
  expect(run(["summarize", "both=a.txt,b.txt"])).toMatchObject({
    answers: 20,
    flaky: ["t1", "t4", "t5"],
  });
  expect(run(["compare", "15/20", "new=17/20"]).p_value).toBeCloseTo(0.694765, 6);
  expect(run(["compare", "a.txt", "a.txt"]).b.run).toBe("a (2)");
});

test("with no total, compare exits 0 with a p-value and asks for it", () => {
  const cwd = scratch(lists);
  const { status, result } = cli("compare", join(cwd, "a.txt"), join(cwd, "b.txt"));
  expect(status).toBe(0);
  expect(result).toMatchObject({ p_value: 1, interval: null, notes: [{ code: "total_needed" }] });
});

test.each([
  [["compare", "absent.txt", "1/2"], "unreadable"],
  [["compare", "-", "-"], "usage"],
  [["power", "--baseline", "50", "--delta", "0.03"], "bad_option"],
  [["power", "--nonsense"], "usage"],
  [["summarize"], "usage"],
  [["summarize", "1/2", "--full=yes"], "usage"],
  [["import", "1/2"], "usage"],
  [["fly"], "usage"],
])("%j exits 3 with one error object", (args, code) => {
  const { status, result } = cli(...args);
  expect(status).toBe(3);
  expect(result).toMatchObject({ error: { code, choices: [] }, notes: [] });
  expect(Object.keys(result.error)).toEqual(expect.arrayContaining(["message", "file", "line"]));
});

test("without --json an error names its place and its choices, on standard error alone", () => {
  const cwd = scratch({ "t.csv": "id,score,my reward,reward\na,1,1,1\nb,1,0,0\n" });
  const { status, stdout, stderr } = spawnCli(["summarize", "t.csv"], { cwd });
  expect({ status, stdout }).toEqual({ status: 3, stdout: "" });
  expect(stderr).toMatch(/t\.csv:1: .*\n[\s\S]* +3\. reward: 1 of 2\n +--score-col reward\n/);
});

test("no control character from a name reaches the terminal", () => {
  const cwd = scratch();
  writeFileSync(join(cwd, "\u001b[2J.txt"), "\u009b31mred\nx\u202ey");
  for (const args of [
    ["compare", "\u001b[2J.txt", "-"],
    ["compare", "\u001b[2J.txt", "-", "--json"],
    ["summarize", "\u001b[1m"],
  ]) {
    const { stdout, stderr } = spawnCli(args, { cwd, input: "[]" });
    expect(stdout + stderr).toContain("\\u001b");
    expect(stdout + stderr).not.toMatch(/(?!\n)[\p{Cc}\p{Bidi_Control}]/u);
  }
});

test.each(["power", "compare", "summarize", "leaderboard", "import"])(
  "%s --help exits 0 with an example",
  (name) => {
    const { status, stdout } = spawnCli([name, "--help"]);
    expect(status).toBe(0);
    expect(stdout).toMatch(new RegExp(`Examples?:\n  noisefloor ${name}`));
  },
);

test("text is one screen as wide as COLUMNS, and --full and Markdown have the rest", () => {
  const rows = Array.from({ length: 90 }, (_, i) => `question-${i},${i % 2},${+(i % 3 > 0)}`);
  const cwd = scratch({ "runs.csv": ["id,base,tuned", ...rows].join("\n") });
  const lines = (COLUMNS, ...flags) =>
    spawnCli(["compare", "runs.csv", ...flags], { cwd, env: { COLUMNS } })
      .stdout.trimEnd()
      .split("\n");
  const widest = (some) => Math.max(...some.map((line) => line.length));
  for (const [columns, width] of [
    ["50", 50],
    ["120", 120],
    [undefined, 80],
    ["wide", 80],
  ]) {
    expect(lines(columns).length).toBeLessThanOrEqual(30);
    expect(widest(lines(columns))).toBeLessThanOrEqual(width);
    expect(widest(lines(columns))).toBeGreaterThan(width - 12);
  }
  expect(lines("80").join()).not.toContain("question-88");
  for (const flag of ["--full", "--markdown"])
    expect(lines("80", flag).join()).toContain("question-88");
});
