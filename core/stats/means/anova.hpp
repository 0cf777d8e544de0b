// Variance within and between groups by one-way analysis of variance (Donner 1986, International
// Statistical Review 54):  between = (MSB − MSW)/k₀,  k₀ = (n − Σ n_g²/n)/(G − 1).
#pragma once

#include <optional>
#include <span>

#include "stats/means/cluster_robust.hpp"

namespace noisefloor {

struct VarianceSplit {
  double between;  ///< negative when groups are more alike than chance would make them
  double within;

  /// The intraclass correlation.
  [[nodiscard]] double correlation() const { return between / (between + within); }
};

/// Needs two groups, a group of two, and some variation.
inline std::optional<VarianceSplit> split_variance(std::span<const Moments> groups) {
  const Moments all = pooled(groups);
  const auto g = static_cast<double>(groups.size());
  if (g < 2 || all.count <= g || is_rounding(std::sqrt(all.variance()), std::abs(all.mean))) {
    return std::nullopt;
  }
  double within = 0;
  double squared_sizes = 0;
  for (const Moments& group : groups) {
    within += group.squares;
    squared_sizes += group.count * group.count;
  }
  const double mean_within = within / (all.count - g);
  const double mean_between = (all.squares - within) / (g - 1);
  const double k0 = (all.count - (squared_sizes / all.count)) / (g - 1);
  return VarianceSplit{(mean_between - mean_within) / k0, mean_within};
}

inline double design_effect(double cluster_size, double icc) {
  return 1 + ((cluster_size - 1) * icc);
}

}  // namespace noisefloor
