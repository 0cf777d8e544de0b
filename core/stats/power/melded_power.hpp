// The exact chance that the melded interval lies wholly above a bound. For each number of questions
// that only A passes there is a least number that B must win, so
//   chance = Σ_a P(a_only = a)·P(b_only ≥ least(a) | a).
#pragma once

#include <cstdint>
#include <map>

#include "stats/rates/paired_rates.hpp"

namespace noisefloor {

class MeldedPower {
 public:
  MeldedPower(std::int64_t questions, double bound, double alpha)
      : questions_(questions), bound_(bound), alpha_(alpha) {}

  /// Past about 1,600 expected wins of A it sums over evenly spaced terms, and is no longer exact.
  double at(Discordance chances);

 private:
  std::int64_t least_wins(std::int64_t a_only, std::int64_t from);

  std::int64_t questions_;
  double bound_;
  double alpha_;
  std::map<std::int64_t, std::int64_t> least_;  ///< as it does not depend on the chances
};

}  // namespace noisefloor
