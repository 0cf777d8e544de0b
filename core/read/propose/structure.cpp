// Columns with no role that tell rows apart, as a prompt or a temperature does. To average over one
// unasked would pass off several runs as the repeats, or as more questions, of one.
#include <algorithm>

#include "read/propose/answers.hpp"
#include "read/table/vocabulary.hpp"

namespace noisefloor {
namespace {

/// A factor is varied on purpose, so at least this share of the questions meet its values. A column
/// that only measures the answers splits them here and there.
constexpr double least_crossed_share = 0.8;
/// A factor's value is shared by at least so many rows, on average.
constexpr std::size_t fewest_rows_a_level = 4;

bool may_be_a_factor(const TableColumns& columns, std::size_t column) {
  const Meaning meaning = columns.meanings[column];
  return !is_metric(meaning) && meaning != Meaning::answer && meaning != Meaning::cost &&
         !has_word(columns.plain[column], vocabulary::judgements) &&
         columns.values[column].filled > 0;
}

/// Whether the column splits most groups of the key into parts of one size, so that each of its
/// values in a run meets most of that run's questions.
bool is_crossed(const Preview& table, const ColumnIndexes& key, const ColumnIndexes& runs,
                std::size_t column) {
  const Grouping groups = group_by(table, key);
  const Grouping parts = group_by(table, with(key, {column}));
  const auto is_most = [](std::size_t part, std::size_t all) {
    return static_cast<double>(part) >= least_crossed_share * static_cast<double>(all);
  };
  return is_most(parts.groups - groups.groups, groups.repeated) &&
         is_most(parts.of_usual_size, parts.groups) &&
         is_most(parts.groups / group_by(table, with(runs, {column})).groups,
                 groups.groups / group_by(table, runs).groups);
}

}  // namespace

ColumnIndexes AnswersProposer::factors_among_repeats() const {
  const ColumnIndexes key = answer_key();
  const ColumnIndexes& repeats = layout_[Role::repeat].columns;
  const Grouping answers = group_by(table_, key);
  if (!layout_.has(Role::question) || answers.repeated < 2) return {};
  const bool are_repeats_told = group_by(table_, with(key, repeats)).is_unique();
  const auto may_split = [&](std::size_t it) {
    if (!may_be_a_factor(columns_, it)) return false;
    if (named_.takes_one_row_an_id() && names_a_part(it)) return false;
    const std::size_t levels = columns_.groups_in(it);
    if (levels < 2 || levels >= 2 * answers.largest) return false;
    // A column that only names each repeat again, as its date does, adds nothing.
    const bool follows_repeats = are_repeats_told &&
                                 group_by(table_, with(repeats, {it})).groups == levels &&
                                 group_by(table_, repeats).groups == levels;
    return !follows_repeats || has_word(columns_.plain[it], vocabulary::factors) ||
           has_word(columns_.plain[it], vocabulary::steps);
  };
  const ColumnIndexes splitting = columns_.free_where(may_split);
  ColumnIndexes factors;
  for (const std::size_t column : splitting) {
    if (!is_crossed(table_, key, layout_[Role::model].columns, column)) continue;
    // Of two columns that say the same, such as a prompt and its name, the first is enough.
    if (group_by(table_, with(factors, {column})).groups > group_by(table_, factors).groups)
      factors.push_back(column);
  }
  // An outcome may nearly follow a factor, but tells no more of a question's rows apart.
  const std::size_t parts = group_by(table_, with(key, factors)).groups;
  for (std::size_t at = factors.size(); at-- > 0 && factors.size() > 1;) {
    ColumnIndexes others = factors;
    std::erase(others, factors[at]);
    if (group_by(table_, with(key, others)).groups == parts) factors = others;
  }
  if (!factors.empty() || are_repeats_told || named_.takes_one_row_an_id()) return factors;
  // Runs that each lack many questions are not crossed, but their column still tells all rows
  // apart.
  const auto found = std::ranges::find_if(splitting, [&](std::size_t it) {
    return group_by(table_, with(with(key, repeats), {it})).is_unique();
  });
  return found == splitting.end() ? ColumnIndexes{} : ColumnIndexes{*found};
}

/// Where every row has an id of its own, a factor shows by its name, or by the questions' text
/// coming round again with each of its values. With no ids at all, any words that part the rows
/// into equal blocks may be one.
ColumnIndexes AnswersProposer::factors_among_questions() const {
  const ColumnIndexes runs = columns_of({Role::model, Role::benchmark});
  const std::size_t run_count = group_by(table_, runs).groups;
  ColumnIndexes texts =
      with(columns_.fitting(Role::question_text), columns_.fitting(Role::question_text, Fit::weak));
  texts.resize(std::min<std::size_t>(texts.size(), 1));
  const Grouping by_text = group_by(table_, with(runs, texts));
  const bool texts_come_round = !texts.empty() && 2 * by_text.repeated > by_text.groups &&
                                by_text.groups >= fewest_rows_a_level;
  return columns_.free_where([&](std::size_t it) {
    if (!may_be_a_factor(columns_, it) || std::ranges::contains(texts, it)) return false;
    const auto words = words_of(columns_.plain[it]);
    const bool is_named = !words.empty() && vocabulary::factors.has(words.back()) &&
                          columns_.depth_of(it) == 0 &&
                          !has_word(columns_.plain[it], vocabulary::measuring) &&
                          columns_.values[it].filled == table_.rows.size();
    const bool may_hide_ids = !layout_.has(Role::question) && !columns_.values[it].is_scored() &&
                              !words.empty() && source_noun(columns_.plain[it]).empty();
    if (!is_named && !texts_come_round && !may_hide_ids) return false;
    const Grouping levels = group_by(table_, with(runs, {it}));
    if (levels.groups <= run_count || levels.groups * fewest_rows_a_level > levels.rows)
      return false;
    return texts_come_round ? is_crossed(table_, with(runs, texts), runs, it)
                            : levels.of_usual_size == levels.groups;
  });
}

AnswersProposer::Question AnswersProposer::find_structure() {
  if (layout_.has(Role::version) || !layout_.questions.empty()) return std::nullopt;
  const ColumnIndexes ids = layout_[Role::question].columns;
  ColumnIndexes factors = factors_among_repeats();
  const auto adding = [&](Role role) {
    return names_of(table_, with(layout_[role].columns, factors));
  };
  const auto quoted = [&] {
    return quote_some(mapped(factors, [&](std::size_t it) { return columns_.name(it); }));
  };
  const auto as_runs = [&] {
    return Choice{
        "model_col", adding(Role::model),
        "A run for each " + names_of(table_, with(layout_[Role::model].columns, factors), " and ")};
  };
  const auto or_questions = [&](std::vector<Choice> choices) {
    if (ids.empty() && !is_said(Role::question))
      choices.push_back({"question_col", names_of(table_, factors),
                         "A question for each " + names_of(table_, factors, " and ")});
    return choices;
  };

  // A conversation's turns are questions, in one cluster.
  if (factors.size() == 1 && columns_.plain[factors.front()].starts_with("turn") &&
      !is_said(Role::question) && ids.size() == 1) {
    if (!layout_.has(Role::cluster) && !is_said(Role::cluster))
      layout_[Role::cluster].columns = ids;
    layout_[Role::question].joined = true;
    take(Role::question, factors);
    return std::nullopt;
  }
  if (!factors.empty()) {
    const std::string names = names_of(table_, factors, " and ");
    Problem problem = ask(
        formatted("Each question has several rows, which differ in {}. What are they?{}", quoted(),
                  layout_[Role::model].columns.size() + factors.size() > 1
                      ? " If they are runs, a leaderboard also says which factors matter."
                      : ""),
        {as_runs(),
         {"sample_col", adding(Role::repeat), "Repeats, averaged over " + names},
         {"question_col", adding(Role::question), "A question for each id and " + names}});
    // Numbers from 0 or 1 up, under a name that says nothing, more often count repeats.
    if (const ColumnProfile& values = columns_.values[factors.front()];
        factors.size() == 1 && values.is_scored() && values.is_whole && values.least <= 1 &&
        values.most - values.least + 1 ==
            static_cast<double>(columns_.groups_in(factors.front())) &&
        !has_word(columns_.plain[factors.front()], vocabulary::factors))
      std::swap(problem.choices[0], problem.choices[1]);
    if (factors.size() == 1 && has_word(columns_.plain[factors.front()], vocabulary::steps) &&
        group_by(table_, layout_[Role::model].columns).groups == 1) {
      std::erase_if(problem.choices, [](const Choice& it) { return it.option == "model_col"; });
      problem.choices.insert(problem.choices.begin(),
                             {"step_col", names, formatted("A run for each {}, in order", names)});
    }
    if (factors.size() == 1 && !layout_.has(Role::benchmark))
      problem.choices.push_back({"benchmark_col", names, "A benchmark for each " + names});
    return problem;
  }

  // Where each run has only one list, the lists say nothing more.
  const ColumnIndexes& models = layout_[Role::model].columns;
  if (table_.columns[0] == key_column && !columns_.taken[0] &&
      group_by(table_, with(models, {0})).groups > group_by(table_, models).groups &&
      2 * columns_.groups_in(0) <= table_.rows.size()) {
    factors = {0};
    return ask("The records stand in several lists. Is each list a run?",
               or_questions({{"model_col", adding(Role::model), "Each list is a run"},
                             {"tag_col", adding(Role::tag), "They are parts of one run"}}));
  }
  factors = factors_among_questions();
  if (factors.empty()) return std::nullopt;
  Choice runs = as_runs();
  // The ids then count rows, and only the questions' text can pair the runs.
  const ColumnIndexes texts =
      with(columns_.fitting(Role::question_text), columns_.fitting(Role::question_text, Fit::weak));
  if (!texts.empty() && 2 * columns_.groups_in(texts.front()) <= table_.rows.size())
    runs.more = {{"question_col", columns_.name(texts.front())}};
  // With no ids, one factor may name the runs, and the others together the questions.
  if (ids.empty() && !is_said(Role::question) && runs.more.empty() && factors.size() > 1 &&
      group_by(table_, with(models, factors)).is_unique()) {
    const std::size_t fewest =
        std::ranges::min(factors, {}, [&](std::size_t it) { return columns_.groups_in(it); });
    ColumnIndexes others = factors;
    std::erase(others, fewest);
    runs = {"model_col",
            names_of(table_, with(models, {fewest})),
            "A run for each " + names_of(table_, with(models, {fewest}), " and "),
            {{"question_col", names_of(table_, others)}}};
  }
  return ask(formatted("The rows differ in {}. Are they of several runs, or of one?", quoted()),
             or_questions({runs,
                           {"tag_col", adding(Role::tag),
                            "One run, sliced by " + names_of(table_, factors, " and ")}}));
}

}  // namespace noisefloor
