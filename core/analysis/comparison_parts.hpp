// The evidence behind a comparison's verdict.
#pragma once

#include "analysis/comparison.hpp"

namespace noisefloor {

Pairing pairing_of(const PairedSample& pair);

/// Tests that people will meet elsewhere, none of which decides the verdict.
std::vector<TestResult> diagnostics_of(const Estimand& estimand, const PairedSample& pair,
                                       const Readings& readings);

/// One for each tag, with Holm's correction over those that are tested.
std::vector<SliceGap> slice_gaps(const Estimand& estimand, const Comparison& comparison);

std::vector<ClusterGap> cluster_gaps(const Estimand& estimand, const PairedSample& pair,
                                     const Comparison& comparison);

/// The true gap that the reading's test would show 80% of the time, if any possible gap would be.
std::optional<double> detectable_gap(const Estimand& estimand, const PairedSample& pair,
                                     const Reading& reading, double alpha);
std::optional<double> exact_detectable_gap(PairedTable table, double alpha);

/// That gap, and the inputs to plan for a smaller one.
void add_detectable_gap(const Estimand& estimand, const PairedSample& pair, Comparison& comparison);

}  // namespace noisefloor
