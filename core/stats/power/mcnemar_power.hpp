// The exact power of McNemar's exact test: over the binomial number m of disagreements, the chance
// that the worse run wins so few of them that the test rejects.
//   power = Σ_m P(M = m)·P(Binomial(m, θ) ≤ k_m),   θ = the worse run's share
#pragma once

#include <cstdint>
#include <optional>

#include "stats/rates/paired_rates.hpp"

namespace noisefloor {

double mcnemar_power(std::int64_t questions, Discordance chances, double alpha);

/// The smallest number of questions that reaches the power, if `most` are enough. The test is
/// discrete, so some larger numbers may fall just short.
std::optional<std::int64_t> mcnemar_questions(Discordance chances, double alpha, double power,
                                              std::int64_t most);

}  // namespace noisefloor
