// Paths with wildcards, which a shell would expand for the command line.
import { existsSync } from "node:fs";
import { basename, isAbsolute, normalize, relative, resolve } from "node:path";
import { create } from "@actions/glob";

/** A path that exists is never a pattern. @param {string} path */
const isPattern = (path) => /[*?[]/.test(path) && !existsSync(path);

/** @param {string} path */
const isHidden = (path) => basename(path).startsWith(".");

/** The files and folders that a pattern matches, in order of name. @param {string} pattern */
async function matchesOf(pattern) {
  // The toolkit refuses "..", and gives a first "#", "!" or "~" a meaning of its own.
  const plain = normalize(pattern);
  const rooted = isAbsolute(plain) || plain.startsWith("..") ? resolve(plain) : `./${plain}`;
  const globber = await create(rooted, { implicitDescendants: false });
  const paths = (await globber.glob()).filter((path) => isHidden(pattern) || !isHidden(path));
  return paths.map((path) => (isAbsolute(pattern) ? path : relative(".", path) || ".")).sort();
}

/** Whether a text is a path that exists, or a pattern that matches one. @param {string} text */
export const isFound = async (text) =>
  isPattern(text) ? (await matchesOf(text)).length > 0 : existsSync(text);

/**
 * What a pattern matches, or the text itself if it is no pattern.
 * @param {string} text
 * @param {string[]} [taken] paths that a pattern does not give again
 */
export async function expanded(text, taken = []) {
  if (!isPattern(text)) return [text];
  const matches = await matchesOf(text);
  if (matches.length === 0) throw new Error(`Nothing matches ${text}`);
  const takenPaths = new Set(taken.map((path) => resolve(path)));
  const paths = matches.filter((path) => !takenPaths.has(resolve(path)));
  if (paths.length === 0) throw new Error(`Only runs that are already listed match ${text}`);
  return paths;
}
