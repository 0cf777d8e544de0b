// Loaded ahead of the command line, to print its peak memory in bytes. Linux counts the parent's
// memory in `maxRSS`, but not in `VmHWM`.
const { readFileSync, writeSync } = require("node:fs");

process.on("exit", () => {
  const kilobytes =
    process.platform === "linux"
      ? Number(/VmHWM:\s*(\d+)/.exec(readFileSync("/proc/self/status", "utf8"))[1])
      : process.resourceUsage().maxRSS;
  writeSync(2, `${1024 * kilobytes}`);
});
