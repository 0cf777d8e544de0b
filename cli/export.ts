import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { InputError } from "../wasm/finding.ts";
import { unwritable } from "./output.ts";
import { uninterrupted } from "./signals.ts";

export function checkDestination(path: string, inputs: fs.Stats[]): void {
  try {
    fs.accessSync(dirname(path), fs.constants.W_OK);
  } catch (error) {
    throw unwritable(path, error);
  }
  const existing = fs.lstatSync(path, { throwIfNoEntry: false });
  if (!existing) return;
  const refuse = (why: string): never => {
    throw new InputError("unsafe_output", `${why} Choose another path.`, path);
  };
  if (existing.isSymbolicLink()) refuse("This is a symbolic link, which is never written through.");
  if (!existing.isFile()) refuse("This is not a regular file.");
  // Standard input may be redirected from the very file.
  if (
    [...inputs, fs.fstatSync(0)].some(
      ({ dev, ino }) => dev === existing.dev && ino === existing.ino,
    )
  ) {
    refuse("This is one of the inputs, and would be overwritten.");
  }
}

/** Writes a file for its owner alone. The destination is replaced whole or not at all. */
export function writeExport(path: string, content: string, inputs: fs.Stats[]): void {
  const temporary = join(dirname(path), `.noisefloor-${crypto.randomUUID()}`);
  try {
    checkDestination(path, inputs);
    uninterrupted(() => {
      try {
        fs.writeFileSync(temporary, content, { mode: 0o600, flag: "wx", flush: true });
        fs.renameSync(temporary, path);
      } finally {
        fs.rmSync(temporary, { force: true });
      }
    });
  } catch (error) {
    throw unwritable(path, error);
  }
}
