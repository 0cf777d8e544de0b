// The package, installed by its git URL outside the checkout. npm clones it and builds it.
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { root, scratch } from "../support/cli.ts";

const BUILD_MS = 1_200_000;

/** A repository of the files as they are now, committed or not, with nothing built. */
function repository() {
  const folder = scratch();
  const git = (cwd, ...args) => execFileSync("git", args, { cwd, encoding: "utf8" });
  for (const path of git(root, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
    .split("\0")
    .filter((path) => path && existsSync(join(root, path))))
    cpSync(join(root, path), join(folder, path));
  const author = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"];
  git(folder, "init", "--quiet");
  git(folder, "add", ".");
  git(folder, ...author, "commit", "--quiet", "--no-gpg-sign", "--message", "Add all");
  return folder;
}

test("the command plans, compares and writes a report", { timeout: BUILD_MS }, () => {
  const cwd = scratch({ "package.json": "{}", "runs.csv": "id,a,b\nx,0,1\ny,1,1\n" });
  const url = `git+${pathToFileURL(repository())}`;
  const settings = { cwd, encoding: "utf8" };
  const { status, stderr } = spawnSync("npm", ["install", "--prefer-offline", url], settings);
  expect(status, stderr).toBe(0);

  const env = { PATH: dirname(process.execPath) };
  const program = join(cwd, "node_modules/.bin/noisefloor");
  const noisefloor = (...args) =>
    JSON.parse(execFileSync(program, [...args, "--json"], { ...settings, env }));
  expect(noisefloor("power", "--baseline", "0.5", "--delta", "0.03").questions).toBe(4423);
  expect(noisefloor("compare", "runs.csv", "--html", "report.html").fixes).toEqual(["x"]);
  expect(readFileSync(join(cwd, "report.html"), "utf8")).toContain('id="core-wasm"');
});
