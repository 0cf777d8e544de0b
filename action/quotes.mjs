// Quoted words, as a POSIX shell reads them, but with no variable or command expanded.

const PART = /"((?:[^"\\]|\\.)*)"|'([^']*)'|\\(.)|([^\s"'\\])/gsy;

/** @param {string} text */
export const startsWithQuote = (text) => /^["']/.test(text);

/**
 * The first word without its quotes, and the text after it. That starts with a quote if one was
 * never closed.
 * @param {string} text
 */
export function firstWord(text) {
  let word = "";
  let length = 0;
  for (const [part, inDouble, inSingle, escaped, plain] of text.matchAll(PART)) {
    word += inDouble?.replace(/\\(["\\$`])/g, "$1") ?? inSingle ?? escaped ?? plain;
    length += part.length;
  }
  return { word, rest: text.slice(length) };
}

/** A text that is one quoted word loses its quotes. Any other stays. @param {string} text */
export function unquoted(text) {
  const { word, rest } = firstWord(text);
  return startsWithQuote(text) && rest === "" ? word : text;
}
