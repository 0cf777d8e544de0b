// Which columns of a table of totals hold its scores, and which only describe the runs or restate
// other columns.
#include "read/propose/totals_columns.hpp"

namespace noisefloor {
namespace {

/// A column is taken for a gap or a ratio only where so many rows agree, among so few columns,
/// that it would not be chance.
constexpr std::size_t fewest_rows_to_compare = 3;
constexpr std::size_t most_runs_compared = 6;
/// In words, as in "n_tests_passed".
constexpr std::size_t longest_count_name = 3;

class TotalScoresFinder : TotalsColumns {
 public:
  explicit TotalScoresFinder(const TotalsColumns& columns) : TotalsColumns(columns) {}

  [[nodiscard]] Key find() const {
    Key columns;
    for (std::size_t column = 0; column < keys_.size(); ++column) {
      const bool is_index = column == 0 && is_blank_corner(0);
      const bool is_own_size = table_.columns[column].contains(':') && holds_sizes(column);
      if (!is_key(column) && column != layout_.size && !is_index && !is_own_size &&
          !score_of_error(keys_[column]) && !describes_runs(column) && may_hold_totals(column))
        columns.push_back(column);
    }
    const auto drop = [&](const auto& condition) {
      if (!std::ranges::all_of(columns, condition)) std::erase_if(columns, condition);
    };
    // A log of runs keeps its results under such as "metrics", apart from how they were made.
    drop([&](std::size_t it) { return !stands_among_results(it); });
    if (!layout_.run.empty())
      drop([&, all = columns](std::size_t it) { return tells_of_spread(it, all); });
    const auto sums_up = [&](std::size_t it) {
      return is_worked_out(table_.columns[it],
                           mapped(table_.rows, [&](auto& row) { return row[it]; }));
    };
    // Beside metrics, its own spread or just one other column, a mean is one over questions.
    Key others = columns;
    std::erase_if(others, sums_up);
    const bool are_metrics =
        std::ranges::none_of(others, [&](auto it) { return is_benchmark(it); }) &&
        (others.size() == 1 ||
         std::ranges::all_of(others, [&](auto it) { return is_measure(it); }) ||
         std::ranges::any_of(columns, [&](auto it) {
           return has_own_spread(it) || names_own_mean(it) ||
                  (is_average(it) && lies_apart(it, others));
         }));
    const bool may_keep_means = are_metrics && (!layout_.run.empty() || layout_.benchmark.empty());
    drop([&](std::size_t it) { return sums_up(it) && !(may_keep_means && is_average(it)); });
    if (layout_.run.empty() && !layout_.benchmark.empty() && columns.size() <= most_runs_compared)
      drop([&, all = columns](std::size_t it) { return compares_two_of(it, all); });
    const auto count = std::ranges::find_if(columns, [&](auto it) { return counts_passes(it); });
    if (layout_.size && count != columns.end()) {
      drop([&, passes = *count](std::size_t it) {
        return it != passes &&
               (is_rate_of(it, passes) ||
                (has_word(it, vocabulary::totals::failure_counts) && holds_whole_numbers(it)));
      });
    }
    // A count such as "valid_results" is no score, though its words are those of one.
    drop([&](std::size_t it) {
      const bool is_tally = !layout_.run.empty() && keys_[it].starts_with("n_");
      return (is_measure(it) || is_tally) && holds_counts(it) && !counts_passes(it);
    });
    // Beside a column that is called a score, an unknown one is no benchmark.
    const auto is_score = [&](std::size_t it) {
      return (names_scores(keys_[it]) || counts_passes(it)) &&
             !has_word(it, vocabulary::totals::side_figures);
    };
    const auto is_run = [&](std::size_t it) {
      return layout_.run.empty() && !layout_.benchmark.empty() && names_a_model(keys_[it]);
    };
    if (std::ranges::any_of(columns, is_score) &&
        std::ranges::none_of(columns, [&](auto it) { return is_benchmark(it); }) &&
        std::ranges::none_of(columns, is_run))
      drop([&](std::size_t it) {
        return !is_measure(it) && !is_average(it) && !stands_among_scores(it);
      });
    std::ranges::stable_partition(columns, [&](std::size_t it) { return names_own_mean(it); });
    if (std::ranges::none_of(columns, [&](auto it) { return is_benchmark(it) || is_run(it); })) {
      std::ranges::stable_sort(columns, {}, [&](std::size_t it) {
        const bool is_headline = is_measure(it) && vocabulary::headline_openings.has(
                                                       keys_[it].substr(0, keys_[it].find('_')));
        return std::pair(keys_[it].starts_with("train") && is_measure(it), !is_headline);
      });
    }
    // "n_gold_empty_pass" counts some special case, and is the least likely to be wanted.
    std::ranges::stable_partition(columns, [&](std::size_t it) {
      const auto words = label_words(table_.columns[it]);
      return words.size() <= longest_count_name || !vocabulary::counting_words.has(words.front());
    });
    return columns;
  }

 private:
  [[nodiscard]] bool describes_runs(std::size_t column) const {
    const std::string& name = table_.columns[column];
    if (names_a_known_benchmark(name) || names_scores(keys_[column])) return false;
    if (names_a_fact(name) || names_a_size(name) || share_of(column, is_quantity) > most_cells)
      return true;
    // Beside a column of benchmarks the others are runs, and a run may have any name.
    const auto words = label_words(name);
    const bool may_be_run = !layout_.benchmark.empty() && layout_.run.empty() && !words.empty();
    const Meaning meaning = meaning_of(
        may_be_run || (words.size() > 1 && name.contains(' ')) ? words.back() : keys_[column]);
    return !(may_be_run && has_digit(name)) &&
           (meaning == Meaning::cost || meaning == Meaning::bookkeeping) &&
           !has_word(column, vocabulary::totals::pass_counts) &&
           (meaning == Meaning::cost || !vocabulary::totals::rate_words.has(words.back()));
  }

  [[nodiscard]] bool stands_among_scores(std::size_t column) const {
    return table_.columns[column].starts_with("scores.") && !holds_whole_numbers(column);
  }

  /// A median or a maximum may be the score itself, unless one of the `others` is plainly that.
  [[nodiscard]] bool tells_of_spread(std::size_t column, const Key& others) const {
    const auto words = label_words(table_.columns[column]);
    if (words.empty() || is_benchmark(column) || is_average(column) || names_a_model(keys_[column]))
      return false;
    const bool is_quantile = vocabulary::totals::quantiles.has(words.front()) ||
                             vocabulary::totals::quantiles.has(words.back());
    const auto is_centre = [&](std::size_t it) {
      return (is_average(it) || names_scores(keys_[it])) &&
             !has_word(it, vocabulary::totals::side_figures);
    };
    return has_word(column, vocabulary::totals::spreads) ||
           (is_quantile && std::ranges::any_of(others, is_centre));
  }

  [[nodiscard]] bool is_benchmark(std::size_t column) const {
    return names_a_known_benchmark(table_.columns[column]);
  }

  /// Whether on every row it is below all the others or above them, and so cannot be their mean.
  [[nodiscard]] bool lies_apart(std::size_t column, const Key& others) const {
    return std::ranges::all_of(table_.rows, [&](const auto& row) {
      const auto own = parse_total(row[column]);
      const auto has_one = [&](const auto& compared) {
        return std::ranges::any_of(others, [&](std::size_t it) {
          const auto other = parse_total(row[it]);
          return !other || other->is_rate != own->is_rate ||
                 compared(other->values.front(), own->values.front());
        });
      };
      return own && !(has_one(std::less_equal{}) && has_one(std::greater_equal{}));
    });
  }

  /// As "avg_quality_score" does, which is a mean over questions and not over the other columns.
  [[nodiscard]] bool names_own_mean(std::size_t column) const {
    const auto words = label_words(table_.columns[column]);
    return words.size() > 2 && vocabulary::totals::averages.has(words.front()) &&
           !vocabulary::totals::summary_endings.has(words[1]) && is_measure(column);
  }

  /// As "mean_loss" has in "std_loss".
  [[nodiscard]] bool has_own_spread(std::size_t column) const {
    const auto words_but = [&](std::size_t it, const noisefloor::Words& left_out) {
      auto words = label_words(table_.columns[it]);
      std::erase_if(words, [&](const std::string& word) { return left_out.has(word); });
      return words;
    };
    return is_average(column) && label_words(table_.columns[column]).size() > 1 &&
           first_where([&](std::size_t it) {
             return has_word(it, vocabulary::totals::says_deviation) &&
                    words_but(it, vocabulary::totals::says_deviation) ==
                        words_but(column, vocabulary::totals::averages);
           });
  }

  /// Whether a column, under any name, is the gap or the ratio of two that stand before it.
  [[nodiscard]] bool compares_two_of(std::size_t column, const Key& columns) const {
    const auto totals_in = [&](std::size_t it) {
      return mapped(table_.rows, [&](const auto& row) { return parse_total(row[it]); });
    };
    const auto own = totals_in(column);
    const auto earlier =
        mapped(std::span(columns.begin(), std::ranges::find(columns, column)), totals_in);
    const auto holds = [&](const auto& first, const auto& second, bool is_ratio) {
      std::size_t agreeing = 0;
      for (std::size_t row = 0; row < own.size(); ++row) {
        if (!own[row] || !first[row] || !second[row]) continue;
        const double a = first[row]->values.front();
        const double b = second[row]->values.front();
        if (a == 0 || b == 0 || a == b) continue;
        const double stated = own[row]->values.front();
        const double rounding = first[row]->rounding + second[row]->rounding;
        const auto gives = [&](double value, double slack) {
          return std::abs(stated - value) <= own[row]->rounding + std::abs(slack);
        };
        if (is_ratio ? !gives(b / a, rounding / a) && !gives(100 * b / a, 100 * rounding / a)
                     : !gives(b - a, rounding))
          return false;
        ++agreeing;
      }
      return agreeing >= fewest_rows_to_compare;
    };
    for (const auto& first : earlier) {
      for (const auto& second : earlier) {
        if (holds(first, second, true) || holds(first, second, false)) return true;
      }
    }
    return false;
  }
};

}  // namespace

std::vector<std::size_t> likely_total_scores(const TotalsColumns& columns) {
  return TotalScoresFinder(columns).find();
}

}  // namespace noisefloor
