// Whether the labels of a table's rows look like those of questions or of runs.
#pragma once

#include <algorithm>
#include <span>
#include <string>

#include "base/text.hpp"
#include "read/table/column_names.hpp"
#include "read/table/column_profile.hpp"

namespace noisefloor {

/// With so many rows or more, names that follow no pattern may still be of questions.
constexpr std::size_t many_runs = 10;

/// Whether all are one text but for their digits, as q1 to q40 are.
inline bool follow_a_pattern(std::span<const std::string_view> labels) {
  const auto letters = [](std::string_view label) {
    std::string rest(label);
    std::erase_if(rest, is_digit);
    return rest;
  };
  return are_numbered(labels) && std::ranges::all_of(labels, [&](auto it) {
           return letters(it) == letters(labels.front()) || is_summary_label(it);
         });
}

}  // namespace noisefloor
