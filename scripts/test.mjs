// Every test, from a fresh clone: the native core, then the built page and command line.
import "./build.mjs";
import { installBrowsers } from "./browsers.mjs";
import { buildWasm } from "./cmake.mjs";
import { runPackage, step } from "./shell.mjs";

installBrowsers();
buildWasm("calibrate");
await import("./test-core.mjs");
step("Testing the WebAssembly, the command line and the page");
runPackage("vitest", ["run"]);
