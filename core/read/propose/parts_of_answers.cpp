// Rows that are parts of one answer, and no repeats: a problem's tests, or an episode's steps.
#include <algorithm>
#include <map>
#include <set>

#include "read/propose/answers.hpp"
#include "read/table/vocabulary.hpp"
#include "read/text/score_text.hpp"

namespace noisefloor {
namespace {

/// With fewer, a column may follow the rows' order by chance.
constexpr std::size_t fewest_episodes = 5;

using Episode = std::vector<const std::vector<std::string>*>;

std::vector<Episode> episodes_in(const Preview& table, const ColumnIndexes& key) {
  std::map<std::string, Episode> by_key;
  for (const auto& row : table.rows)
    by_key[join(mapped(key, [&](std::size_t it) { return row[it]; }), "\n")].push_back(&row);
  return mapped(by_key, [](const auto& it) { return it.second; });
}

bool names_a_check(const TableColumns& columns, std::size_t column) {
  return has_word(columns.plain[column], vocabulary::checks) && !columns.values[column].is_rate();
}

bool names_a_move(const TableColumns& columns, std::size_t column) {
  return has_word(columns.plain[column], vocabulary::moves) && columns.values[column].is_scored();
}

/// Whether a column such as "done" has one value on each episode's last row, and others before it.
bool marks_ends(std::span<const Episode> episodes, std::size_t column) {
  std::set<std::string_view> at_ends;
  std::set<std::string_view> before;
  std::size_t longer = 0;
  for (const Episode& episode : episodes) {
    longer += episode.size() > 1 ? 1 : 0;
    for (const auto* row : episode)
      (row == episode.back() ? at_ends : before).insert((*row)[column]);
  }
  const auto ends_early = std::ranges::count_if(
      episodes, [&](const Episode& it) { return before.contains((*it.back())[column]); });
  // One may have been cut short.
  return longer >= fewest_episodes && 2 * longer > episodes.size() && ends_early <= 1 &&
         at_ends.size() < fewest_episodes;
}

/// Whether only the episodes' last moves ever score.
bool score_only_at_ends(std::span<const Episode> episodes, std::size_t move, std::size_t score) {
  const auto is_one = [&](const Episode& episode) {
    const auto* last =
        std::ranges::max(episode, {}, [&](const auto* row) { return parse_number((*row)[move]); });
    return std::ranges::all_of(episode, [&](const auto* row) {
      return row == last || parse_cell((*row)[score]).value_or(0) == 0;
    });
  };
  return episodes.size() >= fewest_episodes && std::ranges::all_of(episodes, is_one);
}

std::vector<Choice> all_must_pass(const std::optional<KnownName>& score, const std::string& part) {
  const auto choice = [&](const char* end) {
    return Choice{"same_id", end,
                  formatted("Only its {} {}{}", end, part, score ? ", so that all must pass" : "")};
  };
  if (!score) return {choice("lowest"), choice("highest")};
  return {choice(score->is_lower_better ? "highest" : "lowest")};
}

}  // namespace

bool AnswersProposer::names_a_part(std::size_t column) const {
  const Meaning meaning = columns_.meanings[column];
  return vocabulary::end_marks.has(columns_.plain[column]) ||
         (columns_.values[column].filled > 0 && !is_metric(meaning) && meaning != Meaning::answer &&
          meaning != Meaning::cost &&
          (names_a_check(columns_, column) || names_a_move(columns_, column)));
}

void AnswersProposer::prepare_to_pick_rows() {
  if (!named_.takes_one_row_an_id()) return;
  layout_.of_question = layout_[Role::answer_weight].columns;
  if (layout_.is_ratio) layout_.of_question.clear();
  const ColumnIndexes key = with(answer_key(), layout_[Role::repeat].columns);
  const std::size_t answers = group_by(table_, key).groups;
  layout_.of_rows = columns_.where(
      [&](std::size_t it) { return group_by(table_, with(key, {it})).groups > answers; });
  // To slice by the test that failed would be to slice by the score.
  if (!is_said(Role::tag))
    std::erase_if(layout_[Role::tag].columns,
                  [&](std::size_t it) { return std::ranges::contains(layout_.of_rows, it); });
  layout_.of_question = with(layout_.of_question, columns_of({Role::tag, Role::cluster}));
  if (named_.same_id != SameId::last) return;
  layout_.row_order =
      with(columns_.free_where(
               [&](std::size_t it) { return vocabulary::times.has(columns_.plain[it]); }),
           columns_.free_where([&](std::size_t it) { return names_a_move(columns_, it); }));
  layout_.of_question = with(layout_.of_question, columns_.where([&](std::size_t it) {
    return vocabulary::fixed_wordings.has(columns_.plain[it]) ||
           fit(columns_.plain[it], Role::target) == Fit::strong;
  }));
}

AnswersProposer::Question AnswersProposer::doubt_parts_of_answers() {
  if (named_.same_id || layout_.has(Role::version) || !layout_.has(Role::question))
    return std::nullopt;
  const ColumnIndexes key = with(answer_key(), layout_[Role::repeat].columns);
  const ColumnIndexes parts = columns_.free_where([&](std::size_t it) { return names_a_part(it); });
  if (parts.empty()) return std::nullopt;
  const Grouping answers = group_by(table_, key);
  if (answers.repeated < 2) return std::nullopt;
  const std::vector<Episode> episodes = episodes_in(table_, key);
  const ColumnIndexes& scores = layout_[Role::score].columns;
  for (const std::size_t column : parts) {
    const std::string name = columns_.name(column);
    if (vocabulary::end_marks.has(columns_.plain[column])) {
      if (!marks_ends(episodes, column)) continue;
      return ask(
          formatted("Each question has several rows, and {} marks the last. Which count?",
                    quote(name)),
          {{"same_id", "last", "Only its last row"}, {"same_id", "average", "Repeats, averaged"}});
    }
    const bool is_check = names_a_check(columns_, column);
    // A conversation's turns are questions, and checkpoints each have every question.
    const bool is_episode =
        !is_check && ((answers.of_usual_size + 1 < answers.groups &&
                       !columns_.plain[column].starts_with("turn")) ||
                      (!scores.empty() && score_only_at_ends(episodes, column, scores.front())));
    if ((!is_check && !is_episode) || !group_by(table_, with(key, {column})).is_unique()) continue;
    const auto adding = [&](Role role) {
      return names_of(table_, with(layout_[role].columns, {column}));
    };
    std::vector<Choice> choices{{"same_id", "last", "Only its last " + name}};
    if (is_check) {
      const bool is_worded = scores.empty() || !named_.pass_values.empty() ||
                             holds_verdict_words(columns_.values[scores.front()]);
      choices =
          all_must_pass(is_worded ? KnownName{} : known_name(table_.columns[scores.front()]), name);
    }
    choices.push_back({"sample_col", adding(Role::repeat), "Repeats, averaged over " + name});
    choices.push_back(
        {"question_col", adding(Role::question), "A question for each id and " + name});
    if (columns_.groups_in(column) < 2 * answers.largest)
      choices.push_back(
          is_check ? Choice{"model_col", adding(Role::model), "A run for each " + name}
                   : Choice{"step_col", name, formatted("A run for each {}, in order", name)});
    return ask(formatted("Each question has a row for each {}. What counts?", quote(name)),
               choices);
  }
  return std::nullopt;
}

}  // namespace noisefloor
