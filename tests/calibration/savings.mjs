// How many tasks stopping early saves on every pair of real SWE-bench Verified runs.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { loadCore } from "../../scripts/core.mjs";
import { markdownOf } from "./table.mjs";

/** The least gap of each row, in tasks of 500. */
const EDGES = [0, 10, 30, 50, 90];

/** @param {string} name @param {string[]} rows */
const run = (name, rows) => ({ sources: [{ name, text: `id,score\n${rows.join("\n")}` }] });

/** @typedef {{ tasks: number, used: number, isDecided: boolean, isWrong: boolean }} Race */

/** @param {string} label @param {Race[]} races */
function rowOf(label, races) {
  const share = (/** @type {(race: Race) => number} */ of) =>
    `${((100 * races.reduce((sum, it) => sum + of(it), 0)) / races.length).toFixed(0)}%`;
  const median = races.map(({ used }) => used).sort((a, b) => a - b)[races.length >> 1];
  return [
    label,
    races.length,
    share((it) => Number(it.isDecided)),
    races.filter((it) => it.isWrong).length,
    median,
    share((it) => 1 - it.used / 500),
  ];
}

/** @param {string} samples */
export async function savingsTable(samples) {
  const ask = await loadCore();
  /** @type {Record<string, number>[]} */
  const runs = readFileSync(join(samples, "swe-bench/verified_134_responses.jsonl"), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line).responses);
  const ids = Object.keys(runs[0] ?? {});
  /** @type {Race[]} */
  const races = [];
  for (const [place, b] of runs.entries()) {
    for (const a of runs.slice(0, place)) {
      const lots = createHash("shake256", { outputLength: 4 * ids.length })
        .update(String(races.length))
        .digest();
      const order = ids
        .map((id, at) => ({ id, lot: lots.readUInt32LE(4 * at) }))
        .sort((x, y) => x.lot - y.lot);
      const rows = order.map(({ id }) => `${id},${b[id]}`);
      const baseline = run(
        "a",
        ids.map((id) => `${id},${a[id]}`),
      );
      const after = (/** @type {number} */ count) =>
        ask({
          op: "gate",
          runs: [baseline, run("b", rows.slice(0, count))],
          options: { until_decided: true, brief: true },
        });
      let gate = after(ids.length);
      // Whoever had stopped would not have seen the later results that take a verdict back.
      if (JSON.stringify(gate.notes).includes("order_misleads")) {
        gate = after(1);
        while (gate.run_again) gate = after(gate.questions + 1);
      }
      const { verdict, questions_used } = gate;
      const gap = ids.reduce((sum, id) => sum + (b[id] ?? 0) - (a[id] ?? 0), 0);
      races.push({
        tasks: Math.abs(gap),
        used: questions_used,
        isDecided: verdict !== "undecided",
        isWrong: verdict === "pass" ? gap <= 0 : verdict === "fail" && gap >= 0,
      });
    }
  }
  const rows = EDGES.map((least, at) => {
    const next = EDGES[at + 1];
    return rowOf(
      next ? `${least / 5} to ${next / 5}` : `${least / 5} or more`,
      races.filter(({ tasks }) => tasks >= least && tasks < (next ?? 501)),
    );
  });
  const header = [
    "Gap, in points",
    "Pairs",
    "Decided",
    "The wrong way",
    "Median tasks run",
    "Tasks saved",
  ];
  return markdownOf([header, ...rows, rowOf("any", races)]);
}
