// Files that the user has given, as the worker knows them.
import type { Bundle } from "../../wasm/requests.ts";
import { openFiles } from "../worker/bridge.ts";
import type { NamedFile } from "../worker/worker.ts";

/** A dropped file, or a dropped folder's files. */
export interface Item {
  name: string;
  isFolder: boolean;
  files: NamedFile[];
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

/** Opened anew, so that each file can find the others beside it. */
export const together = (items: Item[]): Item[] => itemsOf(items.flatMap(({ files }) => files));

export function bundleOf(items: Item[]): Bundle {
  return {
    sources: items.flatMap(({ files }) => files.map(({ id }) => ({ id }))),
    folder: items.some(({ isFolder }) => isFolder),
  };
}
