// A file's SHA-256, read a chunk at a time.
import { createHash } from "node:crypto";
import { closeSync, fstatSync, openSync, readSync } from "node:fs";

/** A file as it was when the core was given it. */
export interface StoredFile {
  /** Its path or, if it has none, a descriptor that stays open. */
  place: string | number;
  ino: number;
  size: number;
  mtimeMs: number;
}

const CHUNK_BYTES = 2 ** 18;

function hashOpenFile(descriptor: number, file: StoredFile): string | null {
  const hash = createHash("sha256");
  const chunk = Buffer.allocUnsafe(Math.min(file.size, CHUNK_BYTES));
  for (let offset = 0; offset < file.size; ) {
    const count = readSync(descriptor, chunk, 0, chunk.length, offset);
    if (count === 0) return null;
    hash.update(chunk.subarray(0, count));
    offset += count;
  }
  const { ino, size, mtimeMs } = fstatSync(descriptor);
  const isUnchanged = ino === file.ino && size === file.size && mtimeMs === file.mtimeMs;
  return isUnchanged ? hash.digest("hex") : null;
}

/** Null if it has changed or cannot be read. If it is needed, the core will say so. */
export function hashFile(file: StoredFile): string | null {
  try {
    if (typeof file.place === "number") return hashOpenFile(file.place, file);
    const descriptor = openSync(file.place, "r");
    try {
      return hashOpenFile(descriptor, file);
    } finally {
      closeSync(descriptor);
    }
  } catch (error) {
    if (error instanceof Error && "syscall" in error) return null;
    throw error;
  }
}
