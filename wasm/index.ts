// `import { compare } from "noisefloor"`: the commands as functions, on texts and bytes.
import type { Agreement } from "./agreement-results.ts";
import type { Core } from "./core.ts";
import { declared } from "./declarations.ts";
import { failed, failure, InputError, type Problem } from "./finding.ts";
import type { PartPlan } from "./fixed-results.ts";
import type { AlarmGate, EarlyGate, Gate, GateOrder, PolicyGate, Rule } from "./gate-results.ts";
import { withCore } from "./kept-core.ts";
import type { ComparisonOfMetrics, SummaryOfMetrics } from "./metrics-results.ts";
import type * as Of from "./options.ts";
import type { Plan } from "./plan-results.ts";
import { hashed, sha256 } from "./record.ts";
import type { Answer, Bundle, Operation, Options, Results } from "./requests.ts";
import type { Comparison, Import, Leaderboard, Readings, Summary } from "./results.ts";
import { bytesSource, pathBeside, type Source } from "./source.ts";
import type { Suite } from "./suite-results.ts";
import type { Choice, Mention } from "./view.ts";

export type * from "./agreement-results.ts";
export type * from "./change-results.ts";
export type * from "./extras-results.ts";
export type * from "./fixed-results.ts";
export type * from "./gate-results.ts";
export type * from "./metrics-results.ts";
export type * from "./options.ts";
export type { Design, Pilot, Plan, PlanInputs, Solution } from "./plan-results.ts";
export type { HashedInput, ResultRecord } from "./record.ts";
export type {
  Account,
  Comparison,
  Import,
  Leaderboard,
  Level,
  Reading,
  Readings,
  Scope,
  Side,
  Stability,
  Summary,
  TestedReading,
} from "./results.ts";
export type * from "./suite-results.ts";
export type { Choice, Interval, Mention, Note, Range } from "./view.ts";

/** Contents by path, with forward slashes. Several are read as a folder would be. */
export type Files = Record<string, string | Uint8Array>;

/** Text as it would be pasted, such as "17/20" or a table; some files; or repeats of one run. */
export type Run = string | { name?: string; files: Files } | { name?: string; repeats: Files[] };

/** The input was refused. `choices` lists the options that would settle it, if any would. */
export class NoisefloorError extends Error {
  override readonly name = "NoisefloorError";
  readonly code: string;
  readonly file: string | null;
  readonly line: number | null;
  /** The option to blame. */
  readonly field: string | null;
  readonly choices: Choice[];
  /** The options that the message is about. */
  readonly options: Mention[];

  constructor({ message, code, file, line, field, choices, options, hint }: Problem) {
    const aside = [...options.map(({ option }) => option), hint].filter(Boolean).join(", ");
    super(aside ? `${message} (${aside})` : message);
    this.options = options;
    this.code = code;
    this.file = file;
    this.line = line;
    this.field = field;
    this.choices = choices;
  }
}

function sourceOf(path: string, files: Map<string, Uint8Array>): Source | undefined {
  const bytes = files.get(path);
  if (bytes === undefined) return undefined;
  return {
    ...bytesSource(path, bytes),
    neighbour: (fileName) => sourceOf(pathBeside(path, fileName), files),
  };
}

const encoded = (content: string | Uint8Array): Uint8Array =>
  typeof content === "string" ? new TextEncoder().encode(content) : content;

/** Leaves nothing of the runs in the core. */
async function answerOf<Op extends Operation>(
  core: Core,
  op: Op,
  runs: Run[],
  { markdown, ...given }: object & { markdown?: boolean },
): Promise<Answer<Op>> {
  // By id. The platform works on them in another thread, while the core reads.
  const digests: Promise<string | null>[] = [];
  const bundle = (files: Files): Bundle => {
    const given = Object.entries(files).filter(([, content]) => content !== undefined);
    const byPath = new Map(given.map(([path, content]) => [path, encoded(content)]));
    const sources = [...byPath].map(([path, bytes]) => {
      const id = digests.push(sha256(bytes)) - 1;
      core.open(id, sourceOf(path, byPath) as Source);
      return { id };
    });
    return sources.length === 1 ? { sources } : { sources, folder: true };
  };
  const options: Options = { ...given };
  for (const [name, text] of Object.entries(options)) {
    if (declared(name)?.type === "file" && typeof text === "string") options[name] = { name, text };
  }
  const answer = await core.ask({
    op,
    runs: runs.map((run, place) => {
      if (typeof run === "string") return bundle({ [`run ${place + 1}`]: run });
      const parts = "files" in run ? bundle(run.files) : { repeats: run.repeats.map(bundle) };
      return { name: run.name, ...parts };
    }),
    options,
    record: true,
    with: markdown ? ["markdown"] : [],
  });
  for (const id of digests.keys()) core.forget(id);
  return hashed(answer, { ofSource: (id) => digests[id] ?? null, ofText: sha256 });
}

async function ask<Op extends Operation>(
  op: Op,
  runs: Run[],
  options: object,
): Promise<Results[Op]> {
  // The caller may change its options while this call waits for its turn.
  const given = { ...options };
  const answer = await withCore((core) => answerOf(core, op, runs, given)).catch((error) => {
    if (error instanceof InputError) return failure(error.code, error.message);
    throw error;
  });
  if (failed(answer)) throw new NoisefloorError(answer.error);
  return answer;
}

/** Plans how many of a benchmark's tasks to run, given earlier runs on them all. */
export function power(options: Of.PowerOptions & { earlier: string }): Promise<PartPlan>;
/** Plans a benchmark. A pilot is runs A and B, or one source with both. */
export function power(options: Of.PowerOptions, pilot?: Run[]): Promise<Plan>;
export function power(options: Of.PowerOptions, pilot: Run[] = []): Promise<Plan | PartPlan> {
  return ask("power", pilot, options);
}

type Several = { metric: "all" | [string, string, ...string[]] };

/** One run's score on each of several metrics. */
export function summarize(
  run: Run,
  options: Of.SummarizeOptions & Several,
): Promise<SummaryOfMetrics>;
/** One run's score, with its interval. */
export function summarize(run: Run, options?: Of.SummarizeOptions): Promise<Summary>;
export function summarize(
  run: Run,
  options: Of.SummarizeOptions = {},
): Promise<Summary | SummaryOfMetrics> {
  return ask("summarize", [run], options);
}

/** What got better and what got worse, of several metrics. */
export function compare(
  runs: [Run, Run] | [Run],
  options: Of.CompareOptions & Several,
): Promise<ComparisonOfMetrics>;
/** Whether B really beats A. Give [A, B], one source with both, or no run and counts of games. */
export function compare(
  runs: [Run, Run] | [Run] | [],
  options?: Of.CompareOptions,
): Promise<Comparison>;
export function compare(
  runs: Run[],
  options: Of.CompareOptions = {},
): Promise<Comparison | ComparisonOfMetrics> {
  return ask("compare", runs, options);
}

/** Runs by benchmarks, with a weighted average and gaps against a baseline. */
export function suite(runs: Run[], options: Of.SuiteOptions = {}): Promise<Suite> {
  return ask("suite", runs, options);
}

/** Ranks all the runs in the sources, and shows which ranks are real. */
export function leaderboard(
  runs: Run[],
  options: Of.LeaderboardOptions = {},
): Promise<Leaderboard> {
  return ask("leaderboard", runs, options);
}

/** The baseline's questions, in the order in which to launch a candidate that may stop early. */
export function gate(
  runs: [Run, Run] | [Run],
  options: Of.GateOptions & { print_order: true },
): Promise<GateOrder>;
/** Whether B, which may still be running, can stop. */
export function gate(
  runs: [Run, Run],
  options: Of.GateOptions & { until_decided: true },
): Promise<EarlyGate>;
/** Whether a new run is worse than reruns of the reference explain. */
export function gate(
  runs: [Run, Run] | [Run],
  options: Of.GateOptions & { alarm: true },
): Promise<AlarmGate>;
/** One verdict over several rules. Rules in `settings` give such a result too. */
export function gate(
  runs: [Run, Run] | [Run],
  options: Of.GateOptions & ({ rules: Rule[] } | Several),
): Promise<PolicyGate>;
/** Judges one run by its score, or B against A by `margin`, `keep` or `no_regressions`. */
export function gate(runs: [Run, Run] | [Run], options?: Of.GateOptions): Promise<Gate>;
export function gate(
  runs: Run[],
  options: Of.GateOptions = {},
): Promise<Gate | EarlyGate | GateOrder | PolicyGate | AlarmGate> {
  return ask("gate", runs, options);
}

/** How far judges agree with people. Give one table with both, or a source for each rater. */
export function agreement(sources: Run[], options: Of.AgreementOptions = {}): Promise<Agreement> {
  return ask("agreement", sources, options);
}

/** How the runs are read, or could be. The result's `settings` pins that for later calls. */
export function read(runs: Run[], options: Of.ReadOptions = {}): Promise<Readings> {
  return ask("read", runs, options);
}

/** The runs as one table, in `csv`, which gives the same results as they do. */
export function importRuns(runs: Run[], options: Of.ImportOptions = {}): Promise<Import> {
  return ask("import", runs, options);
}
