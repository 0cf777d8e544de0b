#include "read/text/score_text.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <cmath>
#include <string>

#include "base/limits.hpp"

namespace noisefloor {
namespace {

/// No number does, so a column of words is passed over quickly.
bool starts_with_letter(std::string_view text) {
  const char first = text.empty() ? ' ' : text.front();
  return (first >= 'a' && first <= 'z') || (first >= 'A' && first <= 'Z');
}

}  // namespace

std::optional<double> parse_number(std::string_view text) {
  double value = 0;
  const char* end = text.data() + text.size();
  const auto [stop, error] = fast_float::from_chars(text.data(), end, value);
  if (error != std::errc{} || stop != end || !std::isfinite(value)) return std::nullopt;
  return value + 0.0;  // −0 is 0
}

std::optional<double> parse_verdict(std::string_view text) {
  constexpr std::size_t longest = 12;
  if (text.size() > longest || has_digit(text)) return std::nullopt;
  // An emoji may be followed by a selector of its style.
  const std::string word = replace_all(lowercase(text), "\ufe0f", "");
  if (is_one_of(word, {"true", "pass", "passed", "yes", "correct", "resolved", "solved", "success",
                       "✓", "✔", "✅"})) {
    return 1;
  }
  if (is_one_of(word, {"false", "fail", "failed", "no", "incorrect", "wrong", "unresolved",
                       "unsolved", "failure", "✗", "✘", "❌"})) {
    return 0;
  }
  return std::nullopt;
}

std::optional<double> parse_duration(std::string_view text, double per_second) {
  if (!text.contains(':')) return std::nullopt;
  const auto words = split(text, ' ');
  const bool has_days = words.size() == 3 && is_one_of(words[1], {"days", "days,", "day,"});
  const auto clock = split(words.back(), ':');
  if ((words.size() > 1 && !has_days) || clock.size() != 3) return std::nullopt;
  const std::string_view seconds = clock[2].substr(0, clock[2].find('.'));
  double sum = 0;
  for (const auto& [digits, unit] : {std::pair{has_days ? words[0] : "0", 86'400},
                                     {clock[0], 3600},
                                     {clock[1], 60},
                                     {seconds, 1}}) {
    if (!all_digits(digits) || digits.size() > 9) return std::nullopt;
    sum += parse_number(digits).value_or(0) * unit;
  }
  // Moving the exponent gives 1.1 seconds the very value of 1,100 milliseconds.
  const std::string decimal = formatted("{:.0f}{}", sum, clock[2].substr(seconds.size()));
  if (per_second >= 1) return parse_number(formatted("{}e{:.0f}", decimal, std::log10(per_second)));
  return parse_number(decimal).transform(
      [&](double it) { return it / std::round(1 / per_second); });
}

std::optional<double> parse_score(std::string_view text) {
  if (text.size() == 1 && is_digit(text[0])) return text[0] - '0';
  if (const auto number = parse_number(text)) return number;
  if (const auto verdict = parse_verdict(text)) return verdict;
  if (text.contains(" day")) return parse_duration(text);
  if (text.ends_with('.')) return parse_verdict(text.substr(0, text.size() - 1));
  if (starts_with_letter(text)) return std::nullopt;
  if (text.starts_with('+')) text.remove_prefix(1);
  // Moving the exponent gives 7% the very value of 0.07, which dividing by 100 would not.
  std::string plain = text.ends_with('%')
                          ? std::string(trim(text.substr(0, text.size() - 1))) + "e-2"
                          : std::string(text);
  std::ranges::replace(plain, ',', '.');
  return parse_number(replace_all(plain, "−", "-"));
}

std::optional<double> parse_cell(std::string_view text) {
  if (is_one_of(text, {"Y", "y", "OK", "ok"})) return 1;
  if (is_one_of(text, {"N", "n"})) return 0;
  return text.size() > 100 ? std::nullopt : parse_score(text);
}

bool is_no_score(std::string_view text) {
  return text.empty() || (text.size() < 8 && !is_digit(text.back()) &&
                          is_one_of(lowercase(text), {"na", "n/a", "#n/a", "<na>", "nan", "none",
                                                      "null", "skipped", "-", "–", "—"}));
}

std::optional<double> parse_whole(std::string_view text) {
  text = trim(text);
  const auto groups = split(text, ',');
  for (const std::string_view& group : groups) {
    if (!all_digits(group) || (&group != groups.data() && group.size() != 3)) return std::nullopt;
  }
  return parse_number(replace_all(text, ",", ""));
}

std::optional<Count> parse_count(std::string_view text) {
  if (starts_with_letter(text)) return std::nullopt;
  for (const std::string_view between : {"/", " out of ", " of "}) {
    const std::size_t at = text.find(between);
    if (at == std::string_view::npos) continue;
    const auto passed = parse_whole(text.substr(0, at));
    const auto total = parse_whole(text.substr(at + between.size()));
    if (passed && total) return Count{*passed, *total};
  }
  return std::nullopt;
}

std::optional<Count> parse_mark(std::string_view text) {
  if (starts_with_letter(text)) return std::nullopt;
  for (const std::string_view between : {"/", " out of ", " of "}) {
    const std::size_t at = text.find(between);
    if (at == std::string_view::npos) continue;
    const auto mark = parse_number(trim(text.substr(0, at)));
    const auto full = parse_whole(text.substr(at + between.size()));
    if (mark && full && *mark >= 0 && *full > 0 && *mark <= *full) return Count{*mark, *full};
  }
  return std::nullopt;
}

bool has_ambiguous_comma(std::string_view text) {
  if (text.starts_with('-')) text.remove_prefix(1);
  const std::size_t comma = text.find(',');
  return comma <= 3 && !text.starts_with('0') && text.size() == comma + 4 &&
         parse_whole(text).has_value();
}

double read_score(const Recording& recording, std::string_view text, std::uint32_t line) {
  const auto score = parse_cell(text);
  if (!score) {
    recording.refuse_at(line, "bad_score",
                        formatted("{} is not a score. Use a finite number, a percentage, "
                                  "true/false, pass/fail or yes/no; leave it blank if the "
                                  "question was not run.",
                                  quote(text)));
  }
  const double size = std::abs(*score);
  if (size > limits::score_magnitude) {
    recording.refuse_at(
        line, "bad_score",
        formatted("The score {} is beyond the limit of {}.", quote(text), limits::score_magnitude));
  }
  // Squares of anything smaller would underflow.
  return size < 1 / limits::score_magnitude ? 0 : *score;
}

std::optional<StatedScore> stated_rate(std::string_view text) {
  const auto value = parse_number(text);
  if (!value) return std::nullopt;
  const double scale = *value > 1 ? 100 : 1;
  const auto decimals = text.contains('.') ? text.size() - text.find('.') - 1 : 0;
  const double rounding = 0.5 * std::pow(10.0, -static_cast<double>(decimals));
  return StatedScore{*value / scale, std::min(0.005, rounding / scale) + 1e-9};
}

std::string class_key(std::string_view text) {
  const auto number = text.size() < 16 ? parse_number(trim(text)) : std::nullopt;
  if (number) return exact(*number + 0.0);
  // GSM8K's targets have commas between their thousands, and a program's answers have none.
  const bool may_be_grouped = text.size() < 16 && text.find(',') <= 3 && !text.starts_with('0');
  if (const auto grouped = may_be_grouped ? parse_whole(text) : std::nullopt)
    return exact(*grouped);
  std::string word = lowercase(trim(text));
  if (word == "true" || word == "false") return word == "true" ? "1" : "0";
  return word;
}

std::optional<Range> parse_range(std::string_view text) {
  const auto ends = split(text, ':');
  const auto low = parse_number(trim(ends.front()));
  const auto high = parse_number(trim(ends.back()));
  const bool is_range =
      ends.size() == 2 && low && low < high && *high - *low <= limits::score_magnitude;
  return is_range ? std::optional(Range{*low, *high}) : std::nullopt;
}

std::optional<double> parse_cost(std::string_view text) {
  if (text.contains(':')) return parse_duration(text);
  std::string number(text);
  for (const char* sign : {"$", "€", "£"}) number = replace_all(number, sign, "");
  // "1 400,00" and "1'400.00" group their digits, and "1.400,00" has its marks the other way round.
  for (const char* space : {" ", "'", "\u00a0", "\u202f"}) number = replace_all(number, space, "");
  if (number.contains(',') && number.rfind('.') < number.rfind(',')) {
    number = replace_all(replace_all(number, ".", ""), ",", ".");
  }
  const bool has_thousands = has_ambiguous_comma(number) ||
                             (number.contains(',') && number.contains('.')) ||
                             std::ranges::count(number, ',') > 1;
  const auto cost = parse_number(replace_all(number, ",", has_thousands ? "" : "."));
  return cost >= 0 && cost <= limits::score_magnitude ? cost : std::nullopt;
}

}  // namespace noisefloor
