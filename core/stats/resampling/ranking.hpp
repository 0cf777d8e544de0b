// Puts one set of values after another in order, in about linear time: they are dealt into buckets
// of equal width, and only a bucket that is then out of order is sorted.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "stats/resampling/random.hpp"

namespace noisefloor {

class Ranking {
 public:
  explicit Ranking(std::size_t size) : buckets_(size), ends_((8 * size) + 1), order_(size) {}

  /// The positions of the values from least to greatest, equal ones in the order given. Sums of
  /// fractions may tie only up to rounding.
  void sort(std::span<const double> values);

  /// Whole numbers that lie close together each have a bucket of their own.
  void sort(std::span<const std::int32_t> values);

  /// Fisher and Yates's shuffle within each tie.
  void shuffle_ties(Random& random);

  [[nodiscard]] std::span<const std::uint32_t> order() const { return order_; }

 private:
  void deal(std::size_t bucket_count);

  std::vector<std::uint32_t> buckets_;  ///< of each value; once sorted, shared by ties alone
  std::vector<std::uint32_t> ends_;
  std::vector<std::uint32_t> order_;
};

}  // namespace noisefloor
