import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { scratch, spawnCli } from "../support/cli.ts";
import { passing, table } from "../support/tables.ts";

function inFolderOf(files) {
  const cwd = scratch(files);
  const run = (command) => {
    const { status, stdout } = spawnCli([...command.split(" "), "--json"], { cwd });
    return { status, ...JSON.parse(stdout) };
  };
  return {
    cwd,
    run,
    linesOf: (name) => readFileSync(join(cwd, name), "utf8").trimEnd().split("\n"),
  };
}

// Of 100 questions the first 40 always pass, and each of the next 40 passes in every other rerun.
const passes = (i, rerun) => +(i < 40 || (i < 80 && (i + rerun) % 2 === 0));
const runOf = (score, count = 100) => table("id,score", count, (i) => [`q${i}`, score(i)]);
const reruns = {
  "1.csv": runOf((i) => passes(i, 1)),
  "2.csv": runOf((i) => passes(i, 2)),
  "3.csv": runOf((i) => passes(i, 3)),
  "4.csv": runOf((i) => passes(i, 4)),
  "reference.csv": table("id,successes,trials", 100, (i) => [
    `q${i}`,
    2 * (passes(i, 0) + passes(i, 1)),
    4,
  ]),
  "broken.csv": runOf((i) => (i < 15 ? 0 : passes(i, 0))),
  "blank.csv": runOf((i) => (i < 15 ? "" : passes(i, 0))),
  "cut.csv": runOf((i) => passes(i, 0), 30),
};

describe("an alarm", () => {
  test.each([
    ["a rerun", "1.csv", 0],
    ["a usual total", "58/100", 0],
    ["a run that lost 15 sure questions", "broken.csv", 1],
    ["a low total", "45/100", 1],
    ["a run with no score on those 15", "blank.csv", 2],
    ["such a run, if no score is a failure", "blank.csv --missing fail", 1],
    ["a run that was cut off", "cut.csv", 2],
    ["the total of half the questions", "30/50", 3],
    ["a rerun, allowing for other questions", "1.csv --scope questions", 3],
    ["the reference itself", "reference.csv", 3],
    ["a rerun, with a margin too", "1.csv --margin 0.02", 3],
  ])("on %s (%s) exits with %i", (_, words, status) => {
    expect(inFolderOf(reruns).run(`gate reference.csv ${words} --alarm`).status).toBe(status);
  });

  test("refuses a new run that is one of the reference's own files", () => {
    expect(inFolderOf(reruns).run("gate base=1.csv,2.csv,3.csv 3.csv --alarm").error).toMatchObject(
      {
        code: "same_run",
      },
    );
  });

  test("does not pass with the reference given second", () => {
    expect(inFolderOf(reruns).run("gate broken.csv reference.csv --alarm").verdict).toBe(
      "undecided",
    );
  });

  test("is not deafened by two reruns whose totals differ a little", () => {
    // 12 questions are lost between the reruns, and 5 gained.
    const { run } = inFolderOf({
      "1.csv": runOf((i) => +(i < 62)),
      "2.csv": runOf((i) => +(i < 50 || i >= 95)),
      "new.csv": runOf((i) => +(i < 44)),
    });
    expect(run("gate base=1.csv,2.csv new.csv --alarm").verdict).toBe("fail");
  });

  test("does not pass a run whose gain on one benchmark hides its drop on another", () => {
    const suiteOf = (score) =>
      table("benchmark,id,score", 100, (i) => [i < 50 ? "math" : "code", `q${i}`, +score(i)]);
    const { run } = inFolderOf({
      "old.csv": suiteOf((i) => i < 30),
      "new.csv": suiteOf((i) => i < 10 || i >= 80),
    });
    expect(run("gate old.csv new.csv --alarm").status).toBeOneOf([1, 2]);
    expect(run("gate old.csv new.csv --alarm --average-only").status).toBe(0);
  });

  test("refuses a count of passes against a reference of losses", () => {
    const losses = table("id,repeat,loss", 200, (i) => [i % 100, +(i >= 100), 2 + (i % 7) / 10]);
    expect(inFolderOf({ "losses.csv": losses }).run("gate losses.csv 10/100 --alarm").status).toBe(
      3,
    );
  });

  test("names the questions that never failed before", () => {
    const { new_failures } = inFolderOf(reruns).run("gate reference.csv broken.csv --alarm");
    expect(new_failures).toEqual(Array.from({ length: 15 }, (_, i) => `q${i}`));
  });

  test("that passes says what could have gone unseen, and never that the run is no worse", () => {
    const words = ["gate", "reference.csv", "1.csv", "--alarm", "--markdown"];
    const { stdout } = spawnCli(words, { cwd: scratch(reruns) });
    expect(stdout).toMatch(/up to [\d.]+ points could have gone unseen/);
    expect(stdout).not.toMatch(/no worse/i);
  });

  test("fails on a rise, where lower is better", () => {
    const { run } = inFolderOf(reruns);
    const status = (total) =>
      run(`gate reference.csv ${total} --alarm --score-direction lower`).status;
    expect([status("75/100"), status("45/100")]).toEqual([1, 0]);
  });
});

describe("a reference written as counts", () => {
  const base = "base=1.csv,2.csv,3.csv,4.csv";

  test("has a row for each question, and gives the alarm that its reruns give", () => {
    const { run, linesOf } = inFolderOf(reruns);
    run(`import ${base} --counts -o counts.csv`);
    const lines = linesOf("counts.csv");
    expect(lines).toHaveLength(101);
    expect(lines[0]).toMatch(/^model,question_id,successes,trials,/);
    expect(lines[41]).toMatch(/^base,q40,2,4,/);
    const { verdict, p_value, reruns: next } = run(`gate ${base} broken.csv --alarm`);
    expect(verdict).toBe("fail");
    expect(run("gate counts.csv broken.csv --alarm")).toMatchObject({
      verdict,
      p_value,
      reruns: next,
    });
  });

  test("is the same whatever the order of its sources' rows", () => {
    const [header, ...rows] = reruns["1.csv"].split("\n");
    const { run, linesOf } = inFolderOf({
      ...reruns,
      "back.csv": [header, ...rows.toReversed()].join("\n"),
    });
    run("import base=1.csv,2.csv --counts -o one.csv");
    run("import base=back.csv,2.csv --counts -o other.csv");
    expect(linesOf("other.csv")).toEqual(linesOf("one.csv"));
  });

  test("is refused if counts would hide answers with no score", () => {
    const { status, error } = inFolderOf(reruns).run("import blank.csv --counts -o counts.csv");
    expect(status).toBe(3);
    expect(error.choices.map((it) => it.arguments)).toContainEqual(["--missing", "fail"]);
  });
});

describe("a part of a benchmark", () => {
  // A run passes the questions whose difficulty is below its skill.
  const solves = (skill, i) => +((i * 37) % 200 < skill);
  const skills = [60, 90, 110, 140];
  const earlier = table(`id,${skills.map((skill) => `run-${skill}`)}`, 200, (i) => [
    `q${i}`,
    ...skills.map((skill) => solves(skill, i)),
  ]);
  const partOf = (ids) =>
    table("id,score", ids.length, (i) => [ids[i], solves(100, Number(ids[i].slice(1)))]);

  test("is drawn as a list of ids, which its seed decides", () => {
    const { run, linesOf } = inFolderOf({ "earlier.csv": earlier });
    const draw = (seed) => {
      const { ids } = run(`import earlier.csv --to-run 50 --seed ${seed} -o tasks.txt`);
      expect(linesOf("tasks.txt")).toEqual(ids);
      return ids;
    };
    const first = draw(1);
    expect(new Set(first).size).toBe(50);
    expect(draw(1)).toEqual(first);
    expect(draw(2)).not.toEqual(first);
  });

  test("gives the whole score, alike from a table of earlier runs and from a folder of them", () => {
    const { cwd, run } = inFolderOf({ "earlier.csv": earlier });
    mkdirSync(join(cwd, "runs"));
    for (const skill of skills)
      writeFileSync(
        join(cwd, `runs/run-${skill}.csv`),
        runOf((i) => solves(skill, i), 200),
      );
    writeFileSync(join(cwd, "part.csv"), partOf(run("import runs --to-run 50 -o tasks.txt").ids));
    const { whole, interval } = run("summarize part.csv --earlier runs");
    expect(whole).toMatchObject({ questions: 200, run: 50, earlier_runs: 4 });
    expect(whole.interval.low).toBeLessThan(0.5);
    expect(whole.interval.high).toBeGreaterThan(0.5);
    expect(whole.interval.high - whole.interval.low).toBeLessThan(
      0.7 * (interval.high - interval.low),
    );
    expect(run("summarize part.csv --earlier earlier.csv").whole).toEqual(whole);
  });

  test("gives no whole score if it is the first ids", () => {
    const { run } = inFolderOf({ "earlier.csv": earlier, "part.csv": passing(25, 50) });
    const { whole } = run("summarize part.csv --earlier earlier.csv");
    expect(whole).toMatchObject({ questions: 200, mean: null, interval: null });
  });
});

test("numbered repeats with holes have answers missing, though unequal ones do not", () => {
  const rowsWith = (isKept) =>
    Array.from({ length: 300 }, (_, at) => [Math.floor(at / 3), at % 3])
      .filter(([question, repeat]) => isKept(question, repeat))
      .map(([question, repeat]) => `q${question},${repeat},${+(question < 60)}`);
  const { run } = inFolderOf({
    ...reruns,
    "holes.csv": [
      "id,repeat,score",
      ...rowsWith((i, at) => at === 0 || [0, at].includes(i % 10)),
    ].join("\n"),
    "unequal.csv": ["id,repeat,score", ...rowsWith((i, at) => at <= i % 3)].join("\n"),
  });
  const holes = run("gate reference.csv holes.csv --margin 0.2");
  expect(holes.status).toBe(2);
  expect(holes.notes.map(({ code }) => code)).toContain("missing_changes_verdict");
  expect(run("gate reference.csv unequal.csv --margin 0.2").status).toBe(0);
});

test("a list of resolved tasks is a part, once the drawn tasks are given", () => {
  const { run, cwd, linesOf } = inFolderOf(reruns);
  run("import 1.csv --to-run 40 -o drawn.txt");
  const drawn = linesOf("drawn.txt");
  const isResolved = (id) => passes(Number(id.slice(1)), 2);
  writeFileSync(join(cwd, "resolved.txt"), drawn.filter(isResolved).join("\n"));
  writeFileSync(
    join(cwd, "part.csv"),
    `id,score\n${drawn.map((id) => [id, isResolved(id)]).join("\n")}`,
  );
  const { whole } = run("summarize resolved.txt --tasks drawn.txt --earlier reference.csv");
  expect(whole.run).toBe(40);
  expect(whole.mean).toBeCloseTo(run("summarize part.csv --earlier reference.csv").whole.mean, 12);
});
