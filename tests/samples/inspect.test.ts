// Expected scores are those that each log states, or are counted from a log that was cut short.
import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { describe, expect, test } from "vitest";
import { cli, renamed, samples } from "../support/cli.ts";

const at = (...path: string[]): string => join(samples ?? "", "inspect", ...path);
const codes = (result): string[] => result.notes.map((note) => note.code);

/** The one log whose name ends so. */
function log(ending: string): string {
  const found = readdirSync(at(), { recursive: true, encoding: "utf8" }).filter((path) =>
    basename(path).endsWith(ending),
  );
  expect(found).toHaveLength(1);
  return at(found[0]);
}

function summaries(ending: string, flags: string[] = []) {
  const path = log(ending);
  return [path, renamed(path)].map((given) => cli("summarize", given, ...flags).result);
}

describe.skipIf(!samples)("Inspect samples", () => {
  test.each([
    ["log_read_sample.eval", 1, 1],
    ["log_read_sample.json", 1, 1],
    ["log_streaming.eval", 4, 0.75],
    ["data_arc_qwen.json", 3, 1 / 3],
    ["data_arc_sonnet.json", 5, 1],
    ["sad-stages-oversight.json", 5, 0.3],
    ["5trBXEb.eval", 100, 0.68],
    ["wMPkx5d.eval", 100, 0.7],
    ["J8LyZNJ.eval", 100, 0.52],
    ["HHKRep2.eval", 100, 0.57],
    ["jjDWbik.eval", 100, 0.66],
    ["p69nJ2a.eval", 50, 0.6],
    ["47twk8x.eval", 50, 0.7],
    ["RgMAztp.eval", 50, 0.66],
    ["gpt-5-popularity.eval", 100, 0.52],
  ])("%s reproduces its stated score", (ending, answers, score) => {
    for (const result of summaries(ending)) {
      expect(result.answers).toBe(answers);
      expect(result.mean).toBeCloseTo(score, 9);
      expect(result.account.stated_score).toBeCloseTo(score, 9);
      expect(codes(result)).not.toContain("stated_score_mismatch");
    }
  });

  test.each([
    ["drop.json", [], 0.2, true],
    ["lab-bench-suppqa.json", [], 0, true],
    ["ifeval.json", ["--score-key", "prompt_level_strict"], 0.2, false],
    ["math.json", ["--scorer", "expression_equivalance"], 0.2, false],
  ])("%s %j gives the score of what is left of it", (ending, flags, score, mismatches) => {
    for (const result of summaries(ending, flags)) {
      expect(result.mean).toBeCloseTo(score, 9);
      expect(codes(result).includes("stated_score_mismatch")).toBe(mismatches);
    }
  });

  test.each([
    ["Y7XHzZp.json", "no_scores", '"error"'],
    ["sAopzWr.eval", "no_scores", "never scored"],
    ["no-samples.json", "no_scores", '"cancelled"'],
    ["log_with_nan.txt", "no_scores", "no samples"],
    ["data_with_llm_scoring.json", "no_scores", "no samples"],
    ["_popularity.json", "incomplete_run", '"cancelled"'],
    ["mbpp.json", "incomplete_run", "5 of 25"],
    ["ifeval.json", "choose_score_key", "score key"],
    ["math.json", "choose_scorer", "scorer"],
  ])("%s is refused as %s", (ending, code, words) => {
    for (const { error } of summaries(ending)) {
      expect(error.code).toBe(code);
      expect(error.message).toContain(words);
    }
  });

  test.each(["J8LyZNJ.eval", "gpt-5-popularity.eval"])(
    "gpt-5 from %s against gemini gives p = .000518799",
    (ending) => {
      const { result } = cli("compare", log(ending), log("jjDWbik.eval"));
      expect(result.p_value).toBeCloseTo(0.000518799, 9);
      expect(result.signatures.content.matching).toBe(100);
    },
  );

  test("gpt-5 against Claude over five epochs gives a gap of .06 and p = 1", () => {
    const { result } = cli(
      "compare",
      at("three-models-5-epochs"),
      "--model-a=openai/gpt-5",
      "--model-b=anthropic/claude-sonnet-4-20250514",
    );
    expect(result.questions).toBe(10);
    expect(result.difference).toBeCloseTo(0.06, 9);
    expect(result.p_value).toBe(1);
    expect(result.interval.low).toBeCloseTo(-0.303513, 6);
  });

  test("a folder with one model run twice holds two runs", () => {
    const { result } = cli("compare", at("same-model-rerun"));
    expect(result.b.run).toBe(`${result.a.run} (2)`);
    expect(result.difference).toBeCloseTo(0.02, 9);
  });

  test("the .json and .eval of one task have equal signatures", () => {
    const { result } = cli("compare", log("log_read_sample.json"), log("log_read_sample.eval"));
    expect(result.signatures).toMatchObject({ content: { matching: 1 }, grading: { matching: 1 } });
  });

  test("a key of the metadata is found even where the summaries have none", () => {
    const { result } = cli("summarize", log("log_streaming.eval"), "--tag-col=label_confidence");
    expect(result.slices).toHaveLength(2);
  });
});
