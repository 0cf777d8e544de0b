// A suite's result. docs/suites.md has the methods.
import type { Progress } from "./change-results.ts";

import type { PairCost, RunCost } from "./extras-results.ts";
import type { Decided } from "./finding.ts";
import type { Account, BenchmarkWeight, LeadVerdict, OfRuns, Scope } from "./results.ts";
import type { Interval, Note, Range } from "./view.ts";

/** Against the baseline. The interval goes with `p_value`, and not with `p_holm`. */
export interface SuiteGap {
  difference: number;
  interval: Interval | null;
  test: string | null;
  p_value: number | null;
  p_holm: number | null;
  /** Between counts: the least and the greatest p that results by question could give. */
  paired_p: Range | null;
}

export interface SuiteScore {
  questions: number | null;
  mean: number | null;
  se: number | null;
  interval: Interval | null;
  /** It cannot be told from the best of its column. */
  best: boolean;
  gap: SuiteGap | null;
}

export interface Suite extends OfRuns, Decided<LeadVerdict> {
  against: string;
  benchmarks: (BenchmarkWeight & {
    metric: string | null;
    range: Range | null;
    direction: "higher" | "lower";
    scope: Scope;
    /** Of a series of six or more runs. The ratio is null if its last five scores are equal. */
    signal_to_noise?: number | null;
    too_noisy?: boolean;
  })[];
  progress: Progress | null;
  /** Best first, unless they are a series. A run's own score is its average, and `note` says why it has none. */
  runs: (SuiteScore & {
    run: string;
    rank: number | null;
    note: Note | null;
    account: Account;
    /** Of runs with costs. The ratio is to the baseline. */
    cost?: RunCost | null;
    cost_ratio?: PairCost | null;
    cells: (SuiteScore & { benchmark: string })[];
  })[];
  latex?: string;
  markdown_table?: string;
  csv?: string;
}
