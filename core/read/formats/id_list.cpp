// The ids of the tasks that a run resolved, however they were typed or copied: a JSON or Python
// list, one to a line, split by commas, semicolons or spaces, quoted or not, with or without
// bullets.
#include <algorithm>

#include "read/formats.hpp"
#include "read/formats/listed_run.hpp"
#include "read/table/column_names.hpp"
#include "read/text/json_cursor.hpp"
#include "read/text/list_text.hpp"
#include "read/text/text_stream.hpp"

namespace noisefloor {
namespace {

bool recognises_id_list(const FileHead& head) {
  const JsonValue& json = head.json;
  if (json.is_array()) return !json.first().is_object() && !json.first().is_array();
  // A Python set opens like an object, but no colon follows its first quoted string.
  if (json.is_object()) {
    const std::string first_line = replace_all(head.text.substr(0, 500), " ", "");
    return head.json_problem && !first_line.contains("\":") && !first_line.contains("':");
  }
  return !trim(head.text).empty();
}

/// The text within brackets, on its own line numbers; or all of it if there are none.
std::string_view within_brackets(const Recording& recording, std::string_view text,
                                 std::uint32_t& line) {
  struct Pair {
    std::string_view open;
    std::string_view close;
  };
  const auto line_at = [&](const char* at) {
    return line + static_cast<std::uint32_t>(std::count(text.data(), at, '\n'));
  };
  std::string_view bare = trim(text);
  // As copied from a script:  resolved = [...]
  if (const std::size_t equals = bare.find(" = "); equals < bare.find_first_of("\n\"'[{(,")) {
    bare = trim(bare.substr(equals + 3));
  }
  for (const auto [open, close] :
       {Pair{"[", "]"}, Pair{"{", "}"}, Pair{"set([", "])"}, Pair{"set(", ")"}, Pair{"(", ")"}}) {
    if (!bare.starts_with(open)) continue;
    if (bare.ends_with(',') || bare.ends_with(';')) bare.remove_suffix(1);
    if (!bare.ends_with(close) || bare.size() < open.size() + close.size()) {
      recording.refuse_at(line_at(&bare.back()), "truncated",
                          formatted("The list opens with {} but does not end with {}. Was it "
                                    "cut short?",
                                    open, close));
    }
    line = line_at(bare.data());
    return bare.substr(open.size(), bare.size() - open.size() - close.size());
  }
  return text;
}

/// Refuses what is surely not an id, as taking it for one would change a count.
void check_word(const Recording& recording, const Word& word, std::uint32_t line) {
  if (word.quoted) return;
  const std::string_view text = word.text;
  std::string_view why;
  if (text.ends_with("...") || text.contains("…")) {
    why = "shows that the list is abridged. Give all of it";
  } else if (is_one_of(lowercase(text), {"null", "none", "nan", "undefined"})) {
    why = "is not an id. For a run that resolved nothing, write []";
  } else if (parse_verdict(text)) {
    why = "is a result, not an id. Give only the resolved ids, or an id and a result on every line";
  } else if (parse_count(text) || (text.ends_with('%') && parse_score(text))) {
    why = "is a score, not an id. Give either a list or one count, such as 17/20";
  } else if (text.find_first_of("[{(") == 0 || text.ends_with(':') ||
             (text.find_last_of("]})") == text.size() - 1 &&
              text.find_first_of("[{(") == std::string_view::npos)) {
    why = "does not look like an id. Give one list, and nothing else; quote an id that is so spelt";
  } else {
    return;
  }
  recording.refuse_at(line, "not_an_id", formatted("{} {}.", quote(text), why));
}

/// One to a line, a line of several words is a sentence or an id with spaces: we cannot tell.
void check_shape(const Recording& recording, const std::vector<ListLine>& lines) {
  const auto is_single = [](const ListLine& line) { return line.words.size() == 1; };

  const bool one_to_a_line = 2 * std::ranges::count_if(lines, is_single) > std::ssize(lines);
  const bool numbered = std::ranges::any_of(lines, [&](const ListLine& line) {
    return std::ranges::any_of(line.words, has_digit, &Word::text);
  });
  for (const ListLine& line : lines) {
    if (!line.spaced || std::ranges::all_of(line.words, has_digit, &Word::text)) continue;
    if (line.bulleted || one_to_a_line || numbered || line.punctuated) {
      recording.refuse_at(line.number, "ambiguous_list",
                          formatted("Is {} one id, several, or a remark? Quote an id that has "
                                    "spaces, put commas between ids, and remove anything else.",
                                    quote(line.text)));
    }
  }
}

/// Bare numbers among other ids are a table's scores or row numbers.
void check_numbers(const Recording& recording, const std::vector<ListLine>& lines) {
  std::vector<std::string_view> numbers;
  std::uint32_t first_line = 0;
  bool has_others = false;
  for (const ListLine& line : lines) {
    for (const Word& word : line.words) {
      if (word.quoted || !parse_number(word.text)) {
        has_others = has_others || !word.quoted;
        continue;
      }
      if (numbers.empty()) first_line = line.number;
      numbers.push_back(word.text);
    }
  }
  refuse_scores_as_ids(recording, numbers, first_line);
  if (numbers.empty() || !has_others) return;
  if (const auto& first = lines.front().words;
      first.size() == 1 && names_scores(first.front().text))
    refuse_scores(recording, first_line);
  recording.refuse_at(
      first_line, "ambiguous_list",
      formatted("Is {} an id, unlike the others? If so, quote it. If this is a table, give it a "
                "header such as question_id,score.",
                numbers.front()));
}

void read_loose(const FileHead& head, Recording& recording) {
  TextStream stream(head.source);
  std::string_view text = stream.rest();
  if (text.contains(" & ") && text.contains("\\\\"))
    recording.refuse_at(0, "unknown_format",
                        "This looks like a LaTeX table, which is not read. Paste it as CSV or "
                        "Markdown, or from a spreadsheet.");
  std::uint32_t first_line = 1;
  Notes notes;
  if (const std::string_view title = take_heading(text, first_line); !title.empty()) {
    const std::string lower = lowercase(title);
    for (const std::string_view word : {"unresolved", "not ", "fail", "error", "unsolved"}) {
      if (lower.contains(word)) {
        recording.refuse_at(first_line, "not_resolved_list",
                            formatted("The heading {} suggests failures. A list must name the "
                                      "tasks that passed.",
                                      quote(title)));
      }
    }
    notes.push_back({"heading_skipped", formatted("The heading {} was skipped.", quote(title))});
  }
  const std::string_view inside = within_brackets(recording, text, first_line);
  std::vector<ListLine> lines = split_list(recording, inside, first_line);
  if (!lines.empty() && lines[0].words.size() == 1 && inside.size() == text.size()) {
    const Word only = lines[0].words[0];
    if (lines.size() == 1 && !only.quoted && parse_number(only.text)) {
      recording.refuse_at(lines[0].number, "lone_number",
                          formatted("Is {0} a count or an id? Write a count with its total, as "
                                    "in 17/20, or an id as [{0}].",
                                    only.text));
    }
    if (names_questions(only.text)) {
      notes.push_back(
          {"heading_skipped", formatted("The heading {} was skipped.", quote(only.text))});
      lines.erase(lines.begin());
    }
  }

  check_shape(recording, lines);
  ListedRun listed(recording);
  for (const ListLine& line : lines) {
    for (const Word& word : line.words) {
      check_word(recording, word, line.number);
      listed.add(word.text, line.number, 1);
    }
  }
  check_numbers(recording, lines);
  RecordedRun& run = listed.finish();
  run.notes.insert(run.notes.end(), notes.begin(), notes.end());
}

void read_id_list(const FileHead& head, const Columns& /*columns*/, Recording& recording) {
  if (head.json.is_array() && !head.json_problem) {
    ListedRun listed(recording);
    listed.add_all(read_json(head.source), 1);
    listed.finish();
  } else {
    read_loose(head, recording);
  }
  recording.runs.front().unlisted_failures = 1;
}

}  // namespace

const Format id_list{"list of ids", FormatKind::list, recognises_id_list, read_id_list};

}  // namespace noisefloor
