// A random sample of answers for people to label. It leaves out the judge's scores, which would
// sway them.
#pragma once

#include <cstdint>
#include <string>

#include "scores/scores.hpp"

namespace noisefloor {

struct LabelSheet {
  std::string csv;
  std::size_t questions;
  std::size_t rows;
};

/// One answer of each run to each of so many questions. A larger sample with the same seed holds
/// the smaller one. By the judge's verdict, each run has questions of its own.
LabelSheet label_sheet(const Scores& scores, std::int64_t wanted, std::uint64_t seed,
                       LabelDesign design);

}  // namespace noisefloor
