// The mean of some values against the mean of the rest.
#pragma once

#include <span>

#include "stats/means/t_test.hpp"

namespace noisefloor {

/// What is left of `all` without `part`.
Moments without(const Moments& all, const Moments& part);

/// Welch's estimate of the first mean less the second, with `padding` added to each sum of squares.
/// Each side needs two values.
Estimate welch_contrast(const Moments& first, const Moments& second, double padding);

/// One cluster's values on one side.
struct SideSum {
  double count = 0;
  double sum = 0;
};

/// CR2 with Satterthwaite's degrees of freedom, for clusters that may lie on both sides (Bell and
/// McCaffrey 2002, Survey Methodology 28). Each list has an entry for every cluster. None if a side
/// lies in one cluster.
std::optional<Estimate> cr2_contrast(std::span<const SideSum> part, std::span<const SideSum> all);

}  // namespace noisefloor
