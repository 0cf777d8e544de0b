// The percentile bootstrap of a mean (Efron and Tibshirani 1993, chapter 13), resampling whole
// units: questions, or clusters of them.
#pragma once

#include <cstdint>
#include <span>

#include "stats/numeric/interval.hpp"
#include "stats/numeric/moments.hpp"

namespace noisefloor {

Interval bootstrap_interval(std::span<const Moments> units, double alpha, std::uint64_t seed);

}  // namespace noisefloor
