// Turns the rows of a table of totals into each run's figures.
#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "read/judge_filter.hpp"
#include "read/table/column_names.hpp"
#include "read/table/vocabulary.hpp"
#include "read/text/score_text.hpp"
#include "read/totals/table.hpp"

namespace noisefloor {
namespace {

using TotalsRow = std::vector<std::string>;

constexpr std::size_t labels_quoted = 5;

/// Takes the footnote marks off some names, but for those that only their marks tell apart.
void drop_footnote_marks(std::span<TotalCell> cells, std::string& (*name_of)(TotalCell&)) {
  std::map<std::string, std::set<std::string>> spellings;
  for (TotalCell& cell : cells) spellings[without_footnotes(name_of(cell))].insert(name_of(cell));
  for (TotalCell& cell : cells) {
    std::string bare = without_footnotes(name_of(cell));
    if (!bare.empty() && spellings[bare].size() == 1) name_of(cell) = std::move(bare);
  }
}

class TotalsReader {
 public:
  TotalsReader(const Preview& table, const TotalsLayout& layout, Recording& recording)
      : table_(table), layout_(layout), recording_(recording) {}

  void add_row(const TotalsRow& row, std::uint32_t line, RowSetting setting) {
    const auto first = [&](const std::vector<std::size_t>& key) {
      return key.empty() ? std::string_view() : row[key.front()];
    };
    const bool is_overall =
        layout_.benchmarks_are_categories &&
        vocabulary::totals::overall_keys.has(label_key(first(layout_.benchmark)));
    if (vocabulary::totals::size_rows.has(label_key(first(layout_.run)))) return add_sizes(row);
    if (layout_.values_are_runs && !layout_.benchmarks_are_categories &&
        (names_a_fact(first(layout_.benchmark)) || holds_quantities(row))) {
      facts_.emplace_back(first(layout_.benchmark));
      return;
    }
    // A run may be called "Mean Teacher" or "Low Latency".
    const auto run_words = label_words(first(layout_.run));
    if (run_words.size() == 1 && names_a_fact(first(layout_.run))) {
      facts_.emplace_back(first(layout_.run));
      return;
    }
    const bool is_plainly_a_run = run_words.size() > 1 &&
                                  !vocabulary::totals::averages.has(run_words.back()) &&
                                  !vocabulary::totals::gaps.has(run_words.front()) &&
                                  !vocabulary::totals::summary_endings.has(run_words[1]);
    for (const auto* key : {&layout_.benchmark, &layout_.run, &layout_.rerun}) {
      if (key == &layout_.run && is_plainly_a_run) continue;
      const bool is_statistic =
          key == &layout_.rerun && vocabulary::totals::rerun_statistics.has(label_key(first(*key)));
      if (is_overall || (!is_statistic && !is_worked_out(first(*key), row))) continue;
      worked_out_.emplace_back(first(*key));
      return;
    }
    // A card may put "Average" under the categories, and leave the benchmark blank.
    if (!layout_.benchmark.empty() && first(layout_.benchmark).empty() &&
        is_worked_out(row.front(), row))
      return worked_out_.push_back(row.front());
    if (layout_.benchmarks_are_categories && layout_.size && parse_size(row[*layout_.size]) == 0)
      return;  // a category with no questions
    const DirectionHints labels = hints_of_row(row, setting);
    for (const TotalsLayout::Value& value : layout_.values) {
      if (is_no_total(row[value.column])) continue;
      TotalCell& cell = cells_.emplace_back(cell_of(row, value, line));
      cell.labels = labels;
      cell.setting = setting;
      const DirectionHints column = direction_hints(table_.columns[value.column]);
      // An arrow by a run's name may only show how the table is sorted.
      if (layout_.values_are_runs) {
        cell.setting.prose |= column;
      } else {
        cell.labels |= column;
      }
      if (is_overall) cells_.back().figure.benchmark = all_categories;
    }
  }

  std::map<std::string, Problem> finish(bool percentages) {
    drop_footnote_marks(cells_, [](TotalCell& it) -> std::string& { return it.run; });
    drop_footnote_marks(cells_, [](TotalCell& it) -> std::string& { return it.figure.benchmark; });
    for (TotalCell& cell : cells_) {
      const std::optional<double> size = sizes_[cell.figure.benchmark];
      cell.has_size = cell.has_size || size;
      if (!cell.figure.questions) cell.figure.questions = size;
    }
    doubt_ambiguous_totals(cells_, recording_.file, percentages);
    auto direction_questions = direct_totals(cells_, table_, recording_.file);
    for (TotalCell& cell : cells_) add(cell);
    if (recording_.runs.empty()) recording_.refuse_at(0, "no_scores", "There are no scores in it.");
    Notes notes;
    if (!worked_out_.empty())
      notes.push_back(
          {"footer_skipped",
           formatted("The table's {} is worked out from its other rows, and is not read.",
                     quote_some(worked_out_, labels_quoted))});
    facts_.insert(facts_.end(), layout_.skipped.begin(), layout_.skipped.end());
    if (!facts_.empty())
      notes.push_back({"columns_skipped",
                       formatted("Not read as scores: {}.", quote_some(facts_, labels_quoted))});
    for (RecordedRun& run : recording_.runs) run.notes = notes;
    return direction_questions;
  }

 private:
  /// What a row's labels say. A corner such as "WER (↓)" is a title, but "Model ↓" only points.
  [[nodiscard]] DirectionHints hints_of_row(const TotalsRow& row, RowSetting& setting) const {
    const std::string& corner = table_.columns.front();
    if (layout_.values.front().column > 0 && !corner.contains("→"))
      setting.title |= direction_hints(names_a_key(corner) && !corner.contains('(') ? "" : corner);
    DirectionHints hints;
    for (std::size_t column = 0; column < row.size(); ++column) {
      if (column == layout_.metric || std::ranges::contains(layout_.benchmark, column)) {
        hints |= direction_hints(row[column]);
      } else if (!has_digit(row[column]) && !std::ranges::contains(layout_.run, column)) {
        const DirectionHints other = direction_hints(row[column]);
        // An arrow alone may be a trend.
        const bool is_label = !heading_words(row[column]).empty() ||
                              is_one_of(label_key(table_.columns[column]), {"direction", "better"});
        if (is_label) setting.section |= {other.says_lower, other.says_higher};
      }
    }
    return hints;
  }

  /// "MMLU" and 5 under "Shots" make "MMLU (Shots 5)". "LLaMA" and "7B" make "LLaMA 7B".
  [[nodiscard]] std::string name_in(const TotalsRow& row,
                                    const std::vector<std::size_t>& key) const {
    std::string name;
    for (const std::size_t column : key) {
      std::string part = without_markup(row[column]);
      if (column == key.front()) {
        name = part;
      } else if (!is_no_total(part)) {
        if (parse_number(part)) part = formatted("{} {}", table_.columns[column], part);
        name += &key == &layout_.run && !part.contains(' ') ? " " + part : " (" + part + ")";
      }
    }
    return name;
  }

  /// Whether a row has sizes, prices or dates where the scores would be.
  [[nodiscard]] bool holds_quantities(const TotalsRow& row) const {
    const auto has = [&](const auto& condition) {
      return std::ranges::any_of(layout_.values,
                                 [&](auto& it) { return condition(row[it.column]); });
    };
    return has(is_quantity) && !has(is_meant_as_total);
  }

  [[nodiscard]] bool values_are_benchmarks() const {
    return layout_.benchmark.empty() && !layout_.values_are_runs && !layout_.values_are_metrics &&
           !layout_.values_are_reruns;
  }

  void add_sizes(const TotalsRow& row) {
    for (const TotalsLayout::Value& value : layout_.values) {
      const std::string name = values_are_benchmarks()
                                   ? without_markup(table_.columns[value.column])
                                   : name_in(row, layout_.benchmark);
      sizes_[without_footnotes(sized_label(name).name)] = parse_size(row[value.column]);
    }
  }

  [[nodiscard]] TotalCell cell_of(const TotalsRow& row, const TotalsLayout::Value& value,
                                  std::uint32_t line) const {
    const std::string& text = row[value.column];
    const SizedLabel header = sized_label(without_markup(table_.columns[value.column]));
    const SizedLabel benchmark =
        values_are_benchmarks() ? header : sized_label(name_in(row, layout_.benchmark));
    if (header.name.empty() && (layout_.values_are_runs || values_are_benchmarks()) && !header.size)
      recording_.refuse_at(line, "missing_id",
                           formatted("The column of {} has no name. Give it one.", quote(text)));
    const auto parsed =
        is_quantity(text) && !layout_.values_are_metrics ? std::nullopt : parse_total(text);
    TotalCell cell{layout_.values_are_runs ? header.name : name_in(row, layout_.run), text, line,
                   parsed.value_or(PublishedTotal{.benchmark = "", .values = {0}})};
    PublishedTotal& figure = cell.figure;
    const auto doubt = [&](Code code, std::string message) {
      figure.doubt = std::make_shared<Problem>(code, std::move(message), recording_.file, line);
    };
    if (!parsed) {
      doubt("bad_score",
            formatted(
                "{} is not a total. Write it as 84.8, 168/198 or 84.8 ± 1.2, or leave it blank.",
                quote(text)));
    }
    const auto own_size = layout_.size ? parse_size(row[*layout_.size]) : std::nullopt;
    for (const auto size : {own_size, benchmark.size, header.size}) {
      if (size && figure.questions > 0 && figure.rounding == 0 &&
          std::fmod(*figure.questions, *size) != 0) {
        doubt("bad_count", formatted("{} is no count of {}. If it is two scores, keep one.",
                                     quote(text), counted(*size, "question")));
      }
      cell.has_size = cell.has_size || size;
      if (!figure.questions) figure.questions = size;
    }
    const std::string_view metric = layout_.metric ? std::string_view(row[*layout_.metric]) : "";
    apply_heading(formatted("{} {} {}", table_.columns[value.column], benchmark.name, metric),
                  figure);
    if (const auto stated = value.error ? parse_total(row[*value.error]) : std::nullopt) {
      figure.se = stated->values.front() /
                  (figure.is_rate && !stated->is_rate && text.contains('%') ? 100 : 1);
      if (!table_.columns[*value.error].contains("±")) figure.plus_minus = PlusMinus::se;
    }
    if (value.counts_passes && figure.questions && parsed)
      figure = published_total_of({figure.values.front(), *figure.questions});
    if (!figure.doubt && (figure.questions == 0 || figure.questions > limits::answers ||
                          (figure.is_rate && figure.questions && figure.values.front() > 1))) {
      doubt("bad_count",
            formatted("The total {} is impossible: it needs some questions, and no more passes "
                      "than those.",
                      quote(text)));
    }
    const std::string measured =
        label_key(layout_.values_are_metrics ? table_.columns[value.column] : metric);
    figure.is_graded = figure.rounding > 0 && has_word(measured, vocabulary::higher_metrics) &&
                       !has_word(measured, vocabulary::accuracies);
    figure.benchmark = benchmark.name;
    figure.judge = judge_name(
        mapped(layout_.judges, [&](std::size_t it) { return std::string_view(row[it]); }));
    if (names_lower_as_better(metric) ||
        (layout_.values_are_metrics && names_lower_as_better(table_.columns[value.column])))
      figure.lower_is_better = true;
    if (figure.benchmark.empty() && !layout_.benchmark.empty())
      recording_.refuse_at(line, "missing_id", "A row names no benchmark. Fill it in.");
    return cell;
  }

  void add(TotalCell& cell) {
    PublishedTotal& figure = cell.figure;
    const std::string& name = cell.run;
    if (name.empty() && !layout_.run.empty())
      recording_.refuse_at(cell.line, "missing_id", "A row names no model. Fill it in.");
    recording_.require_utf8(name, cell.line);
    recording_.require_utf8(figure.benchmark, cell.line);
    const Index at = names_.intern(name);
    if (at == recording_.runs.size())
      recording_.runs.push_back(
          {name.empty() ? run_name_from_path(recording_.file) : name, !name.empty()});
    std::vector<PublishedTotal>& figures = recording_.runs[at].totals;
    const auto known = std::ranges::find(figures, figure.benchmark, &PublishedTotal::benchmark);
    if (known == figures.end()) return figures.push_back(std::move(figure));
    if (layout_.rerun.empty() && !layout_.values_are_reruns) {
      recording_.refuse_at(cell.line, "duplicate_column",
                           formatted("{} has two totals on {}. Rename or remove one.", quote(name),
                                     quote(figure.benchmark)));
    }
    if (known->judge != figure.judge)
      recording_.refuse_at(cell.line, "conflicting_repeats",
                           "Totals are reruns only if they come from one judge.");
    if (!known->doubt) known->doubt = figure.doubt;
    if (!known->doubt && (known->questions != figure.questions || known->is_rate != figure.is_rate))
      recording_.refuse_at(
          cell.line, "bad_count",
          "Totals are reruns only if they are of the same questions, on one scale.");
    known->values.push_back(figure.values.front());
  }

  const Preview& table_;
  const TotalsLayout& layout_;
  Recording& recording_;
  Names names_;
  std::vector<TotalCell> cells_;
  std::vector<std::string> worked_out_;
  std::vector<std::string> facts_;
  std::map<std::string, std::optional<double>> sizes_;  ///< by benchmark, from a row of them
};

}  // namespace

std::map<std::string, Problem> add_total_rows(const Preview& table,
                                              std::span<const std::uint32_t> lines,
                                              const TotalsLayout& layout, const Columns& named,
                                              Recording& recording,
                                              std::span<const RowSetting> settings) {
  TotalsReader reader(table, layout, recording);
  std::vector<std::size_t> order(table.rows.size());
  std::iota(order.begin(), order.end(), 0);
  // So that one seed has one place among the totals of each benchmark. Runs keep their order.
  if (!layout.rerun.empty() && !layout.benchmark.empty())
    std::ranges::stable_sort(order, natural_less,
                             [&](std::size_t at) { return table.rows[at][layout.rerun.front()]; });
  for (const std::size_t at : order)
    reader.add_row(table.rows[at], lines[at], settings.empty() ? RowSetting{} : settings[at]);
  return reader.finish(named.percentages);
}

}  // namespace noisefloor
