// The command line loses nothing, and leaves nothing behind.
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cli, isNode, launcherInShell, scratch, spawnCli, startCli } from "../support/cli.ts";

const table = (rows, score = (i) => i % 2) =>
  `id,score\n${Array.from({ length: rows }, (_, i) => `q${i},${score(i)}`).join("\n")}`;

function inShell(script, files = {}) {
  const cwd = scratch(files);
  const shell = ["-c", `noisefloor() { ${launcherInShell} "$@"; }; ${script}`];
  return { cwd, ...spawnSync("sh", shell, { cwd, encoding: "utf8" }) };
}

test
  .runIf(existsSync("/dev/full"))
  .each(["gate 20/20", "gate 1/20 --json", "summarize absent --json", "--help"])(
  "`%s` says when its disk is full",
  (args) => {
    const { status, stderr } = inShell(`noisefloor ${args} > /dev/full`);
    expect([status, stderr]).toEqual([3, expect.stringContaining("no space left")]);
  },
);

test("with its standard streams closed, it still writes its export", () => {
  const { cwd, status } = inShell("noisefloor import in.csv -o out.csv <&- >&- 2>&-", {
    "in.csv": table(2),
  });
  expect(status).toBe(0);
  expect(readFileSync(join(cwd, "out.csv"), "utf8")).toMatch(/^model,.*\n(in,.*\n){2}$/);
});

test("output that a limit on file size cuts short is an error", () => {
  const { status, stderr } = inShell("ulimit -f 1; noisefloor summarize in.csv --json > out", {
    "in.csv": table(500),
  });
  expect([status, stderr]).toEqual([3, expect.stringContaining("standard output")]);
});

test("a file that is replaced while it is read gives no figure", () => {
  // The second run is a pipe, which holds the command back until the first has been swapped.
  const script = `mkfifo b; noisefloor compare a.csv b --json & { mv other.csv a.csv; cat a.csv; } > b; wait`;
  const { stdout } = inShell(script, { "a.csv": table(20), "other.csv": table(20, () => 1) });
  expect(JSON.parse(stdout).error).toMatchObject({
    file: "a.csv",
    message: expect.stringContaining("changed while being read"),
  });
});

test.each(["rm -r d", "echo damaged > d/h.json"])(
  "after `%s` the verdict stands, beside the history's fault",
  (command) => {
    const { status, stdout, stderr } = inShell(
      `mkdir d; noisefloor gate --runs 1 --history d/h.json --json -- sh -c '${command}; exit 1'`,
    );
    expect(status).toBe(1);
    expect(JSON.parse(stdout)).toMatchObject({
      verdict: "fail",
      notes: expect.arrayContaining([expect.objectContaining({ code: "history_unsaved" })]),
    });
    expect(stderr).toContain("d/h.json");
  },
);

test("Ctrl-C while standard input is read leaves no file", async () => {
  const folder = scratch();
  const child = startCli(["summarize", "-"], { env: { TMPDIR: folder } });
  // More than a pipe holds, so the write ends only once the command is reading.
  await new Promise((resolve) => child.stdin.write(table(200_000), resolve));
  child.kill("SIGINT");
  expect(await once(child, "exit")).toEqual([null, "SIGINT"]);
  expect(readdirSync(folder)).toEqual([]);
});

test("a path of - is standard output", () => {
  const cwd = scratch({ "in.csv": table(4) });
  expect(spawnCli(["import", "in.csv", "-o", "-"], { cwd }).stdout).toMatch(
    /^model,question_id.*\n(in,.*\n){4}$/,
  );
  expect(spawnCli(["gate", "20/20", "-o", "-"], { cwd }).stdout).toMatch(/^## Pass\n/);
  expect(spawnCli(["import", "in.csv", "-o", "-", "--json"], { cwd }).status).toBe(3);
  expect(readdirSync(cwd)).toEqual(["in.csv"]);
});

test("a report gives back its runs", () => {
  const { cwd } = inShell("noisefloor compare a.csv b.csv --html report.html", {
    "a.csv": table(8),
    "b.csv": table(8, () => 1),
  });
  expect(cli("compare", join(cwd, "report.html")).result).toMatchObject({
    a: { run: "a" },
    difference: 0.5,
  });
});

test.runIf(isNode)("a plot has no character that XML forbids, and no direction mark", () => {
  const { cwd } = inShell("noisefloor leaderboard in.csv --plot x.svg", {
    "in.csv": "id,a\uffff<,b\u202e\nq1,1,0\nq2,1,1",
  });
  expect(readFileSync(join(cwd, "x.svg"), "utf8")).toMatch(/a\ufffd&lt;.*b\ufffd/s);
});
