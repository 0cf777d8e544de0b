#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import { version } from "../package.json";
import { type Failure, failure, InputError } from "../wasm/finding.ts";
import { COMMANDS, PROGRAM } from "../wasm/generated/commands.ts";
import type { Subject } from "../wasm/requests.ts";
import { analyse, importRuns, power, read } from "./commands.ts";
import { flagsOf } from "./flags.ts";
import { type Given, Refusal } from "./job.ts";
import { BAD_INPUT, print, printFailure, reportLostOutput } from "./output.ts";
import { Unanswered } from "./prompt.ts";

// What follows "--" is the gate's command, and commander must not take its flags for ours.
const args = process.argv.slice(2);
const divider = args[0] === "gate" ? args.indexOf("--") : -1;
const gated = divider < 0 ? undefined : args.splice(divider).slice(1);

const program = new Command(PROGRAM.name)
  .description(PROGRAM.summary)
  .version(version)
  .exitOverride()
  .configureOutput({ outputError: () => undefined, writeOut: print })
  .addHelpText("after", PROGRAM.help);

/** Any other command is an analysis of its runs. */
const ACTIONS: Record<string, (runs: string[], given: Given) => Promise<void>> = {
  power: (_, given) => power(given),
  compare(runs, given) {
    if (runs.length === 0 && (given.wins ?? given.losses ?? given.ties) === undefined)
      throw new InputError("usage", "Give two runs, one source with both, or --wins and --losses.");
    return analyse("compare", runs, given);
  },
  gate: async (runs, given) => (await import("./gate/gate.ts")).gate(runs, gated, given),
  read,
  import: (runs, given) => importRuns(runs, given as Given & { output: string }),
  open: async (_, given) => (await import("./open.ts")).openPage(given),
};

for (const { name, takes, summary, help } of COMMANDS) {
  const added = program.command(`${name} ${takes}`.trim()).description(summary);
  // Making every command's flags would slow each start.
  const flags = args.includes(name) ? flagsOf(name, args.includes("--full")) : [];
  for (const flag of flags)
    added.addOption(flag.makeOptionMandatory(name === "import" && flag.short === "-o"));
  const hidden = flags.filter((flag) => flag.hidden).length;
  if (hidden > 0)
    added.addHelpText("after", `\nFor ${hidden} more options: noisefloor ${name} --help --full`);
  const act = ACTIONS[name] ?? ((runs, given) => analyse(name as Subject["op"], runs, given));
  added.addHelpText("after", help).action(() => act(added.args, added.opts()));
}

function failureOf(error: unknown): Failure {
  if (error instanceof Refusal) return error.failure;
  if (error instanceof InputError) return failure(error.code, error.message, error.file);
  if (error instanceof CommanderError) {
    const why = error.code === "commander.help" ? "Name a command" : error.message;
    return failure("usage", `${why.replace(/^error: /, "")}\nSee noisefloor --help.`);
  }
  // A system call that fails, such as listing a folder, is the input's doing and not ours.
  if (error instanceof Error && "syscall" in error) return failure("unreadable", error.message);
  return failure("internal", `This is a fault in Noisefloor: ${error}`);
}

// A reader that stops early, as `head` does, is no failure.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") reportLostOutput(error);
});

program
  .parseAsync(args, { from: "user" })
  .catch((error) => {
    const isHelp = error instanceof CommanderError && error.exitCode === 0;
    if (error instanceof Unanswered) process.exitCode = BAD_INPUT;
    else if (!isHelp) printFailure(failureOf(error), args.includes("--json"));
  })
  // Left to itself, Node would first finish optimising code that will never run again.
  .then(() =>
    process.stderr.write("", () =>
      process.stdout.writableLength > 0
        ? process.stdout.write("", (error) => error || process.exit())
        : process.exit(),
    ),
  );
