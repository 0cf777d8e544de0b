import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cli, scratch, spawnCli } from "../support/cli.ts";

const ids = Array.from({ length: 40 }, (_, at) => `task ${at}; $&`);
const baseline = `id,score\n${ids.map((id) => `"${id}",0`).join("\n")}`;

/** Notes each question, passes it, and has the gate interrupted at the run that `stop` names. */
const SOLVER = `
const { appendFileSync } = require("node:fs");
if (process.env.NOISEFLOOR_RUN === process.env.STOP) {
  process.kill(process.ppid, "SIGINT");
  setTimeout(() => process.exit(0), 60000);
} else appendFileSync("asked", process.argv[2] + "|" + process.env.NOISEFLOOR_QUESTION + "\\n");`;

function drive(cwd, flags, STOP = "") {
  const args = [
    "gate",
    "a.csv",
    "--until-decided",
    "--json",
    ...flags,
    "--",
    process.execPath,
    "solve.cjs",
    "{question}",
  ];
  const { status, stdout } = spawnCli(args, { cwd, env: { ...process.env, STOP } });
  return {
    status,
    result: JSON.parse(stdout),
    asked: readFileSync(join(cwd, "asked"), "utf8").trim().split("\n"),
  };
}

const workplace = () => scratch({ "a.csv": baseline, "solve.cjs": SOLVER });

test("a command is run question by question in seeded order, and resumes where it was stopped", () => {
  const whole = drive(workplace(), []);
  expect(whole).toMatchObject({
    status: 0,
    result: { verdict: "pass", questions_used: 8, questions_left: 32, notes: [] },
  });
  expect(whole.asked.every((line) => ids.some((id) => line === `${id}|${id}`))).toBe(true);
  expect(drive(workplace(), ["--seed", "1"]).asked).not.toEqual(whole.asked);

  const cwd = workplace();
  const flags = ["--progress", "b.jsonl", "--allow-undecided"];
  expect(drive(cwd, flags, "4")).toMatchObject({
    status: 2,
    result: { verdict: "undecided", questions: 3, run_again: true },
  });
  expect(drive(cwd, flags)).toMatchObject({ status: 0, asked: whole.asked });
  expect(
    cli("gate", join(cwd, "a.csv"), join(cwd, "b.jsonl"), "--until-decided").result.verdict,
  ).toBe("pass");
  const other = spawnCli(
    ["gate", "a.csv", "--until-decided", "--progress", "b.jsonl", "--", "false"],
    { cwd },
  );
  expect(other).toMatchObject({ status: 3, stderr: expect.stringContaining("another command") });
});

test("--allow-undecided changes the status, and not the verdict", () => {
  expect(cli("gate", "18/20", "--allow-undecided")).toMatchObject({
    status: 0,
    result: { verdict: "undecided" },
  });
  expect(cli("gate", "10/20", "--allow-undecided").status).toBe(1);
});

test("on Windows a command is refused, and results are still gated", () => {
  const cwd = scratch({
    "windows.cjs": 'Object.defineProperty(process, "platform", { value: "win32" });',
    // The standard library must be loaded for the real system.
    "sitecustomize.py": 'import sys, noisefloor._cli.main; sys.platform = "win32"',
  });
  const env = { ...process.env, NODE_OPTIONS: "--require ./windows.cjs", PYTHONPATH: cwd };
  const options = { cwd, env };
  expect(spawnCli(["gate", "--", "true"], options)).toMatchObject({
    status: 3,
    stderr: expect.stringContaining("WSL"),
  });
  expect(spawnCli(["gate", "20/20"], options).status).toBe(0);
});

test("the printed order is the one in which a command is run, and can be given back", () => {
  const cwd = workplace();
  const flags = ["--until-decided", "--seed", "5"];
  const printed = spawnCli(["gate", "a.csv", "absent.csv", ...flags, "--print-order"], { cwd });
  const order = printed.stdout.trimEnd().split("\n");
  expect([printed.status, order.toSorted()]).toEqual([0, ids.toSorted()]);
  expect(cli("gate", join(cwd, "a.csv"), "--print-order", "--seed", "5").result.order).toEqual(
    order,
  );
  const first = order.slice(0, 8);
  expect(drive(cwd, ["--seed", "5"]).asked).toEqual(first.map((id) => `${id}|${id}`));

  const files = {
    // With no pass to lose, any eight gains would settle it.
    "a.csv": order
      .slice(-3)
      .reduce((text, id) => text.replace(`"${id}",0`, () => `"${id}",1`), baseline),
    "order.txt": printed.stdout,
    "b.csv": `id,score\n${first.map((id) => `"${id}",1`).join("\n")}`,
  };
  const statusWith = (...more) =>
    spawnCli(["gate", "a.csv", "b.csv", "--until-decided", ...more], { cwd: scratch(files) })
      .status;
  expect(statusWith()).toBe(2);
  for (const more of [
    ["--seed", "5"],
    ["--order", "order.txt"],
    ["--order", "rows"],
  ])
    expect(statusWith(...more)).toBe(0);
  expect(spawnCli(["gate", "a.csv", "--print-order", "--", "true"], { cwd }).status).toBe(3);
});
