// The reference values of a judge's agreement with people, and of labels as people draw them.
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { cases, cli, samples } from "../support/cli.ts";

const asked = (name) => join(cases, "asked", `${name}.csv`);
const near = (value, digits = 5) => expect.closeTo(value, digits);
const corrected = (name, ...flags) =>
  cli("summarize", asked(name), "--score-col", "judge", "--label-col", "human", ...flags);

describe.runIf(cases)("a judge beside one person", () => {
  test("κ, its interval and both rates of error have their reference values", () => {
    expect(cli("agreement", asked("judge-and-person")).result.judges).toMatchObject([
      {
        kappa: { value: near(0.792627), interval: { low: near(0.50815), high: near(0.935032) } },
        true_positive_rate: near(29 / 31),
        true_negative_rate: near(12 / 14),
      },
    ]);
  });

  test("a judge that always passes agrees on 90%, which is just what chance gives", () => {
    expect(cli("agreement", asked("judge-always-passes")).result.judges).toMatchObject([
      {
        agreement: 0.9,
        chance_agreement: near(0.9),
        kappa: { value: near(0) },
        true_negative_rate: 0,
      },
    ]);
  });

  test("labels drawn by the judge's verdict are weighed back to all the answers", () => {
    expect(corrected("labelled-by-judge", "--labelled", "by-judge").result).toMatchObject({
      mean: near(0.668133),
      interval: { low: near(0.668133 - 0.125472, 4), high: near(0.668133 + 0.125472, 4) },
    });
  });

  test("labels drawn by their own value give Rogan and Gladen's score", () => {
    expect(corrected("labelled-by-label", "--labelled", "by-label").result).toMatchObject({
      mean: near(0.65),
      interval: { low: near(0.4913, 3), high: near(0.8006, 3) },
    });
  });

  test.each(["by-judge", "by-label"])("labels that look drawn %s are asked about", (design) => {
    const { status, result } = corrected(`labelled-${design}`);
    expect(status).toBe(3);
    expect(result.error.choices[0].arguments).toEqual(["--labelled", design]);
  });
});

describe.runIf(samples)("six models beside ten people", () => {
  test("Krippendorff's α, and each judge's test against the people, have their reference values", () => {
    const [models, labels] = ["llm", "human"].map((side) =>
      join(samples, "raters", `${side}_annotations.json`),
    );
    const { people, judges } = cli("agreement", models, "--labels", labels).result;
    expect(people).toMatchObject({
      agreement: near(0.487576),
      alpha: near(0.68091),
      nominal_alpha: near(0.357196),
    });
    expect(judges).toHaveLength(6);
    expect(judges[0]).toMatchObject({
      judge: "gpt-4o",
      agreement: near(0.579466),
      against_people: { verdict: "better", p_value: near(4.79e-13, 14) },
    });
    expect(judges.find(({ judge }) => judge === "mistral-v03")).toMatchObject({
      agreement: near(0.487928),
      against_people: { verdict: "undecided", p_value: near(0.981786) },
    });
  });
});
