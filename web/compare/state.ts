// What the Compare tab has been given, and the request that it makes.
import { batch, computed, signal } from "@preact/signals";
import { declared } from "../../wasm/declarations.ts";
import type { Analysis, RunInput } from "../../wasm/requests.ts";
import { exampleList } from "../shared/examples.ts";
import { bundleOf, holdItems, type Item, inputOf } from "../shared/items.ts";
import { live } from "../shared/live.ts";
import { linkTo, onLink } from "../shared/route.ts";
import { decidesRuns, listOf, Settings } from "../shared/settings.ts";

export type Side = "a" | "b";

export interface Box {
  text: string;
  /** While there are any, they stand in for the text. */
  items: Item[];
  /** Whether the items make up one source, are repeats of one run, or are a leaderboard's. */
  join: "together" | "repeats" | "apart";
}

export const emptyBox: Box = { text: "", items: [], join: "together" };
export const boxes = signal<Record<Side, Box>>({ a: emptyBox, b: emptyBox });

export const settings = new Settings();

/** Of several runs in one box, B may be none of them. */
export const NO_RUN = "\n";

/** Whether an option is about the benchmark or the question, and not about the runs at hand. */
const isLasting = (name: string): boolean =>
  ["total", "benchmark", "tasks"].includes(name) ||
  (declared(name)?.reads === false && name !== "scope");

export const pasteName = (side: Side): string => `Run ${side.toUpperCase()}`;
export const isFilled = ({ text, items }: Box): boolean => items.length > 0 || text.trim() !== "";

export function editBox(side: Side, changes: Partial<Box>): void {
  boxes.value = { ...boxes.value, [side]: { ...boxes.value[side], ...changes } };
}

/** Puts another run in a box. What was chosen or waived for the old one does not carry over. */
export function replaceBox(side: Side, changes: Partial<Box>): void {
  const other = side === "a" ? "_b" : "_a";
  const kept = Object.entries(settings.typed.value).filter(
    ([name]) => isLasting(name) || name.endsWith(other),
  );
  batch(() => {
    if (isFilled(boxes.value[side])) settings.typed.value = Object.fromEntries(kept);
    editBox(side, { join: "together", ...changes });
  });
}

export function show(a: Partial<Box>, b: Partial<Box>, given: Record<string, string>): void {
  batch(() => {
    boxes.value = { a: { ...emptyBox, ...a }, b: { ...emptyBox, ...b } };
    settings.typed.value = given;
  });
}

export function showListExample(): void {
  const given = { total: "300", name_a: "Synthetic baseline", name_b: "Synthetic candidate" };
  show({ text: exampleList(1, 0.6) }, { text: exampleList(2, 0.63) }, given);
}

function inputsOf(side: Side): RunInput[] {
  const { text, items, join } = boxes.value[side];
  if (items.length === 0) return [{ sources: [{ name: pasteName(side), text }] }];
  const repeats = items.map((item) => bundleOf([item]));
  return { together: [bundleOf(items)], repeats: [{ repeats }], apart: items.map(inputOf) }[join];
}

function lentBy(side: Side): Item[] {
  const { items, join } = boxes.value[side];
  if (items.length > 0 && join === "apart") return items;
  const typed = settings.typed.value;
  const isOneRun = contents[side].result.value?.runs.length === 1;
  const own = {
    name: typed[`name_${side}`],
    tasks: listOf(`tasks_${side}`, typed[`tasks_${side}`]),
  };
  return inputsOf(side).map((input) => ({
    name: items[0]?.name ?? pasteName(side),
    isFolder: items.some(({ isFolder }) => isFolder),
    files: items.flatMap(({ files }) => files),
    input: { ...input, ...(isOneRun && own) },
  }));
}

/** The runs as a leaderboard takes them. */
export const lent = computed(() => filled.value.flatMap(lentBy));

export const filled = computed(() =>
  (["a", "b"] as const).filter((side) => isFilled(boxes.value[side])),
);

function contentsOf(side: Side): ReturnType<typeof live<"runs">> {
  return live<"runs">(() =>
    filled.value.includes(side)
      ? {
          op: "runs",
          runs: inputsOf(side),
          options: settings.options("import", decidesRuns),
        }
      : null,
  );
}

/** The runs that each box holds. */
export const contents = { a: contentsOf("a"), b: contentsOf("b") };

/** The metrics, filters and the like that each box offers. */
export const offered = computed(() =>
  Object.values(contents).map(({ result }) => result.value?.measures ?? {}),
);

/** The only box that is filled, if the other is not. */
export const loneSide = computed(() => (filled.value.length === 1 ? filled.value[0] : undefined));

export const request = computed((): Analysis | null => {
  const lone = loneSide.value;
  const runs = filled.value.flatMap(inputsOf);
  const held = lone ? contents[lone].result.value?.runs.length : 2;
  if (runs.length === 0 || held === undefined) return null;
  const now = settings.typed.value;
  if (held > 1 && !(lone && now.model_b === NO_RUN)) {
    const options = settings.options("compare", (name) => now[name] !== NO_RUN);
    const pooled = lone !== undefined || runs.length > 2;
    return { op: "compare", runs, options: { ...options, pooled }, with: ["view"] };
  }
  const side = held > 1 ? "a" : lone;
  const own = { model: now[`model_${side}`], name: now[`name_${side}`] };
  const options = { ...settings.options("summarize"), ...own };
  return { op: "summarize", runs, options, with: ["view"] };
});

export const analysis = live(() => request.value);

export const problem = computed(() => {
  const lone = loneSide.value;
  return (lone && contents[lone].problem.value) ?? analysis.problem.value;
});

export function swap(): void {
  const found = analysis.result.value;
  const lone = loneSide.value;
  const [first, second] = lone ? (contents[lone].result.value?.runs ?? []) : [];
  const now = { ...settings.typed.value };
  // Two runs in one box have no box to change, so they change by name.
  if (found && "a" in found && first && second) {
    now.model_a ??= now.model_b === first.run ? second.run : first.run;
    now.model_b ??= now.model_a === second.run ? first.run : second.run;
  }
  const mirrored = (name: string): string =>
    name.replace(/_[ab]$/, (end) => (end === "_a" ? "_b" : "_a"));
  batch(() => {
    settings.typed.value = Object.fromEntries(
      Object.entries(now).map(([name, value]) => [mirrored(name), value]),
    );
    if (!second) boxes.value = { a: boxes.value.b, b: boxes.value.a };
  });
}

export function linkWithRuns(): string {
  return linkTo("compare", {
    ...settings.typed.value,
    a: boxes.value.a.text,
    b: boxes.value.b.text,
  });
}

onLink("compare", ({ a = "", b = "", ...given }) => show({ text: a }, { text: b }, given));

holdItems(computed(() => [...boxes.value.a.items, ...boxes.value.b.items]));
