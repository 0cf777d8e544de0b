import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch, spawnCli } from "../support/cli.ts";
import { table } from "../support/tables.ts";

// People fail the first 20 of 60 answers. The judge passes 5 of those, and fails 2 of the others.
const person = (i) => +(i >= 20);
const judge = (i) => +(i >= 15 && i < 58);
const coin = (i) => i % 2;
const counts = [
  [15, 5],
  [2, 38],
];

function agreement(files, ...words) {
  const { status, stdout } = spawnCli(["agreement", ...words, "--json"], { cwd: scratch(files) });
  return { status, result: JSON.parse(stdout) };
}

const columns = table("id,human,judge", 60, (i) => [`q${i}`, person(i), judge(i)]);
const files = {
  "columns.csv": columns,
  "long.csv": table("id,rater,rating", 120, (row) => {
    const i = row % 60;
    return row < 60 ? [`q${i}`, "human", person(i)] : [`q${i}`, "judge", judge(i)];
  }),
  "judged.csv": table("id,verdict", 60, (i) => [`q${i}`, judge(i) ? "PASS" : "FAIL"]),
  "labels.csv": table("id,label", 60, (i) => [`q${59 - i}`, person(59 - i)]),
};

test.each([
  ["a column for each rater", ["columns.csv"]],
  ["a row for each rating", ["long.csv"]],
  ["a file for each side, in another order and coding", ["judged.csv", "--labels", "labels.csv"]],
])("who said what is read from %s", (_, words) => {
  const { status, result } = agreement(files, ...words);
  expect(status).toBe(0);
  const chance = (20 * 17 + 40 * 43) / 60 ** 2;
  expect(result.judges).toMatchObject([
    {
      table: counts,
      kappa: { value: expect.closeTo((53 / 60 - chance) / (1 - chance), 9) },
      true_positive_rate: 38 / 40,
      true_negative_rate: 15 / 20,
    },
  ]);
  const ids = result.disagreements.map(({ id }) => id);
  expect(ids.toSorted()).toEqual(["q15", "q16", "q17", "q18", "q19", "q58", "q59"]);
});

test("the first sentence counts the bad answers that the judge lets through", () => {
  const path = join(scratch(files), "columns.csv");
  for (const flags of [[], ["--markdown"]])
    expect(spawnCli(["agreement", path, ...flags]).stdout).toContain(
      "The judge passes 5 of the 20 answers that people fail.",
    );
});

test("two files whose names do not say which is people's are asked about, and a choice settles it", () => {
  const sides = { "x.csv": files["judged.csv"], "y.csv": files["labels.csv"] };
  const { status, result } = agreement(sides, "x.csv", "y.csv");
  expect(status).toBe(3);
  const choice = result.error.choices.find(({ label }) => label.includes("y.csv"));
  const settled = agreement(sides, "x.csv", "y.csv", ...choice.arguments);
  expect(settled.result.judges[0].table).toEqual(counts);
});

test("judges are named by repeating the flag, and the surely better one comes first", () => {
  const rated = table("id,ann,v1,v2", 60, (i) => [`q${i}`, person(i), coin(i), judge(i)]);
  const flags = ["--judge-col", "v1", "--judge-col", "v2", "--label-col", "ann"];
  expect(agreement({ "in.csv": rated }, "in.csv", ...flags).result).toMatchObject({
    judges: [{ judge: "v2" }, { judge: "v1", kappa: { value: 0 } }],
    best_judge: "v2",
  });
});

test("of two judges that differ on two answers, neither is the best", () => {
  const rated = table("id,human,judge_a,judge_b", 60, (i) => [
    i,
    person(i),
    judge(i),
    judge(i + 1),
  ]);
  expect(agreement({ "in.csv": rated }, "in.csv").result).toMatchObject({
    judges: [{}, {}],
    best_judge: null,
  });
});

test("people are named by repeating the flag, and a judge worse than one of them is said to be", () => {
  const rated = table("id,ann,bo,judge", 60, (i) => [i, person(i), judge(i), coin(i)]);
  const flags = ["--label-col", "ann", "--label-col", "bo"];
  expect(agreement({ "in.csv": rated }, "in.csv", ...flags).result).toMatchObject({
    people: { names: ["ann", "bo"], agreement: expect.closeTo(53 / 60, 9) },
    judges: [{ against_people: { verdict: "worse" } }],
  });
});

test("a judge's grades are refused beside people's verdicts, until a pass is defined", () => {
  const graded = {
    "in.csv": table("id,human,judge", 60, (i) => [i, person(i), 1 + 3 * judge(i) + coin(i)]),
  };
  expect(agreement(graded, "in.csv").status).toBe(3);
  expect(agreement(graded, "in.csv", "--pass-at", "4").result.judges[0].table).toEqual(counts);
});

test("a word that is no verdict is asked about, and can be left out", () => {
  const errored = { "in.csv": `${columns}\nq60,1,error` };
  const { status, result } = agreement(errored, "in.csv");
  expect(status).toBe(3);
  expect(result.error.choices.map((it) => it.arguments)).toContainEqual(["--unscored", "error"]);
  expect(agreement(errored, "in.csv", "--unscored", "error").result.judges).toMatchObject([
    { table: counts, unrated: 1 },
  ]);
});

test("a judge that skips what it would get wrong is not the best", () => {
  const rated = table("id,human,judge_a,judge_b", 200, (i) => {
    const truth = coin(i);
    return [i, truth, i % 7 === 0 ? 1 - truth : truth, i % 3 === 0 ? "" : truth];
  });
  expect(agreement({ "in.csv": rated }, "in.csv").result).toMatchObject({
    judges: [{ judge: "judge_b", agreement: 1, unrated: 67 }, { judge: "judge_a" }],
    best_judge: null,
  });
});

test("turns of one conversation do not count as independent answers", () => {
  const width = (column) => {
    const turns = table(`id,${column},human,judge`, 600, (i) => [
      i,
      `c${i % 60}`,
      person(i % 60),
      judge(i % 60),
    ]);
    const { low, high } = agreement({ "in.csv": turns }, "in.csv").result.judges[0].kappa.interval;
    return high - low;
  };
  expect(width("conversation_id")).toBeGreaterThan(2.5 * width("note"));
});

test.each([
  [
    "−1 among people's verdicts",
    table("id,human,judge", 60, (i) => [i, i % 3 ? person(i) : -1, judge(i)]),
    /[-−]1/,
  ],
  [
    "grades out of 5 beside grades out of 10",
    table("id,human,judge", 60, (i) => [i, 1 + (i % 5), 2 + 2 * (i % 5)]),
    /scale/,
  ],
  ["a last row of sums", `${columns}\nTotal,40,43`, /last row/],
  [
    "labels on the judge's failures alone",
    table("id,human,judge", 60, (i) => [i, judge(i) ? "" : person(i), judge(i)]),
    /no random sample/,
  ],
])("no κ is given for %s", (_, rated, message) => {
  expect(agreement({ "in.csv": rated }, "in.csv")).toMatchObject({
    status: 3,
    result: { error: { message: expect.stringMatching(message) } },
  });
});
