// Korn and Graubard's interval for a clustered rate (1998, Survey Methodology 24): Clopper-Pearson
// on the effective number of questions,  n* = min(n, p(1 − p)/se²)·(z/t_df)².
#pragma once

#include <algorithm>

#include "stats/means/t_test.hpp"

namespace noisefloor {

/// The rate must lie strictly between 0 and 1, with a positive standard error.
inline Interval korn_graubard_interval(Estimate rate, double questions, double alpha) {
  const double p = rate.value;
  const double shrink = normal_upper_quantile(alpha / 2) / t_upper_quantile(alpha / 2, rate.df);
  const double n = std::min(questions, p * (1 - p) / (rate.se * rate.se)) * shrink * shrink;
  return {quantile(Beta{n * p, (n * (1 - p)) + 1}, alpha / 2),
          upper_quantile(Beta{(n * p) + 1, n * (1 - p)}, alpha / 2), IntervalMethod::korn_graubard};
}

}  // namespace noisefloor
