// The exact power is checked against a plain sum over every possible table.
#include <cmath>

#include "stats/power/mcnemar_power.hpp"
#include "stats/rates/mcnemar.hpp"
#include "support.hpp"

namespace noisefloor::testing {
namespace {

double power_by_enumeration(int n, Discordance chances, double alpha) {
  const double agree = 1 - chances.a_only - chances.b_only;
  double power = 0;
  for (int a = 0; a <= n; ++a) {
    for (int b = a + 1; a + b <= n; ++b) {
      if (mcnemar_p({0, 1.0 * a, 1.0 * b, 0}) > alpha) continue;
      const double ways = std::exp(std::lgamma(n + 1) - std::lgamma(a + 1) - std::lgamma(b + 1) -
                                   std::lgamma(n - a - b + 1));
      power += ways * std::pow(chances.a_only, a) * std::pow(chances.b_only, b) *
               std::pow(agree, n - a - b);
    }
  }
  return power;
}

}  // namespace

TEST_CASE("exact power equals the sum over every table") {
  for (const Discordance chances :
       {Discordance{.05, .15}, {0, .2}, {.375, .625}, {.24, .26}, {0, 1}}) {
    for (const int n : {1, 6, 25, 150}) {
      for (const double alpha : {0.05, 0.0625, 0.001}) {
        CAPTURE(chances.a_only, chances.b_only, n, alpha);
        CHECK_THAT(mcnemar_power(n, chances, alpha),
                   near(power_by_enumeration(n, chances, alpha), 1e-11));
      }
    }
  }
}

TEST_CASE("the number of questions is the smallest, even where power is saw-toothed") {
  for (const Discordance chances :
       {Discordance{.375, .625}, {.44, .56}, {.4, .59}, {.3, .6}, {.05, .15}}) {
    for (const double power : {0.5, 0.8, 0.9}) {
      std::int64_t smallest = 1;
      while (mcnemar_power(smallest, chances, 0.05) < power) ++smallest;
      CAPTURE(chances.a_only, power);
      CHECK(mcnemar_questions(chances, 0.05, power, 100'000) == smallest);
    }
  }
}

TEST_CASE("the possible gaps end where a cell of the table reaches 0") {
  CHECK_THAT(gaps_at_correlation(.9, .9).high, near(.01743, 5e-6));
  CHECK_THAT(gaps_at_correlation(.2, -.5).low, near(.30));
  CHECK_THAT(gaps_at_correlation(.2, -.5).high, near(.741176));
  CHECK_THAT(gaps_at_disagreement(.9, .15).high, near(.05));
}

}  // namespace noisefloor::testing
