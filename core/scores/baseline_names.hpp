// What the names of two runs say of which is the baseline.
#pragma once

#include <algorithm>
#include <string>

#include "base/text.hpp"

namespace noisefloor {

/// −1 for a baseline's name, 1 for a candidate's, and else 0.
inline int role_by_name(std::string_view name) {
  std::string words;
  for (const char c : name) {
    if (c >= 'A' && c <= 'Z' && !words.empty() && words.back() >= 'a') words += '_';
    words += c;
  }
  words = lowercase(words);
  std::ranges::replace_if(words, [](char c) { return c < 'a' || c > 'z'; }, '_');
  bool is_baseline = false;
  for (const std::string_view word : split(words, '_')) {
    if (is_one_of(word,
                  {"new", "after", "candidate", "tuned", "finetuned", "ours", "treatment", "post"}))
      return 1;
    is_baseline |= is_one_of(word, {"old", "base", "baseline", "before", "prev", "previous",
                                    "control", "original", "main", "master", "pre", "reference"});
  }
  return is_baseline ? -1 : 0;
}

/// Whether the names say that the first came before the other, as "old" and "new" do.
inline bool is_baseline_of(std::string_view name, std::string_view other) {
  return role_by_name(name) < role_by_name(other);
}

}  // namespace noisefloor
