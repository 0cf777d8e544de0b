// The one store of loaded runs, and every change that can be made to it.
//
// - Compare and Gate ask about runs A and B. Pasting over a run keeps its settings; its column
//   choices go only if its first line differs.
// - Suite and Leaderboard share their runs. They take A and B too, until they are given runs of
//   their own; a tick beside each overrides that.
// - Two runs opened from the board are compared as the board read them, and A and B stay as they
//   were. If the board's correction finds them too close to call, the answer says so.
// - A margin or a minimum is kept apart for rates and for other scales. Only rates have defaults.
// - A plan made from two runs takes their baseline or variance, correlations, clusters and
//   direction. The rest stays as you typed it, unless a gap's units change.
// - Clear, Remove, a paste or a drop that replaces a run, and a link that replaces settings each
//   say what they did, and can be undone until the next change to the runs. An example goes whole
//   once you replace part of it.
import { batch, computed, effect, signal } from "@preact/signals";
import { type Editable, merged, type Typed, those } from "../shared/settings.ts";
import { keepOnly } from "../worker/bridge.ts";
import type { Item } from "./items.ts";
import { keepSources, recallSources } from "./keep-sources.ts";
import {
  BOXES,
  blank,
  boxName,
  firstLine,
  isFilled,
  isSide,
  labelOf,
  newSerial,
  type Source,
} from "./source.ts";

const EXAMPLE_REMOVED = "The example was removed.";

const withBoxes = (all: Source[]): Source[] => [
  ...Object.keys(BOXES).map((id) => all.find((source) => source.id === id) ?? blank(id)),
  ...all.filter(({ id }) => !(id in BOXES)),
];
const state = signal(withBoxes(recallSources() ?? []));
keepSources(state);

export const sources = computed(() => state.value);
export const sourceOf = (id: string): Source =>
  state.value.find((source) => source.id === id) ?? blank(id);

/** What the last change did, if the user should know, and the store as it was before. */
export const notice = signal<{
  text: string;
  before: Source[];
  restore?: () => void;
  about?: string;
} | null>(null);

effect(() => {
  const held = [...state.value, ...(notice.value?.before ?? [])];
  keepOnly(held.flatMap(({ items }) => items.flatMap(({ files }) => files)));
});

function replaceAll(all: Source[]): void {
  batch(() => {
    state.value = withBoxes(all);
    notice.value = null;
  });
}

export function edit(id: string, changes: Partial<Source>): void {
  replaceAll(state.value.map((source) => (source.id === id ? { ...source, ...changes } : source)));
}

/** Makes a change that says what it did, and can be undone. `restore` undoes a tab's own part. */
export function announce(text: string, change: () => void, restore?: () => void): void {
  const before = state.value;
  batch(() => {
    change();
    notice.value = text ? { text, before, restore } : null;
  });
}

export function undo(): void {
  const last = notice.value;
  batch(() => {
    if (last) replaceAll(last.before);
    last?.restore?.();
  });
}

/** Empties it. How its neighbours are read stays. */
export function remove(id: string): void {
  const { example, reading } = sourceOf(id);
  if (example) removeExample(id);
  else if (id in BOXES)
    replaceAll(state.value.map((it) => (it.id === id ? { ...blank(id), reading } : it)));
  else replaceAll(state.value.filter((source) => source.id !== id));
}

/** If the source is synthetic, takes away all that came with it. What the user changed stays. */
export function removeExample(id: string): void {
  const { example } = sourceOf(id);
  if (!example) return;
  const without = (source: Source): Source => ({
    ...(source.example ? blank(source.id) : source),
    reading: those(source.reading, (name) => source.reading[name] !== example[name]),
  });
  const isBeside = (source: Source): boolean => (isSide(id) ? isSide(source.id) : source.id === id);
  replaceAll(state.value.map((source) => (isBeside(source) ? without(source) : source)));
}

export function clear(id: string): void {
  const source = sourceOf(id);
  announce(source.example ? EXAMPLE_REMOVED : `${labelOf(source)} was removed.`, () => remove(id));
}

export function showExample(
  boxes: Record<string, { text: string; name?: string }>,
  reading: Typed = {},
): void {
  for (const [id, { text, name = "" }] of Object.entries(boxes)) {
    const run = merged({}, { name });
    const content = { ...blank(id), serial: newSerial(), text, run, example: reading };
    edit(id, { ...content, reading: { ...sourceOf(id).reading, ...reading } });
  }
}

/** Typing edits a run, and pasting over the whole of it gives another. */
function isEdit(before: string, after: string): boolean {
  const keepsAnEnd = after.startsWith(before.slice(0, 200)) || after.endsWith(before.slice(-200));
  return (
    before !== "" && after !== "" && (keepsAnEnd || Math.abs(after.length - before.length) === 1)
  );
}

function replaceText(id: string, text: string): void {
  const source = sourceOf(id);
  const hasOtherHeader = text !== "" && source.header !== "" && source.header !== firstLine(text);
  const losesColumns = hasOtherHeader && Object.keys(source.columns).length > 0;
  const said = [
    source.text.length > 40 && `${boxName(source)} was replaced, in every tab.`,
    losesColumns && `${boxName(source)} has other columns now, so those chosen for it were reset.`,
  ];
  announce(source.example ? EXAMPLE_REMOVED : said.filter(Boolean).join(" "), () => {
    removeExample(id);
    edit(id, { text, lost: [], serial: newSerial(), ...(losesColumns && { columns: {} }) });
  });
}

export function setText(id: string, text: string): void {
  const { text: before, example } = sourceOf(id);
  if (text === before) return;
  // A run of the user's own may well begin as an example does.
  const isSlight = !example || Math.abs(text.length - before.length) < 40;
  const earlier = notice.value?.about === id ? notice.value : null;
  batch(() => {
    if (isSlight && isEdit(before, text)) edit(id, { text });
    else replaceText(id, text);
    // Typing on in the box leaves what it replaced within reach.
    const said = notice.value ?? earlier;
    notice.value = said && { ...said, about: id };
  });
}

/** Files bring their own name, so one that was typed for the run before does not stay. */
export function setItems(id: string, items: Item[]): void {
  removeExample(id);
  const { run } = sourceOf(id);
  const name = isFilled(sourceOf(id)) ? "" : (run.name ?? "");
  edit(id, {
    text: "",
    items,
    lost: [],
    isRepeats: false,
    serial: newSerial(),
    run: merged(run, { name }),
  });
}

export function addSources(added: Item[][]): void {
  removeExample("table");
  const fresh = added.map((items) => ({ ...blank(newSerial()), serial: newSerial(), items }));
  replaceAll([...state.value, ...fresh]);
}

export function swapSides(): void {
  replaceAll(
    state.value.map((it) => (isSide(it.id) ? { ...it, id: it.id === "a" ? "b" : "a" } : it)),
  );
}

export function setColumns(id: string, changes: Typed): void {
  const { columns, text } = sourceOf(id);
  edit(id, { columns: merged(columns, changes), header: firstLine(text) });
}

/** How some sources are read, as one form. Where they differ, the first that holds a run counts. */
export function readingOf(group: () => Source[]): Editable {
  const lastFirst = (): Source[] =>
    [...group().filter(isFilled), ...group().filter((it) => !isFilled(it))].reverse();
  return {
    typed: computed(() => Object.assign({}, ...lastFirst().map(({ reading }) => reading))),
    set(changes) {
      const ids = new Set(group().map(({ id }) => id));
      replaceAll(
        state.value.map((it) =>
          ids.has(it.id) ? { ...it, reading: merged(it.reading, changes) } : it,
        ),
      );
    },
  };
}
