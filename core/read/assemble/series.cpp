// The order of runs that are steps of one series, such as checkpoints.
#include <algorithm>
#include <numeric>

#include "base/text.hpp"
#include "read/assemble/steps.hpp"
#include "read/table/column_names.hpp"
#include "read/table/vocabulary.hpp"
#include "read/text/score_text.hpp"

namespace noisefloor {
namespace {

/// With fewer runs, nothing is gained by taking them as a series.
constexpr std::size_t fewest_steps_offered = 3;

/// "2000", "1e4", "10k" or "1.5B".
std::optional<double> step_number(std::string_view text) {
  const std::size_t unit =
      text.empty() ? std::string_view::npos : std::string_view("kmbtKMBT").find(text.back());
  if (unit == std::string_view::npos) return parse_number(replace_all(text, ",", ""));
  return parse_number(text.substr(0, text.size() - 1)).transform([&](double number) {
    return number * std::pow(1000.0, static_cast<double>((unit % 4) + 1));
  });
}

struct NamedStep {
  std::string noun;
  std::string number;
};

/// The last such as "step1000" or "checkpoint-500" in a name or a path.
std::optional<NamedStep> step_in(std::string_view name) {
  const std::string text = lowercase(name);
  const auto is_letter = [](char c) { return c >= 'a' && c <= 'z'; };
  std::optional<NamedStep> found;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::size_t start = at;
    while (at < text.size() && is_letter(text[at])) ++at;
    const std::string word = text.substr(start, at - start);
    const std::size_t first = text.find_first_not_of("-_= :", at);
    if (!vocabulary::steps.has(word) || first == std::string::npos || !is_digit(text[first]))
      continue;
    std::size_t end = std::min(text.find_first_not_of("0123456789.", first), text.size());
    if (text[end - 1] == '.') --end;
    if (end < text.size() && (text[end] == 'k' || text[end] == 'm') &&
        (end + 1 == text.size() || !is_letter(text[end + 1])))
      ++end;
    found = {word, text.substr(first, end - first)};
  }
  return found;
}

/// Of runs that each have a different one in their name, or else in their file's.
std::optional<Series> series_in_names(const Scores& scores) {
  for (const bool is_by_file : {false, true}) {
    Series series;
    for (const Run& run : scores.runs) {
      const auto& files = run.account.files;
      const auto step = step_in(is_by_file && !files.empty() ? files.front() : run.name);
      const auto number = step ? step_number(step->number) : std::nullopt;
      if (!number || std::ranges::contains(series.numbers, *number)) break;
      series.noun = step->noun;
      series.labels.push_back(step->number);
      series.numbers.push_back(*number);
    }
    if (series.numbers.size() == scores.runs.size()) return series;
  }
  return std::nullopt;
}

/// Dates that start with their year, and labels that differ only in a number or a version.
bool have_natural_order(std::span<const std::string> labels) {
  const auto starts_with_year = [](const std::string& it) {
    return (it.starts_with("19") || it.starts_with("20")) && it.size() >= 6 &&
           all_digits(it.substr(0, 4));
  };
  const auto words_of = [](std::string it) {
    std::erase_if(it, [](char c) { return is_digit(c) || c == '.'; });
    return it;
  };
  const auto has_like_words = [&](const std::string& it) {
    const std::string words = words_of(it);
    return has_digit(it) && words == words_of(labels.front()) &&
           words.find_first_not_of("-/ :") != std::string::npos;
  };
  return std::ranges::all_of(labels, starts_with_year) ||
         std::ranges::all_of(labels, has_like_words);
}

Series series_in_labels(const Scores& scores, const std::string& column, bool is_joined) {
  Series series{.noun = column == run_names ? "" : column};
  for (const Run& run : scores.runs) {
    const auto level = std::ranges::find(run.levels, column, &Facet::option);
    series.labels.push_back(level != run.levels.end()
                                ? level->value
                                : run.name.substr(is_joined ? run.name.rfind('/') + 1 : 0));
    if (const auto number = step_number(series.labels.back())) series.numbers.push_back(*number);
  }
  if (series.numbers.size() == scores.runs.size()) return series;
  series.numbers.clear();
  return series;
}

[[noreturn]] void refuse_unordered(const Series& series) {
  refuse({.code = "no_order",
          .message = formatted("Nothing says in which order {} come. Steps are numbers, or dates "
                               "that start with the year.",
                               quote_some(series.labels, 3)),
          .field = "step_col",
          .options = {{"ordered"}}});
}

void sort_steps(Series& series, const Scores& scores) {
  const auto is_before = [&](std::size_t a, std::size_t b) {
    return series.numbers.empty() ? natural_less(series.labels[a], series.labels[b])
                                  : series.numbers[a] < series.numbers[b];
  };
  std::ranges::stable_sort(series.order, is_before);
  const auto twin = std::ranges::adjacent_find(series.order, std::not_fn(is_before));
  if (twin == series.order.end()) return;
  refuse_option("step_col",
                formatted("{} and {} are at one step. A curve is of one series, so give each "
                          "series alone.",
                          quote(scores.runs[twin[0]].name), quote(scores.runs[twin[1]].name)),
                "no_order");
}

Choice by_names(const Series& series) {
  return {"step_col", run_names, formatted("Draw the curve, in the order of each {}", series.noun)};
}

/// A shell lists step1000 before step200, which is seldom what was meant.
Series series_as_given(const Scores& scores, bool is_settled) {
  const std::optional<Series> named = series_in_names(scores);
  if (named && std::ranges::is_sorted(named->numbers)) return *named;
  if (named && !is_settled) {
    refuse({.code = "choose_order",
            .message = formatted("The runs were not given in the order of the {} in their names. "
                                 "Which order is meant?",
                                 named->noun),
            .field = "step_col",
            .choices = {by_names(*named), {"step_col", no_column, "Keep the order given"}}});
  }
  return {.labels = mapped(scores.runs, &Run::name)};
}

}  // namespace

void find_series(Scores& scores, const ReadOptions& options) {
  const std::string& column = options.step_column;
  const bool has_steps = !is_one_of(column, {"", no_column});
  if (!has_steps && !options.is_ordered) {
    const auto named = column.empty() && scores.runs.size() >= fewest_steps_offered
                           ? series_in_names(scores)
                           : std::nullopt;
    if (named)
      scores.notes.push_back({"steps_in_names",
                              formatted("Each run is named for its {}.", named->noun),
                              {by_names(*named)}});
    return;
  }
  std::optional<Series>& series = scores.series;
  if (!has_steps) series = series_as_given(scores, column == no_column);
  if (column == run_names) series = series_in_names(scores);
  if (!series) series = series_in_labels(scores, column, options.columns.model.contains(','));
  series->order.resize(scores.runs.size());
  std::iota(series->order.begin(), series->order.end(), 0);
  if (!has_steps) return;
  if (!series->numbers.empty() || have_natural_order(series->labels)) {
    sort_steps(*series, scores);
  } else if (!options.is_ordered) {
    refuse_unordered(*series);
  }
}

}  // namespace noisefloor
