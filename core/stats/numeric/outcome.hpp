// How a gate can end.
#pragma once

#include <algorithm>
#include <cstdint>

namespace noisefloor {

enum class Outcome : std::uint8_t { pass, fail, undecided };

struct Chances {
  double pass;
  double fail;

  [[nodiscard]] double undecided() const { return std::max(0.0, 1 - pass - fail); }
};

}  // namespace noisefloor
