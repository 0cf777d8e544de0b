// `noisefloor gate`: gathers the runs, has the core judge them, and exits by its verdict.
import { writeSync } from "node:fs";
import { resolve } from "node:path";
import { type Code, type Finding, InputError, resultJson } from "../../wasm/finding.ts";
import type { EarlyGate, Gate, GateOrder, OneRunGate } from "../../wasm/gate-results.ts";
import type { Options, Results } from "../../wasm/requests.ts";
import { type Given, prepare, Refusal } from "../job.ts";
import { printable } from "../output.ts";
import { repeat, runQuestions } from "./drive.ts";
import { readHistory, whileLocked } from "./history.ts";

/** The candidate has not started, so a line that names it may be given as it is. */
async function printOrder(
  [baseline]: string[],
  others: unknown[],
  { tasksB, ...given }: Given,
): Promise<void> {
  if (baseline === undefined || others.some((it) => it !== undefined)) {
    throw new InputError(
      "usage",
      "--print-order takes a baseline, and only prints: give it no command, and no file to write.",
    );
  }
  const { request, ask, report } = await prepare("gate", [baseline], given);
  const runs = request.runs?.map((run) => ({ ...run, side: "a" as const }));
  const found = (await ask({ ...request, runs })) as Finding as GateOrder;
  if (!given.json && found.order.some((id) => /[\r\n]/.test(id)))
    throw new InputError("usage", "Some ids have several lines. Add --json to list them.");
  await report({ ...found, text: found.order.map((id) => `${id}\n`).join("") });
}

export async function gate(
  runs: string[],
  command: string[] | undefined,
  { history, progress, ...given }: Given & { history?: string; progress?: string },
): Promise<void> {
  if (given.printOrder)
    return printOrder(runs, [command, history, progress, given.output, given.plot], given);
  const hasBaseline = command !== undefined && runs.length === 1 && given.untilDecided === true;
  if ((runs.length > 0 === (command !== undefined) && !hasBaseline) || command?.length === 0) {
    throw new InputError(
      "usage",
      "Give a run, two runs, or a command after --: one of the three. Only with --until-decided may a command follow a baseline.",
    );
  }
  if (progress !== undefined && (!hasBaseline || progress === "-"))
    throw new InputError(
      "usage",
      "--progress names a file, for a command that follows a baseline.",
    );
  if (given.plot !== undefined && history === undefined)
    throw new InputError("usage", "A gate's plot is of its history. Name that with --history.");
  if (given.resume && progress === undefined)
    throw new InputError("usage", "--resume takes the results in a file. Name it with --progress.");
  if (hasBaseline && history !== undefined)
    throw new InputError(
      "usage",
      "--history does not go with stopping one run against another early.",
    );
  const { request, ask, askAgain, checkDestination, save, report } = await prepare(
    "gate",
    runs,
    given,
  );
  const asking = (more: Options, rendered: typeof request.with = []): typeof request => ({
    ...request,
    options: { ...request.options, ...more },
    record: false,
    with: rendered,
  });

  // Whatever can be refused is refused before the first run.
  const kept = history ?? progress;
  if (kept !== undefined && given.output !== undefined && resolve(kept) === resolve(given.output)) {
    throw new InputError(
      "usage",
      `The ${history ? "history" : "progress"} and the Markdown need a file each.`,
    );
  }
  if (history === "-") throw new InputError("usage", "The history needs a file.");
  for (const path of [kept, given.output, given.plot])
    if (path !== undefined) checkDestination(path);
  if (history !== undefined) await ask(asking({ brief: true, history: readHistory(history) }));

  let gathered: Options = {};
  if (command && hasBaseline) {
    gathered = await runQuestions(command, progress, {
      start: (sofar) =>
        ask({ ...asking({ ...sofar, brief: true }), op: "advance" }) as Promise<EarlyGate>,
      advance: (result) => askAgain({ op: "advance", options: { result } }),
    });
  } else if (command) {
    gathered = await repeat(
      command,
      (tally) => askAgain(asking({ ...tally, brief: true })) as OneRunGate,
    );
  }
  const concluding = (more: Options = {}): typeof request => ({
    ...asking({ ...gathered, ...more }, ["text", "markdown"]),
    record: request.record,
  });
  let verdict: Results["gate"] | undefined;
  let fault: string | undefined;
  try {
    if (history !== undefined) {
      await whileLocked(history, () => {
        const time = new Date().toISOString().replace(/\.\d+/, "");
        const { history: updated, ...rest } = askAgain(
          concluding({ history: readHistory(history), time }),
        ) as Gate;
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
  const show = (): Promise<void> => report({ ...finding, ...(given.markdown && { markdown }) });
  if (!given.json) await show();
  if (given.output !== undefined) save(given.output, markdown);
  if (given.plot !== undefined && history !== undefined && !fault) {
    const { plotSvg } = await import("../plot.ts");
    const { view } = askAgain({
      op: "history",
      options: { history: readHistory(history) },
      with: ["view"],
    });
    save(given.plot, plotSvg(view, given.plot));
  }
  if (given.json) await show();
  process.exitCode = finding.decision.status;
}
