#pragma once

#include <string>

#include "scores/scores.hpp"

namespace noisefloor {

/// The `ExportFacts` of a run's rows on one benchmark, which may be null, as JSON. It is empty if
/// there is nothing to say.
std::string export_facts_json(const Scores& scores, const Run& run, const Benchmark* benchmark,
                              bool with_notes, bool with_seeds = false);

}  // namespace noisefloor
