// The chances of a two-by-two table, from two rates p and q and either their correlation,
//   P(both) = pq + ρ·√(p(1 − p)q(1 − q)),
// or how often the runs disagree. Not every combination is possible, as no chance may be negative.
#pragma once

#include <algorithm>
#include <cmath>
#include <optional>

#include "stats/numeric/interval.hpp"

namespace noisefloor {

/// The chances that a question is passed by one run alone.
struct Discordance {
  double a_only;
  double b_only;
};

inline double bernoulli_variance(double p) { return p * (1 - p); }

inline double disagreement_at(double p, double q, double rho) {
  return p + q - (2 * p * q) - (2 * rho * std::sqrt(bernoulli_variance(p) * bernoulli_variance(q)));
}

inline Discordance discordance(double disagreement, double gap) {
  return {std::max(0.0, (disagreement - gap) / 2), std::max(0.0, (disagreement + gap) / 2)};
}

/// The gaps q − p that a correlation allows. A positive ρ bounds the ratio of the two runs' odds
/// between ρ² and 1/ρ²; a negative one bounds their product.
inline Range gaps_at_correlation(double p, double rho) {
  const double r2 = rho * rho;
  const double centre = rho >= 0 ? p : 1 - p;
  return {(r2 * centre / ((r2 * centre) + 1 - centre)) - p,
          (centre / (centre + (r2 * (1 - centre)))) - p};
}

/// The gaps that a disagreement rate allows: A can lose only what it passed, and B fix only what A
/// failed.
inline Range gaps_at_disagreement(std::optional<double> p, double disagreement) {
  if (!p) return {-disagreement, disagreement};
  return {std::max(-disagreement, disagreement - (2 * *p)),
          std::min(disagreement, (2 * (1 - *p)) - disagreement)};
}

}  // namespace noisefloor
