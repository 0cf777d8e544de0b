// The terms of art that views use, each in plain words.
#pragma once

#include <span>
#include <string_view>

namespace noisefloor {

struct Term {
  std::string_view name;
  std::string_view pattern;  ///< a regular expression for its spellings, which captures nothing
  std::string_view meaning;
};

std::span<const Term> glossary();

}  // namespace noisefloor
