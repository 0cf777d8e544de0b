// What results say of where they changed, and when. docs/where-and-when.md has examples.
import type { Interval } from "./view.ts";

/** A slice, tested against the other questions. */
export interface SliceContrast {
  column: string;
  slice: string;
  /** What the ledger calls it. */
  tag: string;
  questions: number;
  /** The slice's gap or, of one run, its score; and the same of the rest. */
  difference: number;
  rest: number;
  p_value: number;
  p_holm: number;
}

interface FlipCounts {
  questions: number;
  regressions: number;
  fixes: number;
  flipped: number;
  share: number;
}

export interface Flips extends FlipCounts {
  benchmarks: (FlipCounts & { benchmark: string })[];
}

export interface Factor {
  factor: string;
  matters: boolean;
  /** The least among its pairs of levels. */
  p_holm: number;
  /** Best first. */
  levels: { level: string; mean: number; interval: Interval | null }[];
}

/** Of runs that are a series. Each string is a run's name. */
export interface Progress {
  records: string[];
  real_records: string[];
  /** The first run that no later one surely beats, and the most by which one still could. */
  no_sure_gain_after: string | null;
  hidden_gain: number | null;
  best: string;
  /** What the best should score afresh. A board needs draws for it. */
  best_expected: number | null;
  steps: {
    run: string;
    step: number | null;
    mean: number;
    interval: Interval | null;
    /** Of a record, against the last real one. */
    p_value: number | null;
  }[];
}
