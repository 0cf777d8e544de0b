// What the Leaderboard tab has been given. The board is asked for first, and its stability after.
import { batch, computed, effect, signal } from "@preact/signals";
import { declared } from "../../wasm/declarations.ts";
import { failed } from "../../wasm/finding.ts";
import type { Request, RunInput } from "../../wasm/requests.ts";
import * as compare from "../compare/state.ts";
import { savedReport } from "../report/saved.ts";
import { holdItems, type Item, inputOf, itemsOf } from "../shared/items.ts";
import { live } from "../shared/live.ts";
import { route } from "../shared/route.ts";
import { decidesRuns, type Editable, optionsOf, Settings, typedFrom } from "../shared/settings.ts";
import { inSlices } from "../shared/slices.ts";
import { toTyped } from "../shared/typed-number.ts";
import { ask } from "../worker/bridge.ts";

export const PASTE_NAMES = { table: "Runs", own: "Your run" };

export const items = signal<Item[]>([]);
export const pasted = signal({ table: "", own: "" });
const ownSettings = new Settings();
/** The names of the runs that are ticked, at most two. */
export const selected = signal<string[]>([]);

holdItems(items);

export function addItems(added: Item[]): void {
  items.value = [...items.value, ...added];
}

export function reset(table = ""): void {
  batch(() => {
    items.value = [];
    pasted.value = { ...pasted.value, table };
    ownSettings.typed.value = {};
  });
}

export const hasRunsOfItsOwn = computed(
  () => items.value.length > 0 || pasted.value.table.trim() !== "",
);

function pastes(): Item[] {
  return (["table", "own"] as const)
    .map((key) => ({ name: PASTE_NAMES[key], text: pasted.value[key] }))
    .filter(({ text }) => text.trim() !== "")
    .map((paste) => ({
      name: paste.name,
      isFolder: false,
      files: [],
      input: { sources: [paste] },
    }));
}

/** Until it is given runs, the board has those of Compare, read as they are there. */
export const isBorrowing = computed(
  () => !hasRunsOfItsOwn.value && compare.filled.value.length > 0,
);

const keeperOf = (name: string): Settings =>
  isBorrowing.value && declared(name, "compare") ? compare.settings : ownSettings;

const typed = computed(() =>
  Object.fromEntries(
    [ownSettings, compare.settings].flatMap((keeper) =>
      Object.entries(keeper.typed.value).filter(
        ([name]) => keeperOf(name) === keeper && declared(name, "leaderboard"),
      ),
    ),
  ),
);

/** While the board has Compare's runs, it shows and changes Compare's options too. */
export const settings: Editable = {
  typed,
  set(changes) {
    for (const [name, value] of Object.entries(changes)) keeperOf(name).set({ [name]: value });
  },
};

const allItems = computed(() => [
  ...(isBorrowing.value ? compare.lent.value : []),
  ...items.value,
  ...pastes(),
]);

const inputs = computed((): RunInput[] =>
  route.value.tab === "leaderboard" ? allItems.value.map(inputOf) : [],
);

export const contents = live<"runs">(() =>
  inputs.value.length > 0
    ? {
        op: "runs",
        runs: inputs.value,
        options: optionsOf(typed.value, "import", decidesRuns),
      }
    : null,
);

/** For the whole board, with all its draws. */
export const request = computed((): Request<"leaderboard"> | null =>
  inputs.value.length > 0
    ? {
        op: "leaderboard",
        runs: inputs.value,
        options: {
          draws: Number(declared("draws", "leaderboard")?.default),
          ...optionsOf(typed.value, "leaderboard"),
        },
      }
    : null,
);

/** How far the draws for a request have got. */
export const drawing = signal<{ of: Request | null; fraction: number; isStopped: boolean }>({
  of: null,
  fraction: 0,
  isStopped: false,
});

export const board = live<"leaderboard">(() => {
  const whole = request.value;
  if (!whole) return null;
  const isDrawn = drawing.value.of === whole && drawing.value.fraction === 1;
  const [against] = selected.value.filter((name) =>
    contents.result.value?.runs.some(({ run }) => run === name),
  );
  const options = { ...whole.options, ...(!isDrawn && { draws: 0 }), against, brief: true };
  return { ...whole, options, with: ["view"] };
});

export async function draw(whole: Request): Promise<void> {
  const wanted = typeof whole.options?.draws === "number" ? whole.options.draws : 0;
  const isCurrent = (): boolean => request.peek() === whole && !drawing.peek().isStopped;
  drawing.value = { of: whole, fraction: 0, isStopped: false };
  await inSlices(wanted, async (draws) => {
    const answer = await ask({ ...whole, op: "stability", options: { ...whole.options, draws } });
    // The board's own request reports a failure.
    if (!isCurrent() || failed(answer)) return false;
    drawing.value = { of: whole, fraction: draws / wanted, isStopped: false };
    return true;
  });
  if (isCurrent()) drawing.value = { of: whole, fraction: 1, isStopped: false };
}

export function stopDrawing(): void {
  drawing.value = { ...drawing.value, isStopped: true };
}

effect(() => {
  const whole = request.value;
  const isShown = !board.isPending.value && board.result.value !== null;
  if (whole && isShown && drawing.peek().of !== whole) void draw(whole);
});

export function toggle(name: string): void {
  const others = selected.value.filter((other) => other !== name);
  selected.value = others.length < selected.value.length ? others : [...others.slice(0, 1), name];
}

/** With all the board's files, so that the two keep their names, and on the board's total. */
export function openInCompare(a: string, b: string): void {
  const found = board.latest.value;
  // Compare's own two stay in their boxes, where they can still be edited.
  if (isBorrowing.value && compare.filled.value.length === 2 && found?.runs.length === 2) {
    location.hash = "compare";
    return;
  }
  const kept = Object.entries(typed.value).filter(([name]) => declared(name, "compare"));
  const isAssumed = found?.scores.total_from === "assumed_benchmark" && !typed.value.common;
  compare.show(
    { items: allItems.value, join: "apart" },
    {},
    {
      ...(isAssumed && { total: String(found.questions) }),
      ...Object.fromEntries(kept),
      model_a: a,
      model_b: b,
    },
  );
  location.hash = "compare";
}

// A published board opens with its runs, read as they were when it was made.
if (savedReport?.ledger && "pair_count" in savedReport.findings) {
  const { runs: [run] = [], options: { alpha, ...options } = {} } = savedReport.ledger;
  settings.set({ confidence: toTyped(Number((1 - Number(alpha)).toPrecision(12)), "percent") });
  const [source] = run && "sources" in run ? run.sources : [];
  if (source && "text" in source)
    addItems(itemsOf([{ path: "board.csv", file: new File([source.text], "board.csv") }]));
  for (const [name, value] of Object.entries(options))
    settings.set({ [name]: typedFrom(value, declared(name, "leaderboard")) });
}
