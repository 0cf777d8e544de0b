// Files that the user has given, and how long the worker keeps them.
import { effect, type ReadonlySignal, signal } from "@preact/signals";
import { failed } from "../../wasm/finding.ts";
import type { Bundle, RunInput } from "../../wasm/requests.ts";
import { ask, keepOnly, openFiles } from "../worker/bridge.ts";
import type { NamedFile } from "../worker/worker.ts";

/** A dropped file, or a dropped folder's files. */
export interface Item {
  name: string;
  isFolder: boolean;
  files: NamedFile[];
  /** How to read it, if another tab has settled that. */
  input?: RunInput;
}

export interface Found {
  path: string;
  file: File;
}

/** One item for each file or folder at the top. */
export function itemsOf(found: Found[]): Item[] {
  const items = new Map<string, Item>();
  for (const file of openFiles(found)) {
    const [name = "", ...within] = file.path.split("/");
    // Two files of one name, dragged from different folders, are still two.
    const key = within.length > 0 ? name : `/${file.id}`;
    const item = items.get(key) ?? { name, isFolder: within.length > 0, files: [] };
    item.files.push(file);
    items.set(key, item);
  }
  return [...items.values()];
}

/** In the core's order, and with its word on whether they are runs A and B. */
export async function arranged(found: Found[]): Promise<{ items: Item[]; areTwoRuns: boolean }> {
  const runs = itemsOf(found).map((item) => ({ name: item.name, ...bundleOf([item]) }));
  const answer = runs.length > 1 && (await ask({ op: "arrange", runs }));
  // They are opened again, as files that nothing holds may have been freed during the wait.
  const items = itemsOf(found);
  if (!answer || failed(answer)) return { items, areTwoRuns: false };
  return { items: answer.order.flatMap((at) => items[at] ?? []), areTwoRuns: answer.two_runs };
}

export function bundleOf(items: Item[]): Bundle {
  return {
    sources: items.flatMap(({ files }) => files.map(({ id }) => ({ id }))),
    folder: items.some(({ isFolder }) => isFolder),
  };
}

export const inputOf = (item: Item): RunInput => item.input ?? bundleOf([item]);

const holders = signal<ReadonlySignal<Item[]>[]>([]);

/** Keeps these items' files open. Those that no holder has any more are freed. */
export function holdItems(items: ReadonlySignal<Item[]>): void {
  holders.value = [...holders.value, items];
}

effect(() => keepOnly(holders.value.flatMap(({ value }) => value.flatMap(({ files }) => files))));
