// Scores that are worked out from a table's cells by a rule. The rule may not be the owner's, so
// they are only ever offered.
#pragma once

#include "read/propose/candidates.hpp"

namespace noisefloor {

/// A count of errors beside a length is most likely a rate such as the word error rate.
std::vector<Choice> error_rate_choices(const TableColumns& columns);

/// Passes out of the passes and the failures, where no column has their total; or the accuracy of
/// a confusion matrix.
std::vector<Choice> out_of_outcomes_choices(const Preview& table);

/// The sum of a rubric's grades, such as "score_tone" and "score_facts".
std::vector<Choice> rubric_choices(const TableColumns& columns, std::span<const Candidate> all);

/// Scores inside a cell's text: a judge's "Rating: 7", or a member of a dictionary.
std::vector<Choice> labelled_choices(const TableColumns& columns);

/// The candidate, with each question counting as a column such as "weight" says.
std::optional<Choice> weighted_choice(const TableColumns& columns, const Candidate& candidate);

/// All of the candidate's passes or marks, over all of its totals or full marks.
std::optional<Choice> pooled_choice(const TableColumns& columns, const Candidate& candidate);

}  // namespace noisefloor
