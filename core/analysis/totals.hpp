#pragma once
// What can be said from totals alone, which cannot be paired.

#include "analysis/summary.hpp"

namespace noisefloor {

/// A run's total, be it stated or worked out from its answers. Refuses a list with no total.
Figure total_of(const Estimand& estimand, const Run& run);
/// With its standard error, if it has any.
std::optional<Estimate> estimate_of(const Figure& figure);
RunEstimate level_of(const Figure& figure, double alpha);
Maybe<Reading> read_total(const Figure& figure, double alpha);
/// Fisher's test of two counts, which has no interval; Welch's t of reruns; or else a normal test.
Maybe<Reading> read_totals(const Figure& a, const Figure& b, std::optional<double> alpha);
/// What the totals of several reruns allow for, or else `questions`.
Scope scope_of_totals(const Scores& scores, std::span<const Figure> figures);

/// The least and the greatest p that pairing could give, over all the ways in which two runs with
/// these totals on the same questions could overlap.
Range paired_p_range(Count a, Count b);
/// Where one more rerun will lie:  mean ± t·s·√(1 + 1/n).
std::optional<Interval> next_run_of(const Figure& figure, double alpha);
/// It has a standard error only if they all have. The weights add up to 1.
Figure average_of(std::span<const Figure> figures, std::span<const double> weights);

}  // namespace noisefloor
