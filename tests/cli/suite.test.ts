import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { stepped } from "../../wasm/report.ts";
import { isNode, scratch, spawnCli } from "../support/cli.ts";
import { seeded } from "../support/random.ts";

const NAMES = ["[a]_b\\input{x}", "*50% & $5 #1 ~^", "größe--模型 😀 <|>`", "=cmd"];

function card(benchmarks) {
  const names = Array.from({ length: benchmarks }, (_, at) => `task_${"abcdefghijkl"[at]} (n=200)`);
  const rows = NAMES.map((name, run) => [name, ...names.map((_, at) => 40 + 10 * run + at)]);
  return [["model", ...names], ...rows].map((row) => row.join("\t")).join("\n");
}

const hasTex = spawnSync("kpsewhich", ["booktabs.sty"]).status === 0;

test.runIf(hasTex && isNode).each([2, 12])(
  "the LaTeX of %i benchmarks compiles, whatever the names",
  (benchmarks) => {
    const cwd = scratch({ "card.tsv": card(benchmarks) });
    expect(spawnCli(["suite", "card.tsv", "--latex", "-o", "table.tex"], { cwd }).status).toBe(0);
    writeFileSync(
      join(cwd, "paper.tex"),
      "\\documentclass{article}\\usepackage{booktabs}\\begin{document}\\input{table}\\end{document}",
    );
    const { status, stdout } = spawnSync("pdflatex", ["-interaction=nonstopmode", "paper.tex"], {
      cwd,
      encoding: "utf8",
    });
    expect(status, stdout).toBe(0);
  },
);

test("a table goes alone to standard output, and its warnings to standard error", () => {
  const cwd = scratch({ "card.tsv": card(2).replace(" (n=200)", "") });
  const latex = spawnCli(["suite", "card.tsv", "--latex"], { cwd });
  expect(latex.stdout).toMatch(/^% Needs.*\\caption\{.*Wilson.*\\end\{table\*\}\n$/s);
  expect(latex.stderr).toContain('How many questions are in "task_a"');
  expect(spawnCli(["suite", "card.tsv", "--csv"], { cwd }).stdout).toMatch(
    /^run,benchmark,.*\n'=cmd,,1,/,
  );
  expect(spawnCli(["suite", "card.tsv", "--markdown"], { cwd }).stdout).toContain(
    "| =cmd | 70.5 | 70.0 | **71.0** \\[",
  );
  expect(spawnCli(["suite", "card.tsv", "--latex", "--csv"], { cwd }).status).toBe(3);
});

test.runIf(isNode)("stepping a report's numbers can be undone, whatever the text", () => {
  const random = seeded(1);
  const text = Array.from({ length: 300_000 }, () =>
    "0001999954,q\n😀".at(Math.floor(15 * random())),
  ).join("");
  expect(stepped(text)).not.toBe(text);
  expect(stepped(stepped(text), true)).toBe(text);
});

test("a large report holds its rows in a few bytes each", () => {
  const random = seeded(2);
  const rows = Array.from(
    { length: 50_000 },
    (_, id) => `q${id},${Math.round(random())},${Math.round(random())}`,
  );
  const cwd = scratch({ "few.csv": "id,a,b\nq1,1,0", "many.csv": ["id,a,b", ...rows].join("\n") });
  const [few, many] = ["few", "many"].map((name) => {
    spawnCli(["compare", `${name}.csv`, "--html", `${name}.html`], { cwd });
    return readFileSync(join(cwd, `${name}.html`)).length;
  });
  expect((many - few) / rows.length).toBeLessThan(8);
});

test("a suite's report reads back, even when it is packed", () => {
  const rows = Array.from(
    { length: 40_000 },
    (_, at) => `m${at % 2},b${(at >> 1) % 3},é😀${at >> 1},${+((at * 7) % 11 < 5)}`,
  );
  const cwd = scratch({ "all.csv": `model,benchmark,id,score\n${rows.join("\n")}` });
  const suite = (...args) => JSON.parse(spawnCli(["suite", ...args, "--json"], { cwd }).stdout);
  const { sentence } = suite("all.csv", "--html", "r.html");
  expect(readFileSync(join(cwd, "r.html"), "utf8")).toContain('"version":2,"packed":"');
  expect(suite("r.html").sentence).toBe(sentence);
});
