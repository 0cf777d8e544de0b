// From the input `options` to flags of the command line.
import { firstWord, startsWithQuote } from "./quotes.mjs";

/** With one of these, the command line would not give the result that the Action reads. */
const OUTPUT_FLAGS = [
  "--json",
  "--markdown",
  "--latex",
  "--csv",
  "--output",
  "--html",
  "--help",
  "--print-order",
];

const NAME = "--[a-z][a-z0-9-]*";
const FLAG = new RegExp(`^(${NAME})(=|\\s+|$)`);
const NEXT_FLAG = new RegExp(`\\s+(?=${NAME}(?:=|\\s|$))|$`);

/** A value with no quotes may hold spaces, and ends at the next flag. @param {string} text */
function firstValue(text) {
  if (startsWithQuote(text)) return firstWord(text);
  const end = text.search(NEXT_FLAG);
  return { word: text.slice(0, end), rest: text.slice(end) };
}

/**
 * Each flag is joined to its value, so that no value can become a run or a command to run.
 * @param {string} line
 */
export function flagsIn(line) {
  const refused = (/** @type {string} */ why) =>
    new Error(`The options cannot have this line: ${line}\n${why}`);
  const flags = [];
  // A command that was pasted from a script ends its lines with a backslash.
  let text = line.replace(/\s+\\$/, "");
  while (text) {
    const [start = "", flag, separator] = FLAG.exec(text) ?? [];
    if (!flag)
      throw refused(
        startsWithQuote(text) && firstWord(text).word === ""
          ? "A quote is not closed."
          : `A flag such as --margin should stand at: ${text}`,
      );
    if (OUTPUT_FLAGS.includes(flag))
      throw refused(`Leave out ${flag}. The outputs report, html and json name the results.`);
    text = text.slice(start.length);
    if (separator !== "=" && (text === "" || FLAG.test(text))) {
      flags.push(flag);
      continue;
    }
    const { word, rest } = firstValue(text);
    flags.push(`${flag}=${word}`);
    text = rest.trimStart();
  }
  return flags;
}
