// What the writer and the reader of Noisefloor's own CSV must agree on.
#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

#include "scores/recording.hpp"

namespace noisefloor {

/// The value of the `noisefloor_csv` column. A table has the newest only if a release that knows
/// just the first would misread it.
constexpr int csv_version = 1;
constexpr int newest_csv_version = 2;

/// In `by_repeat`: a whole repeat that failed a question, that passed it, and that lacks it.
constexpr std::string_view repeat_letters = "FP.";

/// The columns of exported battles that no other table of games has.
constexpr const char* battle_version_column = "noisefloor_battles";
constexpr const char* battle_label_column = "people_share_b";
constexpr const char* battle_weight_column = "battle_weight";
constexpr const char* battle_order_column = "b_shown_first";

/// With an apostrophe in front if a spreadsheet would take the text for a formula, or if it starts
/// with one already.
inline std::string guarded(std::string_view text) {
  return (text.find_first_of("=+-@\t\r'") == 0 ? "'" : "") + std::string(text);
}

inline std::string_view unguarded(std::string_view cell) {
  return cell.starts_with('\'') ? cell.substr(1) : cell;
}

constexpr std::array<std::string_view, 6> status_names{"scored",   "errored", "timed_out",
                                                       "unlisted", "missing", "retried"};

inline std::string_view name_of(Status status) {
  return status_names.at(static_cast<std::size_t>(status));
}

inline Status status_named(std::string_view name) {
  const auto found = std::ranges::find(status_names, name);
  return found == status_names.end() ? Status::scored
                                     : static_cast<Status>(found - status_names.begin());
}

}  // namespace noisefloor
