// The score, or the gap, that a whole benchmark would show, from a random part of it. What earlier
// runs did on each question narrows the interval, which holds however unlike them the run is.
#pragma once

#include "analysis/infer/inference.hpp"

namespace noisefloor {

constexpr std::size_t fewest_in_a_part = 10;

struct Whole {
  double questions;
  double run;  ///< of those, in the part
  std::size_t earlier_runs;
  /// Of the run, or of its gap to the baseline. It is unavailable if the part does not look random.
  Maybe<Interval> interval;
  std::optional<double> value{};
  std::optional<double> baseline{};  ///< its score on them all
  std::optional<double> worth{};     ///< how many tasks would be as precise with no earlier runs
};

struct PartOptions {
  double alpha = 0.05;
  std::uint64_t seed = 0;  ///< of `draw_part`, whose draw needs no checking
  bool skips_blanks = false;
};

/// `earlier` has all the benchmark's questions. Refuses questions that are not among them.
Whole whole_of(const Estimand& estimand, const Run& part, const Run* baseline,
               const Scores& earlier, const PartOptions& options);

/// Each question's mean over the runs that have it; that of all the others if none has.
std::vector<double> earlier_means(const Scores& earlier);

/// So many of the named questions, in an order that holds any smaller draw with that seed.
std::vector<Index> draw_part(const Scores& scores, std::size_t count, std::uint64_t seed);

/// How the `part` of the earlier runs' questions is unlike a random draw, if it is.
std::optional<std::string> why_not_random(const Scores& earlier, std::span<const double> means,
                                          std::span<const Index> part);

struct PartPlan {
  double questions;
  std::int64_t tasks;
  std::int64_t unaided;  ///< with no help from earlier runs
  std::size_t earlier_runs;
};

/// The tasks at which the expected interval is narrow enough for four in five of the earlier runs,
/// each helped by the others.
PartPlan plan_part(const Scores& earlier, double half_width, double alpha);

}  // namespace noisefloor
