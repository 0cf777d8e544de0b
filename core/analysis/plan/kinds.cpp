#include "analysis/plan/kinds.hpp"

#include "stats/rates/paired_rates.hpp"

namespace noisefloor {

/// With a share π of easy questions, a rate p and a repeat correlation r fix the chances on easy
/// and on hard ones. They lie in [0, 1] while π's odds are within a factor r of p's, and bringing
/// the two runs' shares as close as that allows makes every possible ρ reachable.
QuestionKinds::QuestionKinds(std::array<double, 2> rates, double repeat_correlation, double alike) {
  for (double& rate : rates) rate = std::clamp(rate, 1e-12, 1 - 1e-12);
  const std::array odds{rates[0] / (1 - rates[0]), rates[1] / (1 - rates[1])};
  const double r = std::max(repeat_correlation, 1e-12);
  for (const std::size_t run : {0, 1}) {
    const double other = alike < 0 ? 1 / odds.at(1 - run) : odds.at(1 - run);
    const double own = odds.at(run);
    const double easy_odds = std::clamp(std::sqrt(own * other), own * r, own / r);
    const double spread = std::sqrt(r * bernoulli_variance(rates.at(run)));
    easy_share.at(run) = easy_odds / (1 + easy_odds);
    if_easy.at(run) = rates.at(run) + (spread / std::sqrt(easy_odds));
    if_hard.at(run) = rates.at(run) - (spread * std::sqrt(easy_odds));
  }
  const auto [a, b] = easy_share;
  both_easy = (a * b) + (alike * std::sqrt(bernoulli_variance(a) * bernoulli_variance(b)));
}

DifferenceMoments QuestionKinds::differences(double answers) const {
  DifferenceMoments sum{.step = 1 / answers};
  // From the cumulants of two binomials.
  const auto add = [&](double share, double a, double b) {
    const double of_a = bernoulli_variance(a);
    const double of_b = bernoulli_variance(b);
    const double k1 = b - a;
    const double k2 = (of_a + of_b) / answers;
    const double k3 = ((of_b * (1 - (2 * b))) - (of_a * (1 - (2 * a)))) / (answers * answers);
    const double k4 =
        ((of_a * (1 - (6 * of_a))) + (of_b * (1 - (6 * of_b)))) / (answers * answers * answers);
    sum.first += share * k1;
    sum.second += share * (k2 + (k1 * k1));
    sum.third += share * (k3 + (3 * k2 * k1) + (k1 * k1 * k1));
    sum.fourth +=
        share * (k4 + (4 * k3 * k1) + (3 * k2 * k2) + (6 * k2 * k1 * k1) + (k1 * k1 * k1 * k1));
  };
  add(both_easy, if_easy[0], if_easy[1]);
  add(easy_share[0] - both_easy, if_easy[0], if_hard[1]);
  add(easy_share[1] - both_easy, if_hard[0], if_easy[1]);
  add(1 - easy_share[0] - easy_share[1] + both_easy, if_hard[0], if_hard[1]);
  if (sum.first < 0) sum = {-sum.first, sum.second, -sum.third, sum.fourth, sum.step};
  return sum;
}

}  // namespace noisefloor
