// How many of a judge's questions people must label for a wanted precision.
#pragma once

#include <cstdint>
#include <vector>

#include "analysis/plan/design.hpp"
#include "scores/label_design.hpp"

namespace noisefloor {

/// The expected half-width with so many labelled questions. It takes the judge's errors to split
/// between false passes and false failures in whichever way is worst, and for a gap to be
/// independent between the runs.
double half_width_with_labels(const Design& design, std::int64_t labels,
                              LabelDesign drawn = LabelDesign::random);

struct LabelPlan {
  struct Point {
    std::int64_t labels;
    double half_width;
  };
  std::int64_t labels;  ///< questions; for a gap, each is labelled in both runs
  std::vector<Point> curve{};
  /// Drawn in the other ways, in each run. None if no number of labels would do.
  std::optional<std::int64_t> by_judge{};
  std::optional<std::int64_t> by_label{};
};

/// Refuses a plan that no number of labels can meet. `unaided` is the number of questions that it
/// would take with no judge.
LabelPlan plan_labels(const Design& design, std::int64_t unaided);

}  // namespace noisefloor
