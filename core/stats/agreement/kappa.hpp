// Cohen's κ: one less the ratio of the disagreement seen to that which chance would give (1960,
// Educational and Psychological Measurement 20). Grades disagree by their squared difference.
//
// Its plain interval misses most of the time with a rare class or a near-perfect rater. So the
// interval is t's about the κ of a padded table, with that table's linearised variance. A table of
// two classes gets 1 in each cell, and a larger one gets as much in all: spread evenly for grades,
// and for classes with half of it in agreement.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "stats/means/t_test.hpp"

namespace noisefloor {

/// Two ratings of one answer. The pairs of one `unit` may move together.
struct RatedPair {
  double first;
  double second;
  double weight;
  std::uint32_t unit;
};

struct RatingLevels {
  std::vector<double> values;  ///< that pad the table; classes count from 0
  bool are_grades;
  /// How much an answer with that first rating weighs, if they were drawn by it.
  std::function<double(double)> weight_of{};
};

struct Kappa {
  std::optional<double> value;  ///< none if both raters always give one and the same rating
  double padded;
  std::vector<double> influences;  ///< on that, by unit
  double padding_variance;
  double units;  ///< that have a pair
};

Kappa kappa_of(std::span<const RatedPair> pairs, std::size_t units, const RatingLevels& levels);

/// Stretched to hold the plain value. It needs two units.
Interval kappa_interval(const Kappa& kappa, double alpha);

/// Of the difference between two raters' κ against a third, on the same units.
double p_of_equal_kappas(const Kappa& a, const Kappa& b);

}  // namespace noisefloor
