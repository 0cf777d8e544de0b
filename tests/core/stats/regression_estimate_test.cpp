#include "stats/means/regression_estimate.hpp"

#include "support.hpp"

namespace noisefloor::testing {
namespace {

TEST_CASE("a fitted line has SciPy's slope and residuals") {
  const Fitted line =
      fit_line(std::vector{.1, .4, .5, .7, .9, .3}, std::vector{0., .5, .3, .9, .8, .4});
  CHECK_THAT(line.slope, near(1.024490));
  CHECK_THAT(line.squares, near(.119755));
}

TEST_CASE("a slope is kept from 0 to 1.5, and the residuals are about the slope that is kept") {
  const std::vector x{-1., 0., 1.};
  const Fitted steep = fit_line(x, std::vector{-4., 0., 4.});
  CHECK(steep.slope == 1.5);
  CHECK_THAT(steep.squares, near(2 * 2.5 * 2.5));
  const Fitted falling = fit_line(x, std::vector{1., 0., -1.});
  CHECK(falling.slope == 0);
  CHECK_THAT(falling.squares, near(2));
  CHECK(fit_line(std::vector(3, .1), x).slope == 0);
}

TEST_CASE("a regression estimate's error shrinks to nothing as the part becomes the whole") {
  CHECK_THAT(regression_se(32, 10, 100), near(.6, 1e-12));
  CHECK(regression_se(32, 100, 100) == 0);
}

}  // namespace
}  // namespace noisefloor::testing
