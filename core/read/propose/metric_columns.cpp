// The columns of a table that has one for each metric, where the user has asked for some or all.
#include <algorithm>

#include "read/propose/answers.hpp"
#include "read/table/score_cells.hpp"
#include "read/table/vocabulary.hpp"
#include "read/text/score_text.hpp"

namespace noisefloor {
namespace {

constexpr std::size_t longest_unit = std::string_view(" milliseconds").size();

/// A number, perhaps with a currency's sign or a unit. A date or a time of day is none.
bool is_amount(std::string_view cell) {
  const std::size_t end = cell.find_last_of("0123456789") + 1;
  return end > 0 && !cell.contains(':') && cell.size() - end <= longest_unit &&
         parse_cost(cell.substr(0, end));
}

}  // namespace

/// Costs are metrics too. Ids, settings, answers and people's few labels are not.
std::vector<MetricColumn> AnswersProposer::every_metric_column() const {
  ColumnIndexes found = columns_of({Role::score, Role::cost});
  bool has_result = layout_.has(Role::score);
  bool has_match = false;
  for (const Candidate& it : candidates_in(columns_, true)) {
    const std::size_t column = it.columns.front();
    has_match = has_match || (it.kind == Candidate::Kind::match && it.standing <= Standing::hinted);
    const bool is_label = has_word(columns_.plain[column], vocabulary::people) &&
                          2 * columns_.values[column].filled <= table_.rows.size();
    if (it.kind != Candidate::Kind::column || is_label ||
        (it.standing == Standing::remote && columns_.meanings[column] != Meaning::cost))
      continue;
    found.push_back(column);
    has_result = has_result || it.standing <= Standing::hinted;
  }
  // A cost that is no plain number is read or refused, and never passed over.
  for (std::size_t column = 0; column < table_.columns.size(); ++column) {
    if (columns_.meanings[column] != Meaning::cost || columns_.values[column].is_scored()) continue;
    const auto amounts = static_cast<std::size_t>(
        std::ranges::count_if(table_.rows, [&](auto& row) { return is_amount(row[column]); }));
    if (2 * amounts > columns_.values[column].filled) found.push_back(column);
  }
  // Targets and predictions have metrics of their own.
  if (has_match && !has_result) return {};
  std::ranges::sort(found);
  found.erase(std::ranges::unique(found).begin(), found.end());
  return mapped(found, [&](std::size_t it) { return MetricColumn{table_.columns[it], it}; });
}

AnswersProposer::Question AnswersProposer::take_metric_columns() {
  const bool has_other_metrics = layout_.has(Role::answer_weight) || layout_.has(Role::metric) ||
                                 layout_.has(Role::version) || layout_.has(Role::target) ||
                                 layout_.has(Role::prediction) ||
                                 group_by(table_, layout_[Role::scorer].columns).groups > 1;
  if (named_.metrics.empty() || has_other_metrics || !layout_.runs.empty() ||
      named_.shape.value_or(Shape::long_table) != Shape::long_table)
    return std::nullopt;
  std::vector<MetricColumn>& metrics = layout_.metrics;
  if (named_.metrics.front() == all_metrics) metrics = every_metric_column();
  for (const std::string& name : named_.metrics) {
    const ColumnIndexes found = name == all_metrics ? ColumnIndexes{} : called(name);
    if (found.size() > 1)
      return Problem{"duplicate_column",
                     formatted("Several columns answer to {}: {}. Give the whole name of one.",
                               quote(name), names_of(table_, found, ", "))};
    if (!found.empty()) metrics.push_back({name, found.front()});
  }
  if (metrics.empty()) return std::nullopt;

  const auto pass_words = words_listed(named_.pass_values);
  for (MetricColumn& metric : metrics) {
    const ColumnProfile& values = columns_.values[metric.column];
    const auto is_pass_word = [&](const std::string& it) { return is_listed(pass_words, it); };
    const bool is_named_score = std::ranges::contains(layout_[Role::score].columns, metric.column);
    metric.is_worded = !pass_words.empty() && (is_named_score || !values.is_scored() ||
                                               (!layout_.has(Role::score) &&
                                                std::ranges::any_of(values.levels, is_pass_word) &&
                                                columns_.meanings[metric.column] != Meaning::cost));
    metric.has_verdicts =
        metric.is_worded || (values.verdicts > 0 && values.verdicts == values.scores);
    // "Pass" is good whatever its column is called.
    metric.known = metric.is_worded || holds_verdict_words(values)
                       ? KnownName{}
                       : known_name(table_.columns[metric.column]);
    columns_.taken[metric.column] = true;
  }
  layout_[Role::successes] = layout_[Role::trials] = {};
  layout_[Role::score] = {.columns = {metrics.front().column}, .set_by = SetBy::user};
  return std::nullopt;
}

}  // namespace noisefloor
