// The warning for an interval on values that are too few for their shape.
#pragma once

#include <optional>

#include "estimate/estimand.hpp"

namespace noisefloor {

/// `values` are the scores or differences of the `questions`, and `interval` is of their mean.
std::optional<Note> skew_note(const Scores& scores, std::span<const Index> questions,
                              std::span<const double> values, const Maybe<Interval>& interval);

}  // namespace noisefloor
