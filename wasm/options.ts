// The library's options. They are the command line's flags, with underscores, and mean the same.
import type * as Of from "./generated/options.ts";

export type * from "./generated/options.ts";

type Shared<A, B> = Pick<A, keyof A & keyof B>;

export type ReadingOptions = Omit<Of.ImportOptions, "to_label" | "to_run" | "counts" | "seed">;
export type AnalysisOptions = Shared<Of.CompareOptions, Of.LeaderboardOptions>;
export type PairOptions = Shared<Of.CompareOptions, Of.GateOptions>;
export type CommonOptions = Omit<AnalysisOptions, keyof ReadingOptions | "scope">;
