// What the manual publishes of the grid: each method, with its worst cell and its power.
import { excuseOf } from "./excuses.mjs";
import { heldOf } from "./grid.mjs";

/** @typedef {import("./grid.mjs").Cell} Cell */

/** @param {number | null | undefined} share */
const percent = (share, digits = 1) => (share == null ? "–" : (100 * share).toFixed(digits));

/** @param {Cell[]} cells @param {(cell: Cell) => number | null} rateOf */
const worst = (cells, rateOf) =>
  cells.reduce((a, b) => ((rateOf(b) ?? -1) > (rateOf(a) ?? -1) ? b : a));

/** @param {Cell} cell */
const heldRate = (cell) => heldOf(cell).rate;

/** @param {Cell[]} cells */
const powersOf = (cells) => cells.flatMap(({ power }) => power ?? []).sort((a, b) => a - b);

/** @type {Record<string, (cells: Cell[]) => string | number>} */
const COLUMNS = {
  Allowed: ([cell]) => percent(cell && cell.limit < 1 ? cell.limit : null),
  Worst: (cells) => percent(heldRate(worst(cells, heldRate))),
  Mean: (cells) => percent(cells.reduce((sum, { ours }) => sum + ours, 0) / cells.length),
  "With a caveat": (cells) => {
    const excused = cells.filter(excuseOf);
    return percent(excused.length > 0 ? worst(excused, ({ ours }) => ours).ours : null);
  },
  Textbook: (cells) => percent(worst(cells, ({ textbook }) => textbook).textbook),
  Power: (cells) => percent(powersOf(cells)[powersOf(cells).length >> 1], 0),
  "Lowest power": (cells) => percent(powersOf(cells)[0], 0),
  "Monte Carlo error of the worst": (cells) => percent(heldOf(worst(cells, heldRate)).se),
  Cells: (cells) => cells.length,
  Excuse: (cells) => [...new Set(cells.flatMap((cell) => excuseOf(cell) ?? []))].join("; "),
  "Worst cell": (cells) => {
    const cell = worst(cells, heldRate);
    return heldRate(cell) ? `n ${cell.questions}, ${cell.setting}` : "";
  },
};

/** @param {Map<string, Cell[]>} methods @param {string} heading @param {string[]} columns */
const rowsOf = (methods, heading, columns) => [
  [heading, ...columns],
  ...[...methods].map(([method, cells]) => [
    method,
    ...columns.map((name) => COLUMNS[name]?.(cells)),
  ]),
];

/** @param {unknown[][]} rows the header first, with numbers in all but the first column */
export function markdownOf([header = [], ...rows]) {
  const rule = header.map((_, column) => (column === 0 ? ":--" : "--:"));
  return [header, rule, ...rows].map((row) => `| ${row.join(" | ")} |\n`).join("");
}

/** @param {Map<string, Cell[]>} methods @param {string} heading of the first column @param {string[]} columns */
export const tableOf = (methods, heading, columns) => markdownOf(rowsOf(methods, heading, columns));

/** @param {Map<string, Cell[]>} methods */
export const csvOf = (methods) =>
  rowsOf(
    methods,
    "Method",
    Object.keys(COLUMNS).filter((name) => name !== "Mean"),
  )
    .map((row) => `${row.map((cell) => (String(cell).includes(",") ? `"${cell}"` : cell))}\n`)
    .join("");
