#pragma once
// From the `weights` option to what is estimated.

#include <memory>

#include "api/json.hpp"

namespace noisefloor {

struct Weighting {
  enum class From : std::uint8_t { usual, option, harness };
  std::string name = "questions";  ///< or "equal", "custom" or "harness"
  From from = From::usual;
  std::vector<double> weights{};  ///< by benchmark; none if every question weighs the same
};

/// `given` may be empty. Refuses weights that the scores cannot take.
Weighting weighting_of(const Scores& scores, const std::string& given, bool is_suite);

/// A result's `weights`, `weights_from` and `benchmarks`.
Json weights_json(const Estimand& estimand, const Weighting& weighting);

}  // namespace noisefloor
