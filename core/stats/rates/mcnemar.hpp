// McNemar's exact test (McNemar 1947, Psychometrika 12). If the runs are equally good, each
// disagreement favours either with chance ½:  p = min(1, 2·P(X ≤ min(a_only, b_only))).
#pragma once

#include <algorithm>

#include "stats/numeric/distributions.hpp"
#include "stats/numeric/interval.hpp"

namespace noisefloor {

/// Questions by which of two runs passed them.
struct PairedTable {
  double both = 0;
  double a_only = 0;
  double b_only = 0;
  double neither = 0;

  [[nodiscard]] double disagreements() const { return a_only + b_only; }
  /// Counts one more pair of scores from 0 to 1.
  void add(double a, double b) {
    both += a * b;
    a_only += a * (1 - b);
    b_only += (1 - a) * b;
    neither += (1 - a) * (1 - b);
  }
  [[nodiscard]] double total() const { return both + a_only + b_only + neither; }
  [[nodiscard]] PairedTable swapped() const { return {both, b_only, a_only, neither}; }
};

/// The chance that one side wins at most `wins` of the disagreements between equal runs.
inline double sign_test_tail(double wins, double disagreements) {
  // An odd split is exactly a half, which rounding would turn into p = 0.9999999999999999.
  if ((2 * wins) + 1 == disagreements) return 0.5;
  return cdf(Binomial{disagreements, 0.5}, wins);
}

inline double mcnemar_p(PairedTable table) {
  return bounded_p(2 * sign_test_tail(std::min(table.a_only, table.b_only), table.disagreements()));
}

}  // namespace noisefloor
