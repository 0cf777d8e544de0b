import { join } from "node:path";
import { expect, test } from "vitest";
import { cases, cli } from "../support/cli.ts";

const table = (name) => join(cases, "tables", name);

test.runIf(cases)("all_ones.csv on a scale from 1 to 5 has the worst score, 20 times", () => {
  const { result } = cli("summarize", table("all_ones.csv"), "--score-range", "1:5");
  expect(result).toMatchObject({ mean: 1, questions: 20, passed: null, interval: { low: 1 } });
});

test.runIf(cases)("the earlier of the checkpoints is A", () => {
  expect(cli("compare", table("checkpoints")).result.a.run).toBe("step900");
});
