// Formatting, lint and types. With --fix it only formats.

import { readdirSync } from "node:fs";
import { join } from "node:path";
import {
  prefix,
  pythonPrefix,
  runLinter,
  runPython,
  runTool,
} from "../wasm/toolchain/toolchain.mjs";
import { buildWasm, configureLint } from "./cmake.mjs";
import { writeDeclarations } from "./describe.mjs";
import { installPackages } from "./packages.mjs";
import { lintPython } from "./python.mjs";
import { root, runPackage, step } from "./shell.mjs";

const cppFiles = ["core", "wasm", "python", "test-vectors", "tests"].flatMap((folder) =>
  readdirSync(join(root, folder), { recursive: true, encoding: "utf8" })
    .filter((name) => /\.[ch]pp$/.test(name))
    .map((name) => join(folder, name)),
);

installPackages();
if (process.argv.includes("--fix")) {
  runTool("clang-format", ["-i", ...cppFiles]);
  runPackage("biome", ["check", "--write"]);
  lintPython(true);
} else {
  buildWasm();
  await writeDeclarations();
  step("clang-format, Biome and tsc");
  runTool("clang-format", ["--dry-run", "--Werror", ...cppFiles]);
  runPackage("biome", ["ci", "--error-on-warnings"]);
  runPackage("tsc", ["--strict"]);
  step("Ruff, mypy and actionlint");
  lintPython(false);
  runPython("actionlint", []);
  step("clang-tidy");
  configureLint();
  runLinter("run-clang-tidy", ["-p", "build/lint", "-quiet"]);
  // The binding is no part of the native build, and needs Emscripten's headers.
  runTool("embuilder", ["build", "sysroot"]);
  const flags = [
    "-std=c++23",
    "--target=wasm32-unknown-emscripten",
    `--sysroot=${join(prefix, "lib/emscripten-3.1.58/cache/sysroot")}`,
    "-Xclang",
    "-iwithsysroot/include/compat",
    "-Icore",
    `-idirafter${join(prefix, "include")}`,
  ];
  runLinter("clang-tidy", ["--quiet", "wasm/binding.cpp", "wasm/strings.cpp", "--", ...flags]);
  const ofPython = ["include/python3.11", "lib/python3.11/site-packages/nanobind/include"].map(
    (folder) => `-isystem${join(pythonPrefix, folder)}`,
  );
  runLinter("clang-tidy", [
    "--quiet",
    "python/binding.cpp",
    "--",
    "-std=c++23",
    "-Icore",
    `--gcc-toolchain=${prefix}`,
    `-idirafter${join(prefix, "include")}`,
    ...ofPython,
  ]);
}
