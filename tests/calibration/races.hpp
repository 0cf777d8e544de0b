// Stopping A against B early.
#pragma once

#include <cmath>
#include <span>
#include <vector>

#include "cell.hpp"
#include "stats/means/betting.hpp"
#include "stats/numeric/outcome.hpp"

namespace noisefloor::calibration {

struct Stop {
  Outcome outcome;
  double after;
};

/// Looks after every one of so many differences.
Stop race_on(int most, double margin, const auto& next) {
  Bet passes(-margin);
  Bet fails(margin);
  for (int count = 1; count <= most; ++count) {
    const double gain = next();
    passes.add(gain);
    fails.add(-gain);
    if (passes.log_evidence() >= std::log(2 / alpha)) return {Outcome::pass, 1.0 * count};
    if (fails.log_evidence() >= std::log(2 / alpha)) return {Outcome::fail, 1.0 * count};
  }
  return {Outcome::undecided, 1.0 * most};
}

}  // namespace noisefloor::calibration
