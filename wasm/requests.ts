// What the core can be asked. docs/api.md says what each field means.
import type { Pilot } from "./plan-results.ts";
import type { Results } from "./results.ts";

export type Operation = keyof Results;

/** An open source, or text that comes with the request. */
export type SourceRef = { id: number } | { name: string; text: string };

/** The files of one path or one drop. */
export interface Bundle {
  sources: SourceRef[];
  folder?: boolean;
}

/** `tasks` lists what the run attempted, if not everything. */
export type RunInput = { name?: string; tasks?: SourceRef } & (Bundle | { repeats: Bundle[] });

/** Named as the command line's flags are, with underscores. A number may come as text. */
export type Options = Record<
  string,
  string | number | boolean | SourceRef | Pilot | null | undefined
>;

/** The options whose values are sources. So is a gate's `history`, which may not exist yet. */
export const fileOptions = ["plan", "tasks", "tasks_a", "tasks_b"];

export interface Request<Op extends Operation = Operation> {
  op: Op;
  /** The analysis that this request follows up. */
  of?: "compare" | "summarize" | "leaderboard";
  runs?: RunInput[];
  options?: Options;
  with?: ("view" | "text" | "markdown")[];
}

export type Analysis = Request<"compare" | "summarize">;

export type Subject = Request<"compare" | "summarize" | "leaderboard">;

/** A request about the same runs and options as an analysis. */
export function followUp<Op extends Operation>(
  analysis: Subject,
  op: Op,
  options: Options = {},
): Request<Op> {
  return { op, of: analysis.op, runs: analysis.runs, options: { ...analysis.options, ...options } };
}
