// A plan, as it is answered and saved. Rates and their gaps are fractions.
import type { Finding } from "./finding.ts";
import type { Note, Range } from "./view.ts";

export type PlanInputs = Record<string, number | string | null>;

export interface Solution {
  questions: number | null;
  delta: number | null;
  power: number | null;
  half_width: number | null;
}

export interface Pilot {
  a: string;
  b: string;
  questions: number;
  direction: "higher" | "lower";
  cluster_sizes: string | null;
  score_range?: string | null;
  /** If its runs have seeds: how many each has, and the spread of a true score between them. */
  seeds?: number;
  seed_sd?: number;
  estimates: {
    name: "baseline" | "variance" | "rho" | "repeat_correlation" | "icc" | "run_icc";
    value: number;
    interval: Range;
  }[];
  covariance: number[][];
  notes: Note[];
}

export interface Design {
  answers_per_question: number;
  questions: number | null;
  cost: number | null;
}

export interface Plan extends Finding, Solution {
  format: "noisefloor-plan";
  version: number;
  /** Each flag that describes the design, with underscores, or null. */
  inputs: PlanInputs;
  units: Record<string, string>;
  solved_for: keyof Solution;
  /** Why some fields are null. */
  unavailable?: Record<string, Note>;
  /** Over all runs. */
  answers: number;
  clusters: number | null;
  method:
    | "exact_mcnemar"
    | "exact_melded"
    | "noncentral_t"
    | "simulated_cr2"
    | "seeds_t"
    | "expected_interval";
  alpha_per_pair: number;
  /** The normal formula's figures, and what the real test delivers at its answer. */
  textbook: Solution & { actual_power: number | null; actual_half_width: number | null };
  /** The figures without pairing. */
  zero_correlation: Solution | null;
  /** What several numbers of questions buy. */
  budget: (Partial<Solution> & { questions: number })[];
  /** Designs with more repeats, and the questions that endless ones would need. */
  tradeoff: { designs: Design[]; fewest_questions: number | null; cheapest: Design | null } | null;
  pilot: (Pilot & { supplied: string[] }) | null;
  /** The plans that a pilot's noise allows. */
  range: { best: Solution; worst: Solution } | null;
  check: {
    promised: number;
    delivered: number;
    interval: Range;
    draws: number;
    seed: number;
  } | null;
  /** Of a plan with seeds. */
  power_if_doubled?: { seeds: number; questions: number };
  /** Of a plan with a judge: the questions to label. `questions` is then what people alone would need. */
  labels?: number;
  /** Null where no number of labels would do. */
  labels_by_design?: Record<"random" | "by-judge" | "by-label", number | null>;
  assumptions: string[];
  /** Prints this plan again, from a pilot's estimates and so without their range. */
  command: string;
}
