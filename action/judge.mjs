// Runs the command line on the step's inputs.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { getInput } from "@actions/core";
import { flagsIn } from "./options.mjs";
import { findProgram } from "./program.mjs";
import { isOn, linesOf } from "./runner.mjs";
import { runsIn } from "./runs.mjs";

/**
 * @typedef {object} Outcome
 * @property {Record<string, string>} outputs
 * @property {boolean} passes whether the job does
 * @property {string} sentence
 * @property {string} markdown
 */

/** The status that the core gives where the result is open. */
const UNDECIDED = 2;

/**
 * The baseline decides whether the job passes, so the alphabet may not choose it.
 * @param {string} command @param {string[]} firstMatches @param {string[]} flags
 */
function checkBaseline(command, firstMatches, flags) {
  const naming = command === "suite" ? "--against" : "--model-a";
  if (firstMatches.length < 2 || flags.some((flag) => flag.startsWith(`${naming}=`))) return;
  throw new Error(
    `Which is the baseline: ${firstMatches.join(" or ")}?\n` +
      `Put its path on a line above the pattern, or add ${naming} NAME to the options.`,
  );
}

/** @param {string} command */
async function argumentsOf(command) {
  const flags = linesOf("options").flatMap(flagsIn);
  const { runs, firstMatches } = await runsIn(linesOf("runs"));
  checkBaseline(command, firstMatches, flags);
  const settings = getInput("settings");
  return [command, ...runs, ...flags, ...(settings ? [`--settings=${settings}`] : [])];
}

/**
 * A refusal's message, and each choice with its flags as the input `options` takes them.
 * @param {{ message: string, file?: string, field?: string, line?: number,
 *   choices: { label: string, typed: Record<string, string> }[] }} error
 */
function refusalText({ message, file, field, line, choices }) {
  const place = [file ?? field, line].filter(Boolean).join(":");
  return [
    place ? `${place}: ${message}` : message,
    ...(choices.length > 0 ? ["Add the lines of one of these to the options:"] : []),
    ...choices.flatMap(({ label, typed }, at) => [
      `  ${at + 1}. ${label}`,
      ...Object.values(typed).map((flag) => `     ${flag}`),
    ]),
  ].join("\n");
}

/** @returns {Promise<Outcome>} */
export async function judge() {
  const command = getInput("command") || "gate";
  if (!["compare", "suite", "gate"].includes(command))
    throw new Error("The input command must be compare, suite or gate.");
  const allowsUndecided = isOn("allow-undecided", false);
  const given = await argumentsOf(command);
  const folder = mkdtempSync(join(process.env.RUNNER_TEMP ?? tmpdir(), "noisefloor-"));
  const program = await findProgram(folder);
  const run = (/** @type {string[]} */ ...flags) =>
    spawnSync(process.execPath, [program, ...given, ...flags], {
      encoding: "utf8",
      maxBuffer: 2 ** 30,
    });

  const paths = {
    report: join(folder, "report.md"),
    html: command === "gate" ? "" : join(folder, "report.html"),
    json: join(folder, "result.json"),
  };
  const ran = run(
    "--json",
    ...(paths.html ? [`--html=${paths.html}`] : []),
    ...(command === "compare" ? [] : [`--output=${paths.report}`]),
  );
  if (!ran.stdout?.startsWith("{"))
    throw new Error(`Noisefloor gave no result. ${ran.error?.message ?? ran.signal ?? ran.stderr}`);
  const { error, verdict, decision, sentence } = JSON.parse(ran.stdout);
  if (error) throw new Error(refusalText(error));
  writeFileSync(paths.json, ran.stdout);
  if (command === "compare") writeFileSync(paths.report, run("--markdown").stdout);
  return {
    outputs: { verdict, ...paths },
    passes: decision.status === 0 || (decision.status === UNDECIDED && allowsUndecided),
    sentence,
    markdown: readFileSync(paths.report, "utf8"),
  };
}
