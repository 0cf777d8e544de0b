// Rows that may not count alike: some weigh more, stand for many questions, or were trained on.
#include <algorithm>

#include "read/propose/answers.hpp"
#include "read/propose/worked_choices.hpp"
#include "read/table/vocabulary.hpp"
#include "read/text/score_text.hpp"

namespace noisefloor {
namespace {

/// None if the outcomes are grades, or a row's is neither a pass nor a failure.
std::optional<Count> tallied_passes(const Preview& table, const Layout& layout, std::size_t tally) {
  Count total{0, 0};
  for (const auto& row : table.rows) {
    if (is_summary_label(row.front())) continue;
    const std::string& outcome = row[layout[Role::score].columns.front()];
    const auto passed =
        layout.matches_targets
            ? matched_score(layout.matching, outcome, row[layout[Role::target].columns.front()])
            : parse_cell(outcome);
    const auto questions = parse_number(row[tally]);
    if (!questions || (passed != 0 && passed != 1)) return std::nullopt;
    total = {total.passed + (*passed * *questions), total.total + *questions};
  }
  return total;
}

}  // namespace

AnswersProposer::Question AnswersProposer::doubt_weights(const Candidate& score) const {
  const auto weighted =
      named_.pass_values.empty() ? weighted_choice(columns_, score) : std::nullopt;
  if (!weighted) return std::nullopt;
  Choice alike = score.choice(table_);
  alike.label += ", with every question alike";
  std::vector<Choice> choices{*weighted, alike};
  if (const auto pooled = pooled_choice(columns_, score)) choices.insert(choices.begin(), *pooled);
  return ask(
      formatted("Does {} say how much each question counts?", quote(weighted->more.back().value)),
      choices);
}

/// A pivot table has a row for each outcome, with the number of questions that had it.
AnswersProposer::Question AnswersProposer::doubt_tallies() {
  if (named_.shape || is_said(Role::question) || !layout_.has(Role::score) ||
      layout_.has(Role::answer_weight) || layout_.has(Role::repeat))
    return std::nullopt;
  const auto counts_questions = [&](std::size_t it) {
    const ColumnProfile& values = columns_.values[it];
    return vocabulary::tallies.has(columns_.plain[it]) && values.is_scored() && values.is_whole &&
           values.least >= 0 && values.most > 1;
  };
  const ColumnIndexes tallies =
      with(columns_.free_where(counts_questions), columns_.free_where([&](std::size_t it) {
        return vocabulary::tally_shares.has(columns_.plain[it]) && columns_.values[it].is_scored();
      }));
  const std::size_t score = layout_[Role::score].columns.front();
  const ColumnIndexes groups = columns_of({Role::model, Role::question, Role::tag, Role::target});
  if (tallies.empty() || (columns_.values[score].is_scored() && !columns_.values[score].is_whole) ||
      group_by(table_, groups).is_unique() || !group_by(table_, with(groups, {score})).is_unique())
    return std::nullopt;
  const bool has_one_total = counts_questions(tallies.front()) &&
                             group_by(table_, layout_[Role::model].columns).groups == 1;
  const auto total =
      has_one_total ? tallied_passes(table_, layout_, tallies.front()) : std::nullopt;
  return Problem{
      .code = "not_scored",
      .message = formatted(
          "Each row seems to stand for many questions, as {} says. Give a row for each question, "
          "or the total{}.",
          quote(columns_.name(tallies.front())),
          total ? formatted(", which is {}/{}", exact(total->passed), exact(total->total))
                : ", as in 17/20"),
      .choices = {each_row_a_question()}};
}

/// A score on what a model was trained on is seldom meant to be pooled with the others.
AnswersProposer::Question AnswersProposer::doubt_training_rows() {
  if (is_said(Role::tag) || layout_.has(Role::benchmark) || layout_.has(Role::version))
    return std::nullopt;
  const auto is_among = [](const Words& splits) {
    return [&splits](const std::string& it) { return splits.has(plain_column_name(it)); };
  };
  const ColumnIndexes& tags = layout_[Role::tag].columns;
  for (const std::size_t column : with(tags, columns_.free())) {
    const std::vector<std::string>& splits = columns_.values[column].levels;
    if (std::ranges::none_of(splits, is_among(vocabulary::training_splits)) ||
        std::ranges::none_of(splits, is_among(vocabulary::held_out_splits)))
      continue;
    const std::string name = columns_.name(column);
    std::vector<Choice> choices;
    for (const std::string& split : splits) {
      if (!is_among(vocabulary::training_splits)(split))
        choices.push_back({"benchmark_col", name, "Only " + split, {{"benchmarks", split}}});
    }
    choices.push_back({"tag_col",
                       names_of(table_, columns_.taken[column] ? tags : with(tags, {column})),
                       "All the rows"});
    return ask(
        formatted("{} says that some rows are for training. Which should count?", quote(name)),
        choices);
  }
  return std::nullopt;
}

}  // namespace noisefloor
