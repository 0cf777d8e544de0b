// The files in a drop, folders included. Browsers differ here: on a page opened from disk Chromium
// can list a folder only through a handle, and Firefox has only entries.
import type { Found } from "./items.ts";

type WithHandle = DataTransferItem & { getAsFileSystemHandle?(): Promise<FileSystemHandle> };

/** Spares the walk through hidden folders, which the core would pass over. */
const isWalked = (name: string, isFile: boolean): boolean => isFile || !name.startsWith(".");

async function underHandle(handle: FileSystemHandle, path: string): Promise<Found[]> {
  if (handle instanceof FileSystemFileHandle) return [{ path, file: await handle.getFile() }];
  const found: Promise<Found[]>[] = [];
  for await (const child of (handle as FileSystemDirectoryHandle).values()) {
    if (isWalked(child.name, child.kind === "file"))
      found.push(underHandle(child, `${path}/${child.name}`));
  }
  return (await Promise.all(found)).flat();
}

async function underEntry(entry: FileSystemEntry, path: string): Promise<Found[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((take, fail) =>
      (entry as FileSystemFileEntry).file(take, fail),
    );
    return [{ path, file }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Promise<Found[]>[] = [];
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>((take, fail) =>
      reader.readEntries(take, fail),
    );
    if (some.length === 0) return (await Promise.all(found)).flat();
    found.push(
      ...some
        .filter(({ name, isFile }) => isWalked(name, isFile))
        .map((child) => underEntry(child, `${path}/${child.name}`)),
    );
  }
}

export async function droppedFiles(transfer: DataTransfer): Promise<Found[]> {
  const folders: string[] = [];
  // A drop's items can be asked only until the first await.
  const pending = [...transfer.items].map(async (item: WithHandle) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (!entry?.isDirectory) return file ? [{ path: file.name, file }] : [];
    // Two folders of one name are still two.
    const namesakes = folders.filter((name) => name === entry.name).length;
    folders.push(entry.name);
    const path = namesakes === 0 ? entry.name : `${entry.name} (${namesakes + 1})`;
    const handle = item.getAsFileSystemHandle?.();
    return handle ? underHandle(await handle, path) : underEntry(entry, path);
  });
  return (await Promise.all(pending)).flat();
}
