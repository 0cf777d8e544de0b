// Holm's step-down adjustment (1979, Scandinavian Journal of Statistics 6): the i-th smallest of m
// p-values is multiplied by m − i + 1, and none is left below an earlier one.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

namespace noisefloor {

inline std::vector<double> holm_adjust(std::span<const double> p_values) {
  std::vector<std::pair<double, std::size_t>> order(p_values.size());
  for (std::size_t i = 0; i < order.size(); ++i) order[i] = {p_values[i], i};
  std::sort(order.begin(), order.end(),
            [](const auto& a, const auto& b) { return a.first < b.first; });
  std::vector<double> adjusted(p_values.size());
  double highest = 0;
  std::size_t left = p_values.size();
  for (const auto& [p, i] : order) {
    highest = std::max(highest, p * static_cast<double>(left--));
    adjusted[i] = std::min(1.0, highest);
  }
  return adjusted;
}

}  // namespace noisefloor
