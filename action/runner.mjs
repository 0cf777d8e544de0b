// How an action talks to GitHub's runner. No text of the user's is ever taken for a command.
import { randomUUID } from "node:crypto";
import { appendFileSync } from "node:fs";

/** @param {string} name */
export const input = (name) => (process.env[`INPUT_${name.toUpperCase()}`] ?? "").trim();

/** @param {string} name @param {boolean} usual */
export function isOn(name, usual) {
  const value = input(name).toLowerCase() || String(usual);
  if (value !== "true" && value !== "false")
    throw new Error(`The input ${name} must be true or false.`);
  return value === "true";
}

/** @param {"error" | "warning" | "notice"} level @param {string} message */
export function annotate(level, message) {
  const escaped = message.replaceAll("%", "%25").replaceAll("\r", "%0D").replaceAll("\n", "%0A");
  console.log(`::${level}::${escaped}`);
}

/** @param {string} text */
export function log(text) {
  const token = randomUUID();
  console.log(`::stop-commands::${token}\n${text}\n::${token}::`);
}

/** @param {Record<string, string>} outputs */
export function setOutputs(outputs) {
  const end = randomUUID();
  const entries = Object.entries(outputs).map(
    ([name, value]) => `${name}<<${end}\n${value}\n${end}\n`,
  );
  if (process.env.GITHUB_OUTPUT) appendFileSync(process.env.GITHUB_OUTPUT, entries.join(""));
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

/** @param {string} markdown */
export function addSummary(markdown) {
  if (process.env.GITHUB_STEP_SUMMARY)
    appendFileSync(process.env.GITHUB_STEP_SUMMARY, fitted(markdown, 2 ** 20));
}
