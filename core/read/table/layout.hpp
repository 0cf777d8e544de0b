// The reading of a table of answers: which column holds what, and who said so.
#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <vector>

#include "read/format.hpp"
#include "read/table/column_names.hpp"
#include "read/table/matching.hpp"

namespace noisefloor {

/// What stands for a column's name in an option, where the ids are in no named column.
constexpr const char* row_numbers = "(row)";
constexpr const char* column_headers = "(header)";
constexpr const char* unnamed_column = "(unnamed)";

/// Columns that a reader adds: the key that a record stands under, and the name of its file.
constexpr const char* key_column = "(key)";
constexpr const char* file_column = "(file)";

/// The label of the choice that takes several columns for runs.
constexpr const char* run_in_each_column = "A run in each column";

using ColumnIndexes = std::vector<std::size_t>;

struct RoleColumns {
  ColumnIndexes columns;
  /// Together they make one id. Otherwise several are rivals, and must agree on every row.
  bool joined = false;
  SetBy set_by = SetBy::proposal;
};

/// A column that is one of the metrics that the user asked for.
struct MetricColumn {
  std::string name;
  std::size_t column;
  std::optional<KnownName> known{};  ///< as `Layout::score_name`
  bool has_verdicts = false;
  bool is_worded = false;  ///< by the user's words for a pass
};

struct Layout {
  std::array<RoleColumns, static_cast<std::size_t>(Role::error) + 1> roles;
  ColumnIndexes runs;       ///< of a wide table
  ColumnIndexes questions;  ///< of a table that has a run to a row
  /// Where one of an id's rows counts: the times and the steps that say which is the last, the
  /// columns in which they must all agree, and those in which the first rows do not.
  ColumnIndexes row_order;
  ColumnIndexes of_question;
  ColumnIndexes of_rows;
  std::vector<std::string> unused;
  Notes notes;
  std::optional<Problem> why_unpaired;  ///< if the ids are row numbers, and were not asked to be
  /// What its score's name says. None if that is not known whole, so that a verdict must ask.
  std::optional<KnownName> score_name = KnownName{};
  bool has_verdicts = false;     ///< the scores are words such as "pass"
  bool matches_targets = false;  ///< its scores' columns hold predictions
  Matching matching = Matching::equal;
  std::vector<MetricColumn> metrics;  ///< the first of which has the role of the score
  bool is_ratio = false;  ///< its score's column is a top, whose bottom is the answer's weight

  RoleColumns& operator[](Role role) { return roles.at(static_cast<std::size_t>(role)); }
  const RoleColumns& operator[](Role role) const { return roles[static_cast<std::size_t>(role)]; }
  [[nodiscard]] bool has(Role role) const { return !(*this)[role].columns.empty(); }
  /// By the user's column. An export says for itself what its weights are.
  [[nodiscard]] bool is_weighted() const {
    return !is_ratio && (*this)[Role::answer_weight].set_by == SetBy::user;
  }
  [[nodiscard]] bool has_classes() const { return has(Role::target) && compares_classes(matching); }
  [[nodiscard]] Shape shape() const {
    if (!runs.empty()) return Shape::wide;
    return questions.empty() ? Shape::long_table : Shape::transposed;
  }
};

/// The option that names a role's column, or null.
const ColumnOption* option_of(Role role);

/// As much of a table as is shown to the user. Its columns keep their whole names.
Preview abridged(const Preview& table);

/// Asks the user which of these columns has the role.
Problem column_question(const Preview& table, Role role, const ColumnIndexes& candidates, Code code,
                        std::string message);

/// The names of some columns, as an option takes them.
std::string names_of(const Preview& table, const ColumnIndexes& columns,
                     std::string_view between = ",");

/// The layout as people and settings files see it.
ColumnUse use_of(const Preview& table, const Layout& layout, const Columns& named);

}  // namespace noisefloor
