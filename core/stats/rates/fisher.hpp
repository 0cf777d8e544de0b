// Fisher's exact test of two independent rates. Given the margins, A's passes are hypergeometric;
// the two-sided p-value is the chance of a table no likelier than the one seen.
#pragma once

#include <cmath>
#include <vector>

#include "stats/rates/wilson.hpp"

namespace noisefloor {

inline double fisher_p(Count a, Count b) {
  const double passes = a.passed + b.passed;
  const double mode = std::floor((passes + 1) * (a.total + 1) / (a.total + b.total + 2));
  // P(k + 1)/P(k). Walking out from the mode needs no factorial, and ends at the support's edges.
  const auto ratio = [&](double k) {
    return (a.total - k) * (passes - k) / ((k + 1) * (b.total - passes + k + 1));
  };
  constexpr double negligible = 1e-305;
  std::vector<double> weights{1};
  double seen = a.passed == mode ? 1 : 0;
  for (const double step : {1.0, -1.0}) {
    double k = mode;
    double weight = 1;
    while (weight > negligible) {
      weight = step > 0 ? weight * ratio(k) : weight / ratio(k - 1);
      k += step;
      weights.push_back(weight);
      if (k == a.passed) seen = weight;
    }
  }
  constexpr double tie = 1 + 1e-7;  // equally likely tables differ by rounding
  double all = 0;
  double as_extreme = 0;
  for (const double weight : weights) {
    all += weight;
    if (weight <= seen * tie) as_extreme += weight;
  }
  return bounded_p(as_extreme / all);
}

}  // namespace noisefloor
