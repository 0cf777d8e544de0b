// How many of some further trials will pass, given the passes so far and Jeffreys' prior.
#pragma once

#include <algorithm>
#include <numeric>
#include <vector>

#include "stats/rates/wilson.hpp"

namespace noisefloor {

/// The chance of each number of passes, from 0 to `trials`.
inline std::vector<double> beta_binomial_chances(Count seen, std::size_t trials) {
  const double a = seen.passed + 0.5;
  const double b = seen.total - seen.passed + 0.5;
  const auto n = static_cast<double>(trials);
  const auto ratio_after = [&](std::size_t passes) {
    const auto k = static_cast<double>(passes);
    return (n - k) * (a + k) / ((k + 1) * (b + n - k - 1));
  };
  // Outwards from the mean, so that nothing overflows.
  std::vector<double> chances(trials + 1);
  const auto middle = static_cast<std::size_t>(n * a / (a + b));
  chances[middle] = 1;
  for (std::size_t k = middle; k < trials; ++k) chances[k + 1] = chances[k] * ratio_after(k);
  for (std::size_t k = middle; k > 0; --k) chances[k - 1] = chances[k] / ratio_after(k - 1);
  const double sum = std::accumulate(chances.begin(), chances.end(), 0.0);
  for (double& chance : chances) chance /= sum;
  return chances;
}

}  // namespace noisefloor
