// The values are from NumPy and SciPy.
#include "stats/means/signal_to_noise.hpp"

#include <cmath>

#include "support.hpp"

namespace noisefloor::testing {
namespace {

const std::vector climbing_scores{.1, .3, .42, .5, .48, .53, .51, .55};

TEST_CASE("signal to noise is the range over the standard deviation of the last five") {
  CHECK_THAT(signal_to_noise(climbing_scores), near(16.655247));
}

TEST_CASE("a flat series has no signal, and one with a flat end has no noise") {
  CHECK(signal_to_noise(std::vector(6, .3)) == 0);
  CHECK(std::isinf(signal_to_noise(std::vector{.1, .3, .3, .3, .3, .3})));
}

TEST_CASE("the ratio of pure noise is the upper quantile of a larger simulation") {
  // The 93.5% and 96.5% points of a million series of ten.
  CHECK(ratio_of_pure_noise(10, .05) > 6.10);
  CHECK(ratio_of_pure_noise(10, .05) < 7.27);
}

TEST_CASE("the test of a trend is Pearson's, against the places") {
  CHECK_THAT(p_of_no_trend(climbing_scores), near(.006189348, 1e-9));
  CHECK_THAT(p_of_no_trend(std::vector(6, .3)), near(1));
  CHECK_THAT(p_of_no_trend(std::vector{1., 2., 3., 4., 5., 6.}), near(0, 1e-12));
}

}  // namespace
}  // namespace noisefloor::testing
