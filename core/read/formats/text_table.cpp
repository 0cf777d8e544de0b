// CSV, TSV, cells pasted from a spreadsheet, and Markdown tables, under a header row.
#include <algorithm>
#include <memory>
#include <optional>

#include "read/formats.hpp"
#include "read/formats/card/grid.hpp"
#include "read/table/table_builder.hpp"
#include "read/table/vocabulary.hpp"
#include "read/text/delimited.hpp"
#include "read/text/list_text.hpp"
#include "read/text/verdict_words.hpp"

namespace noisefloor {
namespace {

/// Titles and notes may stand above the header, but not more lines than this.
constexpr std::uint32_t lines_searched = 30;
constexpr std::uint32_t lines_to_judge_by = 30'000;
constexpr std::size_t rows_to_judge_header_by = 20;
constexpr std::size_t most_words_in_a_name = 4;

struct Header {
  Dialect dialect;
  std::uint32_t line = 0;
  int merit = 0;
  std::size_t width = 0;
  bool names_questions = false;
};

/// The rows from a line on, as far as they parse in this dialect.
Preview rows_from(const SourcePtr& head, Dialect dialect, std::uint32_t line) {
  Preview table;
  try {
    DelimitedRows rows(head, dialect, line);
    if (!rows.next() || rows.line() != line) return table;
    table.columns.assign(rows.cells().begin(), rows.cells().end());
    while (table.rows.size() < rows_to_judge_header_by && rows.next()) {
      table.rows.emplace_back(rows.cells().begin(), rows.cells().end());
    }
  } catch (const InputError&) {
    return table;  // the reader proper reports it, if this turns out to be the table
  }
  return table;
}

bool holds_scores(const Preview& table, std::size_t column) {
  std::ptrdiff_t balance = 0;
  for (const auto& row : table.rows) {
    if (column >= row.size() || is_no_score(row[column])) continue;
    const std::string& cell = row[column];
    const bool is_score =
        parse_cell(cell) || parse_count(cell) || (!cell.contains('_') && parse_total(cell));
    balance += is_score ? 1 : -1;
  }
  return balance >= 0;
}

/// "q1,pass" is a row and "file,passed" a header. A header's word is not among the results under
/// it, or its first cell is unlike the ids.
bool heads_verdicts(const Preview& table) {
  const auto is_word = [](const std::string& cell) {
    return parse_verdict(cell) && !is_one_of(lowercase(cell), {"true", "false"});
  };
  const std::string& first = table.columns.front();
  if (first.empty() || names_questions(first)) return true;
  if (table.rows.empty() || has_digit(first) || !is_word(table.columns.back())) return false;
  return std::ranges::none_of(table.rows, [&](const auto& row) { return is_word(row.back()); }) ||
         (names_scores(table.columns.back()) &&
          std::ranges::all_of(table.rows, [&](const auto& row) { return has_digit(row.front()); }));
}

/// How much a table's first row looks like a header: 0 for not at all.
int header_merit(const Preview& table, bool markdown) {
  const auto& names = table.columns;
  const auto filled = std::ranges::count_if(names, [](const auto& name) { return !name.empty(); });
  if (names.size() < 2 || filled == 0) return 0;
  const int known = (std::ranges::any_of(names, names_questions) ? 1 : 0) +
                    (std::ranges::any_of(names, names_scores) ? 1 : 0);
  const auto has_role = [&](Role role) {
    return std::ranges::any_of(
        names, [&](const std::string& it) { return fit(plain_column_name(it), role) != Fit::no; });
  };
  const auto is_winner = [](const std::string& it) {
    return names_a_winner(plain_column_name(it));
  };
  // Such as "sentiment,predicted_sentiment", of which only one half says what it is.
  const auto names_predictions = [](const std::string& it) {
    const std::string plain = plain_column_name(it);
    const auto words = words_of(plain);
    return !has_digit(it) && words.size() <= most_words_in_a_name &&
           (has_word(plain, vocabulary::sure_predictions) ||
            (words.size() > 1 &&
             (vocabulary::predictors.has(words.front()) || words.front() == "expected")) ||
            fit(plain, Role::target_text) == Fit::strong);
  };
  const auto is_full = [&](const auto& row) { return row.size() == names.size(); };
  const bool heads_predictions = std::ranges::any_of(names, names_predictions) &&
                                 !table.rows.empty() && std::ranges::all_of(table.rows, is_full);
  if ((has_role(Role::target) && has_role(Role::prediction)) ||
      std::ranges::any_of(names, is_winner))
    return 2 + std::min(1, known);
  const bool holds_a_result = std::ranges::any_of(names, [](const std::string& name) {
    return parse_score(name) && (all_digits(name) || !names_scores(name));
  });
  bool heads_scores = false;
  for (std::size_t column = 0; column < names.size(); ++column) {
    const auto fits = [&](const auto& row) {
      return row.size() == names.size() && !is_no_score(row[column]);
    };
    // A column may be called "y" or "ok", unless those are the words that it holds.
    const auto is_like_name = [&](const auto& row) {
      return fits(row) && parse_cell(row[column]) && !parse_score(row[column]);
    };
    const bool is_a_cell =
        parse_score(names[column]) ||
        (parse_cell(names[column]) && std::ranges::any_of(table.rows, is_like_name));
    heads_scores =
        heads_scores || (!is_no_score(names[column]) && !is_a_cell &&
                         std::ranges::any_of(table.rows, fits) && holds_scores(table, column));
  }
  if (filled < 2 && !names[0].empty()) return 0;
  if (names.size() == 2 && parse_verdict(names[1])) return heads_verdicts(table) ? 1 + known : 0;
  // Runs and questions may be named by numbers, under a corner that says what the rows are.
  const std::string corner = plain_column_name(names.front());
  const bool has_corner = vocabulary::totals::numbered_corners.has(corner) ||
                          corner.ends_with("_id") || corner.ends_with("_name") ||
                          fit(corner, Role::question) == Fit::strong;
  if ((has_corner && holds_a_result && !table.rows.empty()) || (heads_scores && names.size() > 2))
    return 1 + known;
  if (known > 0 && (known == 2 || heads_scores || !holds_a_result)) return 1 + known;
  // A data frame leaves the corner blank, and may number its columns.
  if (names.front().empty() && filled + 1 == std::ssize(names) && !table.rows.empty() && !markdown)
    return 1;
  return !holds_a_result && (heads_scores || heads_predictions || markdown) ? 1 : 0;
}

std::optional<Header> find_header(const FileHead& head) {
  if (!head.json.is_absent()) return std::nullopt;
  const auto first_lines = std::make_shared<MemorySource>(head.source->name(), head.text);
  const auto lines = lines_of(head.text);
  const bool has_rule = std::ranges::any_of(lines, [](std::string_view line) {
    return line.contains('|') && line.contains('-') &&
           line.find_first_not_of("|-: \t\r") == std::string_view::npos;
  });
  Header best;
  constexpr int sure = 3;
  for (std::uint32_t line = 1; line <= std::min<std::size_t>(lines.size(), lines_searched);
       ++line) {
    for (const char separator : {'\t', ';', ',', '|'}) {
      if (!lines[line - 1].contains(separator)) continue;
      const Dialect dialect{separator, separator == '|' && has_rule};
      const Preview table = rows_from(first_lines, dialect, line);
      const int merit = header_merit(table, dialect.markdown);
      const bool wider =
          merit == best.merit && line == best.line && table.columns.size() > best.width;
      // Further down, only a row that names the questions beats an earlier one.
      const bool names_its_questions = std::ranges::any_of(table.columns, names_questions);
      const bool may_follow = best.merit == 0 || line == best.line || names_its_questions;
      // A short table of totals may stand above the answers, and a gap or a comment between them.
      const bool follows_totals =
          line > best.line && merit > 0 && merit == best.merit && !best.names_questions &&
          names_its_questions && table.columns.size() > best.width &&
          (trim(lines[line - 2]).empty() || lines[line - 2].starts_with('#'));
      if ((merit > best.merit && may_follow) || wider || follows_totals)
        best = {dialect, line, merit, table.columns.size(), names_its_questions};
    }
    // Above a header there are only titles. A row of results means that there is no header to come.
    const auto words = split(trim(lines[line - 1]), ',');
    if (best.merit == sure || (words.size() > 1 && is_one_of(words.back(), {"0", "1"}))) break;
  }
  return best.merit > 0 ? std::optional(best) : std::nullopt;
}

/// Passes a table's rows on, but for repeated headers and remarks.
class RowFeeder {
 public:
  RowFeeder(const std::vector<std::string>& names, TableBuilder& table, const Recording& recording,
            bool may_end_early)
      : names_(names),
        table_(table),
        recording_(recording),
        width_(names.size()),
        may_end_early_(may_end_early) {
    // A spreadsheet pads or drops the empty cells to the right of the last column.
    while (names[width_ - 1].empty()) --width_;
  }

  /// Adds any plain rows that come next, or else one row. False once the rows have run out.
  [[gnu::noinline]] bool add_rows(DelimitedRows& rows) {
    const std::size_t width = rows.cells().size();
    auto cells = rows.next_plain();
    if (cells.empty()) {
      if (!rows.next()) return false;
      is_after_blank_ = is_after_blank_ || rows.follows_blank();
      if (is_after_blank_ && starts_second_table(rows.cells())) {
        second_table = rows.line();
        return false;
      }
      add_row(rows.cells(), rows.line());
    }
    const bool fits_header = width == names_.size() && !names_.back().empty();
    for (std::uint32_t line = rows.line(); !cells.empty();) {
      const std::size_t usual = fits_header ? table_.add_usual(cells, line) : 0;
      if (usual == 0) add_row(cells.first(width), line);
      const std::size_t added = std::max<std::size_t>(1, usual);
      cells = cells.subspan(added * width);
      line += added;
    }
    return true;
  }

  std::uint32_t first_remark = 0;  ///< the line of the first remark, or 0
  std::uint32_t second_table = 0;  ///< the line at which it has stopped, or 0

 private:
  /// A sentence alone in its row, under cells that are single words; or one that calls itself a
  /// note.
  [[nodiscard]] bool is_remark(Cells cells) const {
    const bool is_alone = std::ranges::all_of(cells.subspan(1), &std::string_view::empty);
    const std::string_view first = cells.front();
    if (!has_rows_ || !first.contains(' ') || (!is_alone && cells.size() == names_.size()))
      return false;
    return (is_alone && !starts_with_words_) ||
           vocabulary::totals::remarks.has(lowercase(first.substr(0, first.find(' '))));
  }

  static bool is_result(std::string_view cell) { return parse_cell(cell) || parse_total(cell); }

  void find_result_column(Cells cells) {
    ++rows_searched_;
    for (std::size_t at = 0; at < width_; ++at) {
      if (is_result(cells[at])) result_column_ = at;
    }
  }

  /// A script may write a summary or another table under its results, behind a blank line. Its
  /// first row is of another width, or has only names.
  [[nodiscard]] bool starts_second_table(Cells cells) const {
    if (!may_end_early_ || !result_column_ || is_remark(cells) || std::ranges::equal(cells, names_))
      return false;
    const bool fits = cells.size() >= width_
                          ? std::ranges::all_of(cells.subspan(width_), &std::string_view::empty)
                          : is_summary_label(cells.front());
    return !fits || (std::ranges::none_of(cells, has_digit) &&
                     (*result_column_ >= cells.size() || !is_result(cells[*result_column_])));
  }

  // Not inlined, as an engine optimises a function only between calls.
  [[gnu::noinline]] void add_row(Cells cells, std::uint32_t line) {
    if (is_remark(cells)) {
      if (first_remark == 0) first_remark = line;
      return;
    }
    has_rows_ = true;
    starts_with_words_ = starts_with_words_ || cells.front().contains(' ');
    std::vector<std::string_view> padded;
    if (cells.size() != names_.size() || width_ < names_.size()) {
      const bool is_short = cells.size() < width_ && !is_summary_label(cells.front());
      if (is_short || !std::ranges::all_of(cells.subspan(std::min(width_, cells.size())),
                                           &std::string_view::empty)) {
        recording_.refuse_at(line, "ragged_row",
                             formatted("This row has {}, but the header has {}. Is the file cut "
                                       "short, or a separator missing or unquoted?",
                                       counted(cells.size(), "cell"), whole(width_)));
      }
      padded.assign(cells.begin(), cells.end());
      padded.resize(names_.size());
      cells = padded;
    }
    is_after_blank_ = false;
    if (!result_column_ && rows_searched_ < rows_to_judge_header_by) find_result_column(cells);
    // Files joined end to end repeat their header.
    if (!std::ranges::equal(cells, names_)) table_.add(cells, line);
  }

  const std::vector<std::string>& names_;
  TableBuilder& table_;
  const Recording& recording_;
  std::size_t width_;
  bool may_end_early_;
  bool has_rows_ = false;
  std::size_t rows_searched_ = 0;
  std::optional<std::size_t> result_column_;  ///< the last with a number or a verdict
  bool is_after_blank_ = false;               ///< with nothing but remarks since
  bool starts_with_words_ = false;
};

[[noreturn]] void ask_where_table_ends(const Recording& recording, std::uint32_t line) {
  refuse({.code = "choose_table",
          .message = "After a blank line, something else seems to start. Does the table end there?",
          .file = recording.file,
          .line = line,
          .choices = {{"records", first_table, "The table above it"},
                      {"records", whole_table, "The table goes on"}}});
}

void read_text_table(const FileHead& head, const Columns& columns, Recording& recording) {
  if (columns.records != first_table && read_as_card(head, columns, recording)) return;
  const Header header = find_header(head).value_or(Header{});
  DelimitedRows rows(head.source, header.dialect, header.line);
  rows.next();
  const std::vector<std::string> names(rows.cells().begin(), rows.cells().end());
  TableBuilder table(recording, names, columns, header.line);
  table.separator = header.dialect.separator;
  if (table.separator == ';') table.scores.expect_decimal_commas();
  RowFeeder feeder(names, table, recording, columns.records != whole_table);
  for (bool has_room = false; feeder.add_rows(rows);) {
    if (has_room || rows.line() < lines_to_judge_by) continue;
    table.make_room(static_cast<double>(head.source->size()) / static_cast<double>(rows.offset()));
    has_room = true;
  }
  if (feeder.second_table > 0 && columns.records != first_table)
    ask_where_table_ends(recording, feeder.second_table);
  table.finish();
  const auto add_note = [&](const std::string& message) {
    for (RecordedRun& run : recording.runs) run.notes.push_back({"footer_skipped", message});
  };
  if (feeder.first_remark > 0)
    add_note(formatted("Line {} is a remark, and was left out.", feeder.first_remark));
  if (feeder.second_table > 0)
    add_note(formatted("All from line {} on was left out.", feeder.second_table));
}

}  // namespace

const Format text_table{"table", FormatKind::table,
                        [](const FileHead& head) { return find_header(head).has_value(); },
                        read_text_table};

}  // namespace noisefloor
