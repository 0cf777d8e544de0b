#include "stats/numeric/moments.hpp"

#include <algorithm>
#include <cstddef>

namespace noisefloor {

Moments moments_of(std::span<const double> values) {
  if (values.empty()) return {};
  const auto count = static_cast<double>(values.size());
  double sum = 0;
  bool constant = true;
  for (const double value : values) {
    sum += value;
    constant = constant && value == values.front();
  }
  if (constant) return {count, values.front(), 0};
  const double mean = sum / count;
  double squares = 0;
  for (const double value : values) squares += (value - mean) * (value - mean);
  return {count, mean, squares};
}

bool all_equal(std::span<const double> values, double scale) {
  if (!std::ranges::all_of(
          values, [&](double value) { return is_rounding(value - values.front(), scale); }))
    return false;
  const auto [least, most] = std::ranges::minmax(values);
  return is_rounding(most - least, scale);
}

double largest_magnitude(std::span<const double> values) {
  double largest = 0;
  for (const double value : values) {
    // A branch that is seldom taken is quicker than a maximum that waits for the one before.
    if (std::abs(value) > largest) [[unlikely]]
      largest = std::abs(value);
  }
  return largest;
}

std::optional<double> correlation(std::span<const double> a, std::span<const double> b) {
  if (all_equal(a, largest_magnitude(a)) || all_equal(b, largest_magnitude(b))) return std::nullopt;
  const Moments of_a = moments_of(a);
  const Moments of_b = moments_of(b);
  double products = 0;
  for (std::size_t i = 0; i < a.size(); ++i) products += (a[i] - of_a.mean) * (b[i] - of_b.mean);
  return std::clamp(products / (std::sqrt(of_a.squares) * std::sqrt(of_b.squares)), -1.0, 1.0);
}

double skewness(std::span<const double> values) {
  const Moments moments = moments_of(values);
  const double spread = std::sqrt(moments.squares / moments.count);
  double cubes = 0;
  for (const double value : values) {
    const double standard = (value - moments.mean) / spread;
    cubes += standard * standard * standard;
  }
  return cubes / moments.count;
}

}  // namespace noisefloor
