// The hidden lines that say which step wrote a comment and when, and which comments are out of date.
import { createHash, randomUUID } from "node:crypto";
import { getInput } from "@actions/core";
import { context } from "@actions/github";

/**
 * @typedef {object} Stamp
 * @property {string} step the same in each run for one step of one job, with its matrix's values
 * @property {number[]} run ascending: the number of the run that triggered this one or 0, then its own
 * @property {number} attempt
 * @property {string} writer new each time that the Action is run
 *
 * @typedef {Stamp & { id: number }} Stamped a comment
 */

/** @param {string} text */
const digest = (text) => createHash("sha256").update(text).digest("hex").slice(0, 16);

/** The first line of every comment that has this step's `comment-key`. */
export const marker = () =>
  `<!-- noisefloor ${digest(getInput("comment-key") || "noisefloor")} -->`;

/** @returns {Stamp} */
export function newStamp() {
  const triggeringRun = context.payload.workflow_run;
  // Two workflows may have one name, but not one file.
  const workflow = process.env.GITHUB_WORKFLOW_REF?.replace(/@refs\/.*/, "") ?? context.workflow;
  const step = [workflow, triggeringRun?.workflow_id, context.job, context.action];
  return {
    step: digest(JSON.stringify([...step, getInput("matrix")])),
    run: [triggeringRun?.run_number ?? 0, context.runNumber],
    attempt: context.runAttempt,
    writer: randomUUID(),
  };
}

/** @param {Stamp} stamp */
export const stampLine = ({ step, run, attempt, writer }) =>
  `<!-- step ${step} run ${run.join(".")} attempt ${attempt} writer ${writer} -->`;

/** @param {string} body a comment's, whose second line may be a stamp @returns {Stamp | undefined} */
export function stampIn(body) {
  const line = /^.*\r?\n<!-- step (\w+) run ([\d.]+) attempt (\d+) writer ([\w-]+) -->/.exec(body);
  if (!line) return undefined;
  const [, step = "", run = "", attempt, writer = ""] = line;
  return { step, run: run.split(".").map(Number), attempt: Number(attempt), writer };
}

/** Positive if `a` is of a later run than `b`. @param {Stamp} a @param {Stamp} b */
const compareRuns = (a, b) => a.run.map((it, at) => it - (b.run[at] ?? 0)).find(Boolean) ?? 0;

/**
 * Two jobs of one attempt that nothing tells apart, as when one reusable workflow is called twice.
 * @param {Stamp} a @param {Stamp} b
 */
export const areTwins = (a, b) =>
  compareRuns(a, b) === 0 && a.attempt === b.attempt && a.writer !== b.writer;

/**
 * Whether a later result replaces this one. One twin may be run again without the other, so only
 * a later run replaces twins.
 * @param {Stamp} stamp @param {Stamp[]} all of the same step
 */
export function isReplaced(stamp, all) {
  const ofSameRun = all.filter((other) => compareRuns(other, stamp) === 0);
  const hasTwins = ofSameRun.some((a) => ofSameRun.some((b) => areTwins(a, b)));
  return all.some(
    (other) => (compareRuns(other, stamp) || (hasTwins ? 0 : other.attempt - stamp.attempt)) > 0,
  );
}

/** Whether a result has a comment, or needs none. @param {Stamp} stamp @param {Stamp[]} comments */
export const isDealtWith = (stamp, comments) =>
  comments.some(({ writer }) => writer === stamp.writer) || isReplaced(stamp, comments);

/**
 * The comments that are replaced, or are second copies. Every job that sees the same comments
 * picks the same ones, so two jobs never delete each other's.
 * @param {Stamped[]} comments of one step
 */
export const staleAmong = (comments) =>
  comments.filter(
    (it) =>
      isReplaced(it, comments) ||
      comments.some((other) => other.writer === it.writer && other.id < it.id),
  );
