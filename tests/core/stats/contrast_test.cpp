// Welch's values are SciPy's. Those of CR2 are from Bell and McCaffrey's matrices, in NumPy, for a
// regression on the side.
#include "stats/means/contrast.hpp"

#include <functional>

#include "support.hpp"

namespace noisefloor::testing {
namespace {

const std::vector inside_slice{.2, .9, .4, .7, .5};
const std::vector outside_slice{.1, .3, .2, .6, 0., .35, .15};

/// Of 40 values in seven clusters of unequal sizes.
std::optional<Estimate> clustered_contrast(const std::function<bool(int, int)>& is_inside) {
  std::vector<SideSum> part(7);
  std::vector<SideSum> all(7);
  for (int at = 0; at < 40; ++at) {
    const int cluster = at * at / 250;
    const auto add_to = [&](SideSum& it) { it = {it.count + 1, it.sum + (at * at % 7 / 6.0)}; };
    add_to(all[cluster]);
    if (is_inside(at, cluster)) add_to(part[cluster]);
  }
  return cr2_contrast(part, all);
}

TEST_CASE("the moments without a part are those of the rest") {
  std::vector all = inside_slice;
  all.insert(all.end(), outside_slice.begin(), outside_slice.end());
  const Moments rest = without(moments_of(all), moments_of(inside_slice));
  CHECK(rest.count == 7);
  CHECK_THAT(rest.mean, near(1.7 / 7, 1e-12));
  CHECK_THAT(rest.squares, near(.645 - (1.7 * 1.7 / 7), 1e-12));
}

TEST_CASE("a contrast with no padding is Welch's t") {
  const Estimate contrast = welch_contrast(moments_of(inside_slice), moments_of(outside_slice), 0);
  CHECK_THAT(contrast.value / contrast.se, near(2.094467));
  CHECK_THAT(contrast.df, near(6.938900));
  CHECK_THAT(t_test_p(contrast), near(.074826));
}

TEST_CASE("padding adds to each side's sum of squares, even where that is 0") {
  CHECK_THAT(t_test_p(welch_contrast(moments_of(inside_slice), moments_of(outside_slice), 1)),
             near(.362769));
  CHECK_THAT(t_test_p(welch_contrast({10, -.3, 2.1}, {40, 0, 0}, 1)), near(.142485));
}

TEST_CASE("a contrast's CR2 matches the matrices when clusters lie on both sides") {
  const Estimate contrast = clustered_contrast([](int at, int) { return at % 3 == 0; }).value();
  CHECK_THAT(contrast.value, near(.006410256, 1e-9));
  CHECK_THAT(contrast.se, near(.092002491, 1e-9));
  CHECK_THAT(contrast.df, near(3.510846));
}

TEST_CASE("a contrast's CR2 matches the matrices when each cluster lies on one side") {
  const Estimate contrast =
      clustered_contrast([](int, int cluster) { return cluster % 2 == 0; }).value();
  CHECK_THAT(contrast.se, near(.039237737, 1e-9));
  CHECK_THAT(contrast.df, near(3.219123));
}

TEST_CASE("a side that lies in one cluster has no CR2") {
  CHECK_FALSE(clustered_contrast([](int, int cluster) { return cluster == 2; }));
  CHECK_FALSE(clustered_contrast([](int, int cluster) { return cluster != 2; }));
}

}  // namespace
}  // namespace noisefloor::testing
