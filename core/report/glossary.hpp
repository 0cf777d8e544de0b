// The terms of art that views use, each in plain words.
#pragma once

#include <span>
#include <string_view>

namespace noisefloor {

struct Term {
  std::string_view name;
  std::string_view spellings;  ///< with bars between; each may also take an "s"
  std::string_view meaning;
};

std::span<const Term> glossary();

}  // namespace noisefloor
