// What a score's name and values say of it: whether it is a verdict, and which way is better.
#include <algorithm>

#include "read/propose/answers.hpp"
#include "read/table/vocabulary.hpp"

namespace noisefloor {
namespace {

/// What the names of several runs' columns have in common, such as "toxicity" of "old_toxicity" and
/// "new_toxicity". It is empty if they are only the runs' names.
std::string shared_name(const TableColumns& columns, const ColumnIndexes& runs) {
  std::vector<std::string> shared;
  for (const std::string_view word : words_of(columns.plain[runs.front()])) {
    const auto has_it = [&](std::size_t it) {
      return std::ranges::contains(words_of(columns.plain[it]), word);
    };
    if (std::ranges::all_of(runs, has_it)) shared.emplace_back(word);
  }
  const auto ends_it = [&](std::size_t it) { return columns.plain[it].ends_with(shared.back()); };
  const auto is_qualified = [&](std::size_t it) {
    return names_a_model(plain_column_name(replace_all(columns.table.columns[it], ".", "_")));
  };
  const bool is_of_metric =
      !shared.empty() &&
      (meaning_of(join(shared, "_")) != Meaning::unknown ||
       (std::ranges::all_of(runs, ends_it) && std::ranges::all_of(runs, is_qualified)));
  return is_of_metric ? join(shared, "_") : "";
}

/// Whether a column such as "evaluator" or "label" says "hallucination", which the score may
/// measure.
bool rows_name_a_fault(const TableColumns& columns) {
  const auto is_fault = [](const std::string& it) {
    return has_word(plain_column_name(it), vocabulary::faults);
  };
  const auto names_one = [&](std::size_t it) {
    return vocabulary::check_names.has(columns.plain[it]) &&
           std::ranges::any_of(columns.values[it].levels, is_fault);
  };
  return !columns.where(names_one).empty();
}

}  // namespace

/// The top says which way is better. Where both are costs, as in tokens/seconds, nothing does.
void AnswersProposer::describe_quotient() {
  const std::size_t top = layout_[layout_.is_ratio ? Role::score : Role::successes].columns.front();
  std::optional<KnownName> name = known_name(table_.columns[top]);
  if (has_word(columns_.plain[top], vocabulary::error_counts)) name = KnownName{true};
  if (!layout_.is_ratio) {
    layout_.score_name = KnownName{name && name->is_lower_better};
    return;
  }
  const std::size_t bottom = layout_[Role::answer_weight].columns.front();
  if (columns_.meanings[top] == Meaning::cost && columns_.meanings[bottom] == Meaning::cost)
    name.reset();
  layout_.score_name = name;
}

void AnswersProposer::describe_score() {
  if (layout_.is_ratio || layout_.has(Role::trials)) return describe_quotient();
  const ColumnIndexes& scores = layout_.runs.empty() ? layout_[Role::score].columns : layout_.runs;
  if (scores.empty() || layout_.matches_targets) return;
  const auto all_hold = [&](const auto& condition) {
    return std::ranges::all_of(scores,
                               [&](std::size_t it) { return condition(columns_.values[it]); });
  };
  layout_.has_verdicts = !named_.pass_values.empty() || all_hold([](const ColumnProfile& it) {
    return it.verdicts > 0 && it.verdicts == it.scores;
  });
  // "Pass" is good whatever its column is called, and "true" only if that is.
  if (!named_.pass_values.empty() || all_hold(holds_verdict_words) ||
      layout_.has(Role::direction) || layout_.has(Role::metric))
    return;
  if (layout_.runs.empty()) {
    const auto names_an_attack = [](const std::string& it) {
      return has_word(it, vocabulary::attacks);
    };
    // An attack's success may be the model's failure.
    const std::string& name = columns_.plain[scores.front()];
    const bool is_two_sided =
        (vocabulary::unsure_verdicts.has(name) &&
         std::ranges::any_of(columns_.plain, names_an_attack)) ||
        (!vocabulary::verdicts.has(name) && names_scores(name) && rows_name_a_fault(columns_));
    layout_.score_name = is_two_sided ? std::nullopt : known_name(table_.columns[scores.front()]);
    return;
  }
  const auto is_lower = [&](std::size_t it) {
    return known_name(table_.columns[it]).value_or(KnownName{}).is_lower_better;
  };
  layout_.score_name = std::ranges::all_of(scores, is_lower)
                           ? KnownName{.is_lower_better = true}
                           : known_name(shared_name(columns_, scores));
}

}  // namespace noisefloor
