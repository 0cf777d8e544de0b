#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <string_view>

#include "read/format.hpp"

namespace noisefloor {

/// The words of an option such as `pass_values`, as `class_key` writes them. The whole text is one
/// of them too, as a word may have a comma in it.
std::vector<std::string> words_listed(std::string_view option);

/// Ends a listed word that stands for every cell that begins with it.
constexpr std::string_view and_any_remark = "...";

/// "PASS" of "PASS: all tests ran".
std::string_view first_word(std::string_view cell);

/// 1 or 0 if its first word is a verdict, as in "FAIL: no output".
std::optional<double> opening_verdict(std::string_view cell);

/// Whether the cell is one of the `words_listed`.
bool is_listed(std::span<const std::string> words, std::string_view cell);

/// What a word such as "timeout" says of an answer, in a column of verdicts.
std::optional<Status> failure_named(std::string_view cell);

/// Turns a table's score cells into answers.
class ScoreCells {
 public:
  ScoreCells(Recording& recording, const Columns& named);

  /// A score, a count such as 3/5, or a blank, which is tallied as unscored.
  void add(Measure& measure, Row row, std::string_view text, const RowDetail* detail = nullptr);

  /// An answer that is scored against its target.
  void add_match(Measure& measure, Row row, std::string_view prediction, std::string_view target,
                 const RowDetail& detail);

  /// An answer whose score is its `top` over the weight that its details lead to.
  void add_quotient(Measure& measure, Row row, std::string_view top, const RowDetail& detail);

  /// A row whose score is a plain number.
  void add_number(Measure& measure, Row row) {
    if (row.score > 1 && line_above_one_ == 0) line_above_one_ = row.line;
    count_answers(1, row.line);
    measure.rows.push_back(row);
  }

  /// One answer for each trial.
  void add_counted(Measure& measure, Row row, std::string_view successes, std::string_view trials,
                   RowDetail detail = {});

  /// For a file whose separator already shows that its commas are decimal.
  void expect_decimal_commas() { has_decimal_commas_ = true; }

  /// For a column whose name states a unit of time, of which so many make a second.
  void give_durations_in(double per_second) { per_second_ = per_second; }

  /// For a column of words such as "pass", where "timeout" and "error" are failures.
  void expect_verdicts() { has_verdicts_ = true; }

  /// For a column of money, tokens or time, which may be written as "$0.02" or "2 762".
  void expect_costs() { has_costs_ = true; }

  /// For a column of ratings, where "8/10" is one answer with a score of 8.
  void expect_marks() { has_marks_ = true; }

  /// For a column of numbers, beside the one that the user's words for a pass are for.
  void forget_words() { pass_values_ = fail_values_ = {}; }

  /// Refuses a score such as 1,234 if no other cell has shown what its comma means, and one such as
  /// 90 beside 85%. Refuses a column that has none of the words for a pass, but others that may be.
  void finish() const;

 private:
  /// 1 or 0, by the words that the user gave.
  double worded_score(std::string_view text, std::uint32_t line);
  void count_answers(std::size_t added, std::uint32_t line) {
    answers_ += added;
    if (answers_ > limits::answers) refuse_more(line);
  }
  [[noreturn]] void refuse_more(std::uint32_t line) const;
  [[noreturn]] void refuse_word(std::string_view text, std::uint32_t line,
                                std::string_view why) const;

  Recording& recording_;
  std::size_t answers_ = 0;
  std::size_t trials_ = 0;
  std::map<Index, std::vector<Index>> trial_labels_;  ///< by the sample that a row names
  std::vector<std::string> unscored_;                 ///< the user's words for no score
  std::vector<std::string> pass_values_;
  std::vector<std::string> fail_values_;
  Matching matching_;
  bool has_passes_ = false;
  std::optional<Problem> why_no_passes_;
  bool has_verdicts_ = false;
  bool has_costs_ = false;
  bool has_marks_ = false;
  std::optional<double> full_marks_;
  bool has_decimal_commas_ = false;
  std::optional<Problem> ambiguous_;
  bool has_percentages_ = false;
  double per_second_ = 1;
  std::uint32_t line_above_one_ = 0;  ///< of the first score above 1 that has no percent sign
};

}  // namespace noisefloor
