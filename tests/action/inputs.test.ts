// The inputs `runs` and `options`, as people write them after using a shell.
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { flagsIn } from "../../action/options.mjs";
import { mockGitHub } from "./github.ts";
import { act } from "./runner.ts";

const table = (passes, header = "id,score") =>
  `${header}\n${Array.from({ length: 40 }, (_, at) => `q${at},${+(at < passes)}\n`).join("")}`;

const run = async (inputs, files) =>
  act(await mockGitHub(), { comment: "false", ...inputs }, { files });

describe("options", () => {
  test.each([
    ["--margin 0.02", ["--margin=0.02"]],
    [
      "--margin=0.02 --every-benchmark --min -1",
      ["--margin=0.02", "--every-benchmark", "--min=-1"],
    ],
    ["--margin 0.02 \\", ["--margin=0.02"]],
    ['--score-col "em|hit"', ["--score-col=em|hit"]],
    ["--label-col='(none)' --unpaired", ["--label-col=(none)", "--unpaired"]],
    ['--model "a --b \\"c\\" $HOME"', ['--model=a --b "c" $HOME']],
    ["--model 'it'\\''s'", ["--model=it's"]],
    ['--sizes "GPQA Diamond"=198,AIME=30', ["--sizes=GPQA Diamond=198,AIME=30"]],
    ['--unscored ""', ["--unscored="]],
    ["--model it's my run", ["--model=it's my run"]],
    ["--tasks C:\\evals\\tasks.txt", ["--tasks=C:\\evals\\tasks.txt"]],
  ])("%s", (line, flags) => expect(flagsIn(line)).toEqual(flags));

  test.each([
    ['--model "open', /not closed/],
    ['--model "a" b', /should stand at: b/],
    ["margin 0.02", /should stand at: margin/],
    ["--margin 0.02 --json", /Leave out --json/],
  ])("%s is refused", (line, reason) => expect(() => flagsIn(line)).toThrow(reason));

  test("quoted values reach the command line without their quotes", async () => {
    const inputs = {
      runs: '"my run.csv"',
      options: `--score-col "em|is right" --min-rate '0.5'\n--score-direction higher`,
    };
    const { outputs } = await run(inputs, { "my run.csv": table(40, "id,is right") });
    expect(outputs.verdict).toBe("pass");
  });

  test("a choice's lines can be pasted as they are shown", async () => {
    const rows = Array.from({ length: 40 }, (_, at) => `q${at},1,${at % 2}\n`).join("");
    const files = { "a.csv": `id,'is' correct,success\n${rows}` };
    const { summary } = await run({ runs: "a.csv" }, files);
    const [options] = /--score-col .*correct.*/.exec(summary);
    expect((await run({ runs: "a.csv", options }, files)).outputs.verdict).toBe("pass");
  });
});

describe("a pattern", () => {
  const files = {
    "out/v9.csv": table(5),
    "out/v10.csv": table(35),
    "out/.draft.csv": table(0),
  };

  test.each([
    [{ runs: "out/*9.csv\n**/v1?.csv" }, "b_better"],
    [{ runs: "out/v9.csv\nout/*.csv" }, "b_better"],
    [{ runs: "./out/v10.csv\nout/../out/*.csv" }, "a_better"],
    [{ runs: "out/*.csv", options: "--model-a v9" }, "b_better"],
    [{ runs: 'old="out/v[9].csv"\nnew=out/v1*' }, "b_better"],
  ])("in %o gives %s", async (inputs, verdict) => {
    expect((await run({ command: "compare", ...inputs }, files)).outputs.verdict).toBe(verdict);
  });

  test("after a name gives that run's repeats", async () => {
    const results = [];
    for (const runs of ["both=out/*.csv", "both=out/v10.csv,out/v9.csv"])
      results.push(readFileSync((await run({ runs }, files)).outputs.json, "utf8"));
    expect(results[0]).toBe(results[1]);
  });

  test("may match folders", async () => {
    const folders = { "out/a/math.csv": table(5), "out/b/math.csv": table(35) };
    const inputs = { command: "suite", runs: "out/*", options: "--against a" };
    expect(await run(inputs, folders)).toMatchObject({ status: 0, outputs: { verdict: "leader" } });
  });

  test.each(["lr=1,seed=2/*.csv", "tuned=lr=1,seed=2/*.csv"])(
    "may hold an equals sign and a comma, as in %s",
    async (runs) => {
      const { outputs } = await run({ runs }, { "lr=1,seed=2/a.csv": table(40) });
      expect(outputs.verdict).toBe("pass");
    },
  );

  test("that is a file's own name is that file", async () => {
    const { outputs } = await run({ runs: "[a].csv" }, { "[a].csv": table(40), "a.csv": table(0) });
    expect(outputs.verdict).toBe("pass");
  });

  test.each([
    [{ runs: "out/*.csv", options: "--margin 0.02" }, /out\/v10.csv or out\/v9.csv\?.*--model-a/s],
    [{ command: "suite", runs: "out/*.csv" }, /Which is the baseline.*--against/s],
    [{ runs: "out/v9.csv\nout/*.json" }, /Nothing matches out\/\*\.json/],
    [{ runs: "out/v9.csv\nout/*9.csv" }, /Only runs that are already listed/],
  ])("in %o is refused", async (inputs, reason) => {
    expect(await run(inputs, files)).toMatchObject({
      status: 1,
      summary: expect.stringMatching(reason),
    });
  });
});
