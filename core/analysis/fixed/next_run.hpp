// Where an unchanged run will score, on these very questions.
//
// From K answers to each question, with s² their variance and R the most by which two differ:
//   Σ mean ± (z·√((Σ s² + R²)(1 + 1/K)) + ½),  the ½ being for counts of passes.
// Where whole repeats differ, their spread is added. From five totals or more it is t's prediction
// interval. From fewer, of a known n, it is the beta-binomial with Jeffreys' prior, unless they
// vary more than a binomial allows.
#pragma once

#include "analysis/infer/inference.hpp"

namespace noisefloor {

struct NextRun {
  Estimate centre;  ///< its standard error is that of the next score about it
  Interval interval;
  std::optional<double> questions{};
  double answers = 0;             ///< of the next run, if its score is a share of so many passes
  double width = 0;               ///< of the scores' range, if it is known
  std::vector<double> chances{};  ///< of each number of passes, if they are known exactly
  bool has_seed_spread = false;

  /// The worst score that is within the interval.
  [[nodiscard]] double threshold(const Metric& metric) const;
  /// That an unchanged run is worse than this score.
  [[nodiscard]] double chance_worse_than(double score, const Metric& metric) const;
  /// The loss that would put 80% of runs beyond the threshold. None if no run could be.
  [[nodiscard]] std::optional<double> drop_caught(const Metric& metric) const;
};

struct NextRunOptions {
  double alpha = 0.05;
  double answers_per_question = 1;  ///< in the next run
  std::optional<Scope> scope{};     ///< as the user has said what whole repeats are
};

/// Of a mean's sample. None unless most of its questions were repeated.
std::optional<NextRun> next_run_of(const Estimand& estimand, const Answers& run,
                                   const Influences& sample, const NextRunOptions& options);

/// None if nothing is known of its noise.
std::optional<NextRun> next_run_of(const PublishedTotal& figure, const NextRunOptions& options);

/// The loss that is beyond a `reach` 80% of the time, for a score with that standard error. Each
/// answer that is lost adds noise of its own, and `step` is how far one moves the score.
double drop_caught(double reach, Estimate noise, double step);

}  // namespace noisefloor
