#pragma once
// What the steps that lay out a table of totals ask of its columns.

#include <algorithm>

#include "read/table/column_names.hpp"
#include "read/table/layout.hpp"
#include "read/table/vocabulary.hpp"
#include "read/text/score_text.hpp"
#include "read/totals/table.hpp"

namespace noisefloor {

/// A "num_samples" of no more than this may count the tries at each question.
constexpr double most_tries = 20;

class TotalsColumns {
 public:
  TotalsColumns(const Preview& table, const Columns& named, TotalsLayout& layout)
      : table_(table), named_(named), keys_(mapped(table.columns, label_key)), layout_(layout) {}

 protected:
  /// The share of a column's filled cells that must be numbers. Its other cells are refused.
  static constexpr double share_of_numbers = 1.0 / 3;
  static constexpr double most_cells = 0.5;
  static constexpr std::size_t rows_for_a_share = 500;
  /// A longer cell is a prompt or an answer, and neither a name nor a total.
  static constexpr std::size_t longest_label = 400;
  static bool is_said(const std::string& option) { return !option.empty() && option != no_column; }

  using Key = std::vector<std::size_t>;

  [[nodiscard]] std::optional<std::size_t> first_where(const auto& condition) const {
    for (std::size_t column = 0; column < keys_.size(); ++column) {
      if (condition(column)) return column;
    }
    return std::nullopt;
  }
  [[nodiscard]] Key key_where(const auto& condition) const {
    const auto found = first_where([&](std::size_t it) { return !is_key(it) && condition(it); });
    return found ? Key{*found} : Key{};
  }
  [[nodiscard]] Key key_called(const noisefloor::Words& names) const {
    return key_where([&](std::size_t it) { return names.has(keys_[it]); });
  }
  /// Among the cells that are filled. Of a long table, rows are taken at even steps.
  [[nodiscard]] double share_of(std::size_t column, const auto& condition) const {
    double filled = 0;
    double holding = 0;
    // An odd step does not fall in with rows that come in pairs.
    const std::size_t step = (table_.rows.size() / rows_for_a_share) | 1U;
    for (std::size_t at = 0; at < table_.rows.size(); at += step) {
      const std::string& cell = table_.rows[at][column];
      const bool is_prose = cell.size() > longest_label;
      if (!is_prose && is_no_total(cell)) continue;
      filled += 1;
      holding += !is_prose && condition(cell) ? 1 : 0;
    }
    return holding / std::max(1.0, filled);
  }
  [[nodiscard]] bool is_key(std::size_t column) const {
    return std::ranges::contains(layout_.run, column) ||
           std::ranges::contains(layout_.benchmark, column) ||
           std::ranges::contains(layout_.rerun, column);
  }
  [[nodiscard]] bool has_labels() const {
    return !layout_.run.empty() || !layout_.benchmark.empty();
  }
  [[nodiscard]] bool has_keys() const { return has_labels() || !layout_.rerun.empty(); }
  [[nodiscard]] bool holds_totals(std::size_t column) const {
    return share_of(column, [](auto& it) { return parse_total(it).has_value(); }) >= most_cells;
  }
  [[nodiscard]] bool holds_whole_numbers(std::size_t column) const {
    return share_of(column, [](auto& it) { return parse_size(it).has_value(); }) == 1;
  }
  [[nodiscard]] bool holds_sizes(std::size_t column) const {
    return (names_a_size(table_.columns[column]) ||
            (vocabulary::totals::weak_sizes.has(keys_[column]) && layout_.run.empty())) &&
           holds_whole_numbers(column);
  }
  [[nodiscard]] bool has_word(std::size_t column, const noisefloor::Words& words) const {
    return std::ranges::any_of(label_words(table_.columns[column]),
                               [&](const std::string& it) { return words.has(it); });
  }

  /// "total_predictions" for "correct_predictions": the column that counts all of the same thing.
  [[nodiscard]] std::optional<std::size_t> total_of_same_thing(std::size_t column) const {
    const auto words = label_words(table_.columns[column]);
    if (words.size() < 2 || is_metric(meaning_of(words.back()))) return std::nullopt;
    return first_where([&](std::size_t it) {
      const auto own = label_words(table_.columns[it]);
      return it != column && own.size() == 2 && vocabulary::counting_words.has(own.front()) &&
             own.back() == words.back() && holds_whole_numbers(it);
    });
  }
  /// As "n_judged", "hit_count" and "valid_results" do, whatever it is that they count.
  [[nodiscard]] bool holds_counts(std::size_t column) const {
    const auto words = label_words(table_.columns[column]);
    return words.size() > 1 && !has_word(column, vocabulary::totals::rate_words) &&
           !has_word(column, vocabulary::totals::averages) &&
           ((vocabulary::counting_words.has(words.front()) && words.front() != "total") ||
            (vocabulary::counting_words.has(words.back()) && words.back() != "total") ||
            vocabulary::totals::counted_nouns.has(words.back()) ||
            (is_measure(column) && total_of_same_thing(column))) &&
           holds_whole_numbers(column);
  }

  [[nodiscard]] std::optional<std::size_t> column_named(std::string_view name) const {
    const auto exactly =
        first_where([&](std::size_t it) { return totals_column_name(table_, it) == name; });
    // The key of "a.correct/a.total" would be that of its last part.
    if (exactly || name.contains(',') || (name.contains('/') && name.contains('.')) ||
        label_key(name).empty())
      return exactly;
    return first_where([&](std::size_t it) { return keys_[it] == label_key(name); });
  }

  /// The columns of a list with commas between, whose names may hold commas too.
  [[nodiscard]] Key columns_named(std::string_view list) const {
    Key columns;
    while (!list.empty()) {
      std::size_t end = list.size();
      while (end != std::string_view::npos && !column_named(trim(list.substr(0, end))))
        end = end == 0 ? std::string_view::npos : list.rfind(',', end - 1);
      if (end == std::string_view::npos) return {};
      columns.push_back(*column_named(trim(list.substr(0, end))));
      list.remove_prefix(std::min(list.size(), end + 1));
    }
    return columns;
  }

  Key take_named(const char* option, const std::string& given) {
    if (!is_said(given)) return {};
    auto rivals = split(given, '|');
    rivals.insert(rivals.begin(), given);
    for (const std::string_view list : rivals) {
      if (Key columns = columns_named(list); !columns.empty()) return columns;
    }
    layout_.misfit =
        Problem{.code = "unknown_column",
                .message = formatted("{} is not among its columns, which are {}.", quote(given),
                                     quote_some(table_.columns, keys_.size())),
                .field = option};
    return {};
  }

  [[nodiscard]] bool is_measure(std::size_t column) const {
    const std::string& key = keys_[column];
    return (names_scores(key) || is_metric(meaning_of(key)) ||
            has_word(column, vocabulary::totals::pass_counts) ||
            has_word(column, vocabulary::totals::rate_words)) &&
           !names_a_known_benchmark(table_.columns[column]) && !names_a_model(key);
  }

  /// A column that is meant to hold totals is read even if its cells must then be refused, as to
  /// pass over a run or a benchmark would change the result.
  [[nodiscard]] bool may_hold_totals(std::size_t column) const {
    if (!has_labels()) return holds_totals(column);
    const std::string& name = table_.columns[column];
    if (names_a_known_benchmark(name) || sized_label(name).size)
      return share_of(column, has_digit) > 0;
    const double numbers = share_of(column, is_meant_as_total);
    return numbers >= share_of_numbers || (numbers > 0 && numbers == share_of(column, has_digit));
  }

  [[nodiscard]] bool is_average(std::size_t column) const {
    return names_an_average(table_.columns[column]);
  }

  [[nodiscard]] bool stands_among_results(std::size_t column) const {
    const std::string& name = table_.columns[column];
    return name.contains('.') &&
           vocabulary::totals::summary_keys.has(label_key(name.substr(0, name.find('.'))));
  }

  [[nodiscard]] bool counts_passes(std::size_t column) const {
    return column == named_count_ ||
           ((fit(keys_[column], Role::successes) != Fit::no ||
             has_word(column, vocabulary::totals::pass_counts) ||
             (has_word(column, vocabulary::accuracies) && holds_counts(column))) &&
            !has_word(column, vocabulary::totals::rate_words) &&
            !table_.columns[column].contains('%') && holds_whole_numbers(column));
  }

  /// Whether a column only restates the passes over the size, as a fraction or a percentage.
  [[nodiscard]] bool is_rate_of(std::size_t column, std::size_t passes) const {
    return std::ranges::all_of(table_.rows, [&](const auto& row) {
      const auto rate = parse_total(row[column]);
      const auto size = parse_size(row[*layout_.size]);
      if (!rate || !size) return is_no_total(row[column]);
      const double own = parse_size(row[passes]).value_or(0) / *size;
      const double slack =
          std::max(2 * rate->rounding, double{std::numeric_limits<float>::epsilon()} * 100);
      return std::abs(rate->values.front() - own) <= slack ||
             std::abs(rate->values.front() - (100 * own)) <= slack;
    });
  }

  /// What stands before the ending of a standard error's name: "acc" for "acc_stderr", "" for "SE".
  static std::optional<std::string> score_of_error(const std::string& key) {
    for (const std::string_view ending : vocabulary::totals::error_endings.all()) {
      if (key == ending) return "";
      if (key.ends_with(formatted("_{}", ending)) || key.ends_with(formatted(":{}", ending)))
        return key.substr(0, key.size() - ending.size() - 1);
    }
    return std::nullopt;
  }

  static bool names_a_rerun(std::string_view stem) {
    return vocabulary::totals::rerun_stems.has(
        lowercase(stem.substr(0, stem.find_last_not_of("_-= ") + 1)));
  }

  [[nodiscard]] std::ptrdiff_t known_benchmarks_in_header() const {
    return std::ranges::count_if(table_.columns, names_a_known_benchmark);
  }

  [[nodiscard]] bool is_blank_corner(std::size_t column) const {
    return keys_[column].empty() || vocabulary::totals::blank_corners.has(keys_[column]);
  }

  const Preview& table_;
  const Columns& named_;
  std::vector<std::string> keys_;  ///< each column's `label_key`
  TotalsLayout& layout_;
  std::optional<std::size_t> named_count_{};  ///< what the user has put before the slash of a score
};

/// The columns that hold scores, where the user has named none.
std::vector<std::size_t> likely_total_scores(const TotalsColumns& columns);

/// A metric may rest on fewer questions than the table's size. Gives the layout the metric's own
/// size if one is stated, or a question if one of the `counts` could be it.
void fit_size_to_metric(const Preview& table, std::size_t score,
                        std::span<const std::size_t> counts, TotalsLayout& layout);

/// Finds the columns that name runs, benchmarks and reruns. Says whether they tell all rows apart.
bool find_totals_keys(const Preview& table, const Columns& named, bool is_sure,
                      TotalsLayout& layout);

}  // namespace noisefloor
