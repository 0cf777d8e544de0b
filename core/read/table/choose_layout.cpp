// Has a table's first rows proposed a reading, and sets out to read by it.
#include <algorithm>
#include <utility>

#include "read/propose/propose.hpp"
#include "read/table/column_profile.hpp"
#include "read/table/decimal_marks.hpp"
#include "read/table/table_builder.hpp"
#include "read/table/vocabulary.hpp"
#include "scores/cost_unit.hpp"

namespace noisefloor {
namespace {

/// Whether such as "8/10" is a rating, and no count of tries. All are then out of one number, and
/// the column's name, a judge's reasons or a half mark says so.
bool holds_marks(const Preview& table, const ColumnIndexes& columns) {
  std::optional<double> full;
  bool is_shown = std::ranges::any_of(table.columns, [](const std::string& it) {
    return vocabulary::reasons.has(plain_column_name(it));
  });
  for (const std::size_t column : columns) {
    const std::string name = plain_column_name(table.columns[column]);
    if (has_word(name, vocabulary::accuracies)) return false;
    is_shown |= has_word(name, vocabulary::marks) || has_word(name, vocabulary::higher_metrics);
    for (const auto& row : table.rows) {
      const auto mark = row[column].size() > 2 ? parse_mark(row[column]) : std::nullopt;
      if (!mark) continue;
      if (std::exchange(full, mark->total).value_or(mark->total) != mark->total) return false;
      is_shown |= !parse_count(row[column]);
    }
  }
  return is_shown && !columns.empty();
}

}  // namespace

void TableBuilder::choose_reading(bool must) {
  if (!must && width() > 0) return;  // records may still bring new keys
  for (auto& row : preview_.rows) row.resize(preview_.columns.size());
  worked_.add_to(preview_, named_);
  Proposed<Proposal> proposal = propose(preview_, named_);
  if (!must && !(proposal && proposal->is_final)) return;
  if (!proposal) refuse(placed(std::move(proposal.error())));
  recording_.first_rows = abridged(preview_);
  if (auto* layout = std::get_if<Layout>(&proposal->reading))
    return apply_layout(std::move(*layout));
  if (auto* games = std::get_if<GamesLayout>(&proposal->reading))
    return apply_games(std::move(*games));
  totals_ = std::get<TotalsLayout>(std::move(proposal->reading));
}

Problem TableBuilder::placed(Problem problem) const {
  if (!problem.field.empty()) return problem;
  problem.file = recording_.file;
  problem.line = header_line_;
  return problem;
}

void TableBuilder::apply_games(GamesLayout layout) {
  std::erase_if(recording_.options_used, [&](const std::string& it) {
    return is_one_of(it, {"sample_col", "pass_values", "fail_values"}) ||
           (it == "model_col" && layout.first);
  });
  const std::string verdicts = names_of(preview_, {layout.verdict});
  recording_.columns.pinned = {{"shape", "games"}, {"score_col", verdicts}};
  if (!layout.ids.empty())
    recording_.columns.pinned.push_back({"question_col", names_of(preview_, layout.ids)});
  if (layout.label)
    recording_.columns.pinned.push_back({"label_col", names_of(preview_, {*layout.label})});
  recording_.columns.score = formatted("who won, by {}", quote(verdicts));
  recording_.columns.row = "one game";
  GamesReader& games = games_.emplace(recording_, preview_, std::move(layout), named_);
  for (std::size_t i = 0; i < preview_.rows.size(); ++i)
    games.add(std::vector<std::string_view>(preview_.rows[i].begin(), preview_.rows[i].end()),
              preview_lines_[i]);
}

/// Each column has its own words, units and way of writing numbers.
void TableBuilder::prepare_cells(const Layout& layout) {
  const auto prepare = [&](ScoreCells& cells, const ColumnIndexes& columns, bool has_verdicts) {
    if (has_verdicts) cells.expect_verdicts();
    const std::string name = names_of(preview_, columns);
    cells.give_durations_in(cost_unit_of(name).per_second);
    if (meaning_of(plain_column_name(name)) == Meaning::cost) cells.expect_costs();
    if (worked_.has_labels() || holds_marks(preview_, columns)) cells.expect_marks();
  };
  if (holds_marks(preview_, layout.runs)) scores.expect_marks();
  if (layout.metrics.empty())
    return prepare(scores, layout[Role::score].columns, layout.has_verdicts);
  recording_.metrics_are_columns = true;
  while (further_scores_.size() + 1 < layout.metrics.size()) further_scores_.push_back(scores);
  for (std::size_t at = 0; at < layout.metrics.size(); ++at) {
    const MetricColumn& metric = layout.metrics[at];
    ScoreCells& cells = at == 0 ? scores : further_scores_[at - 1];
    if (!metric.is_worded) cells.forget_words();
    prepare(cells, {metric.column}, metric.has_verdicts);
  }
}

void TableBuilder::apply_layout(Layout found) {
  const Layout& layout = layout_.emplace(std::move(found));
  reader_.emplace(recording_, preview_, layout,
                  !named_.question.empty() || !layout.has(Role::question));
  has_numbered_ids_ = are_numbered(mapped(preview_.rows, [&](const auto& row) {
    return label_of(std::vector<std::string_view>(row.begin(), row.end()));
  }));
  prepare_cells(layout);
  doubtful_points_ = columns_with_doubtful_points(preview_, layout, separator);
  question_set_ = QuestionSetColumns(preview_, layout);
  if (named_.keeps_side_columns) side_columns_ = SideColumns(recording_, preview_, layout);
  if (layout.why_unpaired) recording_.why_unpaired = placed(*layout.why_unpaired);
  recording_.has_texts =
      std::ranges::any_of(std::array{Role::question_text, Role::target_text, Role::answer_text},
                          [&](Role role) { return layout.has(role); }) ||
      layout.matches_targets;
  recording_.is_export = layout.has(Role::version);
  recording_.pools_judges =
      recording_.is_export || std::ranges::any_of(layout[Role::judge].columns, [&](std::size_t it) {
        return std::ranges::contains(layout[Role::repeat].columns, it);
      });
  recording_.columns = use_of(preview_, layout, named_);
  const auto has = [&](Role role) { return layout.has(role); };
  has_extras_ = std::ranges::any_of(
      std::array{Role::label, Role::cost, Role::target, Role::answer_weight, Role::shown_first},
      has);
  if (layout.has_classes()) recording_.options_used.emplace_back("metric");
  if (layout.is_ratio) recording_.options_used.emplace_back("ratio");
  recording_.options_used.emplace_back("same_id");
  if (named_.takes_one_row_an_id()) counted_rows_.emplace(recording_, preview_, layout, named_);
  if (layout.matches_targets) recording_.options_used.emplace_back("match");
  has_details_ =
      has_extras_ || named_.keeps_texts || reader_->has_fixed_wording() ||
      std::ranges::any_of(std::array{Role::repeat, Role::question_hash, Role::metric, Role::scorer,
                                     Role::scorer_config, Role::version, Role::error, Role::judge},
                          has);
  if (has(Role::source)) {
    recording_.clusters_are_sources = true;
    recording_.inferred_cluster_noun =
        source_noun(plain_column_name(preview_.columns[layout[Role::source].columns.front()]));
  }
  has_traits_ = has(Role::source) || has(Role::cluster) || has(Role::inferred_cluster) ||
                has(Role::tag) || has(Role::benchmark);
  const auto& benchmark = layout[Role::benchmark].columns;
  const bool is_in_id = has(Role::benchmark) &&
                        std::ranges::contains(layout[Role::question].columns, benchmark.front());
  recording_.benchmarks_are_named = has(Role::benchmark);
  recording_.ids_start_with_benchmark = has(Role::benchmark) && !is_in_id && !has(Role::version);
  recording_.has_seeds = has(Role::seed);
  const bool has_other_traits = has(Role::source) || has(Role::cluster) ||
                                has(Role::inferred_cluster) || !question_set_.empty() ||
                                !side_columns_.empty() || layout[Role::tag].columns != benchmark ||
                                benchmark.size() > 1 || is_in_id;
  const auto is_one_column = [&](Role role) { return layout[role].columns.size() == 1; };
  if (!has_details_ && !has_other_traits && !has(Role::trials) && !has(Role::direction) &&
      layout.runs.empty() && further_scores_.empty() && named_.pass_values.empty() &&
      !named_.first_rows_only && doubtful_points_.empty() && worked_.empty() && !counted_rows_ &&
      std::ranges::all_of(std::array{Role::question, Role::model, Role::score}, is_one_column)) {
    const auto only = [&](Role role) { return layout[role].columns.front(); };
    plain_ = {only(Role::question), only(Role::model), only(Role::score),
              has(Role::benchmark) ? std::optional(only(Role::benchmark)) : std::nullopt};
  }
  for (const std::size_t column : layout.runs) keys_.run(preview_.columns[column], header_line_);
  if (layout.runs.empty() && !has(Role::model)) {
    keys_.run(run_name_from_path(recording_.file), 0);
    recording_.runs.front().name_is_stated = false;
  }
  recording_.runs_are_columns = !layout.runs.empty();
  const std::string_view shape = name_of(layout.shape());
  recording_.format = formatted("{} {}", has(Role::trials) ? "counted" : shape, recording_.format);
  for (std::size_t i = 0; i < preview_.rows.size(); ++i) {
    const auto& row = preview_.rows[i];
    add(std::vector<std::string_view>(row.begin(), row.end()), preview_lines_[i]);
  }
}

/// Gives a run's scores the direction and the kind that their column's name says.
void TableBuilder::describe(RecordedRun& run, const Layout& layout) const {
  const auto by_name = [&](Measure& measure, std::size_t column,
                           const std::optional<KnownName>& known) {
    if (!known) {
      measure.undirected = layout.is_ratio ? named_.score : names_of(preview_, {column});
      return;
    }
    if (known->is_lower_better) measure.lower_is_better = true;
    measure.is_cost = known->is_lower_better && names_a_cost(preview_.columns[column]);
    measure.is_higher_by_name = !known->is_lower_better && known->is_strong;
    if (layout[Role::score].set_by != SetBy::user) measure.kind_by_name = known->metric;
  };
  run.measures.resize(std::max<std::size_t>(1, layout.metrics.size()));
  for (std::size_t at = 0; at < layout.metrics.size(); ++at) {
    const MetricColumn& metric = layout.metrics[at];
    run.measures[at].facets = {{"metric", metric.name}};
    if (!run.measures[at].lower_is_better) by_name(run.measures[at], metric.column, metric.known);
  }
  Measure& measure = run.measures.front();
  const ColumnIndexes& columns = layout.runs.empty() ? layout[Role::score].columns : layout.runs;
  if (measures_error(layout.matching)) {
    constexpr double endless = std::numeric_limits<double>::infinity();
    measure.lower_is_better = true;
    measure.graded_range = Range{-endless, endless};
  }
  if (layout.is_ratio) measure.formula = Formula::quotient;
  if (layout.is_weighted()) measure.formula = Formula::ratio;
  if (!layout.metrics.empty() || layout.matches_targets || layout.has(Role::direction)) return;
  if (layout.has(Role::trials) && layout.score_name->is_lower_better)
    measure.lower_is_better = true;
  if (!columns.empty()) by_name(measure, columns.front(), layout.score_name);
}

}  // namespace noisefloor
