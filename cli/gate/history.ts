// The history file on disk. What is in it is the core's business.
import { readFileSync, statSync } from "node:fs";
import { InputError } from "../../wasm/finding.ts";
import type { SourceRef } from "../../wasm/requests.ts";
import { unwritable } from "../export.ts";

const MOST_BYTES = 2 ** 24;

/** A file that is not there yet is an empty history. */
export function readHistory(path: string): SourceRef {
  const size = statSync(path, { throwIfNoEntry: false })?.size ?? 0;
  if (size > MOST_BYTES) {
    throw new InputError("too_large", "This is too large to be a gate's history.", path);
  }
  return { name: path, text: size > 0 ? readFileSync(path, "utf8") : "" };
}

/** Keeps other gates out for the length of `update`. The lock of one that died is taken over. */
export async function whileLocked<Result>(path: string, update: () => Result): Promise<Result> {
  const { lock } = await import("proper-lockfile");
  const retries = { retries: 400, minTimeout: 20, maxTimeout: 200, randomize: true };
  const release = await lock(path, { realpath: false, stale: 30_000, retries }).catch((error) => {
    throw unwritable(path, error);
  });
  try {
    return update();
  } finally {
    await release();
  }
}
