// The alarm on real pass rates, and the whole score from a part on real runs of SWE-bench Verified.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { markdownOf } from "../table.mjs";
import { alarmOf, asTotal, byQuestion, REFERENCES, runOf } from "./fixed.mjs";
import { answering, csv, meanOf, misses, seeded, shuffled, sumOf, times } from "./study.mjs";

/** @typedef {import("./study.mjs").Ask} Ask */

const Z = 1.959964;
/** In binomial standard errors of one run. */
const DROP = 2.5;
const DRAWS_OF_A_MODEL = 60;
const DRAWS_OF_A_RUN = 8;

/** @param {string} samples @param {string} path */
const linesOf = (samples, path) => readFileSync(join(samples, path), "utf8").trim().split(/\r?\n/);

/** @param {number[]} values */
const percent = (values, digits = 1) => (100 * meanOf(values)).toFixed(digits);

/** @param {number[]} values */
const medianOf = (values) => values.toSorted((a, b) => a - b)[values.length >> 1] ?? 0;

/** The usual threshold, which takes every answer for a toss of one coin. @param {number[][]} reference @param {number[]} run */
function failsBinomial(reference, run) {
  const rate = meanOf(reference.flat());
  const variance = (rate * (1 - rate) * (1 + 1 / reference.length)) / run.length;
  return meanOf(run) < rate - Z * Math.sqrt(variance);
}

/** Each question's share of passes, for each model on each benchmark. @param {string} samples */
function passRates(samples) {
  /** @type {Record<string, number[]>} */
  const rates = {};
  for (const line of linesOf(samples, "suites/reasoning.csv").slice(1)) {
    const [model, benchmark, , passes, tries] = line.split(",");
    rates[`${model} ${benchmark}`] ??= [];
    rates[`${model} ${benchmark}`]?.push(Number(passes) / Number(tries));
  }
  return Object.values(rates);
}

/** @param {Ask} ask @param {string} samples */
export function alarmTable(ask, samples) {
  const random = seeded(1);
  const worlds = passRates(samples);
  const rows = [2, 3, 5].map((repeats) => {
    const draws = worlds.flatMap((chances) =>
      times(DRAWS_OF_A_MODEL, () => {
        const runs = times(repeats, () => runOf(random, chances));
        const reference = REFERENCES.counts?.(runs) ?? {};
        const rate = meanOf(chances);
        const drop = Math.min(rate, DROP * Math.sqrt((rate * (1 - rate)) / chances.length));
        return [runOf(random, chances), runOf(random, chances, drop)].flatMap((run) => [
          alarmOf(ask, reference, byQuestion("new", run)).verdict === "fail",
          alarmOf(ask, reference, asTotal(run)).verdict === "fail",
          failsBinomial(runs, run),
        ]);
      }),
    );
    const shareOf = (/** @type {number} */ at, /** @type {number} */ digits) =>
      percent(
        draws.map((fails) => Number(fails[at])),
        digits,
      );
    return [repeats, ...times(3, (at) => `${shareOf(at, 1)} / ${shareOf(at + 3, 0)}`)];
  });
  const header = ["Runs in the reference", "By question", "By the total", "Binomial threshold"];
  return markdownOf([header, ...rows]);
}

/** @param {Ask} ask @param {string} samples */
export function partTable(ask, samples) {
  const random = seeded(2);
  /** @type {{ subject_id: string, responses: Record<string, number> }[]} */
  const runs = linesOf(samples, "swe-bench/verified_134_responses.jsonl")
    .map((line) => JSON.parse(line))
    .sort((a, b) => a.subject_id.localeCompare(b.subject_id, "en"));
  const ids = Object.keys(runs[0]?.responses ?? {});
  const rows = [50, 100, 200].map((size) => {
    const draws = runs.slice(1).flatMap(({ responses }, before) => {
      const others = runs.slice(0, before + 1);
      const earlier = csv(
        "earlier",
        `id,${others.map((it) => it.subject_id)}`,
        ids.map((id) => [id, ...others.map((it) => it.responses[id])]),
      );
      const truth = meanOf(Object.values(responses));
      return times(DRAWS_OF_A_RUN, () => {
        const part = shuffled(random, ids).slice(0, size);
        const rows = part.map((id) => [id, responses[id]]);
        const { whole, mean } = answering(ask)({
          op: "summarize",
          runs: [csv("part", "id,score", rows)],
          options: { brief: true, earlier },
        });
        return { ...whole, truth, alone: mean };
      });
    });
    const told = draws.filter((it) => it.interval);
    const errorOf = (/** @type {"mean" | "alone"} */ field) =>
      Math.sqrt(sumOf(told.map((it) => (it[field] - it.truth) ** 2)) / told.length);
    // The size at which a plain random part, drawn without replacement, would err as little.
    const gain = (errorOf("alone") / errorOf("mean")) ** 2;
    return [
      size,
      percent(told.map((it) => Number(!misses(it.interval, it.truth)))),
      percent(draws.map((it) => Number(!it.interval))),
      (100 * errorOf("mean")).toFixed(1),
      (100 * errorOf("alone")).toFixed(1),
      Math.round(1 / ((1 / size - 1 / ids.length) / gain + 1 / ids.length)),
      Math.round(size * gain),
      medianOf(told.map((it) => it.worth)),
    ];
  });
  const header = [
    "Tasks run, of 500",
    "Covered",
    "Doubted",
    "Error",
    "Error alone",
    "Worth, of these 500",
    "Worth, by variance",
    "Median stated worth",
  ];
  return markdownOf([header, ...rows]);
}
