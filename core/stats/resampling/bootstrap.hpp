// The percentile bootstrap of a mean (Efron and Tibshirani 1993, chapter 13), resampling whole
// units: questions, or clusters of them.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "base/interrupt.hpp"
#include "stats/numeric/interval.hpp"
#include "stats/numeric/moments.hpp"
#include "stats/resampling/random.hpp"

namespace noisefloor {

inline Interval bootstrap_interval(std::span<const Moments> units, double alpha,
                                   std::uint64_t seed) {
  constexpr std::size_t resamples = 10'000;
  const auto size = static_cast<std::uint32_t>(units.size());
  Random random(seed);
  std::vector<double> means(resamples);
  for (double& mean : means) {
    stop_if_interrupted();
    double count = 0;
    for (std::uint32_t i = 0; i < size; ++i) {
      const Moments& unit = units[random.below(size)];
      mean += unit.count * unit.mean;
      count += unit.count;
    }
    mean /= count;
  }
  std::ranges::sort(means);
  const auto tail = static_cast<std::size_t>(alpha / 2 * (resamples - 1));
  return {means[tail], means[resamples - 1 - tail], IntervalMethod::bootstrap};
}

}  // namespace noisefloor
