// How often a gate of this size passes, fails and is undecided, whatever the truth may be.
#pragma once

#include "analysis/gate/gate.hpp"

namespace noisefloor {

struct Behaviour {
  struct Point {
    double truth;  ///< a rate or mean; with two runs, B − A
    Chances chances;
    std::optional<double> expected_runs{};  ///< until a sequence decides
    bool is_landmark = false;               ///< one of the few to tabulate
  };

  double threshold;
  bool is_exact;
  std::vector<Point> points{};
};

Maybe<Behaviour> behaviour_of(const Estimand& estimand, const Gate& gate);

}  // namespace noisefloor
