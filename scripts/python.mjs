// The Python package: its wheel and its tests.
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { prefix, pythonPrefix, runPython, runTool } from "../wasm/toolchain/toolchain.mjs";
import { root, run, step } from "./shell.mjs";

const python = join(pythonPrefix, "bin/python");
const venv = join(root, "build/venv");

/** @returns {string} its path */
export function buildWheel() {
  step("Building the Python wheel");
  const folder = join(root, "build/wheel");
  rmSync(folder, { recursive: true, force: true });
  runPython("python", ["--version"]);
  const settings = [
    "build-dir=build/python",
    "cmake.define.CMAKE_CXX_COMPILER=clang++",
    "cmake.define.CMAKE_CXX_COMPILER_LAUNCHER=ccache",
    `cmake.define.CMAKE_PREFIX_PATH=${prefix}`,
  ];
  const flags = [
    "--no-build-isolation",
    "--no-deps",
    "--no-index",
    "--no-cache-dir",
    "--wheel-dir",
    folder,
  ];
  // Among the compilers, so that it finds them.
  runTool(python, [
    "-m",
    "pip",
    "wheel",
    ".",
    ...flags,
    ...settings.map((it) => `--config-settings=${it}`),
  ]);
  return join(folder, readdirSync(folder)[0] ?? "");
}

/** Installs a fresh wheel in build/venv, which also sees the pinned packages. */
export function installWheel() {
  const wheel = buildWheel();
  runPython("python", ["-m", "venv", "--clear", "--system-site-packages", "--without-pip", venv]);
  runInVenv(["-m", "pip", "install", "--quiet", "--no-index", wheel]);
}

/**
 * Runs Python with the installed wheel, and not with the sources.
 * @param {string[]} args
 */
export function runInVenv(args) {
  run(join(venv, "bin/python"), ["-B", ...args]);
}

/** @param {boolean} fixes */
export function lintPython(fixes) {
  runPython("ruff", ["format", "--no-cache", ...(fixes ? [] : ["--check"]), "python", "tests"]);
  runPython("ruff", ["check", "--no-cache", ...(fixes ? ["--fix"] : []), "python", "tests"]);
  if (!fixes) runPython("mypy", ["--cache-dir", "build/mypy"]);
}
