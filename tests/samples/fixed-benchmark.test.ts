// The reference values of an alarm, and of the whole score from a part.
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { cases, cli } from "../support/cli.ts";

const asked = (name) => join(cases, "asked", `${name}.csv`);
const near = (value, digits = 5) => expect.closeTo(value, digits);
const alarm = (reference, run) => cli("gate", asked(reference), run, "--alarm");

describe.runIf(cases)("a fixed benchmark", () => {
  test("five answers to each question say where the next total will lie", () => {
    expect(cli("summarize", asked("reference")).result).toMatchObject({
      mean: near(0.602),
      reruns: { next: { low: near(0.549839) }, threshold: 0.55 },
    });
  });

  test("against that reference 110 of 200 passes, and 109 fails", () => {
    expect(alarm("reference", "110/200").status).toBe(0);
    expect(alarm("reference", "109/200").status).toBe(1);
  });

  test("one new run by question fails the dealt test, on nine questions that never failed", () => {
    const { result } = alarm("reference", asked("one-new-run"));
    expect(result).toMatchObject({ verdict: "fail", b: { passed: 105 }, p_value: near(0.003518) });
    expect(result.new_failures).toHaveLength(9);
  });

  test("after 26 and 27 of 30, 20 or fewer comes 1.2% of the time, and 21 or fewer 2.6%", () => {
    expect(
      cli("summarize", asked("two-totals"), "--threshold", "22/30").result.reruns,
    ).toMatchObject({
      threshold: near(21 / 30),
      false_alarms: near(0.012, 3),
      own_threshold: { false_alarms: near(0.026, 3) },
    });
    expect(alarm("two-totals", "21/30").status).toBe(0);
    expect(alarm("two-totals", "20/30").status).toBe(1);
  });

  test("80 random questions and 20 earlier runs give the score on all 400", () => {
    const { whole } = cli("summarize", asked("part"), "--earlier", asked("earlier-runs")).result;
    expect(whole).toMatchObject({
      questions: 400,
      mean: near(0.530329),
      interval: { low: near(0.449491), high: near(0.611167) },
    });
  });
});
