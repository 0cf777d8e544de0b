// Synthetic runs whose true means are known. It shares nothing with the simulation behind a plan's
// check: every answer here comes from a standard normal, of which a question, its cluster and the
// other run hold given shares of the variance.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "estimate/estimand.hpp"
#include "stats/resampling/random.hpp"

namespace noisefloor::calibration {

enum class Kind : std::uint8_t {
  pass_fail,
  normal,
  lognormal,    ///< skewness 6.2, as lengths and costs have
  stars,        ///< a judge's 1 to 5, mostly 5
  rare_credit,  ///< 0 for nine answers in ten, and otherwise partial credit
};

struct World {
  Kind kind;
  std::vector<int> cluster_sizes;  ///< all 1 if there are no clusters
  double rate = 0.5;               ///< A's, if the scores are pass/fail
  double lead = 0;                 ///< B's, in standard deviations of the normal
  double between_runs = 0.5;       ///< the correlation of a question's two levels
  double between_repeats = 1;      ///< the share of an answer's variance that is its question's
  double within_cluster = 0;       ///< the share of a level's variance that is its cluster's
  int fewest_answers = 1;
  int most_answers = 1;

  [[nodiscard]] std::string setting() const;
  [[nodiscard]] int questions() const;
  /// The true mean of a run that leads A by so much.
  [[nodiscard]] double mean_at(double run_lead) const;
  /// Holds the clusters and the range.
  [[nodiscard]] Scores scores() const;
};

struct Drawn {
  PairedSample pair;
  /// What endless reruns of these very questions would give. Only for pass/fail and normal scores.
  double rerun_mean = 0;
  double rerun_gap = 0;
};

Drawn draw(const World& world, Random& random);

}  // namespace noisefloor::calibration
