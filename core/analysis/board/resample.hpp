// One redraw of a benchmark, and the order in which it puts the runs of a board.
#pragma once

#include <functional>

#include "analysis/board/board.hpp"
#include "stats/resampling/ranking.hpp"

namespace noisefloor {

/// Sorts the places, best first. A run that has none of the units drawn keeps its own score.
using Resampler = std::function<void(Random& random, Ranking& ranking)>;

/// Redraws the board's scope's units: the same for every run, or each run's own alone. A bare count
/// is always redrawn alone, and so are answers.
Resampler resampler_for(const Board& board, bool is_paired);

}  // namespace noisefloor
