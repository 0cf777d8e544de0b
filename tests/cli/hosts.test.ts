// The Node and Python command lines, side by side: what one prints and writes, so does the other.
import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { COMMANDS } from "../../wasm/generated/commands.ts";
import { hosts, scratch, spawnCli, startCli } from "../support/cli.ts";
import { differences } from "../support/vectors.ts";

const table = (header, count, row) =>
  `${[header, ...Array.from({ length: count }, (_, at) => row(at))].join("\n")}\n`;
const run = (skipped) => table("id,score", 60, (at) => `é${at},${+(at % skipped > 0)}`);

const FILES = {
  "a.csv": run(3),
  "b.csv": run(10),
  "-b.csv": run(10),
  "b.csv.gz": gzipSync(run(10)),
  "graded.csv": table("id,score", 30, (at) => `q${at},${((at % 7) - 3) / 4}`),
  "rivals.csv": "id,correct,success\nw,1,1\nx,0,1\ny,0,1\nz,0,0\n",
  "suite.csv": table("model,benchmark,id,score", 120, (at) =>
    [`m${at % 3}`, at % 2 ? "math" : "code", Math.floor(at / 6), +(at % 7 > at % 3)].join(),
  ),
};

/** JSON is parsed, as two builds of the core may differ in a number's last digit. */
function comparable(text) {
  const [, report] = /id="noisefloor-report">([^<]*)<\/script><\/body>/.exec(text) ?? [];
  const json = report ?? (text.startsWith("{\n") ? text : undefined);
  return json ? JSON.parse(json, (key, value) => (key === "time" ? value.length : value)) : text;
}

function outcome(launcher, args) {
  const cwd = scratch(FILES);
  // It has no "#!" line.
  writeFileSync(join(cwd, "solve"), "echo solving $1", { mode: 0o755 });
  mkdirSync(join(cwd, "out"));
  for (const name of ["a.csv", "b.csv"]) writeFileSync(join(cwd, "out", name), FILES[name]);
  const { status, stdout, stderr } = spawnCli(args, { cwd, input: FILES["b.csv.gz"] }, launcher);
  const written = readdirSync(cwd)
    .filter((name) => !(name in FILES) && name !== "out")
    .map((name) => ({
      name,
      mode: statSync(join(cwd, name)).mode,
      content: comparable(readFileSync(join(cwd, name), "utf8")),
    }));
  return { status, stdout: comparable(stdout), stderr, written };
}

const unlike = (args) => differences(outcome(hosts.node, args), outcome(hosts.python, args));

test.each(COMMANDS.map(({ name }) => name))("the help of %s is the same", (name) => {
  expect(unlike([name, "--help"])).toEqual([]);
  expect(unlike([name, "--help", "--full"])).toEqual([]);
});

test.each([
  "",
  "--help",
  "--version",
  "help gate",
  "power --baseline 0.5 --delta -3e-2",
  "power --pilot a.csv b.csv --delta 0.05 --json",
  "compare ./a.csv --margin 0.05 new=b.csv --full --html report.html",
  "compare a.csv - --markdown",
  "compare --json -- a.csv -b.csv",
  "compare ./out/ --json",
  "compare rivals.csv rivals.csv --metric correct --metric=success",
  "summarize graded.csv --score-range -1:1 --score-direction higher",
  "summarize rivals.csv",
  "summarize rivals.csv --json",
  "suite suite.csv --latex -o table.tex",
  "leaderboard suite.csv --draws 100 -o board.md --html board.html",
  "gate a.csv b.csv --margin 0.1 --history history.json -o gate.md",
  "gate --runs 3 --json -- ./solve",
  "gate a.csv --until-decided --progress progress.jsonl -- ./solve {question}",
  "gate a.csv --print-order",
  "read a.csv -o settings.toml",
  "import a.csv b.csv -o -",
  "import a.csv --to-label 5 -osheet.csv",
  "compaer a.csv",
  "compare",
  "compare a.csv b.csv a.csv",
  "compare a.csv b.csv --margni 0.1",
  "compare a.csv b.csv --margin",
  "compare a.csv ./absent.csv --json",
  "compare a.csv b.csv --html ./a.csv",
  "compare a.csv b.csv --html absent/report.html",
  "summarize",
  "summarize a.csv --tasks out",
  "summarize a.csv --model --",
  "import a.csv",
  "gate -- ./absent",
  "gate a.csv --history same -o ./same",
])("`noisefloor %s` is the same", (line) => {
  expect(unlike(line.split(" ").filter(Boolean))).toEqual([]);
});

const pairs = test.each([
  ["node", "python"],
  ["python", "node"],
]);

pairs("a report that %s has packed is read by %s", (writer, reader) => {
  const rows = table("id,a,b", 25_000, (at) => `é😀${at},${at % 2},${+(at % 3 > 0)}`);
  const cwd = scratch({ "runs.csv": rows });
  const fixes = (host, ...args) =>
    JSON.parse(spawnCli(["compare", ...args, "--json"], { cwd }, hosts[host]).stdout).fixes;
  const expected = fixes(writer, "runs.csv", "--html", "report.html");
  expect(readFileSync(join(cwd, "report.html"), "utf8")).toContain('"version":2,"packed":"');
  expect(fixes(reader, "report.html")).toEqual(expected);
});

pairs("a gate in %s keeps one in %s out of its progress, and then lets it resume", async (a, b) => {
  const waits = "[ $NOISEFLOOR_RUN -lt 3 ] || [ -e go ] || { echo waiting >&2; sleep 600; }";
  const cwd = scratch({ "a.csv": FILES["a.csv"] });
  const args = ["gate", "a.csv", "--until-decided", "--progress", "b.jsonl", "--json"];
  const command = [...args, "--", "sh", "-c", waits, "é\u2028😀"];
  const second = () => JSON.parse(spawnCli(command, { cwd }, hosts[b]).stdout);
  const first = startCli(command, { cwd }, hosts[a]);
  let said = "";
  await new Promise((resolve) =>
    first.stderr.on("data", (chunk) => {
      said += chunk;
      if (said.includes("waiting")) resolve();
    }),
  );
  writeFileSync(join(cwd, "go"), "");
  const { error } = second();
  first.kill("SIGTERM");
  expect(await once(first, "exit")).toEqual([2, null]);
  expect(error?.message).toMatch(/^Another gate/);
  expect(second()).toMatchObject({ verdict: "pass", resumed: 2 });
});
