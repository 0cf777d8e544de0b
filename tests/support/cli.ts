import { spawn, spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const program = join(root, "dist/noisefloor.cjs");
export const fixtures = join(root, "tests/fixtures");

/** The words that start each host's command line. `npm test` installs the wheel in build/venv. */
export const hosts = {
  node: [process.execPath, program],
  python: [join(root, "build/venv/bin/noisefloor")],
};
const host = process.env.NOISEFLOOR_HOST ?? "node";
export const isNode = host === "node";

/** Those of the host under test. */
export const launcher = hosts[host];

/** A folder of real result files, which are not part of the project. */
export const samples = process.env.NOISEFLOOR_SAMPLES;

/** A folder of small inputs with known answers, which is not part of it either. */
export const cases = process.env.NOISEFLOOR_CASES;

export function spawnCli(args, options = {}, [file, ...words] = launcher) {
  const settings = { encoding: "utf8", maxBuffer: 2 ** 30, ...options };
  return spawnSync(file, [...words, ...args], settings);
}

/** Starts it, and does not wait. */
export function startCli(args, options = {}, [file, ...words] = launcher) {
  return spawn(file, [...words, ...args], options);
}

/** For a shell's command line. */
export const launcherInShell = launcher.map((word) => `'${word}'`).join(" ");

export function cli(...args) {
  const { status, stdout } = spawnCli([...args, "--json"]);
  return { status, result: JSON.parse(stdout) };
}

/** A folder with these files in it, removed when the test ends. */
export function scratch(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "noisefloor-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** A copy under a name that says nothing of its format. */
export function renamed(path) {
  const copy = join(scratch(), "download.dat");
  copyFileSync(path, copy);
  return copy;
}
