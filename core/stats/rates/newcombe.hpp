// Newcombe's hybrid score interval for the difference of two independent rates
// (Newcombe 1998, Statistics in Medicine 17, method 10): the Wilson limits, added in quadrature.
#pragma once

#include <cmath>

#include "stats/rates/wilson.hpp"

namespace noisefloor {

inline Interval newcombe_interval(Count a, Count b, double alpha) {
  const Interval around_a = wilson_interval(a, alpha);
  const Interval around_b = wilson_interval(b, alpha);
  const double gap = b.rate() - a.rate();
  return {gap - std::hypot(b.rate() - around_b.low, around_a.high - a.rate()),
          gap + std::hypot(around_b.high - b.rate(), a.rate() - around_a.low),
          IntervalMethod::newcombe};
}

}  // namespace noisefloor
