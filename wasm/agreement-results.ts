// What a check of judges against people answers. docs/judges.md has examples.
import type { Finding } from "./finding.ts";
import type { Interval } from "./view.ts";

/** 1 or 0 for a verdict, a number for a grade, and a word for a class. */
export type Rating = number | string;

interface TestedGap {
  difference: number;
  interval: Interval | null;
  p_value: number | null;
  p_holm: number | null;
}

export interface JudgeAgreement {
  judge: string;
  /** That it and people both rated, and that only people did. */
  answers: number;
  unrated: number;
  agreement: number;
  agreement_interval: Interval;
  chance_agreement: number;
  /** Null if it and people always give one and the same rating. */
  kappa: { value: number | null; interval: Interval | null };
  /** Of verdicts: its passes among people's, and its failures among theirs. */
  true_positive_rate: number | null;
  true_positive_rate_interval: Interval | null;
  true_negative_rate: number | null;
  true_negative_rate_interval: Interval | null;
  /** Its mean less people's or, of classes, its share of the one that it favours less theirs. */
  lean: TestedGap & { class: string | null; leans: boolean };
  /** With several people: its agreement with them, less theirs with each other. */
  against_people: (TestedGap & { verdict: "better" | "worse" | "undecided" }) | null;
  p_against_best: number | null;
  more_labels: number | null;
  /** People by row and the judge by column, in the order of `levels`. */
  table: number[][];
}

export interface Agreement extends Finding {
  scale: "verdicts" | "classes" | "grades";
  levels: Rating[];
  answers: number;
  labelled: number;
  /** Null if nothing says how the labelled answers were drawn. */
  drawn: "random" | "by-judge" | "by-label" | null;
  /** The highest κ first. */
  judges: JudgeAgreement[];
  /** Of several, if one is surely the best. */
  best_judge: string | null;
  people: {
    names: string[];
    /** That two of them labelled. */
    answers: number;
    agreement: number | null;
    agreement_interval: Interval | null;
    /** Krippendorff's: for grades by their squared differences, and then as mere classes. */
    alpha: number | null;
    nominal_alpha: number | null;
  };
  alpha: number;
  disagreements: {
    id: string;
    judges: Record<string, Rating>;
    people: Record<string, Rating>;
    question: string | null;
    answer: string | null;
  }[];
}
