// What the core can be asked, and what answers each request.
import type { Agreement } from "./agreement-results.ts";
import type { Failure, Finding } from "./finding.ts";
import type {
  AlarmGate,
  EarlyGate,
  Gate,
  GateStep,
  History,
  PolicyGate,
  Rule,
} from "./gate-results.ts";
import type { Pilot, Plan } from "./plan-results.ts";
import type { Recorded } from "./record.ts";
import type * as Found from "./results.ts";
import type { Suite } from "./suite-results.ts";
import type { Note } from "./view.ts";

export interface Report extends Recorded {
  format: "noisefloor-report";
  version: number;
  notes: Note[];
  findings: Found.Summary | Found.Comparison | Found.Leaderboard | Suite;
  ledger: Request<"compare" | "summarize" | "suite"> | null;
  evidence: (Found.Evidence & { id: string })[];
}

export interface Results {
  power: Plan;
  pilot: Pilot;
  check: { draws: number };
  gate: Gate | EarlyGate | PolicyGate | AlarmGate;
  advance: EarlyGate | GateStep;
  history: History & Finding;
  summarize: Found.Summary;
  compare: Found.Comparison;
  suite: Suite;
  agreement: Agreement;
  leaderboard: Found.Leaderboard;
  stability: Found.Stability;
  arrange: { groups: number[][]; two_runs: boolean; notes: Note[] };
  scale: Pick<Found.Summary, "scores">;
  runs: Found.Runs;
  read: Found.Readings;
  ledger: Found.Ledger;
  evidence: Found.Evidence;
  import: Found.Import;
  report: Report;
}

export type Answer<Op extends keyof Results> = Results[Op] | Failure;

export type Operation = keyof Results;

/** An open source, or text that comes with the request. */
export type SourceRef = { id: number } | { name: string; text: string };

/** The files of one path or one drop. */
export interface Bundle {
  sources: SourceRef[];
  folder?: boolean;
}

/**
 * `tasks` lists what the run attempted, if not everything. `options` name its own columns and the
 * like, in place of the request's. If every run has a `side`, that says which of [read.a] and
 * [read.b] in a settings file is its own. `labelled_as` has the names that a file of labels may
 * give its run, if not the present one; with none at all, the labels are not for it.
 */
export type RunInput = {
  name?: string;
  tasks?: SourceRef;
  options?: Options;
  side?: "a" | "b";
  labelled_as?: string[];
} & (Bundle | { repeats: Bundle[] });

/** Named as the command line's flags are, with underscores. A number may come as text. */
export type Options = Record<
  string,
  string | string[] | number | boolean | SourceRef | Bundle | Pilot | Rule[] | null | undefined
>;

export interface Request<Op extends Operation = Operation> {
  op: Op;
  /** The analysis that this request follows up, whose runs and options it takes. */
  of?: "compare" | "summarize" | "suite" | "leaderboard";
  runs?: RunInput[];
  options?: Options;
  /** Adds the `record`, whose inputs the host must then hash. */
  record?: boolean;
  with?: ("view" | "text" | "markdown")[];
}

export type Analysis = Request<"compare" | "summarize">;

export type Subject = Request<"compare" | "summarize" | "suite" | "leaderboard">;

/** A request about the same runs and options as an analysis. */
export function followUp<Op extends Operation>(
  analysis: Subject,
  op: Op,
  options: Options = {},
): Request<Op> {
  return { op, of: analysis.op, runs: analysis.runs, options: { ...analysis.options, ...options } };
}
