import { expect, test } from "vitest";
import { breaksPromise, measure } from "./grid.mjs";
import { FAMILIES, measureStudies } from "./requests/index.mjs";

test("a seeded part of the grid keeps every promise, where the textbook does not", async () => {
  const cells = await measure(7, 6, 100);
  expect(cells.filter(breaksPromise)).toEqual([]);
  const families = new Set(cells.map(({ method }) => method.split(":")[0]));
  for (const family of [
    "McNemar",
    "Melded",
    "Graded",
    "Reruns",
    "Holm",
    "Exact plans",
    "Other plans",
    "Margin gate",
    "Drift",
    "Pilot",
    "Stability",
    "Suite",
    "Seeds",
    "Unequal repeats",
  ])
    expect(families).toContain(family);
  const textbook = cells.map((cell) => ({ ...cell, ours: cell.textbook, unwarned: cell.textbook }));
  expect(textbook.filter(breaksPromise).length).toBeGreaterThan(
    cells.filter((cell) => cell.textbook !== null).length / 5,
  );
});

test.each(Object.entries(FAMILIES))("%s: a seeded part keeps its promises", async (_, studies) => {
  const cells = await measureStudies(studies, 9, 100);
  expect(cells.filter(breaksPromise)).toEqual([]);
  expect(new Set(cells.map(({ method }) => method)).size).toBeGreaterThan(1);
  const withPower = await measureStudies(
    studies.filter(({ finds }) => finds),
    5,
    50,
  );
  expect(Math.max(...withPower.map(({ power }) => power ?? 0))).toBeGreaterThan(0.3);
});
