import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { describe, expect, test, vi } from "vitest";
import { cli, fixtures, scratch, spawnCli, startCli } from "../support/cli.ts";

/** Gates a shell script, which runs in `cwd`. */
function gateScript(script, flags, cwd = scratch()) {
  const done = spawnCli(["gate", "--json", ...flags, "--", "sh", "-c", script], { cwd });
  return { ...done, result: JSON.parse(done.stdout) };
}

function start(args, cwd) {
  const child = startCli(args, { cwd });
  const ended = Promise.all([once(child, "close"), text(child.stdout), text(child.stderr)]);
  return { child, ended: ended.then(([[status], stdout]) => ({ status, stdout })) };
}

/** One that has ended but was not yet collected counts as gone. */
function isAlive(folder, name) {
  const stat = `/proc/${readFileSync(join(folder, name), "utf8").trim()}/stat`;
  return existsSync(stat) && !/\) Z /.test(readFileSync(stat, "utf8"));
}

test.each([
  ["20/20", 0, "pass"],
  ["90/100", 0, "pass"],
  ["17/20", 1, "fail"],
  ["18/20", 2, "undecided"],
])("%s exits with %d", (count, status, verdict) => {
  expect(cli("gate", count)).toMatchObject({ status, result: { verdict, rule: "rate" } });
});

test.each([
  [["21/20"]],
  [["missing.json"]],
  [[]],
  [["20/20", "--min-rate", "high"]],
  [["20/20", "--runs", "5"]],
  [["20/20", "--no-such-flag"]],
])("bad input exits with 3: %j", (args) => {
  const { status, result } = cli("gate", ...args);
  expect(status).toBe(3);
  expect(result.verdict).toBeUndefined();
});

test("the Markdown has failures first, then the interval, and the estimate last", () => {
  const cwd = scratch({ "a.txt": '["t1", "t2", "<b>|x"]', "b.txt": "t1 t2 t4" });
  const args = ["gate", "a.txt", "b.txt", "--total", "9", "--no-regressions", "-o", "gate.md"];
  expect(spawnCli(args, { cwd }).status).toBe(1);
  const markdown = readFileSync(join(cwd, "gate.md"), "utf8");
  const places = ["|x", "The interval", "What was seen"].map((part) => markdown.lastIndexOf(part));
  expect(places).not.toContain(-1);
  expect(places).toEqual(places.toSorted((a, b) => a - b));
});

describe("a repeated command", () => {
  test("passes by exiting with 0, and its output stays out of the JSON", () => {
    const { status, result, stderr } = gateScript("echo '{noise'", []);
    expect(status).toBe(0);
    expect(result.tally).toMatchObject({ runs: 20, passed: 20 });
    expect(stderr).toContain("{noise");
    expect(stderr).toContain("Run 20 of 20 passed");
  });

  test("has failures, signals and timeouts tallied apart", () => {
    const script = "case $NOISEFLOOR_RUN in 1) exit 7;; 2) kill -KILL $$;; 3) sleep 600;; esac";
    const { status, result } = gateScript(script, ["--runs", "5", "--timeout", "2"]);
    expect(status).toBe(1);
    expect(result.tally).toMatchObject({ passed: 2, failed: 1, signalled: 1, timed_out: 1 });
  });

  test("gets its arguments as they are, with no shell", () => {
    const args = ["$HOME; exit 1", "--json", "--", "*"];
    const { stderr, stdout } = spawnCli(["gate", "--runs", "1", "--", "printf", "[%s]", ...args]);
    expect(stderr).toContain(args.map((arg) => `[${arg}]`).join(""));
    expect(stdout).toMatch(/^\w/);
  });

  test("that hangs is ended with its children, even those that resist or leave its session", () => {
    const cwd = scratch();
    const script = `
      sleep 600 & echo $! > plain
      sh -c 'trap "" TERM; sleep 600' & echo $! > stubborn
      setsid sleep 600 & echo $! > apart
      wait`;
    expect(gateScript(script, ["--runs", "1", "--timeout", "2"], cwd).result.tally.timed_out).toBe(
      1,
    );
    expect(["plain", "stubborn", "apart"].filter((name) => isAlive(cwd, name))).toEqual([]);
  });

  test("that passes but leaves a child behind neither hangs the gate nor keeps the child", () => {
    const cwd = scratch();
    expect(gateScript("sleep 600 & echo $! > left", ["--runs", "1"], cwd).result.tally.passed).toBe(
      1,
    );
    expect(isAlive(cwd, "left")).toBe(false);
  });

  test.each(["./absent.sh", "./not-executable.sh", "echo hello"])("%s cannot start", (name) => {
    const cwd = scratch({ "not-executable.sh": "exit 0" });
    const { status, stdout } = spawnCli(["gate", "--json", "--", name], { cwd });
    expect(status).toBe(3);
    expect(JSON.parse(stdout).error).toMatchObject({ code: "cannot_start", file: name });
  });

  test("stops as soon as it is decided, and says how many runs that saved", () => {
    expect(gateScript("exit 0", ["--until-decided"])).toMatchObject({
      status: 0,
      result: { tally: { runs: 69, saved: 131 } },
    });
    expect(gateScript("exit 1", ["--until-decided"])).toMatchObject({
      status: 1,
      result: { tally: { runs: 2 }, sentence: expect.stringContaining("198") },
    });
  });

  test("reports what it gathered on Ctrl-C, and does not pass", async () => {
    const cwd = scratch();
    const script = "[ $NOISEFLOOR_RUN -lt 31 ] || { sleep 600 & echo $! > hung; wait; }";
    const flags = ["--json", "--runs", "31", "--history", "history.json"];
    const { child, ended } = start(["gate", ...flags, "--", "sh", "-c", script], cwd);
    await vi.waitUntil(() => statSync(join(cwd, "hung"), { throwIfNoEntry: false })?.size, 60_000);
    expect(isAlive(cwd, "hung")).toBe(true);
    child.kill("SIGINT");
    const { status, stdout } = await ended;
    expect(status).toBe(2);
    expect(JSON.parse(stdout).tally).toMatchObject({ passed: 30, runs: 30, interrupted: true });
    expect(isAlive(cwd, "hung")).toBe(false);
    expect(readdirSync(cwd)).toEqual(["hung"]);
  });
});

describe("a history", () => {
  const entries = (cwd) => JSON.parse(readFileSync(join(cwd, "h.json"), "utf8")).entries;

  test("loses nothing when gates write it at once", async () => {
    const cwd = scratch();
    const counts = [91, 92, 93, 94, 95, 96];
    const gates = counts.map((n) => start(["gate", `${n}/100`, "--history", "h.json"], cwd).ended);
    expect((await Promise.all(gates)).map(({ status }) => status)).toEqual(counts.map(() => 0));
    expect(
      entries(cwd)
        .map(({ passed }) => passed)
        .sort(),
    ).toEqual(counts);
    expect(readdirSync(cwd)).toEqual(["h.json"]);
  });

  test("that is damaged is reported before any run, and left untouched", () => {
    const damaged = '{"format": "noisefloor-history", "version": 1, "entries": [{';
    const cwd = scratch({ "h.json": damaged });
    const { status, result } = gateScript("touch ran", ["--history", "h.json"], cwd);
    expect([status, result.error.file]).toEqual([3, "h.json"]);
    expect(readFileSync(join(cwd, "h.json"), "utf8")).toBe(damaged);
    expect(readdirSync(cwd)).toEqual(["h.json"]);
  });

  test("of version 1 is kept whole and added to, even as an editor saves it", () => {
    const saved = readFileSync(join(fixtures, "saved/history-1.json"), "utf8");
    const cwd = scratch({ "h.json": `\ufeff${saved.replaceAll("\n", "\r\n")}` });
    const { stdout } = spawnCli(["gate", "60/100", "--history", "h.json", "--json"], { cwd });
    expect(JSON.parse(stdout).notes.map(({ code }) => code)).toContain("drift");
    expect(entries(cwd).slice(0, -1)).toEqual(JSON.parse(saved).entries);
  });
});

test("one path given twice is refused, and two files with equal contents are not", () => {
  const cwd = scratch({ "a.csv": "id,score\nx,1\ny,0\n", "b.csv": "id,score\nx,1\ny,0\n" });
  const gate = (b) => spawnCli(["gate", "a.csv", b, "--no-regressions", "--json"], { cwd });
  expect(JSON.parse(gate("./a.csv").stdout).error.code).toBe("same_run");
  expect([gate("./a.csv").status, gate("b.csv").status]).toEqual([3, 0]);
});

test("a doubt exits with 2, and the arguments of each of its choices settle it", () => {
  const rows = Array.from({ length: 100 }, (_, id) => `q${id},${id % 4 ? 1 : ""}`);
  const cwd = scratch({ "run.csv": `id,score\n${rows.join("\n")}` });
  const gate = (...flags) => spawnCli(["gate", "run.csv", "--json", ...flags], { cwd });
  const [{ choices }] = JSON.parse(gate().stdout).decision.doubts;
  expect([gate().status, gate("--allow-undecided").status]).toEqual([2, 0]);
  expect(choices.map((choice) => gate(...choice.arguments).status)).toEqual([1, 0]);
});
