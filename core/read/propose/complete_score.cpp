// What a score still lacks once its column is known: the other half of a pair, or the words for a
// pass.
#include <algorithm>
#include <utility>

#include "read/propose/answers.hpp"
#include "read/table/score_cells.hpp"
#include "read/table/vocabulary.hpp"
#include "read/text/score_text.hpp"

namespace noisefloor {

/// Finds the other half of a pair of which the user has named one.
AnswersProposer::Question AnswersProposer::complete_pair() {
  const bool is_paired = layout_.has(Role::target) || layout_.has(Role::prediction) ||
                         named_.matching != Matching::equal;
  if (layout_.has(Role::version) || !is_paired) return std::nullopt;
  if (!named_.score.empty() || !named_.pass_values.empty())
    return Problem{
        .code = "bad_option",
        .message = "Targets and predictions give the score, so name no column or words for it.",
        .field = named_.is_ratio ? "ratio" : (named_.score.empty() ? "pass_values" : "score_col")};
  ColumnIndexes targets = std::exchange(layout_[Role::target].columns, {});
  if (targets.empty()) targets = columns_.fitting(Role::target);
  if (targets.empty()) targets = columns_.fitting(Role::target, Fit::weak);
  if (targets.size() != 1)
    return column_question(table_, Role::target, targets.empty() ? columns_.free() : targets,
                           "choose_column", "Which column holds the right answers?");
  ColumnIndexes predictions = std::exchange(layout_[Role::prediction].columns, {});
  if (predictions.empty()) predictions = columns_.fitting(Role::prediction);
  const bool are_runs = layout_[Role::prediction].joined && !layout_.has(Role::model);
  if (predictions.size() == 1 || are_runs) {
    layout_[Role::score].set_by = layout_[Role::prediction].set_by;
    take_candidate({Candidate::Kind::match, with(targets, predictions), Standing::named});
    return std::nullopt;
  }
  if (predictions.empty())
    predictions = columns_.free_where([&](std::size_t it) {
      return it != targets.front() && are_written_alike(columns_, it, targets.front());
    });
  const auto is_named = [&](std::size_t it) {
    return has_word(columns_.plain[it], vocabulary::sure_predictions);
  };
  if (!predictions.empty() && !is_said(Role::prediction) &&
      columns_.fitting(Role::prediction).empty() && std::ranges::all_of(predictions, is_named) &&
      (predictions.size() == 1 || !layout_.has(Role::model))) {
    take_candidate({Candidate::Kind::match, with(targets, predictions), Standing::named});
    return std::nullopt;
  }
  Problem problem =
      column_question(table_, Role::prediction, predictions.empty() ? columns_.free() : predictions,
                      "choose_column", "Which column holds the predictions?");
  if (predictions.size() > 1 && !layout_.has(Role::model))
    problem.choices.push_back(
        {"prediction_col", names_of(table_, predictions), run_in_each_column});
  return problem;
}

/// A column of verdicts may have a word that we do not know, such as "partial", or only such words.
AnswersProposer::Question AnswersProposer::check_verdict_words() {
  if (!layout_.has(Role::score) || layout_.matches_targets || layout_.has(Role::version) ||
      !named_.pass_values.empty())
    return std::nullopt;
  const std::size_t column = layout_[Role::score].columns.front();
  const ColumnProfile& values = columns_.values[column];
  if (const auto remarked = values.levels.empty() && named_.unscored.empty()
                                ? remarked_verdicts(columns_, column)
                                : std::nullopt)
    return ask(formatted("Some verdicts in {} have a remark. Does their first word decide?",
                         quote(columns_.name(column))),
               {remarked->choice(table_)});
  const auto unscored = words_listed(named_.unscored);
  std::vector<std::string> unknown;
  std::ranges::copy_if(values.levels, std::back_inserter(unknown), [&](const std::string& it) {
    return !parse_cell(it) && !parse_count(it) && !parse_mark(it) &&
           !std::ranges::contains(unscored, class_key(it)) &&
           (values.verdicts == 0 || !failure_named(it));
  });
  const bool is_one_odd_word =
      values.levels.size() == 1 && leaning_of(values.levels.front()) == Leaning::neither;
  if (unknown.empty() || values.verdicts < values.scores || is_one_odd_word) return std::nullopt;
  std::vector<Choice> choices = mapped(word_candidates(columns_, column), [&](const Candidate& it) {
    return Choice{"pass_values", join(it.pass_values, ","),
                  formatted("{} passes", join(it.pass_values, " or "))};
  });
  if (choices.empty())
    choices = mapped(values.levels, [](const std::string& it) {
      return Choice{"pass_values", it, it + " passes"};
    });
  // "is_hallucination" is well when it is false.
  for (const std::string& level : values.levels) {
    if (parse_cell(level) == 0 && vocabulary::booleans.has(lowercase(level)) &&
        columns_.meanings[column] != Meaning::metric && !names_scores(columns_.plain[column]))
      choices.insert(
          has_word(columns_.plain[column], vocabulary::faults) ? choices.begin() : choices.end(),
          {"pass_values", level, level + " passes"});
  }
  if (values.verdicts > 0) {
    if (!named_.unscored.empty()) unknown.insert(unknown.begin(), named_.unscored);
    choices.insert(choices.begin() + 1, {"unscored", join(unknown, ","),
                                         formatted("{} means no score", join(unknown, " or "))});
  }
  return ask(formatted("{} holds {}. Which of those is a pass?", quote(columns_.name(column)),
                       quote_some(values.levels)),
             choices);
}

}  // namespace noisefloor
