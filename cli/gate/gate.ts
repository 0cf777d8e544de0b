// `noisefloor gate`: gathers the runs, has the core judge them, and exits by its verdict.
import { writeSync } from "node:fs";
import { resolve } from "node:path";
import { type Code, InputError, resultJson } from "../../wasm/finding.ts";
import type { Gate, GateVerdict, OneRunGate, Tally } from "../../wasm/gate-results.ts";
import type { Options } from "../../wasm/requests.ts";
import { type Given, prepare, Refusal } from "../job.ts";
import { printable } from "../output.ts";
import { SIGNALS } from "../signals.ts";
import { type Ending, runOnce } from "./child.ts";
import { readHistory, whileLocked } from "./history.ts";

const STATUS: Record<GateVerdict, number> = { pass: 0, fail: 1, undecided: 2 };

function describe({ kind, detail }: Ending): string {
  const texts = {
    passed: "passed",
    failed: `failed with status ${detail}`,
    timed_out: "timed out",
    signalled: `was ended by ${detail}`,
  };
  return texts[kind];
}

/** Runs the command for as long as the core wants, or until we are interrupted. */
async function repeat(command: string[], judge: (options: Options) => Gate): Promise<Options> {
  const tally: Tally = { passed: 0, failed: 0, timed_out: 0, signalled: 0 };
  const interruption = new AbortController();
  const interrupt = (): void => interruption.abort();
  for (const signal of SIGNALS) process.on(signal, interrupt);
  for (let run = 1; !interruption.signal.aborted; run++) {
    const { run_again, timeout, tally: sofar } = judge({ ...tally }) as OneRunGate;
    if (!run_again) break;
    const ending = await runOnce(command, run, timeout ?? undefined, interruption.signal);
    if (!ending) break;
    tally[ending.kind]++;
    const progress = `Run ${run} of ${sofar?.planned} ${describe(ending)} (${tally.passed} passed so far)`;
    writeSync(2, `noisefloor: ${progress}\n`);
  }
  return { ...tally, interrupted: interruption.signal.aborted };
}

export async function gate(
  runs: string[],
  command: string[] | undefined,
  { history, ...given }: Given & { history?: string },
): Promise<void> {
  if (runs.length > 0 === (command !== undefined) || command?.length === 0) {
    throw new InputError("usage", "Give a run, two runs, or a command after --: one of the three.");
  }
  const { request, ask, askAgain, checkDestination, save, report } = await prepare(
    "gate",
    runs,
    given,
  );
  const asking = (more: Options, rendered: typeof request.with = []): typeof request => ({
    ...request,
    options: { ...request.options, ...more },
    with: rendered,
  });

  // Whatever can be refused is refused before the first run.
  if (
    history !== undefined &&
    given.output !== undefined &&
    resolve(history) === resolve(given.output)
  ) {
    throw new InputError("usage", "The history and the Markdown need a file each.");
  }
  if (history === "-") throw new InputError("usage", "The history needs a file.");
  for (const path of [history, given.output]) if (path !== undefined) checkDestination(path);
  if (history !== undefined) await ask(asking({ brief: true, history: readHistory(history) }));

  const gathered = command
    ? await repeat(command, (tally) => askAgain(asking({ ...tally, brief: true })))
    : {};
  const concluding = (more: Options = {}): typeof request =>
    asking({ ...gathered, ...more }, ["text", "markdown"]);
  let verdict: Gate | undefined;
  let fault: string | undefined;
  try {
    if (history !== undefined) {
      await whileLocked(history, () => {
        const time = new Date().toISOString().replace(/\.\d+/, "");
        const { history: updated, ...rest } = askAgain(
          concluding({ history: readHistory(history), time }),
        );
        verdict = rest;
        if (updated) save(history, resultJson(updated));
      });
    }
  } catch (error) {
    if (!(error instanceof InputError || error instanceof Refusal || "syscall" in Object(error)))
      throw error;
    fault = `The verdict is not in the history, ${history}. ${(error as Error).message}`;
  }
  const { markdown = "", ...finding } = verdict ?? (await ask(concluding()));
  if (fault) {
    finding.notes.push({
      code: "history_unsaved" satisfies Code,
      severity: "warning",
      message: fault,
    });
    writeSync(2, printable(`noisefloor: ${fault}\n`));
  }
  // The verdict is out before anything else can fail, unless JSON must be the one object printed.
  const show = (): void => report({ ...finding, ...(given.markdown && { markdown }) });
  if (!given.json) show();
  if (given.output !== undefined) save(given.output, markdown);
  if (given.json) show();
  process.exitCode = STATUS[finding.verdict];
}
