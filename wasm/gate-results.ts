// A gate's result and its history. docs/gate.md says what each field means.

import type { Finding } from "./finding.ts";
import type { PairCost, RunCost } from "./makeup-results.ts";
import type { Account, BenchmarkWeight, Interval, Level, Scope, Side, Weighed } from "./results.ts";

export type GateVerdict = "pass" | "fail" | "undecided";

type OneRunRule = "rate" | "until_decided";
type TwoRunRule = "margin" | "no_regressions";

export interface HistoryEntry extends Level {
  time: string;
  rule: OneRunRule | TwoRunRule;
  verdict: GateVerdict;
  alpha: number;
  run: string | null;
  metric: string | null;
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

/** A command has no weights. */
interface AnyGate extends Finding, Partial<Omit<Weighed, "benchmarks">> {
  /** With a margin, each has its own gap and verdict. */
  benchmarks?: (BenchmarkWeight & {
    difference?: number | null;
    interval?: Interval | null;
    verdict?: GateVerdict;
  })[];
  verdict: GateVerdict;
  interval: Interval | null;
  scope: Scope;
  alpha: number;
  more: {
    count: number | null;
    power: number | null;
    count_at_80: number | null;
    unit: "run" | "question" | "cluster" | "answer";
    assuming: "same_results" | "best_case" | "nothing";
  } | null;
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
  min_rate: number;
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
  a: Side;
  b: Side;
  questions: number | null;
  difference: number | null;
  test: string | null;
  test_interval: Interval | null;
  p_value: number | null;
  false_alarms: { regressions: number; chance: number } | null;
  regressions: string[];
  fixes: string[];
  lacking: string[];
}

export type Gate = OneRunGate | TwoRunGate;
