#pragma once
// A resample of things that come in kinds, drawn a kind at a time and not one by one.

#include <cstdint>
#include <span>

#include "stats/resampling/random.hpp"

namespace noisefloor {

/// How many of each kind come up when as many are drawn, with replacement, as there are in all.
void redraw_counts(std::span<const std::uint32_t> counts, Random& random,
                   std::span<std::uint32_t> drawn);

}  // namespace noisefloor
