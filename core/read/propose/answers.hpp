#pragma once

#include "read/propose/candidates.hpp"
#include "read/propose/propose.hpp"

namespace noisefloor {

/// Says that the rows are no totals.
inline Choice each_row_a_question() { return {"shape", "long", "Each row is a question"}; }

/// Gives each column of a table of answers its role, step by step, until a step has to ask.
class AnswersProposer {
 public:
  AnswersProposer(const Preview& table, const Columns& named);
  Proposed<Layout> propose();

 private:
  /// None if the step is done.
  using Question = std::optional<Problem>;

  // In roles.cpp: what the user has named, and what has a usual name.
  Question take_named_columns();
  Question take_named(Role role, std::string_view names);
  Question take_usual_columns();
  void take_usual(Role role);
  void take_benchmark();
  void take_seed();
  Question check_duplicates();

  // In extras.cpp: labels, costs, errors and texts.
  Question take_exported_columns();
  Question find_labels();
  Question check_extras();
  void take_side_columns();
  void take_texts();
  void take_errors_in_texts();

  // In judges.cpp.
  Question find_judges();

  // In metric_columns.cpp.
  Question take_metric_columns();
  [[nodiscard]] std::vector<MetricColumn> every_metric_column() const;

  // In score.cpp.
  Question find_score();
  [[nodiscard]] std::vector<Candidate> score_candidates() const;
  /// `is_seconded` says that another named column gives the same scores.
  [[nodiscard]] bool is_best_known(std::span<const Candidate> all, bool is_seconded) const;
  void keep_those_of_inner_list(std::vector<Candidate>& all) const;
  void take_candidate(const Candidate& candidate);

  // In score_question.cpp. `blank` are the columns that are named as scores, and are empty.
  Question ask_for_score(std::vector<Candidate> all, const ColumnIndexes& blank);
  Question explain_lack_of_scores(const ColumnIndexes& blank);

  // In unequal_rows.cpp.
  [[nodiscard]] Question doubt_weights(const Candidate& score) const;
  Question doubt_tallies();
  Question doubt_training_rows();

  // In complete_score.cpp.
  Question complete_pair();
  Question check_verdict_words();

  // In describe_score.cpp.
  void describe_score();
  void describe_quotient();

  // In transposed.cpp.
  Question find_transposed();
  void transpose();

  // In rows_of_totals.cpp.
  [[nodiscard]] Question doubt_totals(const ColumnIndexes& scores) const;
  [[nodiscard]] Question doubt_rows_of_metrics() const;
  [[nodiscard]] Question doubt_names_of_metrics() const;
  [[nodiscard]] Question doubt_rows_of_categories() const;
  [[nodiscard]] Question doubt_rows_of_steps(const ColumnIndexes& scores,
                                             std::optional<std::size_t> id) const;
  [[nodiscard]] Question doubt_rows_of_settings(const ColumnIndexes& scores) const;
  [[nodiscard]] Question doubt_sized_rows(const ColumnIndexes& scores, bool has_ids) const;
  [[nodiscard]] Question doubt_groups(std::optional<std::size_t> id) const;
  [[nodiscard]] Question doubt_names_of_runs() const;

  // In ids.cpp.
  [[nodiscard]] Question doubt_few_ids() const;
  [[nodiscard]] Question doubt_shared_ids() const;
  [[nodiscard]] Question doubt_many_queries() const;
  [[nodiscard]] Question doubt_shared_texts() const;
  [[nodiscard]] Question doubt_restarting_ids() const;
  [[nodiscard]] std::optional<std::size_t> unnamed_id() const;
  Question find_ids();
  Question prefer_index_to_text();

  // In parts_of_answers.cpp.
  [[nodiscard]] bool names_a_part(std::size_t column) const;
  Question doubt_parts_of_answers();
  void prepare_to_pick_rows();

  // In structure.cpp: columns that tell rows apart.
  Question find_structure();
  /// The columns in which the repeats of an answer agree.
  [[nodiscard]] ColumnIndexes answer_key() const {
    return columns_of(
        {Role::question, Role::model, Role::metric, Role::scorer, Role::benchmark, Role::judge});
  }
  [[nodiscard]] ColumnIndexes factors_among_repeats() const;
  [[nodiscard]] ColumnIndexes factors_among_questions() const;

  void take(Role role, const ColumnIndexes& columns) { take_as(layout_[role].columns, columns); }
  void take_as(ColumnIndexes& into, const ColumnIndexes& columns);
  /// Whether the user has named the role's column, or said that there is none.
  [[nodiscard]] bool is_said(Role role) const;
  [[nodiscard]] ColumnIndexes likeliest_first(Role role) const;
  [[nodiscard]] ColumnIndexes called(std::string_view name) const;
  [[nodiscard]] ColumnIndexes columns_of(std::initializer_list<Role> roles) const;
  [[nodiscard]] bool has_score() const {
    return layout_.has(Role::score) || layout_.has(Role::trials) ||
           layout_.shape() != Shape::long_table;
  }
  [[nodiscard]] Problem ask(std::string message, std::vector<Choice> choices,
                            Code code = "choose_column") const;

  const Preview& table_;
  const Columns& named_;
  TableColumns columns_;
  Layout layout_;
};

}  // namespace noisefloor
