// The manual's pages, the blocks of code in them, and a place to run those.
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { program, root, scratch } from "./cli.ts";

export const pages = [
  "README.md",
  "examples/README.md",
  ...readdirSync(join(root, "docs")).map((name) => `docs/${name}`),
].filter((path) => path.endsWith(".md"));

export const textOf = (path) => readFileSync(join(root, path), "utf8");

/**
 * A page's fenced blocks. `lead` is the paragraph above a block, which is empty if it directly
 * follows another block. `start` is where its `code` begins in the page.
 */
export function blocksOf(text) {
  let end = 0;
  return [...text.matchAll(/^`{3}(\w*)\n(.*?)^`{3}/gms)].map((match) => {
    const [whole, language, code] = match;
    const lead = text.slice(end, match.index).trim().split("\n\n").at(-1);
    end = match.index + whole.length;
    return { language, code, lead, start: match.index + `\`\`\`${language}\n`.length };
  });
}

/** A scratch copy of the repository's root, as far as the examples need one. */
export function workplace() {
  const cwd = scratch();
  cpSync(join(root, "examples"), join(cwd, "examples"), { recursive: true });
  for (const folder of ["bin", "node_modules"]) mkdirSync(join(cwd, folder));
  symlinkSync(program, join(cwd, "bin/noisefloor"));
  symlinkSync(root, join(cwd, "node_modules/noisefloor"));
  writeFileSync(join(cwd, "bin/xdg-open"), "#!/bin/sh\n", { mode: 0o755 });
  return cwd;
}

/** `npm test` installs the wheel in build/venv. */
const python = process.env.NOISEFLOOR_PYTHON ?? join(root, "build/venv/bin/python");

const INTERPRETERS = {
  sh: ["sh", "-ec"],
  js: [process.execPath, "--input-type=module", "-e"],
  python: [python, "-B", "-c"],
};

export const isCode = ({ language }) => language in INTERPRETERS;

/** `printed` has both streams, in the order that a terminal would show them. */
export function run(language, code, cwd) {
  const words = ["-c", 'exec "$@" 2>&1', "sh", ...INTERPRETERS[language], code];
  const env = { PATH: `${join(cwd, "bin")}:${process.env.PATH}`, PYTHONUTF8: "1" };
  const { status, stdout } = spawnSync("sh", words, { cwd, env, encoding: "utf8" });
  return { status, printed: stdout };
}
