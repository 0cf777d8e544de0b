// Measures the whole grid, rewrites the tables and chart of docs/calibration.md, and fails if a
// promise is broken. Every cell goes to build/calibration.json.
import { readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { writeRealRuns } from "../tests/calibration/real.mjs";
import { tableOf } from "../tests/calibration/table.mjs";
import { buildWasm } from "./cmake.mjs";
import { installPackages } from "./packages.mjs";
import { root, step, stop } from "./shell.mjs";

installPackages();
buildWasm("calibrate");
const { breaksPromise, measure } = await import("../tests/calibration/grid.mjs");
const { chartOf } = await import("../tests/calibration/chart.mjs");

const samples = process.env.NOISEFLOOR_SAMPLES;
const realRuns = samples ? [join(root, "build/real-runs.txt")] : [];
if (samples) writeRealRuns(samples, join(root, "build/real-runs.txt"));

step("Measuring the grid");
const cores = availableParallelism();
// An odd number of shares, as neighbouring cells come in slow and quick pairs.
const shares = Array.from({ length: 8 * cores + 1 }, (_, first) => first);
const every = shares.length;
/** @type {import("../tests/calibration/grid.mjs").Cell[]} */
const cells = [];
await Promise.all(
  Array.from({ length: cores }, async () => {
    for (let first = shares.pop(); first !== undefined; first = shares.pop()) {
      cells.push(...(await measure(every, first, 1e9, ...realRuns)));
      console.error(`${cells.length} figures so far`);
    }
  }),
);
const keyOf = (/** @type {(typeof cells)[0]} */ cell) =>
  `${cell.method} ${cell.questions} ${cell.setting}`;
cells.sort((a, b) => keyOf(a).localeCompare(keyOf(b), "en", { numeric: true }));
writeFileSync(join(root, "build/calibration.json"), JSON.stringify(cells, null, 1));

/** @param {typeof cells} some */
const byMethod = (some) =>
  new Map(some.map(({ method }) => [method, some.filter((cell) => cell.method === method)]));
const isReal = (/** @type {(typeof cells)[0]} */ cell) => cell.method.startsWith("Real ");
const held = byMethod(cells.filter((cell) => cell.limit < 1 && !isReal(cell)));
const tables = {
  Method: held,
  "Real runs": byMethod(cells.filter(isReal)),
  Case: byMethod(cells.filter((cell) => cell.limit === 1)),
};
const page = join(root, "docs/calibration.md");
for (const [heading, methods] of Object.entries(tables)) {
  // With no samples at hand, their table stays as it is.
  if (methods.size === 0) continue;
  const table = tableOf(methods, heading);
  console.log(table);
  const old = new RegExp(`^\\| ${heading} +\\|.*\\n(\\|.*\\n)*`, "m");
  writeFileSync(page, readFileSync(page, "utf8").replace(old, table));
}
writeFileSync(join(root, "docs/calibration.svg"), chartOf(held));

const broken = cells.filter(breaksPromise).map((cell) => JSON.stringify(cell));
if (broken.length > 0) stop(`These cells break a promise:\n${broken.join("\n")}`);
