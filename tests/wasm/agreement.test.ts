import { join } from "node:path";
import { expect, test } from "vitest";
import { agreement, NoisefloorError } from "../../dist/library.js";
import { cli, scratch } from "../support/cli.ts";
import { table } from "../support/tables.ts";

const rated = table("id,answer,human,judge", 40, (i) => [
  `q${i}`,
  `text ${i}`,
  +(i >= 10),
  +(i >= 9),
]);

test("a table's text gives the command line's agreement", async () => {
  const path = join(scratch({ "rated.csv": rated }), "rated.csv");
  expect(await agreement([{ files: { [path]: rated } }])).toEqual(cli("agreement", path).result);
});

test("a disagreement comes with both ratings and the answer's text", async () => {
  expect((await agreement([rated])).disagreements).toEqual([
    { id: "q9", judges: { judge: 1 }, people: { human: 0 }, question: null, answer: "text 9" },
  ]);
});

test("people's labels may be a table of their own, of some of the answers", async () => {
  const verdicts = table("id,judge", 40, (i) => [`q${i}`, +(i >= 9)]);
  const labels = table("id,label", 20, (i) => [`q${2 * i}`, +(i >= 6)]);
  expect(await agreement([verdicts], { labels })).toMatchObject({
    answers: 40,
    labelled: 20,
    judges: [{ true_negative_rate: 5 / 6, true_positive_rate: 1 }],
  });
});

test("several judges are a list of columns", async () => {
  const twoJudges = table("id,ann,v1,v2", 40, (i) => [i, +(i >= 10), i % 2, +(i >= 10)]);
  const { judges } = await agreement([twoJudges], { judge_col: ["v1", "v2"], label_col: "ann" });
  expect(judges).toMatchObject([
    { judge: "v2", agreement: 1 },
    { judge: "v1", agreement: 0.5 },
  ]);
});

test("a table with no people in it is refused", async () => {
  await expect(agreement(["id,judge\nq1,1\nq2,0"])).rejects.toThrow(NoisefloorError);
});
