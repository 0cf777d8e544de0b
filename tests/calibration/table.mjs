// What the manual publishes of the grid: each method, with its worst cell.

/** @typedef {import("./grid.mjs").Cell} Cell */

/** @param {number | null | undefined} share */
const percent = (share, digits = 1) => (share == null ? "–" : (100 * share).toFixed(digits));

/** @param {Cell[]} cells @param {"ours" | "unwarned" | "textbook"} key */
const worst = (cells, key) => cells.reduce((a, b) => ((b[key] ?? -1) > (a[key] ?? -1) ? b : a));

/** @param {Cell[]} cells */
function figuresOf(cells) {
  const limit = cells[0]?.limit ?? 1;
  const keys = /** @type {const} */ (["unwarned", "ours", "textbook"]);
  return [limit < 1 ? percent(limit) : "–", ...keys.map((key) => percent(worst(cells, key)[key]))];
}

const FIGURES = ["Allowed", "Unwarned", "All", "Textbook"];

/** @param {unknown[][]} rows the header first, with numbers in all but the first column */
export function markdownOf([header = [], ...rows]) {
  const rule = header.map((_, column) => (column === 0 ? ":--" : "--:"));
  return [header, rule, ...rows].map((row) => `| ${row.join(" | ")} |\n`).join("");
}

/** @param {Map<string, Cell[]>} methods @param {string} heading of the first column */
export const tableOf = (methods, heading) =>
  markdownOf([
    [heading, ...FIGURES],
    ...[...methods].map(([method, cells]) => [method, ...figuresOf(cells)]),
  ]);

/** @param {Map<string, Cell[]>} methods */
export function csvOf(methods) {
  const rows = [...methods].map(([method, cells]) => {
    const { unwarned, se, questions, setting } = worst(cells, "unwarned");
    const powers = cells.flatMap(({ power }) => power ?? []).sort((a, b) => a - b);
    const allWarned = cells.filter((cell) => cell.unwarned === null).length;
    return [
      method,
      ...figuresOf(cells),
      percent(se),
      cells.length,
      allWarned,
      percent(powers[powers.length >> 1], 0),
      percent(powers[0], 0),
      unwarned ? `n ${questions}, ${setting}` : "",
    ];
  });
  const header = [
    "Method",
    ...FIGURES,
    "Monte Carlo error of unwarned",
    "Cells",
    "Cells all warned",
    "Median power",
    "Lowest power",
    "Worst unwarned cell",
  ];
  return [header, ...rows]
    .map((row) => `${row.map((cell) => (String(cell).includes(",") ? `"${cell}"` : cell))}\n`)
    .join("");
}
