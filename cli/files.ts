// From arguments to sources: paths, folders, standard input and counts.
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve, sep } from "node:path";
import type { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import type { Core } from "../wasm/core.ts";
import { InputError } from "../wasm/finding.ts";
import type { Bundle, RunInput, SourceRef } from "../wasm/requests.ts";
import type { Source } from "../wasm/source.ts";
import { systemReason } from "./output.ts";
import type { Progress } from "./progress.ts";

function stat(path: string): fs.Stats {
  try {
    return fs.statSync(path);
  } catch (error) {
    throw new InputError("unreadable", `It cannot be read: ${systemReason(error)}.`, path);
  }
}

/** Follows no link that leads back, and spares the walk through what the core would pass over. */
function filesUnder(folder: string, visited = new Set<string>()): string[] {
  const real = fs.realpathSync(folder);
  if (visited.has(real)) return [];
  visited.add(real);
  return fs
    .readdirSync(folder)
    .filter((name) => !name.startsWith(".") && name !== "node_modules")

    .flatMap((name) => {
      const path = join(folder, name);
      const stats = fs.statSync(path, { throwIfNoEntry: false });
      if (stats?.isDirectory()) return filesUnder(path, visited);
      return stats?.isFile() ? [path] : [];
    });
}

export class Files {
  /** Everything that was or may be read, so that no export overwrites it. */
  readonly inputs: fs.Stats[] = [];
  private readonly ids = new Map<string, number>();

  constructor(
    private readonly core: Core,
    private readonly progress: Progress,
  ) {}

  /** PATH, NAME=PATH, NAME=PATH,PATH, "-" or a count. A path that exists wins. */
  async run(argument: string): Promise<RunInput> {
    const [, name, rest] = /^([^=]+)=(.+)$/s.exec(argument) ?? [];
    if (fs.existsSync(argument) || name === undefined || rest === undefined) {
      return this.bundle(argument);
    }
    const repeats: Bundle[] = [];
    for (const path of fs.existsSync(rest) ? [rest] : rest.split(",")) {
      repeats.push(await this.bundle(path));
    }
    return { name, repeats };
  }

  /** A file, or "-". */
  async source(path: string): Promise<SourceRef> {
    const key = path === "-" ? path : resolve(path);
    const known = this.ids.get(key);
    if (known !== undefined && path === "-") {
      throw new InputError("usage", "Standard input can be read only once.");
    }
    if (known !== undefined) return { id: known };
    if (path !== "-" && stat(path).isDirectory()) {
      throw new InputError("unreadable", "This should be a file, not a folder.", path);
    }
    const id = this.ids.size;
    this.ids.set(key, id);
    if (path === "-") this.core.open(id, await this.spooled("stdin", process.stdin));
    else if (stat(path).isFile()) this.core.open(id, this.file(path));
    else this.core.open(id, await this.spooled(path, fs.createReadStream(path)));
    return { id };
  }

  private async bundle(path: string): Promise<Bundle> {
    if (!fs.existsSync(path) && /^\d+\/\d+$/.test(path)) {
      return { sources: [{ name: path, text: path }] };
    }
    if (path === "-" || !stat(path).isDirectory()) return { sources: [await this.source(path)] };
    const sources: SourceRef[] = [];
    for (const file of filesUnder(path)) sources.push(await this.source(file));
    return { sources, folder: true };
  }

  private file(path: string, name = path.replaceAll(sep, "/")): Source {
    const stats = stat(path);
    this.inputs.push(stats);
    return {
      name,
      size: stats.size,
      // Opened for each read, as a folder may have more files than a process may hold open.
      read: (offset, buffer) => {
        const descriptor = fs.openSync(path, "r");
        try {
          if (fs.readSync(descriptor, buffer, 0, buffer.length, offset) < buffer.length) {
            throw new Error("it shrank while it was being read");
          }
        } finally {
          fs.closeSync(descriptor);
        }
        this.progress.show(name, (offset + buffer.length) / stats.size);
      },
      neighbour: (fileName) => {
        const beside = join(dirname(path), fileName);
        return fs.statSync(beside, { throwIfNoEntry: false })?.isFile()
          ? this.file(beside)
          : undefined;
      },
    };
  }

  /** The core reads at any offset, so a stream goes to a private file first. */
  private async spooled(name: string, stream: Readable): Promise<Source> {
    const folder = fs.mkdtempSync(join(tmpdir(), "noisefloor-"));
    process.on("exit", () => fs.rmSync(folder, { recursive: true, force: true }));
    const path = join(folder, "spool");
    await pipeline(stream, fs.createWriteStream(path));
    return this.file(path, name);
  }
}
