#include "stats/rates/mover.hpp"

#include "support.hpp"

namespace noisefloor::testing {
namespace {

TEST_CASE("a sum of rates with one negated gives Newcombe's published interval") {
  // Newcombe 1998, Statistics in Medicine 17, table II, method 10: 56/70 − 48/80.
  const Bounded second = weighed_rate(1, {48, 80}, .05);
  const Interval gap =
      sum_interval(weighed_rate(1, {56, 70}, .05), {-second.value, second.above, second.below});
  CHECK_THAT(gap.low, near(.0524, 5e-5));
  CHECK_THAT(gap.high, near(.3339, 5e-5));
}

TEST_CASE("a weight scales a rate and its distances to Wilson's limits") {
  // SciPy's limits for 17 of 20.
  const Bounded rate = weighed_rate(.5, {17, 20}, .05);
  CHECK_THAT(rate.value - rate.below, near(.639581 / 2));
  CHECK_THAT(rate.value + rate.above, near(.947631 / 2));
}

TEST_CASE("a share's limits are those of Zou and Donner's closed form for a ratio") {
  const auto lowest_ratio = [](Bounded x, Bounded y) {
    const double low = x.value - x.below;
    const double high = y.value + y.above;
    const double product = x.value * y.value;
    const double of_y = high * ((2 * y.value) - high);
    return (product - std::sqrt((product * product) - (low * ((2 * x.value) - low) * of_y))) / of_y;
  };
  const Bounded x{.6, .1, .05};
  const Bounded y{.2, .04, .08};
  const Interval share = share_interval(x, y);
  CHECK_THAT(share.low / (1 - share.low), near(lowest_ratio(x, y)));
  CHECK_THAT((1 - share.high) / share.high, near(lowest_ratio(y, x)));
}

TEST_CASE("the share of a rate that was never seen starts at 0") {
  const Interval share =
      share_interval(weighed_rate(.5, {0, 20}, .05), weighed_rate(.5, {12, 20}, .05));
  CHECK(share.low == 0);
  CHECK(share.high > .1);
}

}  // namespace
}  // namespace noisefloor::testing
