// The hashes for a record. It is loaded only for JSON or a report.
import { createHash } from "node:crypto";
import { once } from "node:events";
import { availableParallelism } from "node:os";
import type { Hasher } from "../wasm/record.ts";
import { hashFile, type StoredFile } from "./hash-file.ts";

/** Fewer are hashed in less time than a thread takes to start. */
const FEWEST_BYTES_FOR_A_THREAD = 2 ** 25;

/** Node ends at once if a limit on address space (ulimit -v) leaves no room for another thread. */
const isCramped = (): boolean => process.execArgv.includes("--disable-wasm-trap-handler");

async function hashInThread(files: StoredFile[]): Promise<(string | null)[]> {
  const { Worker }: typeof import("node:worker_threads") = require("node:worker_threads");
  const script = new URL("cli-hash-thread.cjs", import.meta.url);
  const [digests] = await once(new Worker(script, { workerData: files, execArgv: [] }), "message");
  return digests;
}

/** Starts on the files now, as a gated command may change them later. An id is a place in `files`. */
export function startHashing(files: StoredFile[]): Hasher {
  const bytes = files.reduce((sum, { size }) => sum + size, 0);
  const digests =
    bytes >= FEWEST_BYTES_FOR_A_THREAD && availableParallelism() > 1 && !isCramped()
      ? hashInThread(files).catch(() => files.map(hashFile))
      : files.map(hashFile);
  return {
    ofSource: async (id) => (await digests)[id] ?? null,
    ofText: (text) => createHash("sha256").update(text).digest("hex"),
  };
}
