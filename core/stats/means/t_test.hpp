// Student's t for a mean: the test of "the mean is 0" and the interval that agrees with it.
#pragma once

#include <cmath>

#include "stats/numeric/distributions.hpp"
#include "stats/numeric/interval.hpp"
#include "stats/numeric/moments.hpp"

namespace noisefloor {

struct Estimate {
  double value;
  double se;
  double df;
};

/// Pass/fail repeats add this to the sum of squares. Plain t covers far too seldom when only a few
/// questions differ, as the spread is then underestimated just when the mean is.
constexpr double pass_fail_padding = 2;

inline Estimate mean_estimate(Moments moments, double padding = 0) {
  const double n = moments.count;
  return {moments.mean, std::sqrt((moments.squares + padding) / (n * (n - 1))), n - 1};
}

inline double t_test_p(Estimate estimate) {
  return bounded_p(2 * t_upper_tail(std::abs(estimate.value) / estimate.se, estimate.df));
}

inline Interval t_interval(Estimate estimate, double alpha, IntervalMethod method) {
  const double half = t_upper_quantile(alpha / 2, estimate.df) * estimate.se;
  return {estimate.value - half, estimate.value + half, method};
}

inline Interval normal_interval(Estimate estimate, double alpha) {
  const double half = normal_upper_quantile(alpha / 2) * estimate.se;
  return {estimate.value - half, estimate.value + half, IntervalMethod::normal};
}

}  // namespace noisefloor
