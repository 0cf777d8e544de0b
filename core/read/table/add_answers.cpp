// Turns each row of a table into answers, once its reading is settled.
#include <algorithm>

#include "read/table/decimal_marks.hpp"
#include "read/table/table_builder.hpp"
#include "scores/csv_cell.hpp"
#include "scores/scores.hpp"

namespace noisefloor {
namespace {

/// The class of a prediction that is blank.
constexpr std::string_view no_answer = "(no answer)";

/// A score that needs none of the checks of `ScoreCells::add`.
[[gnu::always_inline]] inline std::optional<double> plain_score(std::string_view text) {
  if (text.size() == 1)
    return is_digit(text[0]) ? std::optional<double>(text[0] - '0') : std::nullopt;
  // Most grades are such as 0.785. Both sides of the division are exact, so it rounds rightly.
  static constexpr std::array scales{1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8};
  if (text.size() > 2 && text.size() - 2 <= scales.size() && text[1] == '.' && is_digit(text[0])) {
    std::uint32_t digits = text[0] - '0';
    std::size_t at = 2;
    for (; at < text.size() && is_digit(text[at]); ++at) digits = (10 * digits) + (text[at] - '0');
    if (at == text.size()) return digits / scales.at(at - 3);
  }
  if (text.empty() || text.size() > 24 || !is_digit(text.back())) return std::nullopt;
  const auto number = parse_number(text);
  return number == 0 || (number > 1e-40 && number < 1e40) ? number : std::nullopt;
}

}  // namespace

// Clang inlines the calls made here. GCC would inline theirs too, and take many gigabytes over it.
#ifdef __clang__
[[gnu::flatten]]
#endif
std::size_t TableBuilder::add_usual(Cells rows, std::uint32_t line) {
  if (!plain_ || !last_rows_.empty()) return 0;
  const PlainColumns columns = *plain_;
  const std::size_t width = preview_.columns.size();
  // The runs' answers to one question often stand together, and its id is then looked at once.
  std::string_view id;
  std::string_view benchmark;
  Index question = none;
  bool may_be_graded = false;
  std::uint32_t added = 0;
  for (; !rows.empty(); rows = rows.subspan(width), ++added) {
    const auto score = plain_score(rows[columns.score]);
    const Index run = keys_.known_run_quickly(rows[columns.model]);
    const bool is_other =
        question == none || !RowKeys::same_text(rows[columns.question], id) ||
        (columns.benchmark && !RowKeys::same_text(rows[*columns.benchmark], benchmark));
    if (is_other) {
      id = rows[columns.question];
      if (id.empty() || !is_digit(id.back()) || id.front() == placeholder_prefix.front()) break;
      if (columns.benchmark) benchmark = rows[*columns.benchmark];
      may_be_graded = false;
    }
    if (!score || run == none) break;
    if (rows[columns.score].size() > 1 && !may_be_graded) {
      may_be_graded = has_numbered_ids_ && !id.contains('@');
      if (!may_be_graded) break;
    }
    if (is_other) {
      const Index known = recording_.questions.size();
      question =
          keys_.question(columns.benchmark ? reader_->qualified(benchmark, id) : id, line + added);
      if (columns.benchmark && question == known)
        reader_->add_traits(rows.first(width), question, line + added);
    }
    scores.add_number(recording_.runs[run].measures.front(), {question, line + added, *score});
  }
  return added;
}

Index TableBuilder::question_of(Cells cells, std::string_view id, std::uint32_t line) {
  if (!recording_.ids_start_with_benchmark) return keys_.question(id, line);
  return keys_.question(reader_->qualified(reader_->cell(cells, Role::benchmark, line), id), line);
}

void TableBuilder::add_run_row(Cells cells, Index run, std::uint32_t line) {
  const RowDetail detail = reader_->detail_of(cells, line);
  for (const std::size_t column : layout_->questions) {
    const Row row{question_of(cells, preview_.columns[column], header_line_), line, 0};
    if (layout_->has(Role::benchmark))
      recording_.declare_benchmark(row.question, reader_->cell(cells, Role::benchmark, line), line);
    if (!cells[column].empty())
      scores.add(recording_.runs[run].measures.front(), row, cells[column], &detail);
  }
}

std::uint64_t TableBuilder::keep_texts(Cells cells, std::string_view answer) {
  const Layout& layout = *layout_;
  const auto text = [&](Role role, std::string_view otherwise) {
    std::string_view cell = layout.has(role) ? cells[layout[role].columns.front()] : otherwise;
    if (layout.has(Role::version)) cell = unguarded(cell);
    text_bytes_ += std::min(cell.size(), longest_text);
    return text_bytes_ > most_text_bytes ? "(The file has too much text to keep.)"
                                         : shortened(cell, longest_text);
  };
  const bool matches = layout.matches_targets;
  recording_.texts.push_back(
      {text(Role::question_text, ""),
       text(Role::target_text, matches ? cells[layout[Role::target].columns.front()] : ""),
       text(Role::answer_text, matches ? answer : "")});
  return recording_.texts.size() - 1;
}

void TableBuilder::add_further_metrics(Cells cells, RecordedRun& run, Row row,
                                       const RowDetail* detail) {
  const std::vector<MetricColumn>& metrics = layout_->metrics;
  run.measures.resize(metrics.size());
  for (std::size_t at = 1; at < metrics.size(); ++at) {
    const std::string_view text = cells[metrics[at].column];
    ScoreCells& own = further_scores_[at - 1];
    const auto score = detail == nullptr && !metrics[at].is_worded && named_.unscored.empty()
                           ? plain_score(text)
                           : std::nullopt;
    if (score) {
      own.add_number(run.measures[at], {row.question, row.line, *score});
    } else {
      own.add(run.measures[at], row, text, detail);
    }
  }
}

void TableBuilder::add_counted(Cells cells, Measure& measure, Row row, RowDetail detail) {
  const std::string_view successes = reader_->cell(cells, Role::successes, row.line);
  const std::string_view trials = reader_->cell(cells, Role::trials, row.line);
  const std::string_view letters = reader_->cell(cells, Role::by_repeat, row.line);
  if (letters.empty()) return scores.add_counted(measure, row, successes, trials, detail);
  const auto count = [&](std::size_t kind) {
    return static_cast<double>(std::ranges::count(letters, repeat_letters[kind]));
  };
  if (letters.find_first_not_of(repeat_letters) != std::string_view::npos ||
      parse_number(successes) != count(1) || parse_number(trials) != count(0) + count(1))
    recording_.refuse_at(
        row.line, "bad_count",
        formatted("{} is not {} passes in {} tries. Mend it, or leave by_repeat blank.",
                  quote(letters), quote(successes), quote(trials)));
  for (std::size_t at = 0; at < letters.size(); ++at) {
    detail.sample = recording_.label(std::to_string(at + 1));
    if (letters[at] != repeat_letters[2])
      scores.add(measure, row, letters[at] == repeat_letters[1] ? "1" : "0", &detail);
  }
}

void TableBuilder::add_held(const HeldRow& row) {
  add_laid_out(std::vector<std::string_view>(row.cells.begin(), row.cells.end()), row.line);
}

void TableBuilder::add_laid_out(Cells cells, std::uint32_t line) {
  const Layout& layout = *layout_;
  RowReader& reader = *reader_;
  question_set_.keep_constant(cells);
  for (const std::size_t column : doubtful_points_) {
    if (has_ambiguous_point(cells[column]))
      recording_.refuse_at(line, "ambiguous_number",
                           formatted("Does the point in {} mark decimals or thousands? Save the "
                                     "numbers with nothing between their thousands, or with commas "
                                     "between the columns.",
                                     quote(cells[column])));
  }
  std::string_view id = reader.cell(cells, Role::question, line);
  const Index run =
      layout.has(Role::model) ? keys_.run(reader.cell(cells, Role::model, line), line) : 0;
  if (const RoleColumns& names = layout[Role::model];
      names.joined && recording_.runs[run].levels.empty())
    recording_.runs[run].levels = mapped(names.columns, [&](std::size_t column) {
      return Facet{preview_.columns[column], std::string(cells[column])};
    });
  if (!layout.questions.empty()) return add_run_row(cells, run, line);
  if (!layout.runs.empty() && run > layout.runs.size())
    recording_.refuse_at(line, "does_not_fit",
                         "This row names a second run, so the columns cannot be a run each.");
  std::string number;
  if (!layout.has(Role::question)) {
    rows_of_run_.resize(std::max<std::size_t>(rows_of_run_.size(), run + 1));
    id = number = std::to_string(++rows_of_run_[run]);
  }
  if (layout.has(Role::version) || layout.has(Role::direction)) {
    reader.read_run_columns(cells, recording_.runs[run], line);
  }
  if (id.starts_with(placeholder_prefix) && layout.has(Role::score) &&
      reader.score_cell(cells, line) == "0") {
    placeholders_[run].ids.intern(id);
    ++placeholders_[run].rows;
    return;
  }
  const Row row{question_of(cells, id, line), line, 0};
  if (has_traits_) reader.add_traits(cells, row.question, line);
  side_columns_.add(recording_, cells, row.question);
  RowDetail detail = has_details_ ? reader.detail_of(cells, line) : RowDetail{};
  const auto add_answer = [&](Index to, Row answer, std::string_view text) {
    if (named_.keeps_texts) detail.place = keep_texts(cells, text);
    // A question that has a target was run. A wide table's blank is rather a run that skipped it.
    const bool is_unanswered = layout.matches_targets && !measures_error(layout.matching) &&
                               layout.runs.empty() && text.empty();
    if (is_unanswered) {
      text = no_answer;
      detail.status = Status::errored;
    }
    if (has_extras_)
      detail.extras = reader.add_extras(cells, layout.runs.empty() ? 0 : to, text, line);
    Measure& measure = recording_.runs[to].measures.front();
    if (layout.matches_targets)
      return scores.add_match(measure, answer, text, reader.cell(cells, Role::target, line),
                              detail);
    if (layout.is_ratio) return scores.add_quotient(measure, answer, text, detail);
    scores.add(measure, answer, text, has_details_ ? &detail : nullptr);
  };
  if (layout.has(Role::trials)) {
    if (named_.keeps_texts) detail.place = keep_texts(cells, "");
    add_counted(cells, recording_.runs[run].measures.front(), row, detail);
  } else if (layout.runs.empty()) {
    const auto origin_line =
        has_details_ ? parse_number(reader.cell(cells, Role::origin_line, line)) : std::nullopt;
    const bool has_origin = origin_line && *origin_line >= 0 && *origin_line < 0x1p32;
    add_answer(run, {row.question, has_origin ? static_cast<std::uint32_t>(*origin_line) : line, 0},
               reader.score_cell(cells, line));
    if (!further_scores_.empty())
      add_further_metrics(cells, recording_.runs[run], row, has_details_ ? &detail : nullptr);
  } else {
    // Without repeats, a blank cell leaves its question missing, which says as much.
    for (Index wide = 0; wide < layout.runs.size(); ++wide) {
      if (const auto text = cells[layout.runs[wide]]; !text.empty() || layout.has(Role::repeat))
        add_answer(wide, row, text);
    }
  }
}

}  // namespace noisefloor
