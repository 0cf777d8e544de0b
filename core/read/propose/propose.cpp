#include "read/propose/propose.hpp"

#include "base/limits.hpp"
#include "read/propose/answers.hpp"
#include "read/table/vocabulary.hpp"

namespace noisefloor {
namespace {

std::unexpected<Problem> not_shaped(Shape said, std::string_view because) {
  return std::unexpected(Problem{.code = "does_not_fit",
                                 .message = formatted("The table was to be read as {}, but {}.",
                                                      quote(name_of(said)), because),
                                 .options = {{"shape"}}});
}

Proposed<Proposal> propose_answers(const Preview& table, const Columns& named) {
  Proposed<Layout> layout = AnswersProposer(table, named).propose();
  if (!layout) return std::unexpected(std::move(layout.error()));
  if (named.shape && named.shape != layout->shape())
    return not_shaped(*named.shape,
                      formatted("its columns make it {}", quote(name_of(layout->shape()))));
  // A column that has no role yet, or only gives a text, may turn out to tell runs apart.
  const bool may_meet_training_rows = std::ranges::any_of(
      (*layout)[Role::tag].columns,
      [&](std::size_t it) { return vocabulary::splits.has(plain_column_name(table.columns[it])); });
  const bool is_final = !may_meet_training_rows && layout->unused.empty() &&
                        layout->notes.empty() && !layout->why_unpaired &&
                        (layout->runs.empty() || !layout->has(Role::model)) &&
                        !layout->has(Role::question_text) && !layout->has(Role::answer_text) &&
                        !layout->has(Role::judge);
  return Proposal{std::move(*layout), is_final};
}

}  // namespace

Proposed<Proposal> propose(const Preview& table, const Columns& named) {
  if (named.is_ratio || !named.weight.empty() || named.takes_one_row_an_id())
    return propose_answers(table, named);
  if (named.shape.value_or(Shape::games) == Shape::games) {
    auto games = propose_games(table, named);
    if (!games) return std::unexpected(std::move(games.error()));
    if (const auto& found = *games) return Proposal{*found, !found->coding.may_grow};
    if (named.shape) return not_shaped(*named.shape, "no column says who won");
  }
  if (named.shape.value_or(Shape::totals) == Shape::totals && named.pass_values.empty() &&
      table.columns.size() <= limits::runs) {
    if (auto totals = find_totals_layout(table, named, false)) return Proposal{*totals};
    if (auto question = ask_judge_of_totals(table, named)) return std::unexpected(*question);
  }
  auto answers = propose_answers(table, named);
  if (!answers && answers.error().code == "totals_only" && answers.error().choices.empty()) {
    if (auto totals = find_totals_layout(table, named, true)) return Proposal{*totals};
  }
  return answers;
}

}  // namespace noisefloor
