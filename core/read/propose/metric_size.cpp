// How many questions one of a summary's metrics rests on. A judge may have graded only some, or a
// recall be of those that have an answer, and to lend it the size of all would narrow its interval.
#include <algorithm>
#include <cmath>

#include "read/propose/totals_columns.hpp"

namespace noisefloor {
namespace {

/// What a rate may be off by that is written with all the digits of a 32-bit float.
constexpr double least_rounding = 1e-6;

/// A row's figure for a metric, as a fraction if it may be a percentage.
struct StatedRate {
  double rate;
  double rounding;

  [[nodiscard]] bool is_share(double passes, double size) const {
    return std::abs(rate - (passes / size)) <= rounding;
  }
  [[nodiscard]] bool is_a_count_of(double size) const {
    return is_share(std::round(rate * size), size);
  }
};

std::optional<StatedRate> stated_rate(const std::string& cell) {
  const auto total = parse_total(cell);
  if (!total || total->questions) return std::nullopt;
  const double scale = total->values.front() > 1 ? 100 : 1;
  return StatedRate{total->values.front() / scale, (total->rounding / scale) + least_rounding};
}

/// As "n_faithfulness" and "faithfulness_samples" are named for "mean_faithfulness".
bool is_named_for(const std::string& count, const std::string& metric) {
  const auto of_metric = label_words(metric);
  auto words = label_words(count);
  std::erase_if(words, [](const std::string& it) {
    return vocabulary::totals::size_words.has(it) || vocabulary::totals::counted_nouns.has(it);
  });
  return !words.empty() && std::ranges::all_of(words, [&](const std::string& it) {
    return std::ranges::contains(of_metric, it);
  });
}

/// Whether some row's metric could rest on the count, which is less than its size.
bool may_rest_on(const Preview& table, std::size_t score, std::size_t count, std::size_t size) {
  const bool is_named = is_named_for(table.columns[count], table.columns[score]);
  bool may = false;
  for (const auto& row : table.rows) {
    const auto stated = stated_rate(row[score]);
    const double some = parse_size(row[count]).value_or(0);
    const double all = parse_size(row[size]).value_or(0);
    if (!stated || some == 0 || some == all) continue;
    const bool fits_some = stated->is_a_count_of(some);
    const bool fits_all = stated->is_a_count_of(all);
    // A count that the rate restates is its top, and not its bottom.
    if (some > all || stated->is_share(some, all) || (fits_all && !fits_some)) return false;
    may = may || is_named || 2 * some > all || (fits_some && !fits_all);
  }
  return may;
}

/// Beside pass@k, a small "n" or "num_samples" is of the tries at each question.
bool may_count_tries(const Preview& table, const std::string& metric, std::size_t size) {
  const std::string key = label_key(table.columns[size]);
  const auto is_few = [&](const auto& row) { return parse_size(row[size]) <= most_tries; };
  return metric.contains("pass@") && key != "total" && fit(key, Role::trials) != Fit::no &&
         std::ranges::all_of(table.rows, is_few);
}

std::string split_named_in(const std::string& name) {
  const auto words = label_words(name);
  const auto found = std::ranges::find_if(
      words, [](const std::string& it) { return vocabulary::totals::split_words.has(it); });
  return found == words.end() ? "" : *found;
}

/// "test_accuracy" rests on "n_test", and on no other size if the table tells of its splits.
void fit_size_to_split(const Preview& table, const std::string& metric,
                       std::span<const std::size_t> counts, TotalsLayout& layout) {
  const std::string split = split_named_in(metric);
  const auto sizes_a_split = [](const std::string& it) {
    const auto words = label_words(it);
    return words.size() == 2 && !split_named_in(it).empty() &&
           std::ranges::any_of(words, [](const std::string& word) {
             return vocabulary::totals::split_sizes.has(word);
           });
  };
  if (split.empty() || std::ranges::none_of(table.columns, sizes_a_split)) return;
  const auto own = std::ranges::find_if(counts, [&](std::size_t it) {
    return sizes_a_split(table.columns[it]) && split_named_in(table.columns[it]) == split;
  });
  layout.size = own == counts.end() ? std::nullopt : std::optional(*own);
}

}  // namespace

void fit_size_to_metric(const Preview& table, std::size_t score,
                        std::span<const std::size_t> counts, TotalsLayout& layout) {
  const std::string& metric = table.columns[score];
  const auto own = std::ranges::find_if(counts, [&](std::size_t it) {
    return table.columns[it].starts_with(metric + ":") && names_a_size(table.columns[it]);
  });
  if (own != counts.end()) layout.size = *own;
  if (own != counts.end()) return;
  fit_size_to_split(table, metric, counts, layout);
  if (layout.size && may_count_tries(table, metric, *layout.size)) layout.size.reset();
  if (!layout.size) return;
  const auto choice_of = [&](std::size_t size) {
    return Choice{"score_col", formatted("{}/{}", metric, table.columns[size]),
                  "Of " + table.columns[size]};
  };
  std::vector<Choice> choices;
  for (const std::size_t count : counts) {
    if (table.columns[count].contains(':') || !may_rest_on(table, score, count, *layout.size))
      continue;
    choices.insert(is_named_for(table.columns[count], metric) ? choices.begin() : choices.end(),
                   choice_of(count));
  }
  const auto leaves_some_out = [](const std::string& it) {
    return vocabulary::totals::of_some_questions.has(it);
  };
  if (choices.empty() && std::ranges::any_of(label_words(metric), leaves_some_out))
    layout.size.reset();
  if (choices.empty()) return;
  choices.push_back(choice_of(*layout.size));
  layout.size.reset();
  layout.question =
      Problem{.code = "choose_column",
              .message = formatted("How many questions does {} rest on?", quote(metric)),
              .field = "score_col",
              .choices = std::move(choices)};
}

}  // namespace noisefloor
