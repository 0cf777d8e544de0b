// The shortcuts for a margin are checked against the melded limit itself, table by table.
#include <cmath>

#include "stats/power/melded_power.hpp"
#include "stats/rates/melded.hpp"
#include "stats/resampling/random.hpp"
#include "support.hpp"

namespace noisefloor::testing {

TEST_CASE("the quick test of a melded limit agrees with the limit, even close to it") {
  Random random(3);
  for (int i = 0; i < 60; ++i) {
    const double n = 5 + random.below(i % 3 == 0 ? 3000 : 120);
    const double a_only = std::floor(n * random.uniform() * random.uniform() / 2);
    const double b_only = std::floor(n * random.uniform() * random.uniform() / 2);
    const PairedTable table{n - a_only - b_only, a_only, b_only};
    const double limit = melded_lower_limit(table, .05);
    for (const double step : {1e-5, 1e-3, 2e-2}) {
      CAPTURE(n, a_only, b_only, step);
      CHECK(melded_exceeds(table, limit - step, .05));
      CHECK_FALSE(melded_exceeds(table, limit + step, .05));
    }
  }
}

TEST_CASE("the chance of clearing a bound is the sum over every table that clears it") {
  constexpr int n = 24;
  constexpr Discordance chances{.08, .3};
  constexpr std::array bounds{-.2, -.05, .03};
  std::array<double, bounds.size()> sums{};
  for (int a = 0; a <= n; ++a) {
    for (int b = 0; a + b <= n; ++b) {
      const double chance = pdf(Binomial{n, chances.a_only}, a) *
                            pdf(Binomial{1.0 * n - a, chances.b_only / (1 - chances.a_only)}, b);
      const double limit = melded_lower_limit({1.0 * n - a - b, 1.0 * a, 1.0 * b}, .05);
      for (std::size_t i = 0; i < bounds.size(); ++i)
        sums.at(i) += limit > bounds.at(i) ? chance : 0;
    }
  }
  for (std::size_t i = 0; i < bounds.size(); ++i)
    CHECK_THAT(MeldedPower(n, bounds.at(i), .05).at(chances), near(sums.at(i), 1e-6));
}

}  // namespace noisefloor::testing
