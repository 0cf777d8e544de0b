// Markdown for GitHub. In code, a user's text is neither markup nor a mention.

/** @param {string} text */
export const codeBlock = (text) => `    ${text.replace(/\r\n?|\n/g, "\n    ")}`;

/** @param {string} text */
export function codeSpan(text) {
  const longest = Math.max(0, ...(text.match(/`+/g) ?? []).map((ticks) => ticks.length));
  const fence = "`".repeat(longest + 1);
  return `${fence} ${text.replace(/\s+/g, " ")} ${fence}`;
}

/**
 * As many whole sections as fit, so that no table or fence is left open.
 * @param {string} markdown @param {number} mostBytes
 */
export function fitted(markdown, mostBytes) {
  if (Buffer.byteLength(markdown) <= mostBytes) return markdown;
  const ending = "\nSome sections are left out here for their size. The report has them all.\n";
  const [first = "", ...sections] = markdown.split(/(?<=\n\n)(?=### |<details>\n)/);
  let text = first.slice(0, (mostBytes - ending.length) / 3);
  for (const section of sections)
    if (Buffer.byteLength(text + section + ending) <= mostBytes) text += section;
  return text + ending;
}
