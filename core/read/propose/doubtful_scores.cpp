// Columns that are named as a score is, in company that shows they may be something else.
#include <algorithm>

#include "read/propose/candidates.hpp"
#include "read/propose/row_labels.hpp"
#include "read/table/vocabulary.hpp"
#include "read/text/score_text.hpp"

namespace noisefloor {
namespace {

bool has_target(const TableColumns& columns) {
  return std::ranges::any_of(
      columns.plain, [](const std::string& it) { return has_word(it, vocabulary::sure_targets); });
}

/// Whether "success", as a name or as a cell, may only say that the call went through. It may if it
/// marks just the rows that have a reply, or is the status of replies that are yet to be graded.
bool marks_replies(const TableColumns& columns, std::size_t column) {
  const auto goes_with = [&](std::size_t reply) {
    return std::ranges::all_of(columns.table.rows, [&](const auto& row) {
      return (parse_cell(row[column]) == 1) != is_no_score(row[reply]);
    });
  };
  const auto is_reply = [&](std::size_t it) {
    const std::string& plain = columns.plain[it];
    return fit(plain, Role::answer_text) == Fit::strong ||
           ((columns.meanings[it] == Meaning::answer || has_word(plain, vocabulary::replies)) &&
            !has_word(plain, vocabulary::sure_targets) &&
            fit(plain, Role::question_text) == Fit::no && !columns.values[it].is_scored());
  };
  const bool says_success =
      std::ranges::any_of(columns.values[column].levels, [](const std::string& it) {
        return vocabulary::call_states.has(lowercase(it)) && parse_cell(it) == 1;
      });
  if (!says_success && !vocabulary::unsure_verdicts.has(columns.plain[column])) return false;
  const ColumnIndexes replies = columns.free_where(is_reply);
  return std::ranges::any_of(replies, goes_with) ||
         (!replies.empty() && vocabulary::call_state_columns.has(columns.plain[column]) &&
          has_target(columns));
}

/// A classifier gives its likeliest class with that class's probability, which cannot be below one
/// in the number of classes. A model that picks out a span gives its start and its end.
bool may_be_a_confidence(const TableColumns& columns, std::size_t column) {
  const ColumnProfile& values = columns.values[column];
  if (columns.plain[column] != "score" || !values.is_rate() || values.is_whole ||
      has_target(columns))
    return false;
  const auto holds_its_class = [&](std::size_t it) {
    const auto classes = static_cast<double>(columns.values[it].levels.size());
    return (columns.plain[it] == "label" ||
            has_word(columns.plain[it], vocabulary::sure_predictions)) &&
           values.least * classes >= 1;
  };
  return !columns.free_where(holds_its_class).empty() ||
         (std::ranges::contains(columns.plain, "start") &&
          std::ranges::contains(columns.plain, "end"));
}

/// A retriever gives each hit a score, and its result is the rank of the right one.
bool may_be_a_similarity(const TableColumns& columns, std::size_t column) {
  const auto holds_ranks = [&](std::size_t it) {
    return has_word(columns.plain[it], vocabulary::ranks) && columns.values[it].is_scored() &&
           !columns.values[it].is_index && 2 * columns.groups_in(it) <= columns.table.rows.size();
  };
  return columns.plain[column] == "score" && !columns.values[column].is_whole &&
         !columns.free_where(holds_ranks).empty();
}

/// Under "metadata", a score is as often the data set's own, such as the votes that a post got.
bool may_come_with_question(const TableColumns& columns, std::size_t column) {
  const std::string& name = columns.table.columns[column];
  return name.contains('.') && vocabulary::general_metrics.has(columns.plain[column]) &&
         vocabulary::question_facts.has(plain_column_name(name.substr(0, name.rfind('.'))));
}

/// A script may copy the run's accuracy onto every row.
bool may_be_the_total(const TableColumns& columns, std::size_t column) {
  const ColumnProfile& values = columns.values[column];
  return values.is_constant() && !values.is_whole && values.scores >= many_runs &&
         has_word(columns.plain[column], vocabulary::accuracies);
}

}  // namespace

bool belies_its_name(const TableColumns& columns, std::size_t column) {
  const ColumnProfile& values = columns.values[column];
  return !values.is_rate() &&
         (vocabulary::verdicts.has(columns.plain[column]) ||
          (values.is_whole && vocabulary::unsure_metrics.has(columns.plain[column])));
}

bool may_be_no_result(const TableColumns& columns, std::size_t column) {
  return belies_its_name(columns, column) || marks_replies(columns, column) ||
         may_be_a_confidence(columns, column) || may_be_a_similarity(columns, column) ||
         may_come_with_question(columns, column) || may_be_the_total(columns, column);
}

}  // namespace noisefloor
