// Writes pairs of real runs for real.cpp to resample, from the samples that NOISEFLOOR_SAMPLES names.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** @typedef {Map<string, Map<string, [number, number]>>} Runs each question's answers and their sum */

const PAIRS = 10;

/** @param {string} path @returns {string[]} */
const linesOf = (path) => readFileSync(path, "utf8").trim().split(/\r?\n/);

/** @param {[string, string, number, number][]} rows @returns {Runs} */
function runsOf(rows) {
  /** @type {Runs} */
  const runs = new Map();
  for (const [name, question, answers, sum] of rows) {
    const run = runs.get(name) ?? new Map();
    const [before, total] = run.get(question) ?? [0, 0];
    runs.set(name, run.set(question, [before + answers, total + sum]));
  }
  return runs;
}

/** @param {string} path @returns {Runs} */
const responses = (path) =>
  runsOf(
    linesOf(path).flatMap((line) => {
      const { subject_id, responses } = JSON.parse(line);
      return Object.entries(responses).map(([id, it]) => [
        subject_id,
        id,
        it.trials ?? 1,
        it.successes ?? it,
      ]);
    }),
  );

/** @param {string} path @returns {string[][]} */
const cellsOf = (path) =>
  linesOf(path)
    .slice(1)
    .map((line) => line.split(","));

/** @param {string} samples @param {string} path */
export function writeRealRuns(samples, path) {
  const aime = cellsOf(join(samples, "suites/reasoning.csv")).filter(
    ([, name]) => name === "aime2024",
  );
  const trials = cellsOf(join(samples, "tables/terminalbench2_trials_long.csv")).filter(
    (row) => Number(row[6]) > 0,
  );
  /** @type {[string, string, boolean, Runs][]} */
  const sets = [
    [
      "Real pass/fail",
      "SWE-bench Verified",
      true,
      responses(join(samples, "swe-bench/verified_134_responses.jsonl")),
    ],
    [
      "Real repeats",
      "Terminal-Bench 2",
      true,
      responses(join(samples, "tables/terminalbench2_successes_trials.jsonl")),
    ],
    [
      "Real repeats",
      "AIME 2024",
      true,
      runsOf(
        aime.map(([run = "", , id = "", passed, all]) => [run, id, Number(all), Number(passed)]),
      ),
    ],
    [
      "Real token counts",
      "Terminal-Bench 2",
      false,
      runsOf(trials.map((row) => [row[1] ?? "", row[3] ?? "", 1, Number(row[6])])),
    ],
  ];
  const lines = sets.flatMap(([kind, name, isPassFail, runs]) => {
    const all = [...runs.values()].filter((run) => run.size >= 30);
    // Each of some evenly spaced runs, against the next in its file.
    const firsts = new Set(
      Array.from({ length: PAIRS }, (_, i) => Math.floor((i * (all.length - 1)) / PAIRS)),
    );
    return [...firsts].map((first) => {
      const [a = new Map(), b = new Map()] = all.slice(first);
      const shared = [...a.keys()].filter((id) => b.has(id));
      const numbers = shared.flatMap((id) =>
        [a.get(id), b.get(id)].flatMap(([answers, sum]) => [answers, sum / answers]),
      );
      return `"${kind}" "${name}, runs ${first + 1} and ${first + 2}" ${Number(isPassFail)} ${shared.length} ${numbers.join(" ")}\n`;
    });
  });
  writeFileSync(path, lines.join(""));
}
