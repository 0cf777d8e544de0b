// What the label of a row or a column of totals says.
#include <algorithm>

#include "read/table/column_names.hpp"
#include "read/table/vocabulary.hpp"
#include "read/text/score_text.hpp"
#include "read/totals/direction.hpp"
#include "read/totals/text.hpp"

namespace noisefloor {
namespace {

constexpr std::size_t longest_benchmark_name = 60;

bool starts_with_any(std::string_view text, const noisefloor::Words& starts) {
  return std::ranges::any_of(starts.all(), [&](auto it) { return text.starts_with(it); });
}

}  // namespace

std::vector<std::string> heading_words(std::string_view heading) {
  std::string text = lowercase(heading);
  std::ranges::replace_if(text, [](char c) { return !is_digit(c) && (c < 'a' || c > 'z'); }, ' ');
  auto words = mapped(split(text, ' '), [](std::string_view it) { return std::string(it); });
  std::erase(words, "");
  return words;
}

std::string label_key(std::string_view label) {
  std::string text = without_footnotes(without_markup(label));
  if (!text.starts_with('(')) text = text.substr(0, text.find_first_of("(["));
  for (const char* mark : {"↑", "↓", "⬆", "⬇", "\ufe0f", "#"}) text = replace_all(text, mark, "");
  text = trim(text);
  // A dot parts a path in JSON, as in "metrics.acc", but not in "Llama 3.1" or "Avg.".
  const std::size_t dot = text.rfind('.');
  if (text.contains(' ') || dot + 1 == text.size() || is_digit(text[dot + 1]))
    text = replace_all(text, ".", "");
  return plain_column_name(text);
}

std::vector<std::string> label_words(std::string_view label) {
  std::string key = label_key(label);
  std::ranges::replace_if(key, [](char c) { return c == '/' || c == ':' || c == ','; }, '_');
  auto words = mapped(split(key, '_'), [](std::string_view it) { return std::string(it); });
  std::erase_if(words, [](const std::string& it) { return it.empty() || it == "%"; });
  return words;
}

SizedLabel sized_label(std::string_view text) {
  const std::string lower = lowercase(text);
  for (std::size_t at = 0; at < lower.size(); ++at) {
    if (!is_digit(lower[at]) || (at > 0 && is_digit(lower[at - 1]))) continue;
    const std::size_t number_end =
        std::min(lower.size(), lower.find_first_not_of("0123456789,", at));
    const auto size = parse_size(lower.substr(at, number_end - at));
    std::size_t start = at;
    std::size_t end = number_end;
    for (const std::string_view before : {"n=", "n = ", "n: "}) {
      if (std::string_view(lower).substr(0, at).ends_with(before)) start = at - before.size();
    }
    for (const std::string_view noun : vocabulary::totals::size_nouns.all()) {
      if (std::string_view(lower).substr(number_end).starts_with(formatted(" {}", noun)))
        end = number_end + 1 + noun.size();
    }
    if (!size || (start == at && end == number_end)) continue;
    std::string name = std::string(text.substr(0, start)).append(text.substr(end));
    for (const auto& [from, to] : {std::pair("()", ""), {"[]", ""}, {", )", ")"}, {"( ", "("}})
      name = replace_all(name, from, to);
    name = trim(name);
    return {name.ends_with(',') ? name.substr(0, name.size() - 1) : name, size};
  }
  return {std::string(text)};
}

void apply_heading(std::string_view heading, PublishedTotal& figure) {
  const std::vector<std::string> words = heading_words(heading);
  const auto says = [&](const noisefloor::Words& any) {
    return std::ranges::any_of(words, [&](const std::string& it) { return any.has(it); });
  };
  for (std::size_t at = 1; at < words.size(); ++at) {
    if (vocabulary::totals::says_average_of.has(words[at - 1]) && heading.contains("@" + words[at]))
      figure.repeats = std::max(1.0, parse_size(words[at]).value_or(1));
  }
  if (!figure.se) return;
  if (says(vocabulary::totals::says_standard_error)) {
    figure.plus_minus = PlusMinus::se;
  } else if (says(vocabulary::totals::says_deviation)) {
    figure.plus_minus = PlusMinus::sd;
  } else if (says(vocabulary::totals::says_interval) && std::ranges::contains(words, "95")) {
    figure.plus_minus = PlusMinus::interval;
  }
  for (std::size_t at = 1; at < words.size() && figure.plus_minus == PlusMinus::sd; ++at) {
    if (vocabulary::totals::says_seeds.has(words[at]))
      figure.seeds = parse_size(words[at - 1]).value_or(0);
  }
}

bool names_a_known_benchmark(std::string_view text) {
  const std::string whole_label = without_footnotes(without_markup(text));
  if (whole_label.empty() || whole_label.size() > longest_benchmark_name) return false;
  const std::string_view label =
      trim(std::string_view(whole_label).substr(0, whole_label.find('(')));
  std::string name = lowercase(label);
  std::erase_if(name, [](char c) { return c == '-' || c == '_' || c == ' '; });
  // A question's id, such as "gsm8k/17" or "HumanEval_3", is not the benchmark's name.
  const bool is_numbered = !label.empty() && is_digit(label.back()) && !label.contains('@');
  if (is_numbered &&
      (label.contains('/') || !starts_with_any(name, vocabulary::totals::numbered_benchmarks)))
    return false;
  const std::string_view first_word = label.substr(0, label.find(' '));
  return starts_with_any(name, vocabulary::totals::benchmark_prefixes) ||
         vocabulary::totals::benchmarks.has(name) ||
         vocabulary::totals::capital_benchmarks.has(first_word);
}

bool names_a_size(std::string_view label) {
  // "score:n_samples" is the size of "score".
  const auto words = label_words(label.substr(label.rfind(':') + 1));
  if (words.size() == 2 && words.back() == "evaluated") return true;
  if (words.size() == 2 && words.front() == "total" &&
      vocabulary::totals::sized_totals.has(words.back()))
    return true;
  return std::ranges::all_of(words,
                             [](auto& it) { return vocabulary::totals::size_words.has(it); }) &&
         !std::ranges::all_of(words,
                              [](auto& it) { return vocabulary::totals::size_fillers.has(it); });
}

bool names_a_key(std::string_view label) {
  using namespace vocabulary::totals;
  const std::string key = label_key(label);
  return std::ranges::any_of(
      std::array{run_columns, benchmark_columns, rerun_columns, run_or_rerun_columns, task_corners,
                 category_columns, benchmark_qualifiers, run_qualifiers},
      [&](const noisefloor::Words& it) { return it.has(key); });
}

bool names_a_fact(std::string_view label) {
  if (trim(label).starts_with('#') || vocabulary::totals::fact_labels.has(label_key(label)))
    return true;
  const auto words = label_words(label);
  if (words.empty() || names_a_known_benchmark(label)) return false;
  const std::size_t open = label.rfind('(');
  if (open < label.size() && label.ends_with(')')) {
    const std::string unit = lowercase(label.substr(open + 1, label.size() - open - 2));
    // One letter may as well be a model's size, or a footnote.
    if (unit == "$" || (unit.size() > 1 && vocabulary::totals::units.has(unit))) return true;
  }
  // "Alpha 5-shot" and "Alpha 2T tokens" are runs, and "Length-controlled win rate" is a score.
  const bool has_number = words.size() > 1 && is_digit(words[words.size() - 2].front());
  const bool is_score =
      is_metric(meaning_of(words.back())) || vocabulary::totals::rate_words.has(words.back());
  if (vocabulary::totals::facts.has(words.back())) return !has_number;
  return vocabulary::totals::leading_facts.has(words.front()) && !is_score &&
         (words.size() == 1 || !is_digit(words[1].front()));
}

bool names_an_average(std::string_view label) {
  return std::ranges::any_of(label_words(label), [](const std::string& it) {
    return vocabulary::totals::averages.has(it) || vocabulary::totals::overall_scores.has(it);
  });
}

bool names_an_amount(std::string_view label) {
  return std::ranges::any_of(label_words(label), [](const std::string& it) {
    return vocabulary::totals::amounts.has(it);
  });
}

bool names_lower_as_better(std::string_view label) {
  const DirectionHints hints = direction_hints(label);
  if (hints.says_higher) return false;
  const std::string key = label_key(label);
  const auto is_lower = [](const std::string& it) {
    return meaning_of(it) == Meaning::lower_metric || vocabulary::totals::lower_is_better.has(it);
  };
  // The metric may follow in brackets, as in "LibriSpeech (WER)".
  const auto aside = heading_words(label.substr(std::min(label.size(), label.find('('))));
  return hints.says_lower || is_lower(key) || starts_with_any(key, vocabulary::totals::harms) ||
         (aside.size() == 1 && is_lower(aside[0]));
}

bool names_higher_as_better(std::string_view label) {
  if (direction_hints(label).says_higher || names_a_known_benchmark(label) ||
      known_name(label_key(label)))
    return true;
  const std::string key = label_key(label);
  // A name ends in what it measures, so "accuracy_drop" is no accuracy.
  auto words = words_of(key);
  std::erase_if(words, [](std::string_view it) {
    return is_digit(it.front()) || has_word(it, vocabulary::qualifiers) ||
           has_word(it, vocabulary::totals::metric_endings) ||
           vocabulary::totals::counted_nouns.has(it);
  });
  const auto is_metric_word = [](std::string_view word) {
    return std::ranges::any_of(
        std::array{vocabulary::accuracies, vocabulary::higher_metrics,
                   vocabulary::totals::pass_counts, vocabulary::totals::gains,
                   vocabulary::totals::higher_is_better},
        [&](const noisefloor::Words& it) { return has_word(word, it); });
  };
  // Any other word may turn it round, as in "backdoor_accuracy".
  const auto is_known = [&](std::string_view word) {
    return is_metric_word(word) || vocabulary::totals::metric_subjects.has(word) ||
           vocabulary::totals::split_words.has(word) || names_a_known_benchmark(word);
  };
  return !words.empty() && is_metric_word(words.back()) && std::ranges::all_of(words, is_known);
}

bool is_worked_out(std::string_view label, std::span<const std::string> cells) {
  const std::string key = label_key(label);
  const auto words = label_words(label);
  if (words.empty() || vocabulary::totals::score_labels.has(key)) return false;
  if (vocabulary::totals::gaps.has(words.front()) || vocabulary::totals::averages.has(words.back()))
    return true;
  if (!vocabulary::totals::signed_gaps.has(words.front()) &&
      !vocabulary::totals::signed_gaps.has(words.back()))
    return is_summary_label(replace_all(key, "_", " "));
  return std::ranges::any_of(cells, [](const std::string& cell) {
    return has_digit(cell) &&
           (cell.starts_with('+') || cell.starts_with('-') || cell.starts_with("−"));
  });
}

}  // namespace noisefloor
