import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, onTestFinished, test, vi } from "vitest";
import * as library from "../../dist/library.js";
import { cli, fixtures, scratch } from "../support/cli.ts";
import { withoutRecord } from "../support/record.ts";

const { compare, gate, NoisefloorError, power, summarize } = library;

function filesIn(folder) {
  const paths = readdirSync(folder).map((name) => join(folder, name));
  return { files: Object.fromEntries(paths.map((path) => [path, readFileSync(path)])) };
}

test("two folders' bytes give the command line's answer", async () => {
  const [a, b] = ["base", "tuned"].map((name) =>
    join(fixtures, `lm-eval/two-models/acme__${name}`),
  );
  expect(await compare([filesIn(a), filesIn(b)])).toEqual(cli("compare", a, b).result);
});

test("the earlier checkpoint is A, in the library and on the command line", async () => {
  const files = { "step1000.csv": "id,score\nq,1", "step900.csv": "id,score\nq,0" };
  const expected = { a: { run: "step900" }, difference: 1 };
  expect(await compare([{ files }])).toMatchObject(expected);
  expect(cli("compare", scratch(files)).result).toMatchObject(expected);
});

test("a run is text, named files or repeats", async () => {
  expect(await summarize("t1 t2", { tasks: "t1 t2 t3" })).toMatchObject({
    passed: 2,
    questions: 3,
  });
  const repeats = [{ "1.csv": "id,score\nq,1" }, { "2.csv": "id,score\nq,0" }];
  expect(await summarize({ name: "mine", repeats })).toMatchObject({
    run: "mine",
    answers: 2,
    mean: 0.5,
  });
  expect((await summarize("17/20", { markdown: true })).markdown).toContain("17 of 20");
});

test("plans and histories go out and come back as text", async () => {
  const plan = await power({ baseline: 0.5, delta: 0.03 });
  expect(withoutRecord(await power({ plan: JSON.stringify(plan) }))).toEqual(withoutRecord(plan));
  const { history } = await gate(["20/20"], { history: "" });
  expect(
    (await gate(["17/20"], { history: JSON.stringify(history) })).history.entries,
  ).toHaveLength(2);
});

test("bad input is thrown with its code and place", async () => {
  const error = await summarize({ files: { "s.csv": "id,score\nq,1\nr,x" } }).catch(
    (thrown) => thrown,
  );
  expect(error).toBeInstanceOf(NoisefloorError);
  expect(error).toMatchObject({ code: "bad_score", file: "s.csv", line: 3 });
});

test("a reading's settings, or a choice's options, answer its question", async () => {
  const table = "id,correct,success\nw,1,1\nx,0,1\ny,0,1\nz,0,0\n";
  const { settled, proposals } = await library.read([table]);
  expect(settled).toBe(false);
  for (const { options, gives } of proposals) {
    const { settings } = await library.read([table], options);
    if (gives.length === 1) expect((await summarize(table, { settings })).mean).toBe(gives[0].mean);
  }
});

test("small calls share one instance, and none sees what another gave", async () => {
  await summarize("17/20");
  const { Instance } = WebAssembly;
  let made = 0;
  const counted = new Proxy(Instance, {
    construct(target, args) {
      made += Number(WebAssembly.Module.imports(args[0]).length > 0);
      return new target(...args);
    },
  });
  vi.stubGlobal("WebAssembly", Object.create(WebAssembly, { Instance: { value: counted } }));
  onTestFinished(() => vi.unstubAllGlobals());
  const calls = [3, 4, 5].flatMap((passed) => [
    summarize(`${passed}/20`),
    summarize({ files: { run: gzipSync(`${passed}/20`) } }),
    summarize("x,y\n1").catch(() => ({ passed })),
  ]);
  expect((await Promise.all(calls)).map((it) => it.passed)).toEqual([3, 3, 3, 4, 4, 4, 5, 5, 5]);
  const plan = { baseline: 0.5, delta: 0.2, check: true };
  const short = await power({ ...plan, draws: 50 });
  await power({ ...plan, draws: 200 });
  expect(await power({ ...plan, draws: 50 })).toEqual(short);
  expect(made).toBe(0);

  // A core that has grown large is not kept.
  await summarize(`id,score\n${Array.from({ length: 1e6 }, (_, at) => `q${at},1`).join("\n")}`);
  await summarize("17/20");
  expect(made).toBe(1);
});

test("a candidate that is launched in the gate's order stops early", async () => {
  const table = (ids, score) => `id,score\n${ids.map((id) => `${id},${score}`).join("\n")}`;
  const baseline = table(
    Array.from({ length: 99 }, (_, at) => `q${at}`),
    0,
  );
  const { order } = await gate([baseline], { print_order: true });
  const verdictOn = async (ids, options) =>
    (await gate([baseline, table(ids, 1)], { until_decided: true, ...options })).verdict;
  expect(await verdictOn(order.slice(0, 8).sort())).toBe("pass");
  expect(await verdictOn(order.slice(-8), { order: "rows" })).toBe("pass");
  expect(await verdictOn(order.slice(-8), { order: order.toReversed().join("\n") })).toBe("pass");
});
