#pragma once

#include <span>

#include "read/assemble/gather.hpp"
#include "scores/scores.hpp"

namespace noisefloor {

/// Lays the runs out by question, and applies the options.
Scores assemble(RecordingCache& recordings, std::span<const FoundRun> runs,
                const ReadOptions& options);

}  // namespace noisefloor
