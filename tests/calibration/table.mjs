// The tables of docs/calibration.md: a row for each method, with its worst cell.

/** @typedef {import("./grid.mjs").Cell} Cell */

/** @param {number | null | undefined} share */
const percent = (share, digits = 1) => (share == null ? "–" : (100 * share).toFixed(digits));

/** @param {Cell[]} cells @param {"ours" | "unwarned" | "textbook"} key */
const worst = (cells, key) => cells.reduce((a, b) => ((b[key] ?? -1) > (a[key] ?? -1) ? b : a));

/** @param {Cell[]} cells */
function powerOf(cells) {
  const powers = cells.flatMap(({ power }) => power ?? []).sort((a, b) => a - b);
  return powers.length > 0
    ? `${percent(powers[powers.length >> 1], 0)} (${percent(powers[0], 0)})`
    : "–";
}

/** @param {Map<string, Cell[]>} methods @param {string} heading of the first column */
export function tableOf(methods, heading) {
  const rows = [...methods].map(([method, cells]) => {
    const { unwarned, se, questions, setting, limit } = worst(cells, "unwarned");
    return [
      method,
      `${cells.length} (${cells.filter((cell) => cell.unwarned === null).length})`,
      limit < 1 ? percent(limit) : "–",
      unwarned === null ? "–" : `**${percent(unwarned)}**${se > 0 ? ` ± ${percent(se)}` : ""}`,
      powerOf(cells),
      percent(worst(cells, "ours").ours),
      percent(worst(cells, "textbook").textbook),
      unwarned ? `n ${questions}, ${setting}` : "",
    ];
  });
  return [
    [
      heading,
      "Cells (all warned)",
      "Allowed",
      "Worst among unwarned",
      "Power (lowest)",
      "Worst, warned or not",
      "Textbook's worst",
      "The worst unwarned cell",
    ],
    [":--", "--:", "--:", "--:", "--:", "--:", "--:", ":--"],
    ...rows,
  ]
    .map((row) => `| ${row.join(" | ")} |\n`)
    .join("");
}
