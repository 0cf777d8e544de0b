// From the input `runs` to arguments of the command line.
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { isPattern, matchesOf } from "./patterns.mjs";
import { unquoted } from "./quotes.mjs";

/**
 * NAME=PATH,PATH is one run, so all that its patterns match are that run's repeats.
 * @param {string} given
 */
async function repeatsOf(given) {
  if (existsSync(given)) return [given];
  const paths = [];
  for (const path of given.split(",").map(unquoted))
    paths.push(...(isPattern(path) ? await matchesOf(path) : [path]));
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
  /** The paths of earlier lines, which a pattern does not give again. */
  const listed = new Set();
  for (const written of lines) {
    const line = existsSync(written) ? written : unquoted(written);
    const [, name, rest] = (!existsSync(line) && /^([^=]+)=(.+)$/s.exec(line)) || [];
    let paths = [line];
    if (name && rest) paths = await repeatsOf(unquoted(rest));
    else if (isPattern(line)) {
      paths = (await matchesOf(line)).filter((path) => !listed.has(resolve(path)));
      if (paths.length === 0) throw new Error(`Only runs of earlier lines match ${line}`);
    }
    runsByLine.push(name ? [`${unquoted(name)}=${paths.join(",")}`] : paths);
    for (const path of paths) listed.add(resolve(path));
  }
  return {
    // No run may be taken for a flag.
    runs: runsByLine.flat().map((run) => (run.startsWith("-") ? `./${run}` : run)),
    firstMatches: runsByLine[0] ?? [],
  };
}
