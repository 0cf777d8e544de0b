// Questions at a terminal, flags given twice, and settings files.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { isNode, launcherInShell, scratch, spawnCli } from "../support/cli.ts";

const table = (passes) =>
  `id,"it's right",success\n${Array.from({ length: 20 }, (_, at) => `q${at},${+(at < passes)},${at % 2}\n`).join("")}`;
const metrics = "id,metric,score\nx,it's em,0\ny,it's em,1\nx,f1,1\ny,f1,1\n";
const rivals = "id,correct,success\nw,1,1\nx,0,1\ny,0,1\nz,0,0\n";

/** Runs the program on a pseudo-terminal, at which `typed` is typed. */
function atTerminal(cwd, words, typed, env = {}) {
  const line = `${launcherInShell} ${words}`;
  const { status, stdout } = spawnSync("script", ["-qec", line, "/dev/null"], {
    cwd,
    input: typed,
    encoding: "utf8",
    env: { ...process.env, CI: "", ...env },
    timeout: 30_000,
  });
  return { status, shown: stdout.replaceAll("\r", "") };
}

const onLinux = test.runIf(process.platform === "linux");

onLinux("a terminal gets control characters written out, and a pipe gets them as data", () => {
  const name = "a\u001b[2J\u009b\u202e";
  const rows = [name, "b"].flatMap((run) =>
    ["x,q1,1", "x,q2,0", "y,q3,1", "y,q4,0"].map((row) => `${run},${row}\n`),
  );
  const cwd = scratch({ "a.csv": `model,benchmark,id,score\n${rows.join("")}` });
  for (const words of [
    "suite a.csv --csv",
    "suite a.csv --csv -o -",
    "suite a.csv --csv --html - >page.html",
    "import a.csv -o -",
    "leaderboard a.csv",
    ...(isNode ? ["leaderboard a.csv --plot -"] : []),
  ]) {
    const { status, shown } = atTerminal(cwd, words, "");
    expect(status, words).toBe(0);
    expect(shown, words).toContain("[2J\\u009b\\u202e");
    // The line of progress is cleared with an escape code of our own.
    expect(shown.replaceAll("\u001b[K", ""), words).not.toMatch(/(?!\n)[\p{Cc}\p{Bidi_Control}]/u);
  }
  expect(spawnCli(["suite", "a.csv", "--csv"], { cwd }).stdout).toContain(name);
  expect(atTerminal(cwd, "suite a.csv --csv >out.csv", "").status).toBe(0);
  expect(readFileSync(join(cwd, "out.csv"), "utf8")).toContain(name);
});

onLinux("a number answers a question, and the flags for next time work in a shell", () => {
  const cwd = scratch({ "a.csv": metrics });
  const { status, shown } = atTerminal(cwd, "summarize a.csv", "9\nx\n3\n");
  expect(status).toBe(0);
  expect(shown.match(/Type 1 to 3/g)).toHaveLength(3);
  expect(shown).toContain("1 of 2");
  const [, flags] = /Next time, add: (.*)/.exec(shown);
  const again = atTerminal(cwd, `summarize a.csv ${flags}`, "");
  expect(again.shown).toContain("1 of 2");
  expect(again.shown).not.toContain("Type 1");
});

onLinux("a gate goes on after an answer, and exits by its verdict", () => {
  const cwd = scratch({ "a.csv": metrics });
  expect(atTerminal(cwd, "gate a.csv -o out.md", "2\n").status).toBe(1);
  expect(readFileSync(join(cwd, "out.md"), "utf8")).toContain("Fail");
});

onLinux.each(["\n", "\x04"])("%j leaves a question with the status 3", (typed) => {
  const { status, shown } = atTerminal(scratch({ "a.csv": metrics }), "summarize a.csv", typed);
  expect(status).toBe(3);
  expect(shown.match(/Which/g)).toHaveLength(1);
});

onLinux.each([
  ["summarize a.csv", { CI: "true" }],
  ["summarize a.csv --json", {}],
  ["summarize - < a.csv", {}],
  ["summarize a.csv 2> errors", {}],
])("%s asks nothing, given %o", (words, env) => {
  const { status, shown } = atTerminal(scratch({ "a.csv": metrics }), words, "1\n", env);
  expect(status).toBe(3);
  expect(shown).not.toContain("Type 1");
});

test.each([
  [["gate", "9/10", "--min-rate", "0.99", "--min-rate=0.1"], "--min-rate"],
  [["summarize", "a.csv", "--score-col", "x", "--score-col", "x"], "--score-col"],
  [["import", "a.csv", "-o", "x", "--output", "y"], "--output"],
])("%j is refused", (args, flag) => {
  const { status, stderr } = spawnCli(args);
  expect([status, stderr]).toEqual([3, expect.stringContaining(`${flag} takes one value`)]);
});

test("settings are used only if named, and a flag overrides them", () => {
  const toml = `version = 1\nmargin = 0.05\n[read]\nscore_col = "it's right"\nscore_direction = "higher"\n`;
  const cwd = scratch({ "a.csv": table(18), "b.csv": table(2), "noisefloor.toml": toml });
  const gate = (...flags) => spawnCli(["gate", "a.csv", "b.csv", ...flags], { cwd });
  expect(gate().status).toBe(3);
  expect(gate("--settings", "noisefloor.toml").status).toBe(1);
  expect(gate("--settings", "noisefloor.toml", "--margin", "0.99").status).toBe(0);
  expect(gate("--settings", "a.csv").stderr).toContain("a.csv:1: This is not valid TOML");
});

test("read shows the readings, and saves one only when it is settled", () => {
  const cwd = scratch({ "a.csv": rivals });
  const run = (...args) => spawnCli(args, { cwd });
  expect(run("read", "a.csv")).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("3 of 4"),
  });
  const refused = run("read", "a.csv", "-o", "s.toml", "--json");
  expect([refused.status, JSON.parse(refused.stdout).error.severity]).toEqual([3, "question"]);
  expect(existsSync(join(cwd, "s.toml"))).toBe(false);
  expect(run("read", "a.csv", "--score-col", "success", "-o", "a.csv").status).toBe(3);
  expect(run("read", "a.csv", "--score-col", "success", "-o", "s.toml").status).toBe(0);
  expect(run("summarize", "a.csv", "--settings", "s.toml").stdout).toContain("3 of 4");
});

onLinux("read saves the reading that is chosen at a terminal", () => {
  const cwd = scratch({ "a.csv": metrics });
  expect(atTerminal(cwd, "read a.csv -o s.toml", "2\n").status).toBe(0);
  expect(spawnCli(["summarize", "a.csv", "--settings", "s.toml"], { cwd }).stdout).toContain(
    "1 of 2",
  );
});
