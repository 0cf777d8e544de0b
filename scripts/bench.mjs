// Builds, then times the page in both browsers, the command line, the native core and Python.
import "./build.mjs";
import { installBrowsers } from "./browsers.mjs";
import { buildRelease } from "./cmake.mjs";
import { installWheel, runInVenv } from "./python.mjs";
import { runPackage } from "./shell.mjs";

installBrowsers();
buildRelease();
installWheel();
runInVenv(["tests/bench/arrays.py"]);
runInVenv(["tests/bench/until_decided.py"]);
runPackage("vitest", ["run", "--mode", "bench", "--reporter", "dot", ...process.argv.slice(2)]);
