// One run of a gated command, which leaves no process behind.
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { getSystemErrorMap } from "node:util";
import { InputError } from "../../wasm/finding.ts";
import type { Tally } from "../../wasm/gate-results.ts";
import { endFamily } from "./family.ts";

export interface Ending {
  kind: keyof Tally;
  /** The exit status or the signal. */
  detail?: number | string;
}

/** In a session of its own, so that its children can be found; its output goes to standard error. */
async function start(
  [program = "", ...args]: string[],
  variables: Record<string, string>,
): Promise<ChildProcess> {
  if (process.platform === "win32") {
    throw new InputError(
      "cannot_start",
      "On Windows the gate cannot end all that a command starts, so it runs none. Use WSL, or gate the command's results.",
    );
  }
  try {
    const env = { ...process.env, ...variables };
    const child = spawn(program, args, { detached: true, env, stdio: ["ignore", 2, 2] });
    await once(child, "spawn");
    return child;
  } catch (error) {
    const why = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];
    const hint = /\s/.test(program) ? " No shell is used: give each word as its own argument." : "";
    const message = `The command cannot start: ${why ?? "it has no name"}.${hint}`;
    throw new InputError("cannot_start", message, program);
  }
}

/** Gives nothing if it is interrupted. */
export async function runOnce(
  command: string[],
  variables: Record<string, string>,
  timeoutSeconds: number | undefined,
  interruption: AbortSignal,
): Promise<Ending | undefined> {
  const child = await start(command, variables);
  let timer: NodeJS.Timeout | undefined;
  let onAbort = (): void => undefined;
  const ending = await new Promise<Ending | undefined>((resolve) => {
    child.on("exit", (status, signal) => {
      const kind = status === 0 ? "passed" : "failed";
      resolve(
        signal ? { kind: "signalled", detail: signal } : { kind, detail: status ?? undefined },
      );
    });
    if (timeoutSeconds) timer = setTimeout(resolve, 1000 * timeoutSeconds, { kind: "timed_out" });
    onAbort = () => resolve(undefined);
    interruption.addEventListener("abort", onAbort);
    if (interruption.aborted) onAbort();
  });
  clearTimeout(timer);
  interruption.removeEventListener("abort", onAbort);
  if (child.pid !== undefined) await endFamily(child.pid);
  return ending;
}
