// Where the GitHub Action starts. A release's commit carries GitHub's toolkit, and any other commit
// has only its lock file. So this file imports nothing that needs the toolkit until it is there.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";

const INSTALL = "npm ci --ignore-scripts --no-bin-links --loglevel=error";

function installToolkit() {
  // npm writes this file last, so a broken install is made again.
  if (existsSync(new URL("node_modules/.package-lock.json", import.meta.url))) return true;
  // On Windows, only a shell can start npm.
  const cwd = new URL(".", import.meta.url);
  return spawnSync(INSTALL, { cwd, shell: true, stdio: "inherit" }).status === 0;
}

if (installToolkit()) {
  const { runStep } = await import("./step.mjs");
  await runStep();
} else {
  console.log(
    '::error::This commit of Noisefloor is not a release, so it needs npm, and "npm ci" failed. ' +
      "Use a release's tag or its SHA, which needs no npm.",
  );
  process.exitCode = 1;
}
