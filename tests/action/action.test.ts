// What the action makes of a result: the job's status, its outputs and its summary.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { root } from "../support/cli.ts";
import { mockGitHub } from "./github.ts";
import { act } from "./runner.ts";

test.each([
  [{ runs: "20/20" }, "pass", 0],
  [{ runs: "10/20", "allow-undecided": "true" }, "fail", 1],
  [{ runs: "18/20" }, "undecided", 1],
  [{ runs: "18/20", "allow-undecided": "true" }, "undecided", 0],
  [{ runs: "18/20", options: "--min-rate 0.5\n--max-width=0.5" }, "pass", 0],
  [{ runs: "20/20", options: "--print-order" }, "error", 1],
  [{ command: "compare", runs: "5/50\n45/50" }, "b_better", 0],
  [{ command: "compare", runs: "45/50\n5/50" }, "a_better", 1],
  [{ runs: "20/20", "allow-undecided": "yes" }, "error", 1],
  [{ runs: "missing.csv", "allow-undecided": "true" }, "error", 1],
])("%o gives %s and the status %i", async (inputs, verdict, status) => {
  const github = await mockGitHub();
  const result = await act(github, inputs);
  expect(result).toMatchObject({ status, outputs: { verdict } });
  expect(result.summary).toMatch(/^## /);
  expect(github.comments).toMatchObject([{ body: expect.stringContaining(result.summary) }]);
});

const suiteOf = (passes) => {
  const rows = Object.entries(passes).flatMap(([model, counts]) =>
    counts.flatMap((count, at) =>
      Array.from({ length: 60 }, (_, id) => `${model},b${at},${id},${+(id < count)}`),
    ),
  );
  return `model,benchmark,id,score\n${rows.join("\n")}`;
};

test.each([
  ["that is no worse", suiteOf({ old: [30, 30], new: [31, 30] }), "undecided", 0],
  ["with one sure loss", suiteOf({ old: [10, 40], new: [60, 25] }), "leader", 1],
  ["that cannot be tested", "model,score\nold,0.6\nnew,0.7\n", "untested", 1],
])("a suite %s gives its verdict and its status", async (_, table, verdict, status) => {
  const result = await act(
    await mockGitHub(),
    { command: "suite", runs: "suite.csv" },
    { files: { "suite.csv": table } },
  );
  expect(result).toMatchObject({ status, outputs: { verdict } });
});

test("a suite too large for a comment is cut there, and whole in the summary", async () => {
  const rows = Array.from(
    { length: 60 * 30 * 12 },
    (_, at) =>
      `model-${at % 60},benchmark-${Math.floor(at / 60) % 30},${Math.floor(at / 1800)},${+(at % 7 < 4)}`,
  );
  const github = await mockGitHub();
  const { status, summary, outputs } = await act(
    github,
    { command: "suite", runs: "suite.csv" },
    { files: { "suite.csv": `model,benchmark,id,score\n${rows.join("\n")}` } },
  );
  expect(status).toBe(0);
  expect(summary.length).toBeGreaterThan(65_536);
  expect(github.comments[0].body).toContain("left out here for their size");
  expect(readFileSync(outputs.report, "utf8")).toBe(summary);
  expect(readFileSync(outputs.html, "utf8")).toContain("noisefloor-report");
});

test("inputs and names stay text", async () => {
  const github = await mockGitHub();
  const name = "::add-mask::secret @team $(touch made) `touch made`";
  const table = `id,"${name}",b\n${Array.from({ length: 30 }, (_, at) => `q${at},0,1`).join("\n")}`;
  const named = await act(
    github,
    { command: "compare", runs: "$(touch made);.csv" },
    { files: { "$(touch made);.csv": table } },
  );
  expect(named).toMatchObject({ status: 0, commands: [], outputs: { verdict: "b_better" } });
  expect(github.comments[0].body).not.toContain("@team");
  const others = [
    { runs: "--\ntouch\nmade" },
    { runs: "20/20", options: "-- touch made" },
    { runs: "*\r::error::z ##[error]z" },
    { runs: "x%0A::add-mask::y\r::error::z" },
  ];
  for (const inputs of others) {
    const { commands, outputs, cwd } = await act(await mockGitHub(), inputs);
    expect([commands.length, outputs.verdict, existsSync(join(cwd, "made"))]).toEqual([
      1,
      "error",
      false,
    ]);
    expect(commands[0]).not.toMatch(/\r|x%0A/);
  }
});

test("a question lists its choices, a settings file answers it, and no flag stands twice", async () => {
  const github = await mockGitHub();
  const rows = Array.from({ length: 40 }, (_, at) => `q${at},1,${at % 2}\n`).join("");
  const files = {
    "a.csv": `id,correct,success\n${rows}`,
    "s.toml": 'version = 1\n[read]\nscore_col = "correct"\n',
  };
  const asked = await act(github, { runs: "a.csv" }, { files });
  expect(asked.summary).toMatch(/\d\. .*correct.*\n +--score-col correct/);
  const pinned = await act(github, { runs: "a.csv", settings: "s.toml" }, { files });
  expect(pinned.outputs.verdict).toBe("pass");
  const twice = await act(github, { runs: "10/20", options: "--min-rate 0.9\n--min-rate 0.1" });
  expect(twice).toMatchObject({ status: 1, summary: expect.stringContaining("given twice") });
});

test("a policy gives one verdict, with a row for each rule", async () => {
  const files = Object.fromEntries(
    ["old.csv", "new.csv", "policy.toml"].map((name) => [
      name,
      readFileSync(join(root, "examples", name), "utf8"),
    ]),
  );
  const inputs = { runs: "old.csv\nnew.csv", settings: "policy.toml" };
  const { status, outputs, summary } = await act(await mockGitHub(), inputs, { files });
  expect([status, outputs.verdict]).toEqual([1, "fail"]);
  expect(summary).toMatch(/correctness.*pass[\s\S]*faithfulness.*pass[\s\S]*p95.*fail/);
});
