import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { fixtures, launcher, scratch, spawnCli, startCli } from "../support/cli.ts";

const baseline = `id,score\n${Array.from({ length: 40 }, (_, at) => `é${at},0`).join("\n")}`;
const saved = readFileSync(join(fixtures, "saved/progress-1.jsonl"));
const gate = ["gate", "a.csv", "--until-decided", "--progress", "b.jsonl"];
const command = ["--", "sh", "solve.sh"];

function workplace(progress = saved, script = "echo >> ran") {
  const cwd = scratch({ "a.csv": baseline, "solve.sh": script, "b.jsonl": progress });
  const run = (...flags) => spawnCli([...gate, ...flags, ...command], { cwd });
  const read = (name) => (existsSync(join(cwd, name)) ? readFileSync(join(cwd, name), "utf8") : "");
  return { cwd, run, read, json: (...flags) => JSON.parse(run("--json", ...flags).stdout) };
}

test("a released file resumes, and every form says how many results it gave", () => {
  const { json, read } = workplace();
  expect(json()).toMatchObject({ verdict: "pass", questions: 8, resumed: 3 });
  expect(read("ran")).toHaveLength(5);
  for (const flags of [[], ["--markdown"]])
    expect(workplace().run(...flags).stdout).toMatch(/3\s+results\s+were\s+resumed/);
  expect(workplace("").json().resumed).toBe(0);
  expect(workplace("").run().stdout).not.toContain("resumed");
});

test("a finished file decides only with --resume", () => {
  const { cwd, run, json, read } = workplace();
  expect(run().status).toBe(0);
  writeFileSync(join(cwd, "solve.sh"), "echo >> again; exit 1");
  expect(json().error).toMatchObject({
    code: "progress_finished",
    file: "b.jsonl",
    choices: [{ arguments: ["--resume"] }],
  });
  expect(json("--resume")).toMatchObject({ verdict: "pass", resumed: 8 });
  expect(run("--resume").stdout).toMatch(/nothing\s+was\s+run/);
  expect(read("again")).toBe("");
  expect(spawnCli(["gate", "20/20", "--resume"]).status).toBe(3);
});

test("a last line is dropped wherever it was cut, and only its question is run again", () => {
  const whole = workplace();
  whole.run();
  const last = saved.lastIndexOf("\n", -2) + 1;
  const withinLetter = saved.lastIndexOf("é") + 1;
  for (const end of [last + 1, withinLetter, saved.lastIndexOf(","), saved.length - 2]) {
    const { json, read } = workplace(saved.subarray(0, end));
    expect(json(), `cut at ${end}`).toMatchObject({ verdict: "pass", resumed: 2 });
    expect(read("b.jsonl")).toBe(whole.read("b.jsonl"));
  }
  expect(workplace(saved.subarray(0, -1)).json().resumed).toBe(3);
});

test("another kind of file is refused by name, and left as it is", () => {
  const { json, read } = workplace("my notes");
  expect(json().error).toMatchObject({ file: "b.jsonl", line: 1 });
  expect(read("b.jsonl")).toBe("my notes");
});

test("a full disk is reported with the file's name, and the gate resumes after it", () => {
  const { cwd, json } = workplace("", "true");
  const limited = ["-c", 'trap "" XFSZ; ulimit -f 1; exec "$@"', "sh", ...launcher];
  const full = spawnSync("sh", [...limited, ...gate, "--alpha", "1e-6", "--json", ...command], {
    cwd,
    encoding: "utf8",
  });
  expect(JSON.parse(full.stdout).error).toMatchObject({ code: "unwritable", file: "b.jsonl" });
  const { verdict, resumed } = json("--alpha", "1e-6");
  expect(verdict).toBe("pass");
  expect(resumed).toBeGreaterThan(5);
});

test("a second gate is kept out while the first runs", async () => {
  const waits = "echo started >&2; until [ -e go ]; do sleep 0.1; done";
  const { cwd, json, read } = workplace("", waits);
  const first = startCli([...gate, ...command], { cwd });
  await once(first.stderr, "data");
  const { error } = json();
  writeFileSync(join(cwd, "go"), "");
  expect(error).toMatchObject({ file: "b.jsonl", message: expect.stringMatching(/Another gate/) });
  expect(await once(first, "exit")).toEqual([0, null]);
  expect(read("b.jsonl").trim().split("\n")).toHaveLength(8);
  expect(existsSync(join(cwd, "b.jsonl.lock"))).toBe(false);
});

test("the lock of a gate that died is taken over", () => {
  const { cwd, run } = workplace();
  mkdirSync(join(cwd, "b.jsonl.lock"));
  utimesSync(join(cwd, "b.jsonl.lock"), 0, 0);
  expect(run().status).toBe(0);
});

test("a gate stops if something else writes to its file", () => {
  const { json } = workplace("", "echo >> b.jsonl");
  expect(json().error).toMatchObject({ code: "unwritable", file: "b.jsonl" });
});
