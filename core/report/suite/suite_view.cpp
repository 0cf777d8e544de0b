#include <algorithm>
#include <set>

#include "report/change/views.hpp"
#include "report/extras/views.hpp"
#include "report/render.hpp"
#include "report/suite/views.hpp"
#include "report/views.hpp"
#include "report/words.hpp"

namespace noisefloor {
namespace {

constexpr std::size_t most_charts = 20;

struct Column {
  std::string name;
  const Metric* metric;
  std::optional<std::size_t> benchmark;  ///< none for the average

  [[nodiscard]] const SuiteCell* in(const SuiteRow& row) const {
    if (!benchmark) return row.average ? &*row.average : nullptr;
    return row.cells[*benchmark] ? &*row.cells[*benchmark] : nullptr;
  }
  [[nodiscard]] Units units() const { return {metric->is_rate()}; }
  [[nodiscard]] std::string number(double value) const {
    if (!units().is_percent || std::isinf(value)) return rounded(value);
    const std::string text = percent(std::abs(value) < 1e-9 ? 0 : value);
    return text.substr(0, text.size() - 1);
  }
  [[nodiscard]] std::string gap(double value) const {
    return units().is_percent ? with_sign(100 * value, 1) : units().gap(value);
  }
};

std::vector<Column> columns_of(const Suite& suite) {
  std::vector<Column> columns;
  if (shows_average(suite)) columns.push_back({"Average", &suite.estimand->metric, std::nullopt});
  for (std::size_t at = 0; at < suite.benchmarks().size(); ++at) {
    const Benchmark& benchmark = suite.benchmarks()[at];
    const bool needs_arrow = benchmark.metric.lower_is_better && !benchmark.name.contains("↓");
    columns.push_back({benchmark.name + (needs_arrow ? " ↓" : ""), &benchmark.metric, at});
  }
  return columns;
}

/// `text_of` gives a cell's text, and whether it is bold.
Table table_by(const Suite& suite, bool has_baseline, const auto& text_of) {
  const std::vector<Column> columns = columns_of(suite);
  Table table{{"Run"}, "l" + std::string(columns.size(), 'r')};
  for (const Column& column : columns) table.columns.push_back(column.name);
  for (const SuiteRow* shown : suite.rows_as_shown()) {
    const SuiteRow& row = *shown;
    if (!has_baseline && row.run == suite.options.baseline) continue;
    auto& cells = table.rows.emplace_back(std::vector{row.run->name});
    std::string& bold = table.bold.emplace_back(" ");
    for (const Column& column : columns) {
      const SuiteCell* cell = column.in(row);
      const auto [text, is_bold] =
          cell != nullptr ? text_of(column, *cell) : std::pair<std::string, bool>(no_value, false);
      cells.push_back(text);
      bold += is_bold ? 'b' : ' ';
    }
  }
  return table;
}

Section gaps_section(const Suite& suite) {
  const auto text_of = [&](const Column& column,
                           const SuiteCell& cell) -> std::pair<std::string, bool> {
    if (!cell.gap) return {no_value, false};
    const auto& interval = cell.gap->interval;
    return {column.gap(cell.gap->difference) +
                (interval
                     ? formatted(" [{}, {}]", column.gap(interval->low), column.gap(interval->high))
                     : ""),
            cell.gap->is_real};
  };
  const bool has_counts = std::ranges::any_of(suite.rows, [](const SuiteRow& row) {
    return std::ranges::any_of(row.cells, [](const auto& cell) {
      return cell && cell->gap && cell->gap->test && cell->gap->test->test == Test::fisher_exact;
    });
  });
  return {
      .id = "gaps",
      .title = "Gaps against " + suite.options.baseline->name,
      .paragraphs = {formatted(
          "A marked gap is real after Holm's correction, over the averages and, apart, over all "
          "the other "
          "cells. The intervals are not corrected, so some exclude 0 by luck.{}",
          has_counts ? " Between counts they are Newcombe's rough range, and the test is Fisher's."
                     : "")},
      .table = table_by(suite, false, text_of)};
}

/// Benchmarks on another scale than the first have no place on its axis.
std::optional<Section> chart_section(const Suite& suite, const SuiteRow& row, std::size_t number) {
  const double alpha = suite.options.board.alpha;
  Forest forest{.marks_zero = true};
  std::optional<Column> first;
  std::vector<std::string> left_out;
  for (const Column& column : columns_of(suite)) {
    const SuiteCell* cell = column.in(row);
    if (cell == nullptr || !cell->gap) continue;
    if (!first) first = column;
    if (column.metric->range != first->metric->range ||
        column.metric->lower_is_better != first->metric->lower_is_better) {
      left_out.push_back(column.name);
      continue;
    }
    const SuiteGap& gap = *cell->gap;
    const Units units = column.units();
    forest.rows.push_back(
        {column.name,
         column.gap(gap.difference) + (gap.p_holm ? ", Holm " + p_equals(*gap.p_holm, alpha) : ""),
         gap.is_real ? "headline" : "aside", gap.difference * units.scale(),
         gap.interval.transform([&](const Interval& it) { return units.scaled(it); })});
  }
  if (!first) return std::nullopt;
  forest.axis = formatted("Gap{}, with its {}", first->units().is_percent ? " in points" : "",
                          interval_label(alpha));
  forest.is_b_low = first->metric->lower_is_better;
  forest.low_side = suite.options.baseline->called("") + " better";
  forest.high_side = row.run->called("") + " better";
  if (forest.is_b_low) std::swap(forest.low_side, forest.high_side);
  return Section{
      .id = formatted("chart-{}", number),
      .title = formatted("{} against {}", row.run->name, suite.options.baseline->name),
      .paragraphs = {"Grey gaps could be luck." +
                     (left_out.empty() ? ""
                                       : formatted(" Not drawn, as they are on another scale: {}.",
                                                   quote_some(left_out)))},
      .forest = forest,
      .is_picture = true,
      .folded = number > 0};
}

std::optional<Section> averages_section(const Suite& suite) {
  const Column column = columns_of(suite).front();
  const Units units = column.units();
  Forest forest{formatted("{}{}, with its {}", column.name, units.is_percent ? " in percent" : "",
                          interval_label(suite.options.board.alpha))};
  for (const SuiteRow* row : suite.rows_as_shown()) {
    const SuiteCell* cell = column.in(*row);
    if (cell == nullptr) continue;
    const auto& interval = cell->estimate.interval;
    forest.rows.push_back({row->run->name, units.level(*cell->estimate.mean),
                           cell->is_best ? "headline" : "aside",
                           *cell->estimate.mean * units.scale(),
                           interval ? std::optional(units.scaled(*interval)) : std::nullopt});
  }
  if (forest.rows.empty()) return std::nullopt;
  return Section{.id = "averages",
                 .title = "Every run, on one axis",
                 .forest = forest,
                 .is_picture = true,
                 .folded = true};
}

Section suite_cost_section(const Suite& suite) {
  const std::string interval = capitalised(interval_label(suite.options.board.alpha));

  Table table{
      {"Run", "For a question", interval, "Times " + suite.options.baseline->name, interval},
      "lrrrr"};
  for (const SuiteRow& row : suite.rows) {
    auto& cells = table.rows.emplace_back(std::vector{row.run->name});
    for (const auto& cost : {row.cost, row.cost_ratio})
      cells.insert(cells.end(), {cost ? cost_amount(cost->each.value) : no_value,
                                 cost ? cost_interval_text(cost->each) : no_value});
  }
  return {
      .id = "cost",
      .title = cost_title(suite.estimand->scores),
      .paragraphs = {formatted("{}. An interval marked ~ is rough.",
                               suite.estimand->has_chosen_weights && suite.estimand->is_weighted()
                                   ? "The benchmarks weigh as for the score"
                                   : "Every question weighs the same here, as on a bill")},
      .table = table};
}

Section losses_section(const Suite& suite) {
  Table table{{"Run", "On"}, "ll"};
  for (const SuiteRow& row : suite.rows) {
    if (const auto losses = suite.losses_of(row); !losses.empty())
      table.rows.push_back({row.run->name, shortened(join(losses, ", "), 200)});
  }
  return {
      .id = "losses", .title = "Really worse than " + suite.options.baseline->name, .table = table};
}

Section benchmarks_section(const Suite& suite) {
  Table table{{"Benchmark", "Questions", "Weight", "Metric", "Allowing for"}, "lrrll"};
  for (std::size_t at = 0; at < suite.benchmarks().size(); ++at) {
    const Benchmark& benchmark = suite.benchmarks()[at];
    table.rows.push_back({benchmark.name,
                          suite.questions[at] ? whole(*suite.questions[at]) : "unknown",
                          percent(suite.weights[at]),
                          benchmark.metric.name.empty() ? no_value : benchmark.metric.name,
                          plural(unit_of(*suite.estimand, suite.scopes[at]))});
  }
  return {.id = "benchmarks",
          .title = "The benchmarks and their weights",
          .table = table,
          .folded = true};
}

}  // namespace

Table suite_table(const Suite& suite) {
  return table_by(suite, true, [](const Column& column, const SuiteCell& cell) {
    const auto& interval = cell.estimate.interval;
    return std::pair(column.number(*cell.estimate.mean) + (cell.is_partial ? "†" : "") +
                         (interval ? formatted(" [{}, {}]", column.number(interval->low),
                                               column.number(interval->high))
                                   : ""),
                     cell.is_best);
  });
}

std::string suite_method(const Suite& suite) {
  const auto any_cell = [&](const auto& condition) {
    return std::ranges::any_of(suite.rows, [&](const SuiteRow& row) {
      return std::ranges::any_of(row.cells,
                                 [&](const auto& cell) { return cell && condition(*cell); });
    });
  };
  const auto rates = std::ranges::count_if(suite.benchmarks(),
                                           [](const Benchmark& it) { return it.metric.is_rate(); });
  std::string text = rates == std::ssize(suite.benchmarks())
                         ? "Scores in percent"
                         : (rates > 0 ? "Scores, in percent if they are rates" : "Scores");
  std::set<std::string> methods;
  std::set<std::string> tests;
  const auto note_methods = [&](const SuiteCell& cell) {
    if (cell.estimate.interval) methods.emplace(name_of(cell.estimate.interval->method));
    if (cell.gap && cell.gap->test) tests.emplace(name_of(cell.gap->test->test));
    return false;
  };
  any_cell(note_methods);
  for (const SuiteRow& row : suite.rows) {
    if (row.average) note_methods(*row.average);
  }
  const auto listed = [](const std::set<std::string>& names) {
    return join(std::vector(names.begin(), names.end()), ", ");
  };
  text += methods.empty()
              ? ", with no intervals."
              : formatted(", with {}s ({}), {}.", interval_label(suite.options.board.alpha),
                          listed(methods), lowercase(allowance_of(*suite.estimand, suite.scope)));
  if (shows_average(suite) && suite.rows.front().average)
    text += formatted(" In the average, {}.", weights_text(*suite.estimand, suite.weights));
  if (!tests.empty()) {
    text += formatted(
        " Bold marks every run that cannot be told from the best of its column ({}; Holm's "
        "correction over the column's pairs).",
        listed(tests));
  }
  if (suite.estimand->metric.kind == MetricKind::derived)
    text += formatted(" Each cell is the {}.", suite.estimand->nouns.score_or());
  if (any_cell([](const SuiteCell& cell) { return cell.is_partial; }))
    text += " † lacks some questions.";
  if (std::ranges::any_of(suite.benchmarks(),
                          [](const Benchmark& it) { return it.metric.lower_is_better; }))
    text += " ↓ lower is better.";
  return text;
}

std::string suite_markdown(const Suite& suite) {
  return markdown_text(Section{.id = "suite",
                               .title = "",
                               .paragraphs = {suite_method(suite)},
                               .table = suite_table(suite)});
}

View suite_view(const Suite& suite) {
  View view = suite_headline(suite);
  view.screen = {60, {{"losses", 8}, {"suite", 20, true}, {"gaps", 20, true}, {"cost", 10}}};
  if (suite.progress) {
    view.sections = progress_sections(*suite.estimand, *suite.progress, suite.options.board.alpha);
    view.screen.parts = {{"progress", 30}, {"suite", 20, true}};
  }
  if (!suite.signals.empty()) {
    view.sections.push_back(signals_section(suite));
    view.screen.parts.insert(view.screen.parts.begin() + (suite.progress ? 1 : 0), {"signals", 10});
  }
  if (const Section losses = losses_section(suite); losses.table->rows.size() > 1)
    view.sections.push_back(losses);
  view.sections.push_back({.id = "suite",
                           .title = "Scores",
                           .paragraphs = {suite_method(suite)},
                           .table = suite_table(suite)});
  std::size_t charts = 0;
  for (const SuiteRow& row : suite.rows) {
    const auto chart = charts < most_charts ? chart_section(suite, row, charts) : std::nullopt;
    if (!chart) continue;
    view.sections.push_back(*chart);
    if (++charts == 1) view.sections.push_back(gaps_section(suite));
  }
  if (const auto chart = averages_section(suite)) view.sections.push_back(*chart);
  if (suite.estimand->scores.has_spent()) view.sections.push_back(suite_cost_section(suite));
  view.sections.push_back(benchmarks_section(suite));
  add_accounts(view, mapped(suite.rows, &SuiteRow::run), suite.notes);
  return view;
}

}  // namespace noisefloor
