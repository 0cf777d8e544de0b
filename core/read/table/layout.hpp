// Which column of a table holds what.
#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <vector>

#include "read/format.hpp"
#include "read/table/column_names.hpp"

namespace noisefloor {

/// What stands for a column's name in an option, where the ids are in no named column.
constexpr const char* row_numbers = "(row)";
constexpr const char* column_headers = "(header)";
constexpr const char* unnamed_column = "(unnamed)";

/// Columns that a reader adds: the key that a record stands under, and the name of its file.
constexpr const char* key_column = "(key)";
constexpr const char* file_column = "(file)";

struct RoleColumns {
  std::vector<std::size_t> columns;
  /// The user named several, which together make one id. Otherwise several are rivals, and must
  /// agree on every row.
  bool joined = false;
};

struct Layout {
  std::array<RoleColumns, static_cast<std::size_t>(Role::error) + 1> roles;
  std::vector<std::size_t> runs;       ///< of a wide table
  std::vector<std::size_t> questions;  ///< of a table that has a run to a row
  std::vector<std::string> unused;
  Notes notes;
  std::optional<Problem> why_unpaired;     ///< if the ids are row numbers, and were not asked to be
  std::vector<std::size_t> possible_runs;  ///< rivals for the score that may each be a run
  bool has_verdicts = false;               ///< the scores are words such as "pass"
  bool is_lower_better = false;
  bool matches_targets = false;  ///< its scores' columns hold predictions
  bool is_cost_assumed = false;  ///< so that a cell which is no cost is only a missing one

  RoleColumns& operator[](Role role) { return roles.at(static_cast<std::size_t>(role)); }
  const RoleColumns& operator[](Role role) const { return roles[static_cast<std::size_t>(role)]; }
  [[nodiscard]] bool has(Role role) const { return !(*this)[role].columns.empty(); }
};

/// Refuses, with choices, a table whose columns are unclear.
Layout find_layout(const Preview& table, const Columns& named, const std::string& file,
                   std::uint32_t header_line);

/// Asks the user which of these columns has the role.
Problem column_question(const Preview& table, Role role, const std::vector<std::size_t>& candidates,
                        Code code, std::string message);

/// The names of some columns, as an option takes them.
std::string names_of(const Preview& table, const std::vector<std::size_t>& columns,
                     std::string_view between = ",");

}  // namespace noisefloor
