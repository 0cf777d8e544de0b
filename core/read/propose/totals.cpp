// Whether a table holds totals, which way round, and on how many questions.
#include "base/limits.hpp"
#include "read/propose/propose.hpp"
#include "read/propose/totals_columns.hpp"
#include "read/propose/worked_choices.hpp"

namespace noisefloor {
namespace {

class TotalsFinder : public TotalsColumns {
 public:
  using TotalsColumns::TotalsColumns;

  std::optional<TotalsLayout> find(bool is_sure) {
    const bool is_forced = named_.shape == Shape::totals;
    if (!is_forced && (named_.shape || keys_.empty() || is_said(named_.question) ||
                       is_said(named_.target) || is_said(named_.prediction)))
      return std::nullopt;
    is_sure = is_sure || is_forced;
    const bool is_unique = find_totals_keys(table_, named_, is_sure, layout_);
    const auto names_ids = [&](std::size_t it) {
      return names_questions(keys_[it]) && !is_key(it);
    };
    if (!is_sure && (!has_keys() || first_where(names_ids))) return std::nullopt;
    if (!is_unique && !is_forced) return std::nullopt;
    find_values();
    if (layout_.values.empty() && !layout_.misfit)
      layout_.misfit = Problem{"no_scores", "None of its columns holds totals."};

    if (is_forced) return layout_;
    return !layout_.misfit && (is_sure || !may_be_answers()) ? std::optional(layout_)
                                                             : std::nullopt;
  }

 private:
  void find_values() {
    Key chosen = named_scores();
    const bool is_size_named = layout_.size.has_value();
    if (!is_size_named) find_size(chosen);
    if (!is_said(named_.score)) chosen = likely_total_scores(*this);
    if (!is_size_named && chosen.size() == 1 && !counts_passes(chosen.front()) &&
        (is_measure(chosen.front()) || stands_among_results(chosen.front())))
      fit_size_to_metric(table_, chosen.front(), counts_of_cases(), layout_);
    if (!layout_.size && chosen.size() == 1 && counts_passes(chosen.front()))
      layout_.size = total_of_same_thing(chosen.front());
    if (!layout_.size && !layout_.question && chosen.size() == 1)
      find_size_under_rate(chosen.front());
    if (!layout_.size && !layout_.question && !is_said(named_.score)) doubt_bare_counts(chosen);
    layout_.metric = first_where(
        [&](std::size_t it) { return vocabulary::totals::metric_columns.has(keys_[it]); });
    Key errors;
    for (std::size_t column = 0; column < keys_.size(); ++column) {
      if (score_of_error(keys_[column]) && !std::ranges::contains(chosen, column) &&
          holds_totals(column))
        errors.push_back(column);
    }
    for (const std::size_t column : chosen)
      layout_.values.push_back(
          {column, error_of(column, errors, chosen.size() == 1), counts_passes(column)});
    layout_.judges = judge_columns(table_);
    std::erase_if(layout_.judges, [&](std::size_t it) {
      return std::ranges::contains(chosen, it) || layout_.run == Key{it};
    });
    for (std::size_t column = 0; column < keys_.size(); ++column) {
      if (std::ranges::contains(layout_.judges, column)) continue;
      const auto is_read = [&](const TotalsLayout::Value& it) {
        return it.column == column || it.error == column;
      };
      if (is_key(column) || column == layout_.size || table_.columns[column].empty() ||
          table_.columns[column] == file_column || std::ranges::any_of(layout_.values, is_read))
        continue;
      layout_.unused.push_back(table_.columns[column]);
      const auto is_metric_column = [&](std::size_t it) { return is_measure(it); };
      // To choose one metric is not to lose the others.
      const bool is_other_metric =
          is_measure(column) && std::ranges::all_of(chosen, is_metric_column);
      if (may_hold_totals(column) && !is_other_metric)
        layout_.skipped.push_back(table_.columns[column]);
    }
    const bool has_runs = !layout_.run.empty();
    const bool has_benchmarks = !layout_.benchmark.empty();
    layout_.values_are_reruns =
        has_runs && layout_.rerun.empty() && names_a_rerun(common_stem().value_or(""));
    if (layout_.values_are_reruns) return;
    const bool has_kept_mean =
        !is_said(named_.score) && chosen.size() > 1 &&
        std::ranges::any_of(chosen, [&](auto it) { return is_average(it); }) &&
        !std::ranges::all_of(chosen, [&](auto it) { return is_average(it); });
    layout_.values_are_metrics =
        (has_runs && has_benchmarks) || has_kept_mean || are_nested_metrics(chosen) ||
        std::ranges::all_of(layout_.values,
                            [&](auto& it) { return is_measure(it.column) || it.counts_passes; });
    layout_.values_are_runs = !has_runs && !layout_.values_are_metrics &&
                              (has_benchmarks || known_benchmarks_in_header() == 0);
  }

  /// Figures of JSON that stand under "metrics", or under such as "overall" beside a metric.
  [[nodiscard]] bool are_nested_metrics(const Key& chosen) const {
    const auto is_nested = [&](std::size_t it) {
      const std::string_view above = split(table_.columns[it], '.').front();
      return (stands_among_results(it) || vocabulary::totals::overall_keys.has(above)) &&
             table_.columns[it].contains('.') && !names_a_known_benchmark(table_.columns[it]) &&
             !names_a_model(keys_[it]);
    };
    return std::ranges::all_of(chosen, is_nested) &&
           std::ranges::any_of(chosen, [&](std::size_t it) {
             return table_.columns[it].starts_with("metrics.") || is_measure(it);
           });
  }

  /// Of several sizes that disagree, the one that a stated rate bears out. Failing that, a count
  /// must be told its size, and a rate has none.
  void find_size(const Key& chosen) {
    Key sizes;
    for (std::size_t column = 0; column < keys_.size(); ++column) {
      // "f1:n_samples" is the size of "f1" alone.
      const std::string& name = table_.columns[column];
      const auto owner =
          name.contains(':') ? column_named(name.substr(0, name.rfind(':'))) : std::nullopt;
      const bool is_of_another = owner && !chosen.empty() && !std::ranges::contains(chosen, *owner);
      if (!is_key(column) && !std::ranges::contains(chosen, column) && !is_of_another &&
          holds_sizes(column) && !is_sum(column))
        sizes.push_back(column);
    }
    if (sizes.empty()) return find_size_by_rate(chosen);
    // Beside "num_problems", a "num_samples" is of the tries.
    const auto counts_questions = [&](std::size_t it) {
      return has_word(it, vocabulary::totals::size_nouns);
    };
    if (std::ranges::any_of(sizes, counts_questions))
      std::erase_if(sizes, [&](std::size_t it) {
        return !counts_questions(it) && keys_[it] != "total" &&
               fit(keys_[it], Role::trials) != Fit::no &&
               std::ranges::all_of(
                   table_.rows, [&](const auto& row) { return parse_size(row[it]) <= most_tries; });
      });
    layout_.size = sizes.front();
    const auto agree = [&](const auto& row) {
      return std::ranges::all_of(sizes,
                                 [&](std::size_t it) { return row[it] == row[sizes.front()]; });
    };
    if (std::ranges::all_of(table_.rows, agree)) return;
    const auto passes = passes_among(chosen);
    layout_.size.reset();
    if (!passes) return;
    Problem question{.code = "choose_column",
                     .message = formatted("What is {} out of?", quote(table_.columns[*passes])),
                     .field = "score_col"};
    for (const std::size_t size : sizes) {
      layout_.size = size;
      if (first_where([&](std::size_t it) {
            return it != passes && holds_totals(it) && is_rate_of(it, *passes);
          }))
        return;
      const std::string ratio = formatted("{}/{}", table_.columns[*passes], table_.columns[size]);
      question.choices.push_back({"score_col", ratio, table_.columns[size]});
    }
    layout_.question = question;
  }

  /// Passes with no size beside them may be out of the passes and the failures.
  void doubt_bare_counts(const Key& chosen) {
    const auto is_metric_column = [&](std::size_t it) { return is_measure(it); };
    if (!passes_among(chosen) && std::ranges::any_of(chosen, is_metric_column)) return;
    const std::vector<Choice> choices = out_of_outcomes_choices(table_);
    if (choices.empty()) return;
    layout_.question = column_question(table_, Role::score, chosen, "choose_column",
                                       "These are totals. Which is the score?");
    layout_.question->choices.insert(layout_.question->choices.begin(), choices.begin(),
                                     choices.end());
  }

  /// The first count of passes, among the user's columns if any were named.
  [[nodiscard]] std::optional<std::size_t> passes_among(const Key& chosen) const {
    return first_where([&](std::size_t it) {
      return counts_passes(it) && (chosen.empty() || std::ranges::contains(chosen, it));
    });
  }

  /// A count under any name, such as "n_graded", is the size if a rate is the passes over it.
  void find_size_by_rate(const Key& chosen) {
    const auto passes = passes_among(chosen);
    if (!passes) return;
    const auto is_its_rate = [&](std::size_t it) {
      return holds_totals(it) && !holds_whole_numbers(it) && is_rate_of(it, *passes);
    };
    for (const std::size_t count : counts_of_cases()) {
      layout_.size = count;
      if (first_where(is_its_rate)) return;
    }
    layout_.size.reset();
  }

  /// A total of anything, such as "total_facts", is the size if the rate is a count of the same
  /// thing over it.
  void find_size_under_rate(std::size_t rate) {
    if (holds_whole_numbers(rate)) return;
    for (std::size_t total = 0; total < keys_.size(); ++total) {
      const auto words = label_words(table_.columns[total]);
      if (words.size() != 2 || !vocabulary::counting_words.has(words.front()) ||
          meaning_of(words.back()) != Meaning::unknown || !holds_whole_numbers(total))
        continue;
      layout_.size = total;
      if (first_where([&](std::size_t it) {
            return it != total && keys_[it].contains(words.back()) && holds_whole_numbers(it) &&
                   is_rate_of(rate, it);
          }))
        return;
    }
    layout_.size.reset();
  }

  /// The columns that may count the questions on which some metric rests.
  [[nodiscard]] Key counts_of_cases() const {
    Key counts;
    for (std::size_t column = 0; column < keys_.size(); ++column) {
      if (!is_key(column) && (holds_counts(column) || holds_sizes(column)) &&
          !counts_passes(column) && !has_word(column, vocabulary::totals::failure_counts) &&
          !names_a_fact(table_.columns[column]))
        counts.push_back(column);
    }
    return counts;
  }

  [[nodiscard]] bool exceeds_size(std::size_t column) const {
    return std::ranges::any_of(table_.rows, [&](const auto& row) {
      return parse_number(row[column]) > parse_size(row[*layout_.size]).value_or(limits::answers);
    });
  }

  /// The user's columns of scores. "correct/total" names a count and its size, and
  /// "accuracy/n_valid" a rate and its size.
  Key named_scores() {
    const auto parts = split(named_.score, '/');
    if (parts.size() == 2 && columns_named(named_.score).empty() && column_named(parts[0]) &&
        column_named(parts[1])) {
      layout_.size = column_named(parts[1]);
      const std::size_t score = *column_named(parts[0]);
      const auto is_share = [](const std::string& cell) { return parse_number(cell) <= 1; };
      const bool is_rate =
          has_word(score, vocabulary::totals::rate_words) ||
          has_word(score, vocabulary::totals::averages) ||
          has_word(score, vocabulary::higher_metrics) ||
          (!holds_whole_numbers(score) && (share_of(score, is_share) == 1 || exceeds_size(score)));
      if (!is_rate || counts_passes(score)) named_count_ = score;
      return {score};
    }
    return take_named("score_col", named_.score);
  }

  /// Whether a column such as "Total" adds up scores, and is not the size that passes are out of.
  [[nodiscard]] bool is_sum(std::size_t column) const {
    if (first_where([&](std::size_t it) { return counts_passes(it); })) return false;
    return std::ranges::all_of(table_.rows, [&](const auto& row) {
      double sum = 0;
      std::size_t parts = 0;
      for (std::size_t other = 0; other < row.size(); ++other) {
        const auto part = other == column || is_key(other) ? std::nullopt : parse_size(row[other]);
        sum += part.value_or(0);
        parts += part ? 1 : 0;
      }
      return parts > 1 && sum == parse_size(row[column]);
    });
  }

  /// The column that is named for it, or else a bare "SE" that follows it or has no other score.
  [[nodiscard]] std::optional<std::size_t> error_of(std::size_t score, const Key& errors,
                                                    bool is_alone) const {
    const auto is_own = [&](std::size_t it) {
      const std::string stem = score_of_error(keys_[it]).value_or("");
      return !stem.empty() && keys_[score].starts_with(stem) &&
             (stem == keys_[score] || !std::ranges::contains(keys_, stem));
    };
    const auto is_bare = [&](std::size_t it) { return score_of_error(keys_[it]) == ""; };
    if (const auto own = std::ranges::find_if(errors, is_own); own != errors.end()) return *own;
    if (std::ranges::contains(errors, score + 1) && is_bare(score + 1)) return score + 1;
    const auto bare = std::ranges::find_if(errors, is_bare);
    if (bare == errors.end() || !is_alone || likely_total_scores(*this) != Key{score})
      return std::nullopt;
    return *bare;
  }

  /// What the value columns' names are without their numbers, if that is one thing.
  [[nodiscard]] std::optional<std::string> common_stem() const {
    auto stems = mapped(layout_.values, [&](const auto& it) { return keys_[it.column]; });
    for (std::string& stem : stems) std::erase_if(stem, is_digit);
    if (stems.size() < 2 || std::ranges::count(stems, stems.front()) < std::ssize(stems))
      return std::nullopt;
    return stems.front();
  }

  /// Passes and failures, a column for each numbered question, or a row for each prompt.
  [[nodiscard]] bool may_be_answers() const {
    const auto is_answer = [](auto& cell) {
      return parse_cell(cell) == 0 || parse_cell(cell) == 1;
    };
    const auto& values = layout_.values;
    const bool has_runs = !layout_.run.empty();
    if (!layout_.size && std::ranges::all_of(values, [&](const auto& it) {
          return share_of(it.column, is_answer) == 1;
        }))
      return true;
    if (const auto stem = common_stem();
        has_runs && stem && !layout_.values_are_reruns && !names_a_known_benchmark(*stem))
      return true;
    if (has_runs && holds_totals(layout_.run.front()) && !layout_.size && values.size() == 1 &&
        !names_scores(keys_[values.front().column]))
      return true;
    const auto is_text = [&](std::size_t it) {
      return !is_key(it) && share_of(it, is_quantity) < 1 &&
             (meaning_of(keys_[it]) == Meaning::answer ||
              vocabulary::totals::answer_columns.has(keys_[it])) &&
             std::ranges::find(values, it, &TotalsLayout::Value::column) == values.end();
    };
    return first_where(is_text).has_value();
  }
};

}  // namespace

std::optional<TotalsLayout> find_totals_layout(const Preview& table, const Columns& named,
                                               bool is_sure) {
  TotalsLayout layout;
  return TotalsFinder(table, named, layout).find(is_sure);
}

}  // namespace noisefloor
