#pragma once
#include "analysis/infer/run_estimate.hpp"
// What can be said from totals alone, which cannot be paired.

namespace noisefloor {

/// A run's total, be it stated or worked out from its answers. Refuses a list with no total.
PublishedTotal total_of(const Estimand& estimand, const Run& run);
/// With its standard error, if it has any.
std::optional<Estimate> mean_with_error(const PublishedTotal& figure);
RunEstimate estimate_of(const PublishedTotal& figure, double alpha);
Maybe<Inference> infer_total(const PublishedTotal& figure, double alpha);
/// Fisher's test of two counts, which has no interval; Welch's t of reruns; or else a normal test.
Maybe<Inference> infer_totals(const PublishedTotal& a, const PublishedTotal& b,
                              std::optional<double> alpha);
/// What the totals of several reruns allow for, or else `questions`.
Scope scope_of_totals(const Scores& scores, std::span<const PublishedTotal> figures);

/// The least and the greatest p that pairing could give, over all the ways in which two runs with
/// these totals on the same questions could overlap.
Range paired_p_range(Count a, Count b);
/// None unless both are whole counts of the same number of questions.
std::optional<Range> paired_p_range(const PublishedTotal& a, const PublishedTotal& b);
/// For two averages of k answers to each of n questions: the most that p could be for running
/// these questions again. Each has a variance of at most p(1 − p)/(nk).
std::optional<double> most_rerun_p(const PublishedTotal& a, const PublishedTotal& b);
/// It has a standard error only if they all have. The weights add up to 1.
PublishedTotal average_of(std::span<const PublishedTotal> figures, std::span<const double> weights);

}  // namespace noisefloor
