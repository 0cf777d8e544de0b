// Measures every promise, rewrites its figures in docs/, and fails if one is broken.
// `npm run calibrate -- PART` measures only the `grid`, the `studies` or the `real` runs.

import { readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { writeRealRuns } from "../tests/calibration/real.mjs";
import { FAMILIES, measureStudies } from "../tests/calibration/requests/index.mjs";
import { alarmTable, partTable } from "../tests/calibration/requests/real-fixed.mjs";
import { savingsTable } from "../tests/calibration/savings.mjs";
import { csvOf, tableOf } from "../tests/calibration/table.mjs";
import { buildWasm } from "./cmake.mjs";
import { loadCore } from "./core.mjs";
import { installPackages } from "./packages.mjs";
import { root, step, stop } from "./shell.mjs";

/** @typedef {import("../tests/calibration/grid.mjs").Cell} Cell */

// The manual's page has the rates that a user meets most, and the CSV has every one.
const HEADLINES =
  /^(McNemar|Melded|Fisher|Wilson|Holm|Margin gate|Until decided|Share to keep|Limit|Margin on totals|Several metrics|Policy):|^(Graded|Pass.fail repeats|Clustered pass.fail|Reruns|Seeds|Judge|Classes|Real pass.fail): false alarms$|^(Suite: false alarms on the average|Wins: a win|Ratings: an|Cost: a ratio|Stopping early: a verdict)/;

installPackages();
buildWasm();
const { breaksPromise, measure } = await import("../tests/calibration/grid.mjs");
const { chartOf } = await import("../tests/calibration/chart.mjs");
const samples = process.env.NOISEFLOOR_SAMPLES;

/** @param {Cell[]} cells */
const byMethod = (cells) =>
  new Map(cells.map(({ method }) => [method, cells.filter((cell) => cell.method === method)]));

/** @param {string} table which takes the place of the one with its first heading */
function publish(table) {
  console.log(table);
  const page = join(root, "docs/calibration.md");
  const old = new RegExp(`^\\| ${table.split("|")[1]?.trim()} +\\|.*\\n(\\|.*\\n)*`, "m");
  writeFileSync(page, readFileSync(page, "utf8").replace(old, table));
}

/** @param {string[]} realRuns the file of them, if any */
async function measureGrid(realRuns) {
  const cores = availableParallelism();
  // An odd number of shares, as neighbouring cells come in slow and quick pairs.
  const shares = Array.from({ length: 8 * cores + 1 }, (_, first) => first);
  const every = shares.length;
  /** @type {Cell[]} */
  const cells = [];
  await Promise.all(
    Array.from({ length: cores }, async () => {
      for (let first = shares.pop(); first !== undefined; first = shares.pop()) {
        cells.push(...(await measure(every, first, 1e9, ...realRuns)));
        console.error(`${cells.length} figures so far`);
      }
    }),
  );
  const keyOf = (/** @type {Cell} */ cell) => `${cell.method} ${cell.questions} ${cell.setting}`;
  return cells.sort((a, b) => keyOf(a).localeCompare(keyOf(b), "en", { numeric: true }));
}

/** Each gives the cells that it measured. @type {Record<string, () => Promise<Cell[]>>} */
const PARTS = {
  async grid() {
    buildWasm("calibrate");
    const realRuns = join(root, "build/real-runs.txt");
    if (samples) writeRealRuns(samples, realRuns);
    const cells = await measureGrid(samples ? [realRuns] : []);
    const headlines = byMethod(cells.filter(({ method }) => HEADLINES.test(method)));
    publish(
      tableOf(headlines, "Method", ["Allowed", "Worst", "With a caveat", "Textbook", "Power"]),
    );
    const hard = byMethod(cells.filter(({ isHard }) => isHard));
    publish(tableOf(hard, "Condition", ["Allowed", "Worst", "Power", "Lowest power"]));
    writeFileSync(join(root, "docs/calibration.csv"), csvOf(byMethod(cells)));
    const held = cells.filter(({ limit, method }) => limit < 1 && !method.startsWith("Real "));
    writeFileSync(join(root, "docs/calibration.svg"), chartOf(byMethod(held)));
    if (samples) publish(await savingsTable(samples));
    return cells;
  },
  async studies() {
    const all = [];
    for (const [heading, studies] of Object.entries(FAMILIES)) {
      const cells = await measureStudies(studies);
      publish(tableOf(byMethod(cells), heading, ["Cells", "Allowed", "Mean", "Worst", "Power"]));
      all.push(...cells);
    }
    return all;
  },
  async real() {
    if (!samples) return [];
    const ask = await loadCore();
    for (const tableFrom of [alarmTable, partTable]) publish(tableFrom(ask, samples));
    return [];
  },
};

const broken = [];
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS)) {
  const part = PARTS[name] ?? stop(`The parts are ${Object.keys(PARTS).join(", ")}.`);
  step(`Measuring: ${name}`);
  const cells = await part();
  writeFileSync(join(root, `build/calibration-${name}.json`), JSON.stringify(cells, null, 1));
  broken.push(...cells.filter(breaksPromise).map((cell) => JSON.stringify(cell)));
}
if (broken.length > 0) stop(`These cells break a promise:\n${broken.join("\n")}`);
