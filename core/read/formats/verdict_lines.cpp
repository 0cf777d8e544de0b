// A table with no header, an id and its result on each line: "id pass", "id,0" or "id: FAIL".
#include <algorithm>
#include <optional>

#include "read/formats.hpp"
#include "read/table/table_builder.hpp"
#include "read/text/list_text.hpp"
#include "read/text/text_stream.hpp"

namespace noisefloor {
namespace {

struct Verdict {
  std::string_view id;
  std::string_view score;
};

std::string_view unquoted(std::string_view text) {
  text = trim(text);
  const bool is_quoted =
      text.size() > 1 && text.find_first_of("\"'`") == 0 && text.back() == text[0];
  return is_quoted ? text.substr(1, text.size() - 2) : text;
}

std::optional<Verdict> split_verdict(std::string_view line) {
  line = without_bullet(line);
  if (line.ends_with(',') || line.ends_with(';')) line.remove_suffix(1);
  // A tab, semicolon or colon goes first, as the score after it may have a decimal comma.
  for (const std::string_view mark : {"\t", ";", ": ", ",", " ", ":", "="}) {
    const std::size_t at = line.rfind(mark);
    if (at == std::string_view::npos) continue;
    std::string_view id = trim(line.substr(0, at));
    for (const std::string_view tail : {":", " -", " =", " ->"}) {
      if (id.ends_with(tail)) id.remove_suffix(tail.size());
    }
    return Verdict{unquoted(id), unquoted(line.substr(at + mark.size()))};
  }
  return std::nullopt;
}

/// "3,17" is two ids and "1,2,3,0" four; "3,0", "q3,17" and "3,0.5" have a score.
bool has_score(std::string_view line) {
  const auto verdict = split_verdict(line);
  if (!verdict || !parse_cell(verdict->score)) return false;
  if (!parse_score(verdict->score) && !has_digit(verdict->id)) return false;
  const auto words = split(verdict->id, ' ');
  if (verdict->id.find_first_of(",;\t") != std::string_view::npos ||
      (words.size() > 1 && std::ranges::all_of(words, all_digits))) {
    return false;
  }
  if (is_one_of(verdict->score, {"0", "1"}) || !all_digits(verdict->score)) return true;
  // "q3:17" and "problem 17" may each be one id.
  return !all_digits(verdict->id) && line.find_first_of(",;\t") != std::string_view::npos;
}

bool recognises_verdict_lines(const FileHead& head) {
  if (!head.json.is_absent()) return false;
  std::size_t lines = 0;
  std::size_t scored = 0;
  for (const std::string_view line : lines_of(head.text)) {
    lines += trim(line).empty() ? 0 : 1;
    scored += has_score(line) ? 1 : 0;
  }
  return scored > 0 && 2 * scored > lines;
}

void read_verdict_lines(const FileHead& head, const Columns& columns, Recording& recording) {
  TextStream stream(head.source);
  std::string_view text = stream.rest();
  std::uint32_t number = 1;
  take_heading(text, number);
  const bool are_totals = columns.shape == Shape::totals;
  TableBuilder table(recording, {"question_id", "score"},
                     {.benchmark = are_totals ? "question_id" : "",
                      .unscored = columns.unscored,
                      .pass_values = columns.pass_values,
                      .fail_values = columns.fail_values,
                      .shape = columns.shape});
  for (const std::string_view line : lines_of(text)) {
    if (const auto verdict = split_verdict(line); verdict && !trim(line).empty()) {
      table.add({{verdict->id, verdict->score}}, number);
    } else if (!trim(line).empty()) {
      recording.refuse_at(number, "bad_score",
                          formatted("{} has no result, though the other lines do.", quote(line)));
    }
    ++number;
  }
  table.finish();
  if (are_totals) return;
  recording.format = "ids with results";
  recording.options_used = {"pass_values", "fail_values", "shape"};
  recording.columns = {};
}

}  // namespace

const Format verdict_lines{"ids with results", FormatKind::list, recognises_verdict_lines,
                           read_verdict_lines};

}  // namespace noisefloor
