// With equal clusters CR2 is the t test on their means, so the noncentral t gives its power. With
// unequal ones it is checked against a plain simulation of the test itself.
#include "stats/power/cluster_power.hpp"

#include <cmath>

#include "stats/means/cluster_robust.hpp"
#include "stats/resampling/random.hpp"
#include "support.hpp"

namespace noisefloor::testing {
namespace {

ClusterSizes swe_bench() {
  return {{231, 1}, {75, 1}, {44, 1}, {34, 1}, {32, 1}, {22, 2},
          {19, 1},  {10, 1}, {8, 1},  {2, 1},  {1, 1}};
}

}  // namespace

TEST_CASE("simulated power with equal clusters is that of the noncentral t") {
  for (const std::int64_t clusters : {3, 12, 200}) {
    const ClusterPower power({{10, clusters}}, .1, .05);
    const auto g = static_cast<double>(clusters);
    const double se = std::sqrt((.1 + (.9 / 10)) / g);
    CHECK_THAT(power.df(), near(g - 1));
    for (const double gap : {0.0, 2 * se, 3.5 * se}) {
      CHECK_THAT(
          power.at(gap),
          near(noncentral_t_upper_tail(t_upper_quantile(.025, g - 1), g - 1, gap / se), .012));
    }
  }
}

TEST_CASE("simulated power at SWE-bench's sizes is that of the CR2 test") {
  constexpr double icc = .02;
  constexpr double gap = .3;
  constexpr int draws = 6000;
  Random random(11);
  double rejected = 0;
  for (int draw = 0; draw < draws; ++draw) {
    std::vector<Moments> clusters;
    for (const auto& [size, count] : swe_bench()) {
      const auto n = static_cast<double>(size);
      for (std::int64_t i = 0; i < count; ++i)
        clusters.push_back({n, gap + (std::sqrt(icc + ((1 - icc) / n)) * random.normal()), 0});
    }
    const Estimate estimate = cr2_estimate(clusters);
    rejected += estimate.value > 0 && t_test_p(estimate) <= .05 ? 1 : 0;
  }
  const ClusterPower power(swe_bench(), icc, .05);
  CHECK_THAT(power.df(), near(3.33080, 1e-5));
  CHECK_THAT(power.at(gap), near(rejected / draws, .02));
}

TEST_CASE("more clusters like some keep their mean size and their inequality") {
  ClusterSizes thrice = swe_bench();
  for (auto& [size, count] : thrice) count *= 3;
  CHECK(sizes_like(swe_bench(), 36) == thrice);
  for (const std::int64_t clusters : {17, 40, 1001}) {
    const ClusterSizes sizes = sizes_like(swe_bench(), clusters);
    CHECK(cluster_count(sizes) == clusters);
    CHECK(question_count(sizes) == clusters * 500 / 12);
    CHECK_THAT(weighted_size(sizes) / weighted_size(swe_bench()), near(1, .12));
  }
}

}  // namespace noisefloor::testing
