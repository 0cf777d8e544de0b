// The alarm, the whole score from a part, and a board's backward questions, on synthetic benchmarks.
import {
  answering,
  coin,
  csv,
  logistic,
  MOST_FALSE_ALARMS,
  MOST_MISSES,
  meanOf,
  misses,
  normal,
  shuffled,
  sumOf,
  times,
} from "./study.mjs";

/** @typedef {import("./study.mjs").Study} Study */
/** @typedef {import("./study.mjs").Ask} Ask */
/** @typedef {import("./study.mjs").Random} Random */

const MOST_FALSE_FAILURES = 0.03;
/** The alarm promises to miss a drop of the size that it states one time in five. */
const MOST_DROPS_MISSED = 0.25;

/** One run of questions with these chances, after a drop in their mean. @param {Random} random @param {number[]} chances */
export function runOf(random, chances, drop = 0) {
  const kept = 1 - drop / meanOf(chances);
  return chances.map((chance) => coin(random, chance * kept));
}

/** @param {string} name @param {number[]} run */
export const byQuestion = (name, run) =>
  csv(
    name,
    "id,score",
    run.map((score, at) => [`q${at}`, score]),
  );

/** @param {number[]} run */
export const asTotal = (run) => ({ sources: [{ name: "new", text: `${sumOf(run)}/${run.length}` }] });

/** The ways to keep a reference of some runs. @type {Record<string, (runs: number[][]) => object>} */
export const REFERENCES = {
  counts: (runs) =>
    csv(
      "reference",
      "id,successes,trials",
      (runs[0] ?? []).map((_, at) => [`q${at}`, sumOf(runs.map((run) => run[at] ?? 0)), runs.length]),
    ),
  files: (runs) => ({ name: "reference", repeats: runs.map((run, at) => byQuestion(`r${at}`, run)) }),
  totals: (runs) => ({ name: "reference", repeats: runs.map(asTotal) }),
};

/** @param {Ask} ask @param {object} reference @param {object} run */
export const alarmOf = (ask, reference, run) =>
  answering(ask)({ op: "gate", runs: [reference, run], options: { alarm: true, brief: true } });

/**
 * @param {number} questions @param {number} spread of the questions' logits
 * @param {number} repeats @param {string} kept @param {boolean} isTotal @returns {Study}
 */
function alarm(questions, spread, repeats, kept, isTotal) {
  /** @param {Ask} ask @param {Random} random */
  const setUp = (ask, random) => {
    const chances = times(questions, () => logistic(spread * (0.4 + normal(random))));
    const reference = REFERENCES[kept]?.(times(repeats, () => runOf(random, chances))) ?? {};
    return (/** @type {number} */ drop) => {
      const run = runOf(random, chances, drop);
      return alarmOf(ask, reference, isTotal ? asTotal(run) : byQuestion("new", run));
    };
  };
  return {
    setting: `spread ${spread}, ${repeats} runs kept as ${kept}, a new ${isTotal ? "total" : "run"}; a drop of 1.4/√n`,
    questions,
    limits: {
      "Alarm: false failures": MOST_FALSE_FAILURES,
      "Alarm: a drop of the stated size is missed": MOST_DROPS_MISSED,
    },
    errs(ask, random) {
      const after = setUp(ask, random);
      const { verdict, unseen_drop } = after(0);
      return [verdict === "fail", unseen_drop ? after(unseen_drop).verdict === "pass" : undefined];
    },
    finds: (ask, random) => setUp(ask, random)(1.4 / Math.sqrt(questions)).verdict === "fail",
  };
}

/**
 * The new run takes after the earlier ones by `likeness`, from 0 to 1.
 * @param {number} size of the part, of 300 @param {number} ability @param {number} likeness @returns {Study}
 */
const whole = (size, ability, likeness) => ({
  setting: `of 300, ability ${ability}, likeness ${likeness}`,
  questions: size,
  limits: {
    "Whole from a part: misses": MOST_MISSES,
    "Whole from a part: a random part is doubted": MOST_FALSE_ALARMS,
  },
  errs(ask, random) {
    const ease = times(300, () => 2 * normal(random));
    const earlier = times(4, (run) =>
      ease.map((it, at) => [`m${run}`, `q${at}`, coin(random, logistic(it))]),
    );
    const scores = ease.map((it) =>
      coin(random, logistic(ability + likeness * it + (1 - likeness) * 2 * normal(random))),
    );
    const part = shuffled(random, [...scores.keys()]).slice(0, size);
    const rows = part.map((at) => [`q${at}`, scores[at]]);
    const { interval } = answering(ask)({
      op: "summarize",
      runs: [csv("part", "id,score", rows)],
      options: { brief: true, earlier: csv("earlier", "model,id,score", earlier.flat()) },
    }).whole;
    return [misses(interval, meanOf(scores)), !interval];
  },
});

/** Some questions tell nothing of a run, but none favours the weak. @param {number} runs @returns {Study} */
function backward(runs) {
  /** @param {Ask} ask @param {Random} random @param {number} slopeOfFirst */
  const listed = (ask, random, slopeOfFirst) => {
    const ease = times(60, (at) => (at ? normal(random) : 0));
    const rows = times(runs, (run) =>
      ease.map((it, at) => {
        const slope = at === 0 ? slopeOfFirst : Number(at % 2 === 0) * 1.5;
        return [`m${run}`, `q${at}`, coin(random, logistic(it + slope * ((4 * run) / runs - 2)))];
      }),
    );
    const request = { op: "leaderboard", runs: [csv("runs", "model,id,score", rows.flat())] };
    return answering(ask)({ ...request, options: { draws: 0 } }).audit.backward.length > 0;
  };
  return {
    setting: `${runs} runs; one question has a slope of −3`,
    questions: 60,
    limits: { "Backward questions: a board with any": MOST_FALSE_ALARMS },
    errs: (ask, random) => [listed(ask, random, 0)],
    finds: (ask, random) => listed(ask, random, -3),
  };
}

export const FIXED = [
  ...[30, 200].flatMap((questions) =>
    [1, 6].flatMap((spread) => [
      ...[false, true].flatMap((isTotal) => [
        alarm(questions, spread, 2, "counts", isTotal),
        alarm(questions, spread, 5, "counts", isTotal),
        alarm(questions, spread, 3, "files", isTotal),
      ]),
      alarm(questions, spread, 2, "totals", true),
      alarm(questions, spread, 6, "totals", true),
    ]),
  ),
  ...[20, 100].flatMap((size) =>
    [0, 4].flatMap((ability) => [0, 1].map((likeness) => whole(size, ability, likeness))),
  ),
  ...[12, 30].map(backward),
];
