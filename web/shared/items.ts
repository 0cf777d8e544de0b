// Files that the user has given, and how long the worker keeps them.
import { effect, type ReadonlySignal, signal } from "@preact/signals";
import type { Bundle, RunInput } from "../../wasm/requests.ts";
import { keepOnly, openFiles } from "../worker/bridge.ts";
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
  const shown = found.filter(({ path }) => !path.includes("/."));
  shown.sort((x, y) => x.path.localeCompare(y.path, "en", { numeric: true }));
  for (const file of openFiles(shown)) {
    const [name = "", ...within] = file.path.split("/");
    // Two files of one name, dragged from different folders, are still two.
    const key = within.length > 0 ? name : `/${file.id}`;
    const item = items.get(key) ?? { name, isFolder: within.length > 0, files: [] };
    item.files.push(file);
    items.set(key, item);
  }
  return [...items.values()];
}

export function pickedItems(files: File[]): Item[] {
  return itemsOf(files.map((file) => ({ path: file.webkitRelativePath || file.name, file })));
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
