#include "read/table/score_cells.hpp"

#include <cmath>

#include "read/table/column_names.hpp"
#include "read/table/matching.hpp"
#include "read/table/vocabulary.hpp"
#include "read/text/score_text.hpp"

namespace noisefloor {

std::vector<std::string> words_listed(std::string_view option) {
  if (option.empty()) return {};
  auto words = mapped(split(option, ','), class_key);
  if (words.size() > 1) words.push_back(class_key(option));
  return words;
}

std::string_view first_word(std::string_view cell) {
  return cell.substr(0, cell.find_first_of(" \t\r\n:;,.!("));
}

std::optional<double> opening_verdict(std::string_view cell) {
  const std::string_view word = first_word(cell);
  return has_digit(word) ? std::nullopt : parse_cell(word);
}

bool is_listed(std::span<const std::string> words, std::string_view cell) {
  const std::string key = class_key(cell);
  return std::ranges::any_of(words, [&](const std::string& it) {
    return it == key || (it.ends_with(and_any_remark) &&
                         it == lowercase(first_word(cell)) + std::string(and_any_remark));
  });
}

std::optional<Status> failure_named(std::string_view cell) {
  const std::string word = replace_all(lowercase(cell), " ", "_");
  if (vocabulary::errored_cells.has(word)) return Status::errored;
  return vocabulary::timed_out_cells.has(word) ? std::optional(Status::timed_out) : std::nullopt;
}

ScoreCells::ScoreCells(Recording& recording, const Columns& named)
    : recording_(recording),
      pass_values_(words_listed(named.pass_values)),
      fail_values_(words_listed(named.fail_values)),
      matching_(named.matching) {
  if (!named.unscored.empty())
    unscored_ = mapped(split(named.unscored, ','), [](auto it) { return std::string(trim(it)); });
  if (pass_values_.empty() && !fail_values_.empty())
    refuse_option("fail_values", "Give the words for a pass too.");
  recording.options_used.insert(recording.options_used.end(), {"pass_values", "fail_values"});
}

double ScoreCells::worded_score(std::string_view text, std::uint32_t line) {
  if (is_listed(pass_values_, text)) {
    has_passes_ = true;
    return 1;
  }
  if (is_listed(fail_values_, text)) return 0;
  if (!fail_values_.empty())
    recording_.refuse_at(
        line, "does_not_fit",
        formatted("{} is among neither the words for a pass nor those for a failure.",
                  quote(text)));
  if (!why_no_passes_ && !has_passes_ && leaning_of(text) != Leaning::fail &&
      parse_cell(text) != 0) {
    why_no_passes_ = {.code = "does_not_fit",
                      .message = formatted("No score is {}, but some are {}. If every answer "
                                           "failed, name the words for a failure.",
                                           quote(pass_values_.front()), quote(text)),
                      .file = recording_.file,
                      .line = line,
                      .options = {{"fail_values"}}};
  }
  return 0;
}

void ScoreCells::add(Measure& measure, Row row, std::string_view text, const RowDetail* detail) {
  const bool is_worded = !pass_values_.empty();
  if (is_worded && !text.empty() && !std::ranges::contains(unscored_, text) &&
      ((!is_no_score(text) && !failure_named(text)) || is_listed(pass_values_, text) ||
       is_listed(fail_values_, text))) {
    row.score = worded_score(text, row.line);
    count_answers(1, row.line);
    return detail == nullptr ? measure.rows.push_back(row) : measure.add(row, *detail);
  }
  if (text.empty() || (is_worded && std::ranges::contains(unscored_, text)) ||
      (!is_digit(text.back()) && (is_no_score(text) || std::ranges::contains(unscored_, text)))) {
    measure.unscored.push_back(row.question);
    return;
  }
  if (const auto status = (has_verdicts_ || is_worded) && !is_digit(text.back())
                              ? failure_named(text)
                              : std::nullopt) {
    RowDetail failure = detail == nullptr ? RowDetail{} : *detail;
    failure.status = *status;
    count_answers(1, row.line);
    return measure.add({row.question, row.line, 0}, failure);
  }
  // Another currency's sign is not dropped, or two runs could be compared in different ones.
  if (has_costs_ && !parse_cell(text) && !text.contains(':') && !text.contains("€") &&
      !text.contains("£")) {
    if (const auto cost = parse_cost(text)) return add(measure, row, exact(*cost), detail);
  }
  if (const auto mark = has_marks_ ? parse_mark(text) : std::nullopt) {
    if (full_marks_.value_or(mark->total) != mark->total)
      recording_.refuse_at(
          row.line, "bad_score",
          formatted("{} is not out of {}, as the ratings before it are. Put them all on one scale.",
                    quote(text), exact(*full_marks_)));
    full_marks_ = mark->total;
    measure.graded_range = Range{0, mark->total};
    return add(measure, row, exact(mark->passed), detail);
  }
  if (text.size() > 1 && !is_digit(text.back()) && !parse_cell(text)) {
    refuse_word(text, row.line,
                "is not a score. Use a finite number, a percentage, true/false, pass/fail or "
                "yes/no; leave it blank if the question was not run.");
  }
  if (text.size() > 2) {
    if (const std::size_t slash = text.find('/'); slash < text.size() && parse_count(text)) {
      add_counted(measure, row, trim(text.substr(0, slash)), trim(text.substr(slash + 1)),
                  detail == nullptr ? RowDetail{} : *detail);
      return;
    }
    if (!has_ambiguous_comma(text)) {
      has_decimal_commas_ = has_decimal_commas_ || text.contains(',');
    } else if (!ambiguous_) {
      ambiguous_ = {.code = "ambiguous_number",
                    .message = formatted("Does the comma in {} mark decimals or thousands? Save "
                                         "the scores with a decimal point and no separators.",
                                         quote(text)),
                    .file = recording_.file,
                    .line = row.line};
    }
  }
  row.score = text.size() == 1 && is_digit(text[0]) ? text[0] - '0'
                                                    : read_score(recording_, text, row.line);
  if (per_second_ != 1) row.score = parse_duration(text, per_second_).value_or(row.score);
  has_percentages_ = has_percentages_ || text.back() == '%';
  if (row.score > 1 && text.back() != '%' && line_above_one_ == 0) line_above_one_ = row.line;
  count_answers(1, row.line);
  if (detail == nullptr) {
    measure.rows.push_back(row);
  } else {
    measure.add(row, *detail);
  }
}

void ScoreCells::add_match(Measure& measure, Row row, std::string_view prediction,
                           std::string_view target, const RowDetail& detail) {
  // Among classes, "None" may well be one, but not what a data frame writes for a blank.
  const auto is_lacking = [&](std::string_view text) {
    return text.empty() || std::ranges::contains(unscored_, text) ||
           (measures_error(matching_) && is_no_score(text));
  };
  if (is_lacking(prediction) || is_lacking(target) ||
      is_one_of(target, {"NaN", "nan", "<NA>", "#N/A"}))
    return measure.unscored.push_back(row.question);
  const auto score = matched_score(matching_, prediction, target);
  if (!score)
    refuse_word(parse_number(target) ? prediction : target, row.line,
                "is not a number, so it has no error.");
  if (*score > limits::score_magnitude)
    recording_.refuse_at(row.line, "bad_score",
                         formatted("The error of {} is beyond the limit of {}.", quote(prediction),
                                   limits::score_magnitude));
  row.score = *score;
  count_answers(1, row.line);
  measure.add(row, detail);
}

void ScoreCells::add_quotient(Measure& measure, Row row, std::string_view top,
                              const RowDetail& detail) {
  const double bottom = recording_.extras.at(AnswerColumn::weight, detail.extras);
  if (top.contains('/') && parse_count(top))
    refuse_word(top, row.line, "is a ratio itself, and cannot be the top of one.");
  const std::size_t before = measure.rows.size();
  add(measure, row, std::isnan(bottom) ? "" : top, &detail);
  if (measure.rows.size() == before || bottom == 0) return;
  double& score = measure.rows.back().score;
  score /= bottom;
  if (std::abs(score) > limits::score_magnitude)
    recording_.refuse_at(
        row.line, "bad_score",
        formatted("This row's ratio is beyond the limit of {}.", limits::score_magnitude));
}

void ScoreCells::refuse_word(std::string_view text, std::uint32_t line,
                             std::string_view why) const {
  refuse({.code = "bad_score",
          .message = formatted("{} {}", quote(text), why),
          .file = recording_.file,
          .line = line,
          .choices = {{"unscored",
                       join(unscored_, ",") + (unscored_.empty() ? "" : ",") + std::string(text),
                       formatted("{} means no score", quote(text))}}});
}

void ScoreCells::add_counted(Measure& measure, Row row, std::string_view successes,
                             std::string_view trials, RowDetail detail) {
  if (is_no_score(successes) && is_no_score(trials)) return;
  if (is_no_score(successes)) return measure.unscored.push_back(row.question);
  const double passed = parse_number(successes).value_or(-1);
  const double total = parse_number(trials).value_or(-1);
  if (passed < 0 || passed > total || passed != std::floor(passed) || total != std::floor(total) ||
      total > limits::answers_per_question) {
    recording_.refuse_at(
        row.line, "bad_count",
        formatted("{} successes in {} trials is impossible. Both must be whole numbers, with no "
                  "more successes than trials and at most {} trials.",
                  quote(successes), quote(trials), whole(limits::answers_per_question)));
  }
  const auto count = static_cast<std::size_t>(total);
  if (trials_ += count; trials_ > limits::trials) {
    recording_.refuse_at(
        row.line, "too_large",
        formatted("The counts add up to more than {} trials, the limit.", whole(limits::trials)));
  }
  count_answers(count, row.line);
  std::vector<Index>& labels = trial_labels_[detail.sample];
  while (labels.size() < count) {
    labels.push_back(
        recording_.label(formatted("{} {}", recording_.labels[detail.sample], labels.size() + 1)));
    // The order of counted trials is made up, so only the row's own label can name a whole repeat.
    const Index repeat = recording_.whole_repeat_of(detail.sample);
    recording_.whole_repeats[labels.back()] = repeat;
  }
  for (std::size_t trial = 0; trial < count; ++trial) {
    row.score = static_cast<double>(trial) < passed ? 1 : 0;
    detail.sample = labels[trial];
    measure.add(row, detail);
  }
}

void ScoreCells::refuse_more(std::uint32_t line) const {
  recording_.refuse_at(
      line, "too_large",
      formatted("There are more than {} answers, the limit.", whole(limits::answers)));
}

void ScoreCells::finish() const {
  if (why_no_passes_ && !has_passes_) refuse(*why_no_passes_);
  if (ambiguous_ && !has_decimal_commas_) refuse(*ambiguous_);
  if (trials_ > 0 && line_above_one_ > 0) {
    recording_.refuse_at(
        line_above_one_, "ambiguous_number",
        "Other scores are counts, as 4/5 is, and this one has no total. Write them all one way.");
  }
  if (has_percentages_ && line_above_one_ > 0) {
    recording_.refuse_at(
        line_above_one_, "ambiguous_number",
        "Other scores are percentages, and this one has no % sign. Write them all one way.");
  }
}

}  // namespace noisefloor
