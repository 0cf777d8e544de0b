// Every test, from a fresh clone: the native core, the Python package, then the built page and both command lines.
import { installWheel, lintPython, runInVenv } from "./python.mjs";
import "./build.mjs";
import { installBrowsers } from "./browsers.mjs";
import { buildWasm } from "./cmake.mjs";
import { runPackage, step } from "./shell.mjs";

installBrowsers();
buildWasm("calibrate");
await import("./test-core.mjs");
lintPython(false);
installWheel();
runInVenv(["-m", "pytest", "-q", "-o", "cache_dir=build/pytest"]);
step("Testing the WebAssembly, both command lines and the page");
runPackage("vitest", ["run"]);
