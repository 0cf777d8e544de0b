// The C++ core behind a typed door. It runs wherever WebAssembly does.
import instantiate, { type Binding } from "#core-glue";
import type { Archive } from "./archive.ts";
import { InputError } from "./finding.ts";
import type { Answer, Operation, Request } from "./requests.ts";
import type { Source } from "./source.ts";

type Outcome<T> = { value: T } | { code: string; message: string };

/** A source as binding.cpp calls it. */
interface BoundSource {
  name: string;
  size: number;
  read(offset: number, buffer: Int8Array): Outcome<void>;
  neighbour(fileName: string): Outcome<BoundSource | null>;
  members(): Outcome<string[]>;
  member(name: string): Outcome<BoundSource | null>;
}

function attempt<T>(action: () => T): Outcome<T> {
  try {
    return { value: action() };
  } catch (error) {
    if (error instanceof InputError) return { code: error.code, message: error.message };
    const why = error instanceof Error ? error.message : String(error);
    return { code: "unreadable", message: `It cannot be read: ${why}` };
  }
}

type OpenArchive = (source: Source) => Archive;

function bind(source: Source, openArchive: OpenArchive): BoundSource {
  let opened: Archive | undefined;
  const archive = (): Archive => {
    opened ??= openArchive(source);
    return opened;
  };
  const bound = (found: Source | undefined): BoundSource | null =>
    found ? bind(found, openArchive) : null;
  return {
    name: source.name,
    size: source.size,
    read: (offset, { buffer, byteOffset, length }) =>
      attempt(() => source.read(offset, new Uint8Array(buffer, byteOffset, length))),
    neighbour: (fileName) => attempt(() => bound(source.neighbour?.(fileName))),
    members: () => attempt(() => archive().members()),
    member: (name) => attempt(() => bound(archive().member(name))),
  };
}

export class Core {
  private constructor(
    private readonly binding: Binding,
    private readonly openArchive: OpenArchive,
  ) {}

  /** The host says how to open archives, so that it may put off loading the decompressors. */
  static async load(module: WebAssembly.Module, openArchive: OpenArchive): Promise<Core> {
    const binding = await instantiate({
      instantiateWasm(imports, take) {
        const instance = new WebAssembly.Instance(module, imports);
        take(instance);
        return instance.exports;
      },
    });
    return new Core(binding, openArchive);
  }

  /** Makes a source available to requests as `{ id }`. Nothing is read yet. */
  open(id: number, source: Source): void {
    this.binding.open(id, bind(source, this.openArchive));
  }

  forget(id: number): void {
    this.binding.forget(id);
  }

  /** Bad input comes back as `{ error }`. If this throws, the core has trapped: load another. */
  answer<Op extends Operation>(request: Request<Op>): Answer<Op> {
    return JSON.parse(new TextDecoder().decode(this.binding.answer(JSON.stringify(request))));
  }
}
