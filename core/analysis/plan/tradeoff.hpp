// More questions or more repeats?
#pragma once

#include <vector>

#include "analysis/plan/design.hpp"

namespace noisefloor {

/// Stands for repeats without end.
constexpr auto endless_answers = static_cast<std::int64_t>(limits::answers_per_question);

struct Tradeoff {
  /// A design that meets the plan's goal.
  struct Option {
    std::int64_t answers_per_question;
    Maybe<std::int64_t> questions;
    std::optional<double> cost{};
  };

  struct Line {
    std::int64_t answers_per_question;
    std::vector<Maybe<double>> figures{};  ///< of each number of `questions`
  };

  std::vector<Option> options{};  ///< the last has endless answers
  std::optional<Option> cheapest{};
  std::vector<std::int64_t> questions{};
  std::vector<Line> lines{};  ///< the last has endless answers
};

/// Needs the repeat correlation.
Maybe<Tradeoff> tradeoff_of(const Design& design, const Solution& solution);

}  // namespace noisefloor
