// Every two-by-two table that two pass/fail runs can give, with its chance.
#pragma once

#include <cmath>

#include "stats/rates/mcnemar.hpp"
#include "stats/rates/paired_rates.hpp"

namespace noisefloor::calibration {

/// Visits each count with its chance, leaving out those beyond seven standard deviations.
void for_each_count(Binomial binomial, const auto& visit) {
  const double mean = binomial.trials * binomial.chance;
  const double reach = (7 * std::sqrt(mean * (1 - binomial.chance))) + 10;
  const auto last = static_cast<int>(std::min(binomial.trials, mean + reach));
  for (auto count = static_cast<int>(std::max(0.0, mean - reach)); count <= last; ++count)
    visit(static_cast<double>(count), pdf(binomial, count));
}

/// The questions on which the runs agree are all put under `both`.
void for_each_table(double questions, Discordance chances, const auto& visit) {
  const double disagreement = chances.a_only + chances.b_only;
  for_each_count({questions, disagreement}, [&](double disputed, double of_disputed) {
    for_each_count({disputed, chances.b_only / disagreement}, [&](double wins, double of_wins) {
      visit(PairedTable{questions - disputed, disputed - wins, wins}, of_disputed * of_wins);
    });
  });
}

}  // namespace noisefloor::calibration
