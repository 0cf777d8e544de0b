// The power of a two-sided t test to reject in the right direction, by the noncentral t, and the
// textbook's normal approximation  n = (z_{α/2} + z_β)²·v/δ²  (Miller 2024, arXiv:2411.00640).
#pragma once

#include <cmath>

#include "stats/means/t_test.hpp"

namespace noisefloor {

struct TDesign {
  double questions;
  double df;
  double gap;
  double variance;  ///< of one question's difference, times any design effect
  double padding;   ///< what the test adds to the sum of squares
};

/// How many unpadded standard errors the test wants.
inline double critical_t(TDesign design, double alpha) {
  const auto [n, df, gap, v, padding] = design;
  return t_upper_quantile(alpha / 2, df) * std::sqrt(1 + (padding / ((n - 1) * v)));
}

/// The chance that the interval lies wholly above 0.
inline double t_power(TDesign design, double alpha) {
  return noncentral_t_upper_tail(critical_t(design, alpha), design.df,
                                 design.gap * std::sqrt(design.questions / design.variance));
}

/// How many standard errors the textbook wants the gap to be.
inline double textbook_multiplier(double alpha, double power) {
  return normal_upper_quantile(alpha / 2) + normal_upper_quantile(1 - power);
}

}  // namespace noisefloor
