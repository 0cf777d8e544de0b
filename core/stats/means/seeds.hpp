#pragma once
// Seeds and questions as crossed random effects. Of a run's table of S seeds by n questions,
//   V = the variance of the seeds' means / S,   R = the residual mean square / (S·n).
// The variance by question, V_q, already holds R, so the whole is  max(0, V_q − ΣR) + ΣV.

#include <algorithm>
#include <span>

#include "stats/means/stratified.hpp"
#include "stats/numeric/distributions.hpp"

namespace noisefloor {

struct SeedSpread {
  double seeds;
  double questions;
  double between;   ///< V
  double residual;  ///< R

  /// The standard deviation of a run's true score from one seed to the next.
  [[nodiscard]] double sd() const { return std::sqrt(seeds * std::max(0.0, between - residual)); }
  /// Of the F test that all the seeds have one true score.
  [[nodiscard]] double p_of_no_difference() const {
    if (between <= residual) return 1;
    return cdf(Beta{(seeds - 1) * (questions - 1) / 2, (seeds - 1) / 2},
               (questions - 1) * residual / (((questions - 1) * residual) + between));
  }
};

/// From the estimate by question, of one run's mean or of two runs' gap.
inline Estimate with_seeds(Estimate by_question, std::span<const SeedSpread> runs) {
  double of_questions = by_question.se * by_question.se;
  VarianceSum sum;
  for (const SeedSpread& run : runs) {
    of_questions -= run.residual;
    sum.add(run.between, run.seeds - 1);
  }
  sum.add(std::max(0.0, of_questions), by_question.df);
  return sum.estimate(by_question.value);
}

}  // namespace noisefloor
