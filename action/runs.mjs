// From the input `runs` to arguments of the command line. As there, a path that is found wins over
// any other reading, so a folder may be named "lr=0.1,seed=2".
import { existsSync } from "node:fs";
import { expanded, isFound } from "./patterns.mjs";
import { unquoted } from "./quotes.mjs";

/**
 * NAME=PATH,PATH is one run, so all that its patterns match are that run's repeats.
 * @param {string} given
 */
async function repeatsOf(given) {
  const paths = [];
  for (const part of (await isFound(given)) ? [given] : given.split(",").map(unquoted))
    paths.push(...(await expanded(part)));
  const withComma = paths.find((path) => path.includes(","));
  if (withComma && paths.length > 1)
    throw new Error(`A repeat's path cannot hold a comma. Rename ${withComma}`);
  return paths;
}

/**
 * @param {string[]} lines
 * @returns {Promise<{ runs: string[], firstMatches: string[] }>} `firstMatches` are the runs of the
 *   first line. If there are several, only their names put one of them first.
 */
export async function runsIn(lines) {
  if (lines.length === 0) throw new Error("The input runs is empty.");
  /** @type {string[][]} */
  const runsByLine = [];
  /** @type {string[]} */
  const listed = [];
  for (const written of lines) {
    const line = existsSync(written) ? written : unquoted(written);
    const [, name, rest] = /^([^=]+)=(.+)$/s.exec(line) ?? [];
    const isNamed = name && rest && !(await isFound(line));
    const paths = await (isNamed ? repeatsOf(unquoted(rest)) : expanded(line, listed));
    runsByLine.push(isNamed ? [`${unquoted(name)}=${paths.join(",")}`] : paths);
    listed.push(...paths);
  }
  return {
    // No run may be taken for a flag.
    runs: runsByLine.flat().map((run) => (run.startsWith("-") ? `./${run}` : run)),
    firstMatches: runsByLine[0] ?? [],
  };
}
