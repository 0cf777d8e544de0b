// Formatting, lint and types. With --fix it only formats.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { prefix, runLinter, runTool } from "../wasm/toolchain/toolchain.mjs";
import { buildWasm, configureLint } from "./cmake.mjs";
import { writeDeclarations } from "./describe.mjs";
import { installPackages } from "./packages.mjs";
import { root, runPackage, step } from "./shell.mjs";

const cppFiles = ["core", "wasm", "test-vectors", "tests"].flatMap((folder) =>
  readdirSync(join(root, folder), { recursive: true, encoding: "utf8" })
    .filter((name) => /\.[ch]pp$/.test(name))
    .map((name) => join(folder, name)),
);

installPackages();
if (process.argv.includes("--fix")) {
  runTool("clang-format", ["-i", ...cppFiles]);
  runPackage("biome", ["check", "--write"]);
} else {
  buildWasm();
  await writeDeclarations();
  step("clang-format, Biome and tsc");
  runTool("clang-format", ["--dry-run", "--Werror", ...cppFiles]);
  runPackage("biome", ["ci", "--error-on-warnings"]);
  runPackage("tsc", ["--strict"]);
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
}
