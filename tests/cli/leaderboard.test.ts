import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cli, isNode, scratch, spawnCli } from "../support/cli.ts";

function writeBoard(flag) {
  const out = flag === "--plot" ? "out.svg" : "out";
  const name = `<script>a|b & ${"long-".repeat(30)}\u0001`;
  const trials = [name, "plain"].flatMap((model) =>
    [1, 2, 3].map((item) => ({ model, item, passed: model === name })),
  );
  const cwd = scratch({ "trials.json": JSON.stringify(trials), [out]: "earlier" });
  const ended = spawnCli(["leaderboard", "trials.json", flag, out], { cwd });
  return { ...ended, written: readFileSync(join(cwd, out), "utf8") };
}

test("a board is written as Markdown, with its runs' names whole and as text", () => {
  const { status, written } = writeBoard("-o");
  expect(status).toBe(0);
  expect(written).toContain("| 1 | &lt;script&gt;a\\|b &amp; long-");
  expect(written).toMatch(/p alone \| Holm p[\s\S]*need not be equal/);
  expect(written).toContain("the same for every run, with seed 0. Ties are broken at random");
});

test.runIf(isNode)("a board is drawn as SVG, with its runs' names whole and as text", () => {
  const { status, written } = writeBoard("--plot");
  expect(status).toBe(0);
  expect(written).toMatch(/^<svg xmlns=.*Wilson/s);
  expect(written).toContain(`&lt;script>a|b &amp; ${"long-".repeat(30)}\ufffd</text>`);
});

test.skipIf(isNode)("Python refuses to draw, names the way out, and writes nothing", () => {
  expect(writeBoard("--plot")).toMatchObject({
    status: 3,
    stdout: "",
    stderr: expect.stringMatching(/--plot needs the Node program.*--html/),
    written: "earlier",
  });
});

test("a checkout of submissions is a board, one run a folder", () => {
  const checkout = scratch({ "README.md": "Submissions go here." });
  for (const [name, count] of [
    ["agent-a", 120],
    ["agent-b", 150],
  ]) {
    const results = join(checkout, "evaluation/verified", name, "results");
    mkdirSync(results, { recursive: true });
    const resolved = Array.from({ length: count }, (_, i) => `django__django-${i}`);
    writeFileSync(join(results, "results.json"), JSON.stringify({ resolved }));
    writeFileSync(
      join(results, "resolved_by_repo.json"),
      '{"django/django": {"resolved": 1, "total": 231}}',
    );
  }
  expect(cli("leaderboard", checkout).result.runs).toMatchObject([
    { run: "agent-b", mean: 0.3, worst_rank: 1 },
    { run: "agent-a", mean: 0.24, best_rank: 2 },
  ]);
});
