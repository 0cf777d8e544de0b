// A total alone: "17/20" or "17 of 20 passed", perhaps with its percentage; or "17 passed, 3
// failed".

#include <algorithm>
#include <cmath>

#include "read/formats.hpp"
#include "read/table/vocabulary.hpp"

namespace noisefloor {
namespace {

struct WordedCount {
  std::optional<Count> count;
  std::string doubtful_word{};  ///< a hint that it counts something other than passes
};

/// "35 passed, 15 failed" or "passed: 35, failed: 15", with any time that a test runner adds.
std::optional<Count> passes_and_failures_in(std::string_view text) {
  std::string plain = lowercase(
      text.substr(0, text.ends_with('s') || text.ends_with('=') ? text.find(" in ") : text.size()));
  std::ranges::replace_if(
      plain, [](char c) { return std::string_view(";:=\r\n").contains(c); }, ' ');
  plain = replace_all(plain, ", ", " ");
  auto words = split(plain, ' ');
  std::erase_if(words, [](std::string_view it) { return it.empty() || it == "and"; });
  if (words.size() != 4) return std::nullopt;
  const std::size_t number = has_digit(words[0]) ? 0 : 1;
  std::optional<double> passed;
  std::optional<double> failed;
  for (const std::size_t at : {0U, 2U}) {
    const std::string_view figure = words[at + number];
    const std::string_view word = words[at + 1 - number];
    if (!parse_whole(figure)) return std::nullopt;
    if (vocabulary::passed_lists.has(word)) passed = parse_whole(figure);
    if (vocabulary::failed_lists.has(word)) failed = parse_whole(figure);
  }
  return passed && failed ? std::optional(Count{*passed, *passed + *failed}) : std::nullopt;
}

WordedCount count_in(const FileHead& head) {
  std::string_view text = trim(head.text);
  if (text.size() > 100) return {};
  if (const auto count = passes_and_failures_in(text)) return {count};
  if (text.contains('\n')) return {};
  if (text.ends_with("%)") || text.ends_with('%')) text = text.substr(0, text.find_first_of("(="));
  const std::string spaced = replace_all(replace_all(lowercase(text), ": ", " ") + " ", ". ", " ");
  WordedCount found;
  std::string figures;
  for (const std::string_view word : split(spaced, ' ')) {
    if (has_digit(word) || is_one_of(word, {"of", "out", "/"})) {
      figures.append(word).append(" ");
    } else if (parse_verdict(word) != 1 &&
               !is_one_of(word, {"", "score", "accuracy", "right", "got", "tasks", "tests",
                                 "questions", "problems"})) {
      found.doubtful_word = word;
    }
  }
  found.count = parse_count(figures);
  return found;
}

void read_bare_count(const FileHead& head, const Columns& /*columns*/, Recording& recording) {
  const auto [found, doubtful_word] = count_in(head);
  const Count count = found.value_or(Count{});
  if (!doubtful_word.empty()) {
    recording.refuse_at(
        0, "bad_count",
        formatted(
            "With {}, this may not count passes. Write the passes and then the total, as in 17/20.",
            quote(doubtful_word)));
  }
  if (count.total == 0 || count.passed > count.total) {
    recording.refuse_at(
        0, "bad_count",
        formatted("{} of {} is impossible. Write the passes first and then the total, as in 17/20.",
                  whole(count.passed), whole(count.total)));
  }
  if (count.total > limits::answers) {
    recording.refuse_at(0, "too_large",
                        formatted("The total is above the limit of {}.", whole(limits::answers)));
  }
  const std::string_view text = trim(head.text);
  const std::size_t mark = text.find_first_of("(=");
  if (mark < text.size() && text.contains('%')) {
    const auto percent = trim(text.substr(mark + 1, text.rfind('%') - mark - 1));
    const double rounding = percent.contains('.') ? 0.1 : 1;
    if (std::abs(parse_number(percent).value_or(100 * count.rate()) - (100 * count.rate())) >
        rounding) {
      recording.refuse_at(0, "bad_count",
                          formatted("{} of {} is not {}%. Correct one of them.",
                                    whole(count.passed), whole(count.total), percent));
    }
  }
  const bool named_by_itself = parse_count(recording.file).has_value();
  recording.runs.push_back(
      {.name = named_by_itself ? recording.file : run_name_from_path(recording.file),
       .count = count});
}

}  // namespace

const Format bare_count{"count", FormatKind::list,
                        [](const FileHead& head) { return count_in(head).count.has_value(); },
                        read_bare_count};

}  // namespace noisefloor
