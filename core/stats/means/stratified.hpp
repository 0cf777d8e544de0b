#pragma once
// A weighted average of independent means (Cochran 1977, Sampling Techniques, §5.3 and §5.4):
//   variance = Σ w_b²·v_b,  df = variance² / Σ (w_b²·v_b)²/df_b.

#include <algorithm>
#include <cmath>
#include <span>

#include "stats/means/t_test.hpp"

namespace noisefloor {

/// Independent parts of a variance, with Satterthwaite's degrees of freedom for their sum.
struct VarianceSum {
  double variance = 0;
  double uncertainty = 0;  ///< Σ part²/df

  void add(double part, double df) {
    variance += part;
    uncertainty += part * part / df;
  }
  [[nodiscard]] Estimate estimate(double value) const {
    return {value, std::sqrt(variance), uncertainty > 0 ? variance * variance / uncertainty : 1};
  }
};

struct StratumMean {
  double weight;
  double count;
  Estimate mean;
};

/// The `padding` is shared among the sums of squares in proportion to (w_b/n_b)², which is how far
/// one question of each can move the average.
inline Estimate stratified_estimate(std::span<const StratumMean> strata, double padding = 0) {
  const auto leverage = [](const StratumMean& it) {
    return (it.weight / it.count) * (it.weight / it.count);
  };
  double all_leverage = 0;
  for (const StratumMean& stratum : strata) all_leverage += leverage(stratum);
  double value = 0;
  VarianceSum sum;
  for (const StratumMean& stratum : strata) {
    const auto& [weight, n, mean] = stratum;
    const double added = padding * leverage(stratum) / all_leverage / (n * std::max(1.0, n - 1));
    value += weight * mean.value;
    sum.add(weight * weight * ((mean.se * mean.se) + added), mean.df);
  }
  return sum.estimate(value);
}

}  // namespace noisefloor
