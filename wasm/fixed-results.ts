// What results say of a fixed benchmark. docs/fixed-benchmark.md has examples.
import type { Finding } from "./finding.ts";
import type { Interval } from "./view.ts";

/** Where an unchanged run will score, on these very questions. */
export interface NextRun {
  next: Interval;
  /** The worst score within that, and how often an unchanged run is worse still. */
  threshold: number;
  false_alarms: number;
  /** The loss that would be beyond the threshold 80% of the time; null if no run could be. */
  drop_caught: number | null;
}

export interface Reruns extends Omit<Partial<NextRun>, "next"> {
  count: number;
  /** Of totals. */
  sd: number | null;
  next: Interval | null;
  own_threshold?: { threshold: number; false_alarms: number };
}

/** The whole benchmark, from a random part. Its figures are null if the part does not look random. */
export interface Whole {
  questions: number;
  run: number;
  mean: number | null;
  /** In a comparison, of which `interval` then is. */
  difference?: number | null;
  interval: Interval | null;
  earlier_runs: number;
  /** How many tasks would be as precise with no earlier runs. */
  worth: number | null;
}

export interface PartPlan extends Finding {
  questions: number;
  /** With no help from earlier runs. */
  unaided: number;
  whole: number;
  earlier_runs: number;
  half_width: number;
  alpha: number;
}
