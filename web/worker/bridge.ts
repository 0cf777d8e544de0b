// The only module that knows there is a worker. It starts one, and replaces it on Cancel or a trap.
import { signal } from "@preact/signals";
import { type Remote, wrap } from "comlink";
import { type Failure, failed, failure } from "../../wasm/finding.ts";
import { hashed, sha256 } from "../../wasm/record.ts";
import type { Answer, Operation, Request, Results } from "../../wasm/requests.ts";
import { compilePacked } from "../../wasm/unpack.ts";
import type { NamedFile, Progress, WorkerApi } from "./worker.ts";
import CoreWorker from "./worker.ts?worker&inline";

/** How far the file that is being read has got. */
export const progress = signal<Progress | null>(null);

const drops = new Set<NamedFile[]>();
const waiting = new Set<(stopped: Failure) => void>();
let nextId = 0;
/** A worker starts only while the page's thread is free, so the page's own work waits a moment. */
const HEAD_START_MS = 4;
// Compiled here, off the page's thread, while the worker starts; and only once for all workers.
const compiled = new Promise((resolve) => setTimeout(resolve, HEAD_START_MS)).then(() =>
  compilePacked(document.getElementById("core-wasm")?.textContent ?? ""),
);

/** Once the worker is starting and the core is being unpacked. */
export const underWay = new Promise((resolve) => setTimeout(resolve, 3 * HEAD_START_MS));
let current = start();

function start(): { worker: Worker; api: Remote<WorkerApi> } {
  const worker = new CoreWorker();
  const api = wrap<WorkerApi>(worker);
  worker.addEventListener("message", ({ data }) => {
    if (data.progress) progress.value = data.progress;
  });
  compiled.then((module) => api.start(module)).catch(() => undefined); // each request reports it
  for (const drop of drops) void api.open(drop);
  return { worker, api };
}

function restart(why: Failure): void {
  current.worker.terminate();
  current = start();
  for (const stop of [...waiting]) stop(why);
}

export function cancel(): void {
  restart(failure("cancelled", "Cancelled. Your input is still here."));
}

export function ask<Op extends Operation>(request: Request<Op>): Promise<Answer<Op>> {
  return new Promise((resolve) => {
    const settle = (answer: object): void => {
      waiting.delete(settle);
      progress.value = null;
      resolve(answer as Answer<Op>);
    };
    waiting.add(settle);
    Promise.all([current.api.answer(request), compiled]).then(
      ([answer]) => settle(answer),
      (error) => {
        const why = `The calculation stopped (${error}). Your input is still here.`;
        restart(failure("internal", why));
      },
    );
  });
}

/** Runs a request for the sake of its code, which is compiled as it is first run. Real work goes first. */
export function warmUp(request: Request): void {
  compiled.then(() => (waiting.size === 0 ? ask(request) : undefined)).catch(() => undefined);
}

/** For an action, whose button reports what is thrown. */
export async function askOrThrow<Op extends Operation>(request: Request<Op>): Promise<Results[Op]> {
  const answer = await ask(request);
  if (failed(answer)) throw new Error(answer.error.message);
  return answer;
}

/** Null if it has changed since it was dropped, or is too large for the browser to hold. */
async function hashOf(file: File | undefined): Promise<string | null> {
  const bytes = await file?.arrayBuffer().catch(() => undefined);
  return bytes ? sha256(new Uint8Array(bytes)) : null;
}

/** For a result that is to be saved, and so has a record. No other is hashed. */
export async function askForRecord<Op extends Operation>(
  request: Request<Op>,
): Promise<Results[Op]> {
  const files = new Map([...drops].flat().map(({ id, file }) => [id, file]));
  const answer = await askOrThrow({ ...request, record: true });
  return hashed(answer, { ofSource: (id) => hashOf(files.get(id)), ofText: sha256 });
}

/** Makes files that were dropped together available to requests, by the ids returned. */
export function openFiles(files: Omit<NamedFile, "id">[]): NamedFile[] {
  const drop = files.map((file) => ({ ...file, id: nextId++ }));
  drops.add(drop);
  void current.api.open(drop);
  return drop;
}

/** Frees every drop of which no file is wanted any more. */
export function keepOnly(wanted: NamedFile[]): void {
  const kept = new Set(wanted);
  for (const drop of drops) {
    if (drop.some((file) => kept.has(file))) continue;
    drops.delete(drop);
    void current.api.forget(drop.map(({ id }) => id));
  }
}
