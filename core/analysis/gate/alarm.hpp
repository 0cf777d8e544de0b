// Whether a new run is worse than reruns of a reference explain, on these very questions. Unlike a
// margin, its pass shows nothing but that no drop was seen.
//
// Results by question take the dealt test or, if they are graded, t on the pooled repeats. A total
// is held to the reference's threshold for the next run, as is any run where whole repeats differ.
#pragma once

#include "analysis/fixed/next_run.hpp"
#include "analysis/gate/gate.hpp"

namespace noisefloor {

struct AlarmOptions {
  GateOptions gate;
  /// Of the reference and of the new run, where a total is an average of several.
  std::optional<std::array<double, 2>> answers_per_question{};
};

struct Alarm {
  Gate gate;  ///< its estimate is the new run's
  const Run* reference;
  RunEstimate usual{};  ///< the reference's
  std::optional<NextRun> next{};
  std::optional<TestResult> test{};     ///< by question
  std::optional<double> unseen_drop{};  ///< that it would catch 80% of the time
  std::vector<Index> new_failures{};    ///< that fail now, and never did before
};

Alarm sound_alarm(const Estimand& estimand, const Run& reference, const Run& run,
                  const AlarmOptions& options);

}  // namespace noisefloor
