// Unpacks the npm tarball, which needs no compiler and no other package.
import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

function ownRelease() {
  const { version } = JSON.parse(readFileSync(new URL("../package.json", import.meta.url), "utf8"));
  const { GITHUB_SERVER_URL: server, GITHUB_ACTION_REPOSITORY: repository } = process.env;
  if (!repository)
    throw new Error("This copy of the action is of no release, so give it a tarball.");
  return `${server}/${repository}/releases/download/v${version}/noisefloor-${version}.tgz`;
}

/**
 * @param {string} given a path, a URL or nothing
 * @param {string} folder
 * @returns {Promise<string>} the command line's script
 */
export async function install(given, folder) {
  const from = given || ownRelease();
  const tarball = join(folder, "noisefloor.tgz");
  if (/^https?:\/\//.test(from)) {
    const response = await fetch(from, { signal: AbortSignal.timeout(120_000) });
    if (!response.ok) throw new Error(`${from} cannot be downloaded: ${response.status}.`);
    writeFileSync(tarball, new Uint8Array(await response.arrayBuffer()));
  } else {
    copyFileSync(from, tarball);
  }
  execFileSync("tar", ["-xzf", "noisefloor.tgz"], { cwd: folder, stdio: "pipe" });
  return join(folder, "package/dist/noisefloor.cjs");
}
