// What the toolkit lacks for reading inputs and writing to the log.
import { randomUUID } from "node:crypto";
import { getInput, info } from "@actions/core";

/** @param {string} name @param {boolean} usual its value when it is empty */
export function isOn(name, usual) {
  const value = getInput(name).toLowerCase() || String(usual);
  if (value !== "true" && value !== "false")
    throw new Error(`The input ${name} must be true or false.`);
  return value === "true";
}

/** An input's lines that are not blank. @param {string} name */
export const linesOf = (name) =>
  getInput(name)
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);

/** Writes text in which the runner is to look for no command. @param {string} text */
export function log(text) {
  const token = randomUUID();
  info(`::stop-commands::${token}\n${text}\n::${token}::`);
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));
