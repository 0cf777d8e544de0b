// Files that came with no order, as in a drop: which belong together, and which is the baseline.
#pragma once

#include "read/assemble/gather.hpp"

namespace noisefloor {

/// The inputs in order, each harness's file of totals with the answers that it accompanies. The
/// first so many were `loaded` before: they come first, and no two of them are put together.
std::vector<std::vector<std::size_t>> arrange(RecordingCache& recordings,
                                              std::span<const Input> inputs, std::size_t loaded);

}  // namespace noisefloor
