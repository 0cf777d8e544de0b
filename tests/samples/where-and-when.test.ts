// The reference values of slices, factors and ordered runs.
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { cases, cli, samples } from "../support/cli.ts";

const asked = (name) => join(cases, "asked", `${name}.csv`);
const near = (value, digits = 5) => expect.closeTo(value, digits);

describe.runIf(cases)("where a run changed", () => {
  test("an even loss is blamed on no tag, however large", () => {
    const { verdict, where } = cli("compare", asked("even-loss")).result;
    expect(verdict).toBe("a_better");
    const even = { difference: near(-0.02), rest: near(-0.02), p_value: near(1), p_holm: 1 };
    expect(where).toMatchObject([even, even, even]);
  });

  test("the one tag with the whole loss comes first, though it is last in the alphabet", () => {
    const { where, flips } = cli("compare", asked("one-tag-lost")).result;
    expect(where[0]).toMatchObject({
      column: "category",
      slice: "j",
      questions: 200,
      difference: -0.25,
      rest: 0,
      p_value: near(8.0055e-14, 17),
      p_holm: near(8.0055e-13, 16),
    });
    expect(flips).toMatchObject({ flipped: 50, share: 0.025 });
  });

  test("a scan finds the longest fifth of the prompts, and corrects for nine slices", () => {
    const { where } = cli("compare", asked("long-prompts-lost"), "--scan").result;
    expect(where).toHaveLength(9);
    expect(where[0]).toMatchObject({
      column: "prompt_length",
      questions: 240,
      difference: near(-0.133333),
      rest: near(-0.002083),
      p_value: near(1.2282e-5, 8),
      p_holm: near(9 * 1.2282e-5, 7),
    });
  });

  test("a factor's level is the mean of the settings that have it", () => {
    const grid = join(cases, "reading/factors.csv");
    const { factors } = cli("leaderboard", grid, "--model-col", "model,prompt,temperature").result;
    const levelsOf = (name) => factors.find(({ factor }) => factor === name).levels;
    expect(levelsOf("model")).toMatchObject([
      { level: "large", mean: near(0.675) },
      { level: "small", mean: near(0.5) },
    ]);
    expect(levelsOf("prompt")).toMatchObject([
      { level: "good", mean: near(0.8) },
      { level: "bad", mean: near(0.375) },
    ]);
  });

  test("of six checkpoints that set a record, three are real", () => {
    const { progress } = cli("leaderboard", asked("checkpoints"), "--step-col", "step").result;
    expect(progress).toMatchObject({
      records: ["2000", "3000", "4000", "5000", "6000", "7000"],
      real_records: ["2000", "3000", "5000"],
      no_sure_gain_after: "5000",
      best: "7000",
    });
  });
});

describe.runIf(samples)("real series", () => {
  test("134 SWE-bench runs, by the dates in their names, set 32 records, of which 8 are real", () => {
    const runs = join(samples, "swe-bench/verified_134_responses.jsonl");
    const { progress } = cli("leaderboard", runs, "--step-col", "(name)").result;
    expect(progress.records).toHaveLength(32);
    expect(progress.real_records).toHaveLength(8);
    expect(progress.real_records.at(-1)).toBe("20250804_epam-ai-run-claude-4-sonnet");
  });

  test("Pythia's checkpoints are in order of step, and each benchmark has its signal to noise", () => {
    const folder = join(samples, "pythia-1.4b");
    const { result } = cli("suite", folder, "--step-col", "(name)", "--metric", "acc");
    const steps = result.progress.steps.map(({ step }) => step);
    expect(steps).toHaveLength(27);
    expect(steps).toEqual(steps.toSorted((a, b) => a - b));
    expect(result.progress.no_sure_gain_after).toBe(result.progress.real_records.at(-1));
    const benchmark = (wanted) => result.benchmarks.find(({ name }) => name === wanted);
    expect(benchmark("logiqa")).toMatchObject({
      signal_to_noise: near(6.0734, 3),
      too_noisy: true,
    });
    expect(benchmark("sciq")).toMatchObject({
      signal_to_noise: near(209.1049, 3),
      too_noisy: false,
    });
  });
});
