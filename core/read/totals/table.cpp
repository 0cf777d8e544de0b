#include "read/totals/table.hpp"

#include <algorithm>
#include <map>

#include "read/table/column_names.hpp"
#include "read/table/layout.hpp"
#include "read/table/vocabulary.hpp"
#include "read/text/score_text.hpp"

namespace noisefloor {
namespace {

/// Marks the total of a run's categories. If the table has none, it is their sum, where each is a
/// count.
void add_overall_total(RecordedRun& run) {
  auto& totals = run.totals;
  auto overall = std::ranges::find(totals, all_categories, &PublishedTotal::benchmark);
  if (overall == totals.end()) {
    if (!std::ranges::all_of(totals, [](auto& it) { return it.is_whole() && !it.doubt; })) return;
    Count sum{0, 0};
    for (const PublishedTotal& it : totals)
      sum = {sum.passed + it.count()->passed, sum.total + it.count()->total};
    overall = totals.insert(totals.end(), published_total_of(sum));
    overall->benchmark = all_categories;
    overall->lower_is_better = totals.front().lower_is_better;
    overall->judge = totals.front().judge;
  }
  overall->is_overall = true;
}

/// Comes last, as a total with a doubt is not scaled or summed.
void doubt_directions(Recording& recording, const std::map<std::string, Problem>& questions) {
  for (RecordedRun& run : recording.runs) {
    for (PublishedTotal& figure : run.totals) {
      const auto question = questions.find(figure.benchmark);
      if (!figure.doubt && question != questions.end())
        figure.doubt = std::make_shared<Problem>(question->second);
    }
  }
}

/// Whether the totals are from 1 to 5, as a judge's mean rating of accuracy is, and no count of
/// passes would give them as percentages.
bool may_be_stars(const Recording& recording) {
  constexpr double most_stars = 5;
  bool has_odd_one = false;
  for (const RecordedRun& run : recording.runs) {
    for (const PublishedTotal& total : run.totals) {
      const double value = total.values.front();
      if (total.is_rate || value <= 1 || value > most_stars) return false;
      const double passes_a_point = total.questions.value_or(0) / 100;
      has_odd_one |= std::abs(std::remainder(value * passes_a_point, 1)) >
                     (total.rounding * passes_a_point) + 1e-9;
    }
  }
  return has_odd_one;
}

void record_totals_roles(const Preview& table, const TotalsLayout& layout, Recording& recording) {
  const auto add = [&](const char* role, const std::vector<std::size_t>& columns) {
    if (columns.empty()) return;
    const auto names = mapped(columns, [&](auto it) { return totals_column_name(table, it); });
    recording.columns.roles.emplace_back(role, join(names, ","));
  };
  add("model", layout.run);
  add(layout.has_tags ? "tag" : "benchmark", layout.benchmark);
  add(recording.has_seeds ? "seed" : "sample", layout.rerun);
  if (layout.size) add("trials", {*layout.size});
  add("score", mapped(layout.values, &TotalsLayout::Value::column));
  recording.columns.unused = layout.unused;
  // Of what was said about a table, only where it lies still holds.
  std::erase_if(recording.options_used, [](const auto& it) { return it != "records"; });
  for (const auto& [role, names] : recording.columns.roles)
    recording.options_used.push_back(role + "_col");
  add("judge", layout.judges);
}

}  // namespace

std::string totals_column_name(const Preview& table, std::size_t column) {
  const std::string& name = table.columns[column];
  const auto earlier = std::ranges::count(std::span(table.columns).first(column), name);
  if (earlier == 0) return name.empty() ? unnamed_column : name;
  return name.empty() ? formatted("(unnamed {})", earlier + 1)
                      : formatted("{} ({})", name, earlier + 1);
}

void read_totals(const Preview& table, std::span<const std::uint32_t> lines,
                 const TotalsLayout& layout, const Columns& named, Recording& recording,
                 std::span<const RowSetting> settings) {
  if (read_totals_by_metric(table, lines, layout, named, recording, settings)) return;
  const auto columns = mapped(layout.values, &TotalsLayout::Value::column);

  std::optional<Problem> obstacle = layout.misfit ? layout.misfit : layout.question;
  if (!obstacle && layout.values_are_metrics && columns.size() > 1)
    obstacle = column_question(table, Role::score, columns, "choose_column",
                               "These are totals. Which column holds the score?");
  if (obstacle) {
    obstacle->file = recording.file;
    refuse(*obstacle);
  }
  const auto direction_questions = add_total_rows(table, lines, layout, named, recording, settings);
  const std::string& score = table.columns[columns.front()];
  const auto is_rate_word = [](const std::string& it) {
    return vocabulary::totals::rate_words.has(it.substr(0, it.find('@')));
  };
  const bool is_named_as_rate =
      score.contains('%') || (std::ranges::any_of(label_words(score), is_rate_word) &&
                              !(label_key(score).ends_with("accuracy") && may_be_stars(recording)));
  const bool is_bare_count = layout.values.front().counts_passes && !layout.size &&
                             has_word(label_key(score), vocabulary::counting_words);
  if (named.percentages || !layout.values_are_metrics || !(names_an_amount(score) || is_bare_count))
    infer_scale_of_totals(recording,
                          named.percentages || (columns.size() == 1 && is_named_as_rate));
  if (layout.benchmarks_are_categories) std::ranges::for_each(recording.runs, add_overall_total);
  doubt_directions(recording, direction_questions);

  recording.format = "totals";
  recording.same_name = SameName::by_task;
  recording.has_seeds =
      !layout.rerun.empty() && named.seed != no_column &&
      (!named.seed.empty() ||
       vocabulary::totals::seed_columns.has(label_key(table.columns[layout.rerun.front()])));
  if (layout.values_are_reruns) recording.has_seeds = label_key(score).starts_with("seed");
  recording.totals_are_costs =
      layout.values_are_metrics &&
      (is_lower_better(meaning_of(label_key(score))) || names_lower_as_better(score));
  // One word of a name, as in "accuracy_drop", is not enough.
  const auto is_directed = [&](const RecordedRun& run) {
    const std::optional<bool> is_lower = run.totals[0].lower_is_better;
    return is_lower && (*is_lower || !direction_hints(score).names_higher);
  };
  if (layout.values_are_metrics && !recording.totals_are_costs && !names_higher_as_better(score) &&
      std::ranges::none_of(recording.runs, is_directed))
    recording.totals_undirected = score;
  record_totals_roles(table, layout, recording);
  recording.options_used.emplace_back("shape");
  ColumnUse& use = recording.columns;
  use.pinned = {{"shape", "totals"}};
  for (const auto& [role, names] : use.roles) {
    if (std::ranges::contains(column_options, role + "_col", &ColumnOption::name))
      use.pinned.push_back({role + "_col", names});
  }
  // A size that the user named could not be found again.
  if (layout.size && named.score.contains('/'))
    std::ranges::find(use.pinned, "score_col", &Setting::option)->value = named.score;
}

}  // namespace noisefloor
