// A confidence sequence for a rate (Robbins 1970, Annals of Mathematical Statistics 41):
//   {p : (n + 1)·C(n, k)·pᵏ(1 − p)ⁿ⁻ᵏ > α}
// All of its intervals together hold the true rate with chance 1 − α, so one may stop at any time.
#pragma once

#include <cstdint>
#include <vector>

#include "stats/numeric/outcome.hpp"
#include "stats/rates/wilson.hpp"

namespace noisefloor {

Interval sequence_interval(Count count, double alpha);

/// A pass if the interval lies wholly at or above the minimum, and a failure if wholly below.
Outcome sequence_outcome(Count count, double minimum, double alpha);

/// Trials made one by one, until the sequence decides or they are used up.
class SequentialTrial {
 public:
  struct Prospect {
    Chances chances;
    double expected_trials;
  };

  SequentialTrial(std::int64_t most_trials, double minimum, double alpha);

  /// Exact, by carrying the chance of each undecided count forward.
  [[nodiscard]] Prospect at(double rate) const;

 private:
  /// The numbers of passes that leave it undecided after some number of trials.
  struct Band {
    std::size_t fewest;
    std::size_t most;
  };

  std::vector<Band> bands_;
};

}  // namespace noisefloor
