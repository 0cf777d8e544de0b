// Krippendorff's α, for any number of raters with ratings missing: one less the disagreement within
// answers over that among all the ratings (Krippendorff 2011, Computing Krippendorff's
// Alpha-Reliability).
#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include "stats/numeric/moments.hpp"

namespace noisefloor {

/// Summed over the ordered pairs of some ratings: 1 if they differ, or their squared difference.
inline double total_disagreement(std::vector<double> ratings, bool are_grades) {
  const auto n = static_cast<double>(ratings.size());
  if (are_grades) return 2 * n * moments_of(ratings).squares;
  std::ranges::sort(ratings);
  double pairs = n * n;
  for (auto from = ratings.begin(); from != ratings.end();) {
    const auto to = std::upper_bound(from, ratings.end(), *from);
    pairs -= static_cast<double>(to - from) * static_cast<double>(to - from);
    from = to;
  }
  return pairs;
}

/// Takes each answer's ratings. None if those of the answers that have two are all the same.
inline std::optional<double> krippendorff_alpha(std::span<const std::vector<double>> answers,
                                                bool are_grades) {
  std::vector<double> all;
  double within = 0;
  for (const std::vector<double>& ratings : answers) {
    if (ratings.size() < 2) continue;
    within += total_disagreement(ratings, are_grades) / static_cast<double>(ratings.size() - 1);
    all.insert(all.end(), ratings.begin(), ratings.end());
  }
  const double among = all.empty() ? 0 : total_disagreement(all, are_grades);
  if (among == 0) return std::nullopt;
  return 1 - (within * static_cast<double>(all.size() - 1) / among);
}

}  // namespace noisefloor
