// The values are SciPy's betabinom.
#include "stats/rates/beta_binomial.hpp"

#include "support.hpp"

namespace noisefloor::testing {
namespace {

TEST_CASE("further passes are beta-binomial, with half a pass and half a failure added") {
  const std::vector chances = beta_binomial_chances({7, 10}, 10);
  REQUIRE(chances.size() == 11);
  CHECK_THAT(chances[0], near(.000767708, 1e-9));
  CHECK_THAT(chances[7], near(.191336412, 1e-9));
  CHECK_THAT(chances[10], near(.068258506, 1e-9));
}

TEST_CASE("the beta-binomial of very many trials does not overflow") {
  CHECK_THAT(beta_binomial_chances({700, 1000}, 100'000)[70'000], near(.000274005651, 1e-11));
}

TEST_CASE("one further trial passes at the posterior's mean, even after no failure") {
  CHECK_THAT(beta_binomial_chances({9, 9}, 1)[1], near(.95, 1e-12));
  CHECK_THAT(beta_binomial_chances({0, 9}, 1)[1], near(.05, 1e-12));
}

}  // namespace
}  // namespace noisefloor::testing
