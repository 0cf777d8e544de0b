// Wilson's score interval for a rate (Wilson 1927, JASA 22):
//   (k + z²/2 ± z·√(k(n − k)/n + z²/4)) / (n + z²)
#pragma once

#include <cmath>

#include "stats/numeric/distributions.hpp"
#include "stats/numeric/interval.hpp"

namespace noisefloor {

/// Passes among independent questions.
struct Count {
  double passed;
  double total;

  [[nodiscard]] double rate() const { return passed / total; }
};

inline Interval wilson_interval(Count count, double alpha) {
  const auto [k, n] = count;
  const double z = normal_upper_quantile(alpha / 2);
  const double centre = (k + (z * z / 2)) / (n + (z * z));
  const double half = z * std::sqrt((k * (n - k) / n) + (z * z / 4)) / (n + (z * z));
  return {k == 0 ? 0 : centre - half, k == n ? 1 : centre + half, IntervalMethod::wilson};
}

}  // namespace noisefloor
