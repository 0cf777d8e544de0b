// Expected values are from R's clubSandwich, SciPy's beta and t quantiles, and Shrout and Fleiss
// (1979, table 2).
#include "read/assemble/swe_bench.hpp"
#include "stats/means/anova.hpp"
#include "stats/means/reruns.hpp"
#include "stats/rates/korn_graubard.hpp"
#include "support.hpp"

namespace noisefloor::testing {
namespace {

std::vector<Moments> groups(const std::vector<std::vector<double>>& values) {
  std::vector<Moments> moments;
  moments.reserve(values.size());
  for (const auto& group : values) moments.push_back(moments_of(group));
  return moments;
}

double df_at(const KnownBenchmark& benchmark) {
  std::vector<Moments> clusters;
  clusters.reserve(benchmark.sizes.size());
  for (const std::size_t size : benchmark.sizes)
    clusters.push_back({static_cast<double>(size), 0.5, 0});
  REQUIRE(pooled(clusters).count == static_cast<double>(benchmark.total));
  return cr2_estimate(clusters).df;
}

}  // namespace

TEST_CASE("CR2 has the reference standard error and degrees of freedom") {
  const Estimate estimate = cr2_estimate(groups({{1, 1, 1, 0, 1, 1}, {0, 0, 1}, {1, 0}, {0}}));
  CHECK_THAT(estimate.value, near(.583333));
  CHECK_THAT(estimate.se, near(.198161));
  CHECK_THAT(estimate.df, near(2.088608));
}

TEST_CASE("SWE-bench's repositories leave few degrees of freedom") {
  CHECK_THAT(df_at(known_benchmarks[0]), near(3.33080, 5e-6));
  CHECK_THAT(df_at(known_benchmarks[1]), near(3.50975, 5e-6));
}

TEST_CASE("with equal clusters CR2 and CR1 are the t test on cluster means") {
  const auto clusters = groups({{1, 3}, {4, 6}, {10, 12}});
  const Estimate of_means = mean_estimate(moments_of(std::vector{2.0, 5.0, 11.0}));
  CHECK_THAT(cr2_estimate(clusters).se, near(of_means.se, 1e-12));
  CHECK_THAT(cr1_estimate(clusters).se, near(of_means.se, 1e-12));
  CHECK_THAT(cr2_estimate(clusters).df, near(2, 1e-12));
}

TEST_CASE("Korn and Graubard's interval has the reference values") {
  const Interval repositories = korn_graubard_interval({.792, .030459, 3.33080}, 500, 0.05);
  CHECK_THAT(repositories.low, near(.682938, 5e-6));
  CHECK_THAT(repositories.high, near(.877021, 5e-6));
  const Interval passages = korn_graubard_interval({.69, .037176, 39}, 200, 0.05);
  CHECK_THAT(passages.low, near(.608032, 5e-6));
  CHECK_THAT(passages.high, near(.764034, 5e-6));
  CHECK_THAT(t_interval({.792, .030459, 3.33080}, 0.05, IntervalMethod::cr2).low,
             near(.700290, 5e-6));
}

TEST_CASE("the ICC is that of Shrout and Fleiss's example") {
  const auto split = split_variance(groups(
      {{9, 2, 5, 8}, {6, 1, 3, 2}, {8, 4, 6, 8}, {7, 1, 2, 6}, {10, 5, 6, 9}, {6, 2, 4, 7}}));
  REQUIRE(split);
  CHECK_THAT(split.value_or(VarianceSplit{}).within, near(6.26, 0.005));
  CHECK_THAT(split.value_or(VarianceSplit{}).correlation(), near(.17, 0.005));
  CHECK_THAT(design_effect(5, .070986), near(1.2839, 5e-5));
}

TEST_CASE("a question with one answer takes the pooled variance, and adds no freedom") {
  // s² is 1 on 2 df and 8 on 1 df, pooling to 10/3. The weights are 1/3 + 2/3 and 1/2 + 1/3.
  const RerunVariance sum =
      rerun_variance(groups({{1, 2, 3}, {0, 4}, {7}})).value_or(RerunVariance{});
  CHECK_THAT(sum.variance, near((1.0 / 3) + 4 + (10.0 / 3), 1e-12));
  CHECK_THAT(sum.df(), near((23.0 / 3) * (23.0 / 3) / (0.5 + (400.0 / 9)), 1e-12));
  CHECK(sum.padding == 0.25);
  CHECK_FALSE(rerun_variance(groups({{1}, {0}})));
}

}  // namespace noisefloor::testing
