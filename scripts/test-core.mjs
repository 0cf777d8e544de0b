// The core's own tests, or those whose names match the pattern that follows.
import { availableParallelism } from "node:os";
import { runTool } from "../wasm/toolchain/toolchain.mjs";
import { buildNative } from "./cmake.mjs";
import { step } from "./shell.mjs";

const [pattern] = process.argv.slice(2);
buildNative(pattern ? "core_tests" : "all");
step("Testing the core");
const flags = ["--output-on-failure", "--no-tests=error", `-j${availableParallelism()}`];
runTool("ctest", ["--test-dir", "build/native", ...flags, "--tests-regex", pattern ?? "."]);
