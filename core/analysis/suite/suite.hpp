#pragma once
// Runs by benchmarks, with a weighted average. Each column is a board of its own.

#include <memory>

#include "analysis/board/board.hpp"

namespace noisefloor {

struct SuiteOptions {
  BoardOptions board;
  const Run* baseline;
};

/// Against the baseline.
struct SuiteGap {
  double difference;
  std::optional<Interval> interval{};  ///< not corrected; between counts, only a rough range
  std::optional<TestResult> test{};
  std::optional<double> p_holm{};
  bool is_real = false;             ///< by that p
  std::optional<Range> paired_p{};  ///< between counts: what results by question could make of p
};

/// One run's score on a benchmark, or its average.
struct SuiteCell {
  RunEstimate estimate;
  std::optional<double> se{};
  std::optional<SuiteGap> gap{};
  std::size_t rank = 1;
  bool is_best = false;  ///< it has a test against the best, and cannot be told from it
  Relation to_best = Relation::itself;    ///< how the best of its column stands against it
  double p_to_best = 1;                   ///< after Holm's correction over the column's pairs
  double alpha = 0;                       ///< at which that was in effect tested
  bool is_partial = false;                ///< it lacks questions that other runs have
  std::optional<bool> could_be_beaten{};  ///< by the best, were these counts results by question
};

struct SuiteRow {
  const Run* run;
  Maybe<SuiteCell> average;
  std::vector<std::optional<SuiteCell>> cells{};  ///< by benchmark
  std::optional<Cost> cost{};
  std::optional<Cost> cost_ratio{};  ///< to the baseline's
};

/// Of one benchmark over a series of runs.
struct BenchmarkSignal {
  std::size_t benchmark;
  double ratio;  ///< of signal to noise
  bool is_too_noisy;
};

struct Suite {
  const Estimand* estimand;
  SuiteOptions options;
  Scope scope = Scope::questions;
  std::vector<std::optional<double>> questions{};  ///< by benchmark, as are the next two
  std::vector<double> weights{};
  std::vector<Scope> scopes{};
  std::vector<SuiteRow> rows{};  ///< best first; those with no average last, in the order given
  Notes notes{};
  Decision decision{};                     ///< on whether its first run leads
  std::optional<Progress> progress{};      ///< of the average, if the runs are a series
  std::vector<BenchmarkSignal> signals{};  ///< the noisiest first

  /// In the order of their series, if they have one.
  [[nodiscard]] std::vector<const SuiteRow*> rows_as_shown() const;

  [[nodiscard]] const std::vector<Benchmark>& benchmarks() const {
    return estimand->scores.benchmarks;
  }
  /// Where a run is surely worse than the baseline: "the average", and benchmarks by name.
  [[nodiscard]] std::vector<std::string> losses_of(const SuiteRow& row) const;
  /// What a CI job should exit with. It fails on any sure loss, and if nothing could be tested.
  [[nodiscard]] int status() const;
};

/// The scores must have benchmarks. The suite refers to them and to the estimand.
Suite make_suite(const Estimand& estimand, const SuiteOptions& options);

/// Of a suite whose runs are a series.
std::vector<BenchmarkSignal> signals_of(const Suite& suite);

/// Some runs on one benchmark, with its metric.
struct BenchmarkScores {
  Scores scores;
  std::vector<const Run*> origins;  ///< beside its runs
};
BenchmarkScores scores_on(const Scores& all, const Benchmark& benchmark);

}  // namespace noisefloor
