// Ways in which a comparison could mislead, each turned into a note.
#pragma once

#include "analysis/comparison.hpp"

namespace noisefloor {

/// If the runs give one id different content or grading.
std::optional<Note> conflict_note(const Estimand& estimand, const SignatureChecks& checks,
                                  bool is_ignored);

/// Whether counting missing questions as failures, or leaving errors out, would change the verdict.
void add_sensitivity_notes(const Estimand& estimand, Comparison& comparison);

/// Identical runs, and a list so short that it may be of a subset.
void add_list_notes(const PairedSample& pair, Comparison& comparison);

}  // namespace noisefloor
