// Rows of a table that share an id, and have no number to tell them apart. They are repeats, unless
// they look like a log that was resumed or written to twice.
#pragma once

#include "read/format.hpp"
#include "scores/scores.hpp"

namespace noisefloor {

inline Choice last_row_counts() { return {"same_id", "last", "Only each question's last row"}; }
inline Choice rows_are_repeats() { return {"same_id", "average", "Repeats, averaged"}; }

/// Asks which rows count, where the later ones seem to stand in for the earlier.
void doubt_shared_rows(const Scores& scores);

}  // namespace noisefloor
