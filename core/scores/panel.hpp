// Judges and people who rated the same answers.
#pragma once

#include <string>
#include <vector>

#include "scores/scores.hpp"

namespace noisefloor {

enum class RatingScale : std::uint8_t {
  verdicts,  ///< 1 for a pass and 0 for a failure
  classes,   ///< each a place among the panel's classes
  grades,
};

struct Rater {
  std::string name;
  std::vector<double> ratings;  ///< by answer; NaN where it gave none
};

struct Panel {
  std::vector<std::string> answers{};  ///< their ids
  std::vector<Index> group_of{};       ///< by answer: its cluster, or else its question
  std::vector<Evidence> texts{};       ///< by answer
  std::vector<Rater> judges{};
  std::vector<Rater> people{};
  RatingScale scale = RatingScale::verdicts;
  std::vector<std::string> classes{};
  std::optional<LabelDesign> design{};  ///< as the user or our own sheet says
  Notes notes{};
};

}  // namespace noisefloor
