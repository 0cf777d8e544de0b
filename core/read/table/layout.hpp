// Which column of a table holds what.
#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <vector>

#include "read/format.hpp"
#include "read/table/column_names.hpp"

namespace noisefloor {

/// How many rows are looked at to tell columns of scores from others.
constexpr std::size_t preview_rows = 100;

struct RoleColumns {
  std::vector<std::size_t> columns;
  /// The user named several, which together make one id. Otherwise several are rivals, and must
  /// agree on every row.
  bool joined = false;
};

struct Layout {
  std::array<RoleColumns, static_cast<std::size_t>(Role::version) + 1> roles;
  std::vector<std::size_t> runs;    ///< of a wide table
  std::vector<std::string> unused;  ///< a wide table's columns that hold no scores

  bool is_score_guessed = false;  ///< nothing but its numbers marks it as the score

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

/// Whether most of a column's filled cells are scores.
bool holds_scores(const Preview& table, std::size_t column);

}  // namespace noisefloor
