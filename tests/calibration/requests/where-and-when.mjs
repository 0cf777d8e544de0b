// Slices, factors and records, where every slice, level or run is truly alike.
import {
  ALPHA,
  answering,
  coin,
  csv,
  logistic,
  MOST_FALSE_ALARMS,
  MOST_MISSES,
  normal,
  pick,
  times,
} from "./study.mjs";

/** @typedef {import("./study.mjs").Study} Study */
/** @typedef {import("./study.mjs").Random} Random */

/**
 * @typedef {object} World
 * @property {string} name
 * @property {number} [answers] to each question
 * @property {number} [clusterSize] with luck of its own for each run
 * @property {boolean} [isGraded]
 * @property {boolean} [onlyLoses] B copies A's answers, but for a few that it loses
 */

/** @type {World[]} */
const WORLDS = [
  { name: "pass/fail" },
  { name: "graded", isGraded: true },
  { name: "4 repeats", answers: 4 },
  { name: "clusters of 5", clusterSize: 5 },
  { name: "clusters of 20, 2 repeats", clusterSize: 20, answers: 2 },
];
const TAG_SHARES = [0.2, 0.3, 0.15, 0.1, 0.1, 0.05, 0.05, 0.05];

/**
 * A row for each answer: its run, question, cluster, repeat and score.
 * @param {World} world @param {Random} random @param {number} questions
 * @param {number} runs @param {(run: number, question: number) => number} kept the share of its score
 */
function answersOf(world, random, questions, runs, kept) {
  const { answers = 1, clusterSize = 1 } = world;
  const ease = times(questions, () => 0.5 + 1.5 * normal(random));
  const copied = ease.map((it) => coin(random, logistic(it)));
  return times(runs, (run) => {
    const luck = times(questions, () => (clusterSize > 1 ? 0.7 * normal(random) : 0));
    return ease.flatMap((own, question) => {
      const cluster = Math.floor(question / clusterSize);
      const logit = own + (luck[cluster] ?? 0) + (answers > 1 ? 0.7 * normal(random) : 0);
      return times(answers, (repeat) => {
        const chance = world.onlyLoses ? (copied[question] ?? 0) : logistic(logit);
        const score = world.isGraded
          ? Number((logistic(logit + normal(random)) * kept(run, question)).toFixed(3))
          : coin(random, chance * kept(run, question));
        return { run, question, cluster, repeat, score };
      });
    });
  }).flat();
}

/** @param {World} world */
const optionsOf = (world) => ({ brief: true, cluster_col: world.clusterSize && "cluster" });

/** @param {World} world @param {number} questions @returns {Study} */
function slices(world, questions) {
  /** @param {import("./study.mjs").Ask} ask @param {Random} random @param {number} lostInFirst */
  const surest = (ask, random, lostInFirst) => {
    const ofCluster = times(questions, () => pick(random, TAG_SHARES));
    const tagOf = (/** @type {number} */ at) => ofCluster[Math.floor(at / (world.clusterSize ?? 1))];
    const facts = times(questions, (at) => [
      `t${tagOf(at)}`,
      Math.round(200 * Math.exp(normal(random))),
      ["en", "de", "ja"][pick(random, [0.7, 0.2, 0.1])],
    ]);
    const kept = (/** @type {number} */ run, /** @type {number} */ at) =>
      1 - run * (tagOf(at) === 0 ? lostInFirst : 0.04);
    const rows = answersOf(world, random, questions, 2, kept).map((it) => [
      ["old", "new"][it.run],
      `q${it.question}`,
      it.score,
      facts[it.question],
      ...(world.clusterSize ? [`c${it.cluster}`] : []),
    ]);
    const header = `model,id,score,tag,prompt_length,language${world.clusterSize ? ",cluster" : ""}`;
    /** @type {{ where: { p_holm: number, slice: string }[] }} */
    const { where } = answering(ask)({
      op: "compare",
      runs: [csv("runs", header, rows)],
      options: { ...optionsOf(world), scan: true },
    });
    return where.filter((it) => it.p_holm <= ALPHA);
  };
  return {
    setting: `${world.name}; one tag loses half its score`,
    questions,
    limits: { "Slices: a scan that blames any": MOST_FALSE_ALARMS },
    errs: (ask, random) => [surest(ask, random, 0.04).length > 0],
    finds: (ask, random) => surest(ask, random, 0.5).some((it) => it.slice === "t0"),
  };
}

/**
 * @param {World} world @param {string} columns that tell the runs apart
 * @param {(run: number) => unknown} labelOf @param {ReturnType<typeof answersOf>} answers
 */
const tableOf = (world, columns, labelOf, answers) =>
  csv(
    "runs",
    `${columns},id,score${world.clusterSize ? ",cluster" : ""}`,
    answers.map((it) => [
      labelOf(it.run),
      `q${it.question}`,
      it.score,
      ...(world.clusterSize ? [`c${it.cluster}`] : []),
    ]),
  );

/** @param {World} world @param {number} questions @returns {Study} */
function records(world, questions) {
  /** @param {import("./study.mjs").Ask} ask @param {Random} random @param {number} keptAtFirst */
  const hasRealRecord = (ask, random, keptAtFirst) => {
    const answers = answersOf(world, random, questions, 8, (run) => (run < 4 ? keptAtFirst : 1));
    const { progress } = answering(ask)({
      op: "leaderboard",
      runs: [tableOf(world, "step", (run) => 100 * (run + 1), answers)],
      options: { ...optionsOf(world), step_col: "step", draws: 0 },
    });
    return progress.real_records.length > 0;
  };
  return {
    setting: `8 steps, ${world.name}; the first 4 lack a quarter of the score`,
    questions,
    limits: { "Records: equal runs with a real one": MOST_FALSE_ALARMS },
    errs: (ask, random) => [hasRealRecord(ask, random, 1)],
    finds: (ask, random) => hasRealRecord(ask, random, 0.75),
  };
}

/** A series of totals that gains so much at each step. @param {number} gain @returns {Study} */
function curveOfTotals(gain) {
  const questions = 500;
  const truths = times(10, (step) => 0.4 + gain * step);
  return {
    setting: `10 totals that gain ${gain} a step`,
    questions,
    limits: {
      "Records: more gain was hidden than stated": MOST_MISSES,
      ...(gain === 0 && { "Records: equal runs with a real one": MOST_FALSE_ALARMS }),
    },
    errs(ask, random) {
      const rows = truths.map((truth, step) => [
        step,
        times(questions, () => coin(random, truth)).filter(Boolean).length / questions,
        questions,
      ]);
      const { progress } = answering(ask)({
        op: "leaderboard",
        runs: [csv("log", "step,accuracy,n", rows)],
        options: { brief: true, step_col: "step", draws: 0 },
      });
      const stepsLeft = truths.length - 1 - Number(progress.no_sure_gain_after);
      return [
        progress.hidden_gain === null ? undefined : gain * stepsLeft > progress.hidden_gain,
        progress.real_records.length > 0,
      ];
    },
  };
}

/** @param {World} world @returns {Study} */
function factors(world) {
  const questions = 200;
  /** @param {import("./study.mjs").Ask} ask @param {Random} random @param {number} keptBySmall */
  const doesAnyMatter = (ask, random, keptBySmall) => {
    const answers = answersOf(world, random, questions, 6, (run) => (run < 3 ? keptBySmall : 1));
    const labelOf = (/** @type {number} */ run) => [run < 3 ? "small" : "large", `p${run % 3}`];
    /** @type {{ factors: { matters: boolean }[] }} */
    const board = answering(ask)({
      op: "leaderboard",
      runs: [tableOf(world, "model,template", labelOf, answers)],
      options: { ...optionsOf(world), model_col: "model,template", draws: 0 },
    });
    return board.factors.some((it) => it.matters);
  };
  return {
    setting: `2 models by 3 prompts, ${world.name}; one model lacks 15% of the score`,
    questions,
    limits: { "Factors: any said to matter": MOST_FALSE_ALARMS },
    errs: (ask, random) => [doesAnyMatter(ask, random, 1)],
    finds: (ask, random) => doesAnyMatter(ask, random, 0.85),
  };
}

export const WHERE_AND_WHEN = [
  ...[...WORLDS, { name: "rare losses alone", onlyLoses: true }].flatMap((world) =>
    [100, 600].map((questions) => slices(world, questions)),
  ),
  ...WORLDS.map((world) => records(world, 200)),
  ...[0, 0.005, 0.02].map(curveOfTotals),
  ...WORLDS.map(factors),
];
