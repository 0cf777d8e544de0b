// The jobs, each at a multiple of its usual size.
import { join } from "node:path";
import {
  shuffleRows,
  writeBattles,
  writeGraded,
  writeGzip,
  writeLog,
  writeLongTexts,
  writeMetrics,
  writePasses,
  writeSuite,
  writeTable,
  writeTotals,
  writeTraits,
  writeWide,
} from "./inputs.ts";

/** The figures on which a baseline must agree. `leader_stays_first` is a count of its own draws. */
function board(file, draws) {
  return {
    op: "leaderboard",
    files: [file],
    options: { draws },
    baseline: ["board", file, draws],
    figures: ({ pair_count, significant_pairs, runs }) => ({
      pairs: pair_count,
      significant: significant_pairs,
      leader_low: runs[0].interval.low,
    }),
  };
}

const graded = (file, draws) => ({
  ...board(file, draws),
  baseline: ["graded", file, draws],
  figures: ({ pair_count, significant_pairs }) => ({
    pairs: pair_count,
    significant: significant_pairs,
  }),
});

const totals = (file) => ({ ...board(file, 10_000), baseline: undefined });

/** These are timed in the page too. */
export const PAGE_JOBS = {
  "8 runs by 200,000, no draws": (folder, times) =>
    board(writeTable(join(folder, "tall.csv"), 8, 200_000 * times, true), 0),
  "8 runs by 200,000": (folder, times) =>
    board(writeTable(join(folder, "tall.csv"), 8, 200_000 * times, true), 10_000),
  "8 runs by 200,000, shuffled, no draws": (folder, times) =>
    board(shuffleRows(writeTable(join(folder, "shuffled.csv"), 8, 200_000 * times, true)), 0),
  "100 graded runs by 14,000, no draws": (folder, times) =>
    graded(writeGraded(join(folder, "graded.csv"), 100, 14_000 * times), 0),
  "100 graded runs by 14,000": (folder, times) =>
    graded(writeGraded(join(folder, "graded.csv"), 100, 14_000 * times), 10_000),
  "a suite of 20 runs by 30 benchmarks by 2,000": (folder, times) => ({
    op: "suite",
    files: [writeSuite(join(folder, "suite.csv"), 20, 30, 2000 * times)],
    options: {},
    figures: ({ runs }) => ({ leader_low: runs[0].interval.low }),
  }),
  "a million battles among 100 runs": (folder, times) => ({
    op: "leaderboard",
    files: [writeBattles(join(folder, "battles.csv"), 100, 1_000_000 * times)],
    options: {},
    figures: ({ runs }) => ({ leader: runs[0].rating.value }),
  }),
  "175 runs by 500": (folder, times) =>
    board(writeTable(join(folder, "board.csv"), 175, 500 * times), 10_000),
  "1,000 runs by 2,000": (folder, times) =>
    board(writeTable(join(folder, "wide.csv"), 1000, 2000 * times), 10_000),
  "two lm-eval logs": (folder, times) => {
    const files = ["a", "b"].map((run, i) => writeLog(join(folder, run), 40_000 * times, i + 1));
    return {
      op: "compare",
      files,
      options: {},
      baseline: ["logs", ...files],
      figures: ({ p_value }) => ({ p: p_value }),
    };
  },
  "a wide table of 200 runs by 10,000": (folder, times) => ({
    ...board(writeWide(join(folder, "columns.csv"), 200, 10_000 * times), 10_000),
    baseline: undefined,
  }),
  "100 totals of 14,000 questions": (folder, times) =>
    totals(writeTotals(join(folder, "totals.csv"), 100 * times, 14_000)),
  "1,000 totals of 14,000 questions": (folder, times) =>
    totals(writeTotals(join(folder, "totals.csv"), 1000, 14_000 * times)),
};

/** The native core cannot do one that `needsHost`. `more` are arguments that go last. */
export const JOBS = {
  ...PAGE_JOBS,
  "two runs with long texts": (folder, times) => ({
    op: "compare",
    files: [writeLongTexts(join(folder, "texts.csv"), 2000 * times)],
    options: {},
    figures: ({ p_value }) => ({ p: p_value }),
  }),
  "ten metrics of two runs by 100,000": (folder, times) => ({
    op: "compare",
    files: ["old", "new"].map((run, i) =>
      writeMetrics(join(folder, `${run}.csv`), 100_000 * times, i + 1),
    ),
    options: { metric: "all" },
    figures: ({ metrics }) => ({ p: metrics.at(-1).p_holm }),
  }),
  "a scan of 20 columns by 100,000": (folder, times) => ({
    op: "compare",
    files: ["old", "new"].map((run, i) =>
      writeTraits(join(folder, `${run}.csv`), 100_000 * times, i + 1),
    ),
    options: { scan: true },
    figures: ({ where }) => ({ p: where[0].p_holm, slices: where.length }),
  }),
  "counts of four million games": (_, times) => ({
    op: "compare",
    files: [],
    options: { wins: 2_000_000 * times, losses: 1_990_000 * times },
    figures: ({ interval }) => ({ low: interval.low }),
  }),
  "a gzip past the limit": (folder, times) => ({
    op: "summarize",
    files: [writeGzip(join(folder, "run.csv.gz"), 1.1 * times)],
    options: {},
    needsHost: true,
    refusal: "too_large",
    figures: () => ({}),
  }),
  // It ties on every question, and so is run on them all.
  "a gated command on 3,000 questions": (folder, times) => ({
    op: "gate",
    files: [writePasses(join(folder, "baseline.csv"), 3000 * times)],
    options: {},
    more: ["--until-decided", "--", "true"],
    needsHost: true,
    figures: () => ({}),
  }),
  "an exact plan": (_, times) => {
    const delta = 0.03 / Math.sqrt(times);
    return {
      op: "power",
      files: [],
      options: { baseline: 0.5, delta },
      baseline: ["plan", 0.5, delta, 0],
      figures: ({ questions, power }) => ({ questions, power }),
    };
  },
};
