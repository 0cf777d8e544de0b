// The core, off the page's thread. It holds nothing that the page cannot give it again.
import { expose } from "comlink";
import { openArchive } from "../../wasm/archive.ts";
import { Core } from "../../wasm/core.ts";
import type { Request } from "../../wasm/requests.ts";
import { pathBeside, type Source } from "../../wasm/source.ts";

declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

export interface NamedFile {
  id: number;
  path: string;
  file: File;
}

export interface Progress {
  path: string;
  fraction: number;
}

let start: (loading: Promise<Core>) => void;
/** Requests may arrive before the module does. */
const core = new Promise<Core>((resolve) => {
  start = resolve;
});
let lastReport = 0;

function sourceOf(path: string, file: File, drop: Map<string, File>): Source {
  return {
    name: path,
    size: file.size,
    read(offset, buffer) {
      const end = offset + buffer.length;
      buffer.set(new Uint8Array(new FileReaderSync().readAsArrayBuffer(file.slice(offset, end))));
      if (performance.now() - lastReport < 50) return;
      lastReport = performance.now();
      postMessage({ progress: { path, fraction: end / file.size } satisfies Progress });
    },
    neighbour(fileName) {
      const beside = pathBeside(path, fileName);
      const found = drop.get(beside);
      return found && sourceOf(beside, found, drop);
    },
  };
}

const api = {
  start(module: WebAssembly.Module): void {
    start(Core.load(module, openArchive));
  },
  /** Files that were dropped together, and so may be each other's neighbours. */
  async open(files: NamedFile[]): Promise<void> {
    const drop = new Map(files.map(({ path, file }) => [path, file]));
    const loaded = await core;
    for (const { id, path, file } of files) loaded.open(id, sourceOf(path, file, drop));
  },
  async forget(ids: number[]): Promise<void> {
    const loaded = await core;
    for (const id of ids) loaded.forget(id);
  },
  async answer(request: Request): Promise<object> {
    return (await core).answer(request);
  },
};

export type WorkerApi = typeof api;
expose(api);
