// The history file on disk. What is in it is the core's business.
import { readFileSync, statSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { InputError } from "../../wasm/finding.ts";
import type { SourceRef } from "../../wasm/requests.ts";
import { unwritable } from "../output.ts";
import { uninterrupted } from "../signals.ts";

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
  const { lockSync } = await import("proper-lockfile");
  function attempt(): Result {
    const release = lockSync(path, { realpath: false, stale: 30_000 });
    try {
      return update();
    } finally {
      release();
    }
  }
  for (let tries = 1; ; tries++) {
    try {
      return uninterrupted(attempt);
    } catch (error) {
      if (!(error instanceof Error && "code" in error)) throw error;
      if (error.code !== "ELOCKED" || tries === 600) throw unwritable(path, error);
    }
    await sleep(20 + 180 * Math.random());
  }
}
