#pragma once

#include <span>

#include "report/view.hpp"
#include "scores/scores.hpp"

namespace noisefloor {

/// Adds the account of what was read. Notes that a reader must weigh go beside the answer, and the
/// routine ones into the account.
void add_account(View& view, const Scores& scores, std::span<const Run* const> runs,
                 const Notes& notes);

/// "500 questions, 2,500 answers, 3 errored"
std::string account_line(const Run& run);

}  // namespace noisefloor
