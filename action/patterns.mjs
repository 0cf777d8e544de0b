// Paths with wildcards, which a shell would expand for the command line.
import { existsSync } from "node:fs";
import { basename, isAbsolute, normalize, relative, resolve } from "node:path";
import { create } from "@actions/glob";

/** A path that exists is never a pattern. @param {string} path */
export const isPattern = (path) => /[*?[]/.test(path) && !existsSync(path);

/** @param {string} path */
const isHidden = (path) => basename(path).startsWith(".");

/**
 * The files and folders that match, in order of name. There is at least one.
 * @param {string} pattern
 */
export async function matchesOf(pattern) {
  // The toolkit refuses "..", and gives a first "#", "!" or "~" a meaning of its own.
  const plain = normalize(pattern);
  const rooted = isAbsolute(plain) || plain.startsWith("..") ? resolve(plain) : `./${plain}`;
  const globber = await create(rooted, { implicitDescendants: false });
  const paths = (await globber.glob()).filter((path) => isHidden(pattern) || !isHidden(path));
  if (paths.length === 0) throw new Error(`Nothing matches ${pattern}`);
  return paths.map((path) => (isAbsolute(pattern) ? path : relative(".", path) || ".")).sort();
}
