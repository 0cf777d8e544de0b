// Studies ask the built core what a user would ask it, so they hold its verdicts to their promises,
// from reading the table to the last check. They give cells like those of the grid.

/** @typedef {(request: object) => any} Ask */
/** @typedef {() => number} Random uniform on [0, 1) */

/**
 * @typedef {object} Study
 * @property {string} setting
 * @property {number} questions
 * @property {Record<string, number>} limits each method's, with the one that has a power first
 * @property {(ask: Ask, random: Random) => (boolean | undefined)[]} errs for each method; undefined
 *   where the result made no such claim
 * @property {(ask: Ask, random: Random) => boolean} [finds] a real effect, which the setting ends with
 */

export const ALPHA = 0.05;
export const MOST_FALSE_ALARMS = 0.06;
export const MOST_MISSES = 0.07;

/** Park and Miller's generator. @param {number} seed @returns {Random} */
export function seeded(seed) {
  let state = 1 + ((seed * 1_000_003 + 12_345) % 2_147_483_646);
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

/** @param {Random} random @param {number} chance */
export const coin = (random, chance) => Number(random() < chance);

/** @param {Random} random */
export const normal = (random) =>
  Math.sqrt(-2 * Math.log(random())) * Math.cos(2 * Math.PI * random());

/** @param {number} logit */
export const logistic = (logit) => 1 / (1 + Math.exp(-logit));

/** @param {Random} random @param {number[]} chances which add up to 1 */
export function pick(random, chances) {
  let rest = random();
  const at = chances.findIndex((chance) => {
    rest -= chance;
    return rest < 0;
  });
  return at < 0 ? chances.length - 1 : at;
}

/** @template T @param {number} length @param {(at: number) => T} make */
export const times = (length, make) => Array.from({ length }, (_, at) => make(at));

/** @template T @param {Random} random @param {T[]} items */
export const shuffled = (random, items) =>
  items
    .map((item) => ({ item, key: random() }))
    .sort((a, b) => a.key - b.key)
    .map(({ item }) => item);

/** @param {number[]} values */
export const sumOf = (values) => values.reduce((sum, value) => sum + value, 0);

/** @param {number[]} values */
export const meanOf = (values) => sumOf(values) / values.length;

/** @param {string} name @param {string} header @param {unknown[][]} rows */
export const csv = (name, header, rows) => ({
  sources: [{ name: `${name}.csv`, text: `${header}\n${rows.join("\n")}\n` }],
});

/** @param {{ low: number, high: number } | null | undefined} interval @param {number} truth */
export const misses = (interval, truth) =>
  interval ? truth < interval.low - 1e-12 || truth > interval.high + 1e-12 : undefined;

/** A refusal would otherwise count as no false alarm. @param {Ask} ask @returns {Ask} */
export const answering = (ask) => (request) => {
  const result = ask(request);
  if (result.error) throw new Error(`A study was refused: ${result.error.message}`);
  return result;
};

/**
 * @param {Study} study @param {Ask} ask @param {number} seed @param {number} draws
 * @returns {import("../grid.mjs").Cell[]}
 */
export function measureStudy({ setting, questions, limits, errs, finds }, ask, seed, draws) {
  const random = seeded(seed);
  const results = times(draws, () => errs(ask, random));
  const power = finds ? meanOf(times(Math.ceil(draws / 5), () => Number(finds(ask, random)))) : null;
  return Object.entries(limits).flatMap(([method, limit], at) => {
    const claims = results.flatMap((errors) => errors[at] ?? []).map(Number);
    // With so few, the rate would be of a corner of the world.
    if (claims.length < draws / 10) return [];
    const ours = meanOf(claims);
    const shrunk = (sumOf(claims) + 1) / (claims.length + 2);
    const se = Math.sqrt((shrunk * (1 - shrunk)) / claims.length);
    const rates = { ours, unwarned: ours, textbook: null, se, seOfOurs: se, warned: 0 };
    return { method, setting, questions, limit, ...rates, power: at ? null : power, isHard: false };
  });
}
