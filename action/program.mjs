// Finds the command line: the one that a release's commit carries, or that of the input `tarball`.
import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { getInput } from "@actions/core";
import { extractTar } from "@actions/tool-cache";
import { download } from "./download.mjs";
import { expanded } from "./patterns.mjs";

const PROGRAM = "dist/noisefloor.cjs";

function ownProgram() {
  const path = fileURLToPath(new URL(`../${PROGRAM}`, import.meta.url));
  if (existsSync(path)) return path;
  throw new Error(
    "This commit of Noisefloor is not a release, so it has no built program.\n" +
      "Use a release's tag or the SHA that the tag points to, or give the input tarball.",
  );
}

/** @param {string} given a path or a pattern */
async function localTarball(given) {
  const [path = given, ...others] = await expanded(given);
  if (others.length > 0)
    throw new Error(`Which is the tarball: ${[path, ...others].join(" or ")}?`);
  if (!existsSync(path)) throw new Error(`The tarball ${path} does not exist.`);
  return resolve(path);
}

/** @param {string} url @param {string} checksum @param {string} folder */
function remoteTarball(url, checksum, folder) {
  const isPinned = /^[0-9a-f]{40}$/i.test(process.env.GITHUB_ACTION_REF ?? "");
  if (isPinned && !checksum)
    throw new Error(
      "The Action is pinned by SHA, but the file at the tarball's URL could change.\n" +
        "Give its checksum in the input tarball-sha256.",
    );
  return download(url, join(folder, "noisefloor.tgz"), getInput("github-token"));
}

/**
 * @param {string} folder where a tarball may be unpacked
 * @returns {Promise<string>} the path of the command line's script
 */
export async function findProgram(folder) {
  const given = getInput("tarball");
  // GitHub's release pages write "sha256:" before a checksum.
  const checksum = getInput("tarball-sha256")
    .toLowerCase()
    .replace(/^sha256:/, "");
  if (!given && checksum) throw new Error("The input tarball-sha256 needs the input tarball.");
  if (!given) return ownProgram();

  const isUrl = /^https?:\/\//i.test(given);
  const tarball = await (isUrl ? remoteTarball(given, checksum, folder) : localTarball(given));
  const found = createHash("sha256").update(readFileSync(tarball)).digest("hex");
  if (checksum && found !== checksum)
    throw new Error(`The tarball was not run. Its SHA-256 is ${found}, and not ${checksum}.`);

  const wrongFile = `${given} cannot be unpacked as Noisefloor's npm tarball.`;
  const unpacked = await extractTar(tarball, folder).catch((error) => {
    throw new Error(`${wrongFile} ${error.message}`);
  });
  const program = join(unpacked, "package", PROGRAM);
  if (!existsSync(program)) throw new Error(`${wrongFile} It has no ${PROGRAM}.`);
  return program;
}
