// A table whose first row is like its others. Its columns are called "column 1" and so on. Nothing
// says what they hold, so it is read only once the user has named the score's.
#include <algorithm>
#include <memory>

#include "read/formats.hpp"
#include "read/table/column_names.hpp"
#include "read/table/table_builder.hpp"
#include "read/table/vocabulary.hpp"
#include "read/text/delimited.hpp"
#include "read/totals/text.hpp"

namespace noisefloor {
namespace {

using SampledRows = std::vector<std::vector<std::string>>;

constexpr std::size_t rows_compared = 20;
/// Two columns are an id and its result, which need no names.
constexpr std::size_t fewest_unnamed_columns = 3;

/// The first rows, if they are all of one width.
SampledRows even_rows(const FileHead& head, char separator) {
  SampledRows sample;
  try {
    DelimitedRows rows(std::make_shared<MemorySource>(head.source->name(), head.text), {separator});
    while (sample.size() < rows_compared && rows.next()) {
      sample.emplace_back(rows.cells().begin(), rows.cells().end());
      if (sample.back().size() != sample.front().size()) return {};
    }
  } catch (const InputError&) {
    return sample;  // the head may end within a quoted cell
  }
  return sample;
}

bool is_result(const std::string& cell) { return parse_cell(cell) || parse_total(cell); }

bool names_an_answer(const std::string& cell) {
  const std::string plain = plain_column_name(cell);
  return fit(plain, Role::target) == Fit::strong || fit(plain, Role::prediction) == Fit::strong;
}

bool is_boolean(const std::string& cell) { return vocabulary::booleans.has(lowercase(cell)); }

bool starts_with_a_row(const SampledRows& rows) {
  if (rows.size() < 2 || rows.front().size() < fewest_unnamed_columns) return false;
  const auto& first = rows.front();
  const auto body = std::span(rows).subspan(1);
  const std::string corner = label_key(first.front());
  if (corner.empty() || vocabulary::totals::numbered_corners.has(corner) ||
      corner.ends_with("_id") || std::ranges::contains(body, first))
    return false;
  bool has_result = false;
  for (std::size_t column = 0; column < first.size(); ++column) {
    const std::string& cell = first[column];
    const auto all_below = [&](const auto& condition) {
      return std::ranges::any_of(body, [&](auto& row) { return !is_no_score(row[column]); }) &&
             std::ranges::all_of(body, [&](auto& row) {
               return is_no_score(row[column]) || condition(row[column]);
             });
    };
    if (is_no_score(cell)) continue;
    const bool recurs = std::ranges::any_of(body, [&](auto& row) { return row[column] == cell; });
    const bool is_like_results = is_result(cell) && all_below([&](const std::string& it) {
                                   return is_result(it) && has_digit(it) == has_digit(cell);
                                 });
    if (!has_digit(cell) && all_below(has_digit)) return false;
    // "Correct" may be a verdict, but over "True" and "False" it is their name.
    if (names_scores(cell) && all_below(is_boolean)) return false;
    if (!recurs && !is_like_results &&
        (names_questions(cell) || names_scores(cell) || names_a_key(cell) || names_an_answer(cell)))
      return false;
    // Runs may be named by whole numbers, over scores that are none.
    const bool may_be_name = all_digits(cell) && cell.size() > 1 && !recurs &&
                             all_below([&](auto& it) { return it.size() == 1 || !all_digits(it); });
    has_result = has_result || (is_like_results && !may_be_name);
  }
  const auto is_number_list = [](const auto& row) { return std::ranges::all_of(row, all_digits); };
  return has_result && !std::ranges::all_of(rows, is_number_list);
}

/// None if the file is no such table.
std::optional<char> separator_of_headerless(const FileHead& head) {
  if (!head.json.is_absent()) return std::nullopt;
  const std::string_view line = std::string_view(head.text).substr(0, head.text.find('\n'));
  for (const char it : {'\t', ';', ','}) {
    if ((line.contains(it) || line.contains('"')) && starts_with_a_row(even_rows(head, it)))
      return it;
  }
  return std::nullopt;
}

void read_numbered_columns(const FileHead& head, const Columns& columns, Recording& recording) {
  const char separator = separator_of_headerless(head).value_or(',');
  DelimitedRows rows(head.source, {separator});
  rows.next();
  std::vector<std::string> names;
  while (names.size() < rows.cells().size())
    names.push_back(formatted("column {}", names.size() + 1));
  TableBuilder table(recording, names, columns, rows.line());
  table.separator = separator;
  if (separator == ';') table.scores.expect_decimal_commas();
  for (bool has_row = true; has_row; has_row = rows.next()) {
    if (rows.cells().size() != names.size())
      recording.refuse_at(rows.line(), "ragged_row",
                          formatted("This row has {}, but the first has {}.",
                                    counted(rows.cells().size(), "cell"), whole(names.size())));
    table.add(rows.cells(), rows.line());
  }
  table.finish();
}

/// The ways to name the score, whether one is proposed or several are asked about.
std::vector<Choice> ways_to_read(const FileHead& head, const Columns& columns,
                                 Recording recording) {
  try {
    read_numbered_columns(head, columns, recording);
  } catch (const EnoughRows&) {  // NOLINT(bugprone-empty-catch): the first rows show the reading
  } catch (const InputError& error) {
    if (error.problem().code.severity() != Severity::question) return {};
    return error.problem().choices;
  }
  const auto& pinned = recording.columns.pinned;
  const auto score = std::ranges::find(pinned, "score_col", &Setting::option);
  if (score == pinned.end()) return {};
  return {
      {"score_col", score->value, score->value.contains(',') ? run_in_each_column : score->value}};
}

void read_headerless(const FileHead& head, const Columns& columns, Recording& recording) {
  if (!columns.score.empty() || !columns.prediction.empty() || columns.shape == Shape::transposed)
    return read_numbered_columns(head, columns, recording);
  refuse({.code = "no_header",
          .message = "The table has no header: its first row is like the others. Add a first row "
                     "that names each column, or say which is the score, as \"column 3\".",
          .file = recording.file,
          .line = 1,
          .choices = ways_to_read(head, columns, recording)});
}

}  // namespace

const Format headerless_table{
    "table", FormatKind::table,
    [](const FileHead& head) { return separator_of_headerless(head).has_value(); },
    read_headerless};

}  // namespace noisefloor
