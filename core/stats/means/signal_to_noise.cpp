#include "stats/means/signal_to_noise.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <vector>

#include "stats/means/t_test.hpp"
#include "stats/resampling/random.hpp"

namespace noisefloor {

double signal_to_noise(std::span<const double> series) {
  const double scale = largest_magnitude(series);
  if (all_equal(series, scale)) return 0;
  const auto end = series.last(steps_of_noise);
  if (all_equal(end, scale)) return std::numeric_limits<double>::infinity();
  const auto [least, most] = std::ranges::minmax(series);
  return (most - least) / std::sqrt(moments_of(end).variance());
}

double ratio_of_pure_noise(std::size_t steps, double alpha) {
  constexpr std::size_t draws = 2000;
  Random random(0);
  std::vector<double> series(steps);
  std::vector<double> ratios(draws);
  for (double& ratio : ratios) {
    for (double& score : series) score = random.normal();
    ratio = signal_to_noise(series);
  }
  std::ranges::sort(ratios, std::greater{});
  return ratios[static_cast<std::size_t>(alpha * draws)];
}

double p_of_no_trend(std::span<const double> series) {
  std::vector<double> places(series.size());
  std::iota(places.begin(), places.end(), 0.0);
  const double r = correlation(places, series).value_or(0);
  const double df = places.back() - 1;
  return r * r >= 1 ? 0 : t_test_p({r, std::sqrt((1 - (r * r)) / df), df});
}

}  // namespace noisefloor
