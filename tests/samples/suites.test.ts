// Real suites, against values from SciPy.
import { join } from "node:path";
import { expect, test } from "vitest";
import { cli, samples } from "../support/cli.ts";

const suite = (path, ...flags) => cli("suite", join(samples, path), ...flags).result;
const row = (result, name) => result.runs.find(({ run }) => run === name);
const ends = (low, high) => ({ low: expect.closeTo(low, 5), high: expect.closeTo(high, 5) });

test.runIf(samples)("a model that is behind by question is ahead by benchmark", () => {
  const result = suite("suites/reasoning.csv", "--against", "qwen3-8b");
  expect(row(result, "qwen3-8b")).toMatchObject({
    mean: expect.closeTo(0.448448, 5),
    se: expect.closeTo(0.017419, 5),
    interval: ends(0.408966, 0.487931),
  });
  expect(row(result, "deepseek_r1_distill_qwen_32b").gap).toMatchObject({
    difference: expect.closeTo(0.030982, 5),
    p_value: expect.closeTo(0.1, 2),
    interval: ends(-0.008095, 0.07006),
  });
  const pooled = suite("suites/reasoning.csv", "--against", "qwen3-8b", "--weights", "questions");
  expect(row(pooled, "deepseek_r1_distill_qwen_32b").gap.difference).toBeCloseTo(-0.018346, 5);
});

test.runIf(samples)("an even average can hide a benchmark that is really worse", () => {
  const result = suite("suites/base_models.csv", "--against", "Qwen1.5-14B");
  const { gap, cells } = row(result, "Mixtral-8x7B-v0.1");
  expect(gap).toMatchObject({
    p_value: expect.closeTo(0.284, 3),
    interval: ends(-0.005169, 0.01828),
  });
  expect(cells.find(({ benchmark }) => benchmark === "gsm8k").gap.p_value).toBeCloseTo(
    2.06248e-10,
    14,
  );
});

test.runIf(samples)("LiveBench's table is a suite that asks for its sizes", () => {
  const { runs, benchmarks, notes } = suite("wild/livebench/table_2024_08_31.csv");
  expect([runs.length, benchmarks.length]).toEqual([59, 18]);
  expect(
    runs
      .flatMap(({ interval, cells }) => [interval, ...cells.map((it) => it.interval)])
      .filter(Boolean),
  ).toEqual([]);
  expect(notes.map(({ code }) => code)).toContain("total_needed");
});
