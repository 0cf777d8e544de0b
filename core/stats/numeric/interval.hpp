#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "base/numbers.hpp"

namespace noisefloor {

/// The values that a score, or a difference of scores, can take.
struct Range {
  double low;
  double high;

  [[nodiscard]] double width() const { return high - low; }
  bool operator==(const Range&) const = default;
};

enum class IntervalMethod : std::uint8_t {
  wilson,
  melded,
  newcombe,
  t,
  padded_t,
  normal,
  bootstrap,
  cr2,
  korn_graubard,
  zero_variance,
  sequence,
  unseen_failures,
  seeds_t,
  sandwich,
  bayesian_bootstrap,
  order_statistics,
  rogan_gladen,
  beta_binomial,
};

/// An end that the data do not bound is infinite.
struct Interval {
  double low;
  double high;
  IntervalMethod method;

  [[nodiscard]] bool is_bounded() const { return std::isfinite(high - low); }
};

inline Interval clip(Interval interval, Range range) {
  return {std::max(interval.low, range.low), std::min(interval.high, range.high), interval.method};
}

/// The outer ends of two intervals, under the method of the first.
inline Interval outer(Interval first, Interval second) {
  return {std::min(first.low, second.low), std::max(first.high, second.high), first.method};
}

inline double bounded_p(double p) { return std::clamp(p, smallest_p, 1.0); }

}  // namespace noisefloor
