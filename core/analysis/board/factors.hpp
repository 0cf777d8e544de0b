// Runs that are settings of several factors, such as prompt, model and temperature.
//
// A level's score on a question is the mean over the settings that have it, and levels are compared
// as runs are, with Holm's correction over the pairs of every factor. That needs a full grid.
#pragma once

#include "analysis/infer/run_estimate.hpp"

namespace noisefloor {

struct FactorLevel {
  std::string name;
  RunEstimate estimate;
};

struct Factor {
  std::string name;
  std::vector<FactorLevel> levels{};  ///< best first
  std::optional<double> p_holm{};     ///< the least among its pairs
  bool matters = false;
};

struct Factors {
  std::vector<Factor> all{};  ///< those that move the score most come first
  /// The setting that is made of the best levels, if another scores higher.
  std::optional<std::size_t> place_of_best_levels{};
};

struct Board;

/// Empty if the runs are no settings. It says why, if they are and the levels cannot be compared.
Maybe<Factors> factors_of(const Board& board);

}  // namespace noisefloor
