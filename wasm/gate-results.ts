// A gate's result and its history.  docs/gate.md has the rules.

import type { PairCost, RunCost } from "./extras-results.ts";
import type { Decided, Finding } from "./finding.ts";
import type { NextRun } from "./fixed-results.ts";
import type { Account, BenchmarkWeight, Level, Scope, Side, Weighed } from "./results.ts";
import type { Interval, Note } from "./view.ts";

export type GateVerdict = "pass" | "fail" | "undecided";

type OneRunRule = "rate" | "until_decided" | "min" | "max" | "each";
type TwoRunRule = "margin" | "keep" | "no_regressions";

export interface HistoryEntry extends Level {
  time: string;
  rule: OneRunRule | TwoRunRule;
  verdict: GateVerdict;
  alpha: number;
  run: string | null;
  metric: string | null;
  /** The options that chose its scores, such as `positive`. Absent from earlier releases' entries. */
  chosen?: Record<string, unknown>;
  printed_as: "percent" | "number";
  difference: number | null;
  width: number | null;
}

export interface History {
  format: "noisefloor-history";
  version: number;
  entries: HistoryEntry[];
}

export interface Tally {
  passed: number;
  failed: number;
  timed_out: number;
  signalled: number;
}

interface Limited {
  limit: number;
  verdict: GateVerdict;
}

export type CostVerdict = (RunCost & Limited) | (PairCost & Limited);

/** One entry of a policy: a metric with a demand on it, and any options for reading it. */
export type Rule = Record<string, string | string[] | number | boolean>;

export interface RuleVerdict {
  metric: string;
  rule: OneRunRule | TwoRunRule;
  verdict: GateVerdict;
  /** Whether the best possible run would pass on these questions. Null if that is not known. */
  can_pass: boolean | null;
  /** How often a run that is truly as good as the baseline would pass, on new questions like these. */
  unchanged_passes: number | null;
  printed_as: "percent" | "number";
}

/** A command has no weights. */
interface AnyGate extends Finding, Decided<GateVerdict>, Partial<Omit<Weighed, "benchmarks">> {
  /** With a margin, each has its own gap and verdict. */
  benchmarks?: (BenchmarkWeight & {
    difference?: number | null;
    interval?: Interval | null;
    margin?: number;
    verdict?: GateVerdict;
  })[];
  /** Its one rule, as a policy has several. */
  rules: RuleVerdict[];
  /** Why some fields are null. */
  unavailable?: Record<string, Note>;
  interval: Interval | null;
  scope: Scope;
  alpha: number;
  /** What would decide it with the chance `power`. Answers are those of both runs. */
  more: {
    count: number | null;
    power: number | null;
    count_at_80: number | null;
    unit: "run" | "question" | "cluster" | "answer";
    assuming: "same_results" | "best_case" | "nothing";
  } | null;
  /** The chance of each outcome against the truth: exact for counts, sequences and margins with up to 300 disagreements. */
  behaviour: {
    exact: boolean;
    points: ({ truth: number; expected_runs?: number } & Record<GateVerdict, number>)[];
  } | null;
  /** With a limit on cost. */
  cost?: CostVerdict;
  /** The file to write back, if one was given. */
  history?: History;
}

export interface OneRunGate extends AnyGate, Level {
  rule: OneRunRule;
  min_rate: number | null;
  /** The one that its rule is named for. */
  min?: number;
  max?: number;
  each?: number;
  /**
   * Of `each`, with repeats: the questions that are surely below the share, the rate at which the
   * others passed, and the chance that luck alone would put one of those below it.
   */
  flakiness?: { broken: string[]; rate: number; chance: number };
  max_width: number | null;
  failures: string[];
  run?: string;
  account?: Account;
  /** These three are of a command. */
  tally?: Tally & { planned: number; runs: number; saved: number; interrupted: boolean };
  timeout?: number | null;
  run_again?: boolean;
}

export interface TwoRunGate extends AnyGate {
  rule: TwoRunRule;
  margin: number | null;
  keep?: number;
  a: Side;
  b: Side;
  questions: number | null;
  difference: number | null;
  test: string | null;
  /** The one that goes with `p_value`. */
  test_interval: Interval | null;
  p_value: number | null;
  /** With repeats: what flakiness alone would give, and the chance of at least one. */
  false_alarms: { regressions: number; chance: number } | null;
  regressions: string[];
  fixes: string[];
  lacking: string[];
}

export type Gate = OneRunGate | TwoRunGate;

type Alone = "rules" | "behaviour" | "history" | "sentence" | "view" | "text" | "markdown";

/** It passes only if every rule does. */
export interface PolicyGate extends Finding, Decided<GateVerdict> {
  rule: "policy";
  alpha: number;
  rules: (OneRunRow | TwoRunRow)[];
  history?: History;
  /** The policy and its reading as a settings file, if that was asked for. */
  settings?: string;
}

export interface OneRunRow extends Omit<OneRunGate, Alone>, Omit<RuleVerdict, "rule"> {
  name: string;
}

export interface TwoRunRow extends Omit<TwoRunGate, Alone>, Omit<RuleVerdict, "rule"> {
  name: string;
}

interface Ordered {
  ordered_by: "seed" | "file" | "rows";
  /** Of the gate's own order. */
  seed: number | null;
}

/** The baseline's questions, in the order in which to launch them. */
export interface GateOrder extends Finding, Ordered {
  a: Pick<Side, "run" | "account">;
  order: string[];
}

/** Of A against B until decided. Its figures are of the first `questions_used` in the order. */
export interface EarlyGate extends Finding, Decided<GateVerdict>, Ordered {
  rule: "until_decided";
  /** It is undecided, and B has questions left. */
  run_again: boolean;
  interval: Interval;
  scope: Scope;
  alpha: number;
  margin: number;
  a: Pick<Side, "run" | "mean" | "account">;
  b: Pick<Side, "run" | "mean" | "account">;
  questions: number;
  questions_used: number;
  /** Up to the last that was used, those that are unfinished, and so count at their worst. */
  questions_awaited: number;
  questions_left: number;
  difference: number | null;
  evidence: { pass: number; fail: number; threshold: number };
  more: { count: number | null; unit: "question"; assuming: "same_results" | "best_case" } | null;
  regressions: string[];
  fixes: string[];
  /** These four are of a candidate that is run question by question. */
  next_question?: string | null;
  timeout?: number | null;
  /** How many of its results an earlier gate had left in the progress file. */
  resumed?: number;
  /** That file's last line was cut short, and is left out. */
  last_line_cut?: boolean;
}

/** What a host needs to go on after one more result. */
export type GateStep = Pick<
  EarlyGate,
  "verdict" | "decision" | "questions" | "questions_left" | "run_again" | "next_question"
> &
  Partial<Pick<EarlyGate, "more">>;

export interface AlarmGate extends Finding, Decided<"pass" | "fail" | "undecided"> {
  rule: "alarm";
  scope: "reruns";
  alpha: number;
  /** The reference, and the new run. */
  a: Side;
  b: Side;
  difference: number;
  /** Of results by question. */
  test: string | null;
  p_value: number | null;
  reruns: NextRun | null;
  /** The loss that it would catch 80% of the time. A smaller one may go unseen. */
  unseen_drop: number | null;
  /** The questions that fail now, and never did before. */
  new_failures: string[];
  rules: { metric: string; rule: "alarm"; verdict: "pass" | "fail" | "undecided" }[];
  history?: History;
}
