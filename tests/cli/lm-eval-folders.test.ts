import { expect, test } from "vitest";
import { scratch, spawnCli } from "../support/cli.ts";

const samplesOf = (passes) =>
  Array.from({ length: 10 }, (_, doc_id) =>
    JSON.stringify({
      doc_id,
      doc: {},
      filtered_resps: ["x"],
      filter: "none",
      metrics: ["exact_match"],
      exact_match: +(doc_id < passes),
    }),
  ).join("\n");

const tasksIn = (folder, day, passes) =>
  Object.fromEntries(
    ["sums", "capitals"].map((task) => [
      `${folder}/samples_${task}_2026-12-${day}T10-00-00.000000.jsonl`,
      samplesOf(passes),
    ]),
  );

const answerTo = (files, ...args) =>
  JSON.parse(spawnCli([...args, "--json"], { cwd: scratch(files) }).stdout);

test("with no results file, a folder's tasks of one timestamp are one run", () => {
  const files = { ...tasksIn("full", 29, 8), ...tasksIn("small", 29, 5) };
  const { a, b } = answerTo(files, "compare", "full", "small");
  expect([a.run, a.passed, b.run, b.passed]).toEqual(["full", 16, "small", 10]);
});

test("tasks of two timestamps are two runs, as they may be of two models", () => {
  const { a, b } = answerTo(
    { ...tasksIn("out", 29, 8), ...tasksIn("out", 30, 5) },
    "compare",
    "out",
  );
  expect([a.passed, b.passed].toSorted()).toEqual([10, 16]);
});
