// What the core answers about runs. docs/api.md has what results share.

import type { Factor, Flips, Progress, SliceContrast } from "./change-results.ts";
import type {
  ClassGap,
  ClassScore,
  JudgeCheck,
  PairCost,
  RunCost,
  WinRate,
} from "./extras-results.ts";
import type { Decided, Finding, Problem } from "./finding.ts";
import type { Reruns, Whole } from "./fixed-results.ts";
import type { PlanInputs } from "./plan-results.ts";
import type { Recorded } from "./record.ts";
import type { Choice, Interval, Note, Preview, Range } from "./view.ts";

export type Scope = "questions" | "clusters" | "reruns" | "seeds";

export interface Reading {
  se: number | null;
  df: number | null;
  interval: Interval | null;
}

export interface TestedReading extends Reading {
  test: string | null;
  p_value: number | null;
}

export interface Account {
  format: string;
  /** Of a table: the column that has each role, such as `question` or `score`. */
  columns: Record<string, string> | null;
  unused_columns: string[];
  /** How it was read, in one line. Null where that is plain, and absent from older reports. */
  reading?: string | null;
  files: string[];
  metric: string | null;
  attempted: "recorded" | "listed" | "assumed" | "unknown";
  questions: number | null;
  answers: number | null;
  errored: number;
  timed_out: number;
  left_out: number;
  missing: number;
  stated_score: number | null;
  complete: boolean;
  summary: string;
  notes: Note[];
}

export interface Level {
  questions: number | null;
  answers: number | null;
  passed: number | null;
  mean: number | null;
  interval: Interval | null;
}

export interface Side extends Level {
  run: string;
  account: Account;
  /** Of games. */
  win_rate?: WinRate | null;
}

type Unavailable = Partial<Record<Scope, Note>>;

export interface BenchmarkWeight {
  name: string;
  questions: number | null;
  weight: number;
}

export interface Weighed {
  weights: "questions" | "equal" | "custom" | "harness";
  weights_from: "default" | "option" | "harness";
  benchmarks: BenchmarkWeight[];
}

export interface OfRuns extends Finding, Weighed {
  alpha: number;
  scope: Scope;
  scores: {
    /** What `mean` and `difference` are of. */
    estimand:
      | "mean"
      | "win_rate"
      | "rating"
      | "ratio"
      | "perplexity"
      | "precision"
      | "recall"
      | "f1"
      | "macro_f1"
      | "median"
      | "majority"
      | `p${number}`
      | `pass@${number}`
      | `pass^${number}`;
    /** The name of the cost that was read. */
    cost: string | null;
    direction: "higher" | "lower";
    range: Range | null;
    /** The chosen score, then any others that every answer has. */
    metrics: {
      name: string | null;
      kind: "pass_fail" | "graded";
      range: Range | null;
      direction: "higher" | "lower";
    }[];
    printed_as: "percent" | "number";
    total_from: string;
    benchmark: string | null;
  };
}

export interface Summary extends OfRuns, Side {
  unavailable: Unavailable;
  se: number | null;
  readings: Record<Scope, Reading | null>;
  /** The named questions on which every answer has the worst possible score. */
  failures: string[];
  flaky: string[];
  /** The standard deviation of the true score between whole repeats. */
  seed_sd: number | null;
  /** Of totals or of repeats: how many, and where the next run will lie. */
  reruns: Reruns | null;
  /** With earlier runs. */
  whole?: Whole;
  judge: JudgeCheck | null;
  cost: RunCost | null;
  class_scores: ClassScore[];
  icc: number | null;
  design_effect: number | null;
  variance: { between: number; within: number; repeat_correlation: number } | null;
  pass_at_k: { k: number; questions: number; pass_at_k: number; pass_hat_k: number }[];
  /** Empty without `scan`. The surest weakness comes first. */
  where: SliceContrast[];
  slices: (Level & { tag: string; scope: Scope; note: Note | null })[];
  clusters: { cluster: string; questions: number; mean: number }[];
}

interface PartialGap {
  questions: number;
  a: number;
  b: number;
  difference: number;
  regressions: number;
  fixes: number;
}

interface SignatureCheck {
  matching: number;
  unchecked: number;
  conflicts: string[];
}

export interface Comparison
  extends OfRuns,
    TestedReading,
    Decided<"b_better" | "a_better" | "equivalent" | "undecided"> {
  unavailable: Unavailable;
  a: Side;
  b: Side;
  questions: number | null;
  only_in_a: number;
  only_in_b: number;
  difference: number | null;
  table: { both: number; a_only: number; b_only: number; neither: number | null } | null;
  margin: number | null;
  within_margin: boolean | null;
  margin_interval: Interval | null;
  icc_of_differences: number | null;
  plausible_gaps: Interval | null;
  /** Between counts: the least and the greatest p that results by question could give. */
  paired_p: Range | null;
  seed_sd: number | null;
  judge: (JudgeCheck & { a: JudgeCheck; b: JudgeCheck }) | null;
  /** B's, if the two played each other. */
  win_rate: WinRate | null;
  cost: PairCost | null;
  class_scores: ClassGap[];
  detectable_gap: number | null;
  plan_inputs: PlanInputs | null;
  readings: Record<Scope, TestedReading | null>;
  correlation: number | null;
  unpaired_se: number | null;
  variance_saved: number | null;
  regressions: string[];
  fixes: string[];
  signatures: { content: SignatureCheck; grading: SignatureCheck };
  diagnostics: { test: string; p_value: number }[];
  /** With earlier runs. */
  whole?: Whole;
  flips: Flips | null;
  /** The surest loss comes first. */
  where: SliceContrast[];
  slices: (PartialGap &
    TestedReading & { tag: string; scope: Scope; p_holm: number | null; note: Note | null })[];
  clusters: (PartialGap & {
    cluster: string;
    difference_without: number;
    p_without: number | null;
  })[];
}

export interface Stability {
  draws: number;
  seed: number;
  resample: "paired" | "independent";
  tie_break: "random" | "published";
  normal: boolean;
  top: number;
  same_leader: number;
  same_top: number;
  same_order: number;
}

/** What is optional here is left out of a `brief` board. */
export type LeadVerdict = "leader" | "undecided" | "untested";

export interface Leaderboard extends OfRuns, Decided<LeadVerdict> {
  runs: (Level & {
    run: string;
    rank: number;
    best_rank: number;
    worst_rank: number;
    chance_first: number | null;
    /** Questions that other runs have. */
    lacks: number;
    /** Its rank would stand however those had gone. */
    rank_is_comparable: boolean;
    /** Of battles. */
    rating?: { value: number; se: number; interval: Interval };
    /** These three are of runs with costs. */
    cost?: RunCost | null;
    on_frontier?: boolean | null;
    beaten_by?: string | null;
    /** Of the runs against which it is too close to call. */
    indistinguishable_ranks?: number[];
    rank_chances?: { from_rank: number; chances: number[] } | null;
    account?: Account;
  })[];
  questions: number;
  common_questions: number;
  pair_count: number;
  significant_pairs: number;
  significant_pairs_raw: number;
  pairs?: {
    a: string;
    b: string;
    difference: number;
    questions: number | null;
    test: string;
    p_value: number;
    p_holm: number;
  }[];
  untested_pairs?: { a: string; b: string; reason: Note }[];
  groups?: string[][];
  groups_complete: boolean;
  unrated: { run: string; reason: string }[];
  audit: {
    all_pass: number;
    all_fail: number;
    all_pass_ids: string[];
    all_fail_ids: string[];
    detectable_gap: number | null;
    detectable_gap_corrected: number | null;
    separating: { top: number; questions: number; ids: string[] }[];
    identical_runs: string[][];
    /** The questions on which weaker runs surely do better than stronger ones. */
    backward: { id: string; correlation: number; p_holm: number }[];
    leaders: {
      runs: string[];
      gap: number;
      questions_needed: number | null;
      rough: boolean;
    } | null;
  };
  /** If the runs are a series, in whose order `runs` then stand. */
  progress: Progress | null;
  factors: Factor[];
  stability: Stability | null;
  /** The leader's score, corrected for having been picked. It needs paired draws. */
  leader_expected: number | null;
  /** The run that `against` names, with Holm's correction over the board and over its own pairs. */
  against: {
    run: string;
    on_board: Standing;
    on_own: Standing;
    others: {
      run: string;
      difference: number;
      p_value: number;
      p_holm: number;
      p_holm_own: number;
    }[];
  } | null;
}

/** How many other runs are better than one, worse, too close to call, or not tested. */
export interface Standing {
  better: number;
  worse: number;
  too_close: number;
  untested: number;
}

/** Options by the core's names for them. */
export type OptionValues = Record<string, string | number | boolean>;

/** How some files are read, or could be. */
export interface Readings extends Finding {
  /** Whether they are read with no question. */
  settled: boolean;
  /** The best first. */
  proposals: Choice[];
  /** The options for every input, and those for each alone. */
  reading: { for_all: OptionValues; for_each: OptionValues[] } | null;
  /** That reading, as the text of a settings file. If there is none, `question` says why. */
  settings: string | null;
  question: Problem | null;
}

export interface ReadTable extends Preview {
  /** The options that would read it in just this way. */
  options: Record<string, string>;
  unused: string[];
  /** Its format says what each column is. */
  is_fixed: boolean;
}

export interface Runs {
  /** What a settings file says for every input. */
  settings: OptionValues;
  runs: { run: string; format: string }[];
  /** By option, such as `metric`, the values that it can take. */
  measures: Record<string, string[]>;
  /** If `each` was asked for. With an error among them, the rest is empty. */
  inputs?: {
    runs: string[];
    is_list: boolean;
    table: ReadTable | null;
    error: Problem | null;
    /** With `brief`: its format, with its columns or else its tasks and measures. */
    header?: string[];
    /** With `brief`, of a list. */
    some_ids?: string[];
  }[];
  /** In place of all else, if they were asked for. */
  offers?: Choice[];
}

export interface LedgerRow {
  id: string;
  cluster: string | null;
  tags: string[];
  difference: number | null;
  change: "fix" | "regression" | null;
  runs: {
    mean: number | null;
    text: string;
    answers: { score: number; status: string; file: string; line: number | null }[];
  }[];
}

export interface Ledger extends Recorded {
  format: "noisefloor-ledger";
  version: number;
  runs: string[];
  matching: number;
  filters: { counts: Record<string, number>; clusters: string[]; tags: string[] };
  rows?: LedgerRow[];
  csv?: string;
}

export interface Evidence {
  question: string | null;
  target: string | null;
  /** By run, then by repeat. */
  answers: (string | null)[][];
}

export interface Imported extends Finding {
  runs: { run: string; account: Account }[];
  rows: number;
  /** Of a part to run. */
  ids?: string[];
}

export interface Import extends Imported {
  csv: string;
}
