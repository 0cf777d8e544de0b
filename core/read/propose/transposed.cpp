// A table that has a row for each run and a column for each question.
#include <algorithm>

#include "read/propose/answers.hpp"
#include "read/propose/row_labels.hpp"

namespace noisefloor {
namespace {

/// A table with a run to a row has at least so many columns, and twice as many as it has rows.
constexpr std::size_t fewest_flat_columns = 8;

}  // namespace

void AnswersProposer::transpose() {
  if (!layout_.has(Role::model)) take(Role::model, {0});
  take_as(layout_.questions, columns_.free_where([&](std::size_t it) {
    return columns_.values[it].holds_scores() && !columns_.plain[it].empty() &&
           !is_summary_label(columns_.plain[it]);
  }));
}

/// Whether each row is a run, and each column a question.
AnswersProposer::Question AnswersProposer::find_transposed() {
  if (layout_.matches_targets) return std::nullopt;
  if (named_.question == column_headers || named_.shape == Shape::transposed) {
    transpose();
    return std::nullopt;
  }
  const bool has_model = layout_.has(Role::model);
  if (!named_.question.empty() || has_score() || named_.shape || layout_.has(Role::question) ||
      columns_.plain.empty() || (!has_model && !columns_.is_row_label(0)))
    return std::nullopt;
  const ColumnIndexes label = has_model ? layout_[Role::model].columns : ColumnIndexes{0};
  const ColumnIndexes cells = columns_.free_where(
      [&](std::size_t it) { return it != label.front() && columns_.values[it].holds_scores(); });
  const bool has_named_score =
      !columns_.fitting(Role::successes).empty() || !columns_.fitting(Role::score).empty();
  if (has_named_score || cells.size() < 2 || cells.size() + 2 < columns_.plain.size() ||
      !group_by(table_, label).is_unique())
    return std::nullopt;

  const auto headers =
      mapped(cells, [&](std::size_t it) { return std::string_view(table_.columns[it]); });
  const auto labels =
      mapped(table_.rows, [&](const auto& row) { return std::string_view(row[label.front()]); });
  const bool heads_ids = follow_a_pattern(headers);
  const bool lists_ids = !has_model && follow_a_pattern(labels);
  const bool are_passes = std::ranges::all_of(cells, [&](std::size_t it) {
    return columns_.values[it].is_pass_fail() || is_summary_label(columns_.plain[it]);
  });
  const bool is_flat = cells.size() > 2 * labels.size() && cells.size() >= fewest_flat_columns;
  if (has_model ? heads_ids || are_passes
                : heads_ids && !lists_ids && cells.size() > labels.size()) {
    transpose();
    return std::nullopt;
  }
  const bool may_be_runs = is_flat || (heads_ids && cells.size() > labels.size());
  if (has_model || !may_be_runs || (lists_ids && !heads_ids)) return std::nullopt;
  return ask("Is each row a question, or a run?",
             {{"question_col", columns_.name(0), "Each row is a question"},
              {"question_col", column_headers, "Each row is a run"}});
}

}  // namespace noisefloor
