// Judges against people, and scores corrected by labels that were not drawn at random.
import {
  answering,
  coin,
  csv,
  MOST_FALSE_ALARMS,
  MOST_MISSES,
  misses,
  pick,
  shuffled,
  sumOf,
  times,
} from "./study.mjs";

/** @typedef {import("./study.mjs").Study} Study */
/** @typedef {import("./study.mjs").Ask} Ask */
/** @typedef {import("./study.mjs").Random} Random */

/** The chance that it passes what people pass, and that it fails what they fail. @type {[number, number][]} */
const JUDGES = [
  [0.85, 0.7],
  [0.98, 0.98],
  [0.99, 0.3],
];
const LABELS = [20, 50, 200];

/** @param {Ask} ask @param {string} header @param {unknown[][]} rows @param {object} [options] */
const agreementOf = (ask, header, rows, options = {}) =>
  answering(ask)({
    op: "agreement",
    runs: [
      csv(
        "ratings",
        `id,${header}`,
        rows.map((row, at) => [`q${at}`, ...row]),
      ),
    ],
    options,
  });

/** @param {number[][]} joint the chance of each pair of ratings @param {(a: number, b: number) => number} distance */
function trueKappa(joint, distance) {
  const columns = joint.map((_, b) => sumOf(joint.map((row) => row[b] ?? 0)));
  const seen = joint.flatMap((row, a) => row.map((chance, b) => chance * distance(a, b)));
  const byChance = joint.flatMap((row, a) => columns.map((it, b) => sumOf(row) * it * distance(a, b)));
  return 1 - sumOf(seen) / sumOf(byChance);
}

/**
 * @param {string} setting @param {"verdicts" | "classes" | "grades"} scale
 * @param {number[][]} joint with people by row @param {number} labels @returns {Study}
 */
function kappa(setting, scale, joint, labels) {
  const truth = trueKappa(joint, (a, b) => (scale === "grades" ? (a - b) ** 2 : Number(a !== b)));
  const ratingOf = (/** @type {number} */ level) =>
    ({ verdicts: level, classes: `kind_${"abcde"[level]}`, grades: level + 2 })[scale];
  return {
    setting,
    questions: labels,
    limits: { [`Agreement: κ of ${scale} misses`]: MOST_MISSES },
    errs(ask, random) {
      const rows = times(labels, () => {
        const cell = pick(random, joint.flat());
        return [Math.floor(cell / joint.length), cell % joint.length].map(ratingOf);
      });
      const { judges } = agreementOf(ask, "human,judge", rows, scale === "verdicts" ? {} : { scale });
      return [misses(judges[0].kappa.interval, truth)];
    },
  };
}

/** @param {number} rate @param {[number, number]} judge */
const verdictsJoint = (rate, [passes, fails]) => [
  [(1 - rate) * fails, (1 - rate) * (1 - fails)],
  [rate * (1 - passes), rate * passes],
];

/** A judge that errs so often, and then by a neighbouring grade or by any class. @param {number[]} shares @param {number} errors @param {boolean} isNear */
const levelsJoint = (shares, errors, isNear) =>
  shares.map((share, a) => {
    const pulls = shares.map((_, b) => (a === b ? 0 : isNear ? 4 ** -Math.abs(a - b) : 1));
    return pulls.map((pull, b) => share * (a === b ? 1 - errors : (errors * pull) / sumOf(pulls)));
  });

/** Wilson's misses jump about with the rate, so each draw has a judge of its own. @param {number} rate @param {number} labels @returns {Study} */
const ratesOfError = (rate, labels) => ({
  setting: `people pass ${rate}; the judge's rates are from 0.5 to 1`,
  questions: labels,
  limits: {
    "Agreement: the share agreed on misses": MOST_MISSES,
    "Agreement: the true-positive rate misses": MOST_MISSES,
    "Agreement: the true-negative rate misses": MOST_MISSES,
    "Agreement: the lean misses": MOST_MISSES,
  },
  errs(ask, random) {
    const [passes, fails] = [0.5 + random() / 2, 0.5 + random() / 2];
    const rows = times(labels, () => {
      const human = coin(random, rate);
      return [human, coin(random, human ? passes : 1 - fails)];
    });
    const [found] = agreementOf(ask, "human,judge", rows).judges;
    return [
      misses(found.agreement_interval, rate * passes + (1 - rate) * fails),
      misses(found.true_positive_rate_interval, passes),
      misses(found.true_negative_rate_interval, fails),
      misses(found.lean.interval, (1 - rate) * (1 - fails) - rate * (1 - passes)),
    ];
  },
});

/** Each rater errs on its own. @param {Random} random @param {number} rate @param {number[]} errors */
function ratingsOf(random, rate, errors) {
  const truth = coin(random, rate);
  return errors.map((error) => truth ^ coin(random, error));
}

/** @param {number} rate @param {number} error @param {number} labels @returns {Study[]} */
function severalRaters(rate, error, labels) {
  const setting = `${rate} pass, and all err on ${error}; the others on 0.2 more`;
  /** @param {Ask} ask @param {Random} random @param {number} worse */
  const best = (ask, random, worse) => {
    const rows = times(labels, () => ratingsOf(random, rate, [0, error, worse, worse]));
    return agreementOf(ask, "human,judge_a,judge_b,judge_c", rows).best_judge;
  };
  /** @param {Ask} ask @param {Random} random @param {number} ofJudge */
  const standing = (ask, random, ofJudge) => {
    const rows = times(labels, () => {
      const [first, second, third, judge] = ratingsOf(random, rate, [error, error, error, ofJudge]);
      return [first, second, coin(random, 0.3) ? "" : third, judge];
    });
    const header = "human_1,human_2,human_3,judge";
    return agreementOf(ask, header, rows).judges[0].against_people.verdict;
  };
  return [
    {
      setting,
      questions: labels,
      limits: { "Agreement: one of equal judges is named the best": MOST_FALSE_ALARMS },
      errs: (ask, random) => [best(ask, random, error) !== null],
      finds: (ask, random) => best(ask, random, error + 0.2) === "judge_a",
    },
    {
      setting,
      questions: labels,
      limits: { "Agreement: a judge like the people is told from them": MOST_FALSE_ALARMS },
      errs: (ask, random) => [standing(ask, random, error) !== "undecided"],
      finds: (ask, random) => standing(ask, random, error + 0.2) === "worse",
    },
  ];
}

/** Half of the labels are of each kind, as far as there are any. @param {"by-judge" | "by-label"} labelled @param {number} rate @param {[number, number]} judge @param {number} labels @returns {Study} */
const corrected = (labelled, rate, [passes, fails], labels) => ({
  setting: `people pass ${rate}; the judge's rates are ${passes} and ${fails}; ${labels} labels`,
  questions: 600,
  limits: { [`Labels ${labelled}: the corrected score misses`]: MOST_MISSES },
  errs(ask, random) {
    const left = [labels / 2, labels / 2];
    const answers = times(600, (id) => {
      const human = coin(random, rate);
      return { id, human, judge: coin(random, human ? passes : 1 - fails) };
    });
    const rows = shuffled(random, answers).map(({ id, human, judge }) => {
      const kind = labelled === "by-judge" ? judge : human;
      left[kind] = (left[kind] ?? 0) - 1;
      return [id, judge, left[kind] < 0 ? "" : human];
    });
    const { interval } = ask({
      op: "summarize",
      runs: [csv("run", "id,judge,human", shuffled(random, rows))],
      options: { brief: true, score_col: "judge", label_col: "human", labelled },
    });
    return [misses(interval, rate)];
  },
});

export const JUDGE_CHECKS = LABELS.flatMap((labels) => [
  ...[0.5, 0.9, 0.97].flatMap((rate) => [
    ...JUDGES.map((judge) =>
      kappa(
        `people pass ${rate}; the judge's rates are ${judge.join(" and ")}`,
        "verdicts",
        verdictsJoint(rate, judge),
        labels,
      ),
    ),
    ratesOfError(rate, labels),
  ]),
  ...[
    [0.4, 0.3, 0.3],
    [0.9, 0.07, 0.03],
    [0.02, 0.05, 0.13, 0.3, 0.5],
  ].flatMap((shares) =>
    [0.03, 0.4].flatMap((errors) => {
      const setting = `shares ${shares.join(" ")}; the judge errs on ${errors}`;
      return [
        kappa(setting, "classes", levelsJoint(shares, errors, false), labels),
        kappa(setting, "grades", levelsJoint(shares, errors, true), labels),
      ];
    }),
  ),
  ...severalRaters(0.5, 0.15, labels),
  ...severalRaters(0.9, 0.03, labels),
  ...[0.5, 0.9].flatMap((rate) =>
    JUDGES.flatMap((judge) => [
      corrected("by-judge", rate, judge, labels),
      corrected("by-label", rate, judge, labels),
    ]),
  ),
]);
