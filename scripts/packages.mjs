import { statSync } from "node:fs";
import { join } from "node:path";
import { root, run, step } from "./shell.mjs";

/** @param {string[]} path */
const changed = (...path) => statSync(join(root, ...path), { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** @param {string} folder @param {string[]} flags */
function install(folder, flags) {
  const installed = changed(folder, "node_modules/.package-lock.json");
  if (installed >= changed(folder, "package-lock.json")) return;
  step(`Installing the npm packages of ${join(folder, "package-lock.json")}`);
  run("npm", ["ci", "--prefix", folder, "--ignore-scripts", ...flags]);
}

/** Installs the locked npm packages, unless they are there already. */
export function installPackages() {
  install(".", ["--include=dev"]);
  // The Action has its own few, since a release's commit carries them. They run on the runner's
  // Node, so a warning that one wants a newer Node than this says nothing.
  install("action", ["--no-bin-links", "--loglevel=error"]);
}
