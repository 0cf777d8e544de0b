// Where an unchanged run will score. The values are from SciPy's normal, t and beta-binomial.
#include "codes/codes_support.hpp"
#include "decide/decide_support.hpp"
#include "fixed_benchmark.hpp"
#include "stats/resampling/random.hpp"

namespace noisefloor::testing {
namespace {

Json reruns_of_totals(const std::vector<double>& scores, int questions) {
  const Json table =
      table_of_rows("totals.csv", "run,accuracy,n", static_cast<int>(scores.size()),
                    [&](int at) { return formatted("{},{},{}", at + 1, scores[at], questions); });
  return answer("summarize", {table}).at("reruns");
}

TEST_CASE("a reference with repeats gives a threshold for the next run's total") {
  const Json result = answer("summarize", {reference_run()});
  const Json& reruns = result["reruns"];
  CHECK(reruns["count"] == 4);
  check_interval(reruns["next"], .685269, .814731);
  CHECK_THAT(reruns["threshold"].get<double>(), near(83.0 / 120));
  CHECK_THAT(reruns["false_alarms"].get<double>(), near(.021557));
  CHECK(says(result, "fail only below 83 of 120"));
}

TEST_CASE("where lower is better, the threshold is a ceiling") {
  const Json result = answer("summarize", {reference_run()}, {{"score_direction", "lower"}});
  CHECK_THAT(result["reruns"]["threshold"].get<double>(), near(97.0 / 120));
  CHECK(says(result, "fail only above 97 of 120"));
}

TEST_CASE("a threshold of one's own is judged by how often it fails an unchanged run") {
  for (const Json& threshold : {Json("89/120"), Json("74%"), Json(.74)}) {
    const Json result = answer("summarize", {reference_run()}, {{"threshold", threshold}});
    CHECK_THAT(result["reruns"]["own_threshold"]["false_alarms"].get<double>(), near(.342915));
    CHECK(says(result, "fails about 34.3% of unchanged runs"));
  }
  CHECK(refusal("summarize", {reference_run()}, {{"threshold", "130/120"}})["field"] ==
        "threshold");
}

TEST_CASE("one answer to each question gives a threshold only if one is asked about") {
  CHECK(answer("summarize", {new_run(0)}).at("reruns").is_null());
  const Json reruns = answer("summarize", {new_run(0)}, {{"threshold", "89/120"}})["reruns"];
  CHECK(reruns["next"]["method"] == "beta_binomial");
  CHECK_THAT(reruns["own_threshold"]["false_alarms"].get<double>(), near(.412305));
}

TEST_CASE("the drop that a threshold is said to catch is caught at least four times in five") {
  const Json reruns = answer("summarize", {reference_run()})["reruns"];
  const double kept = 1 - (reruns["drop_caught"].get<double>() / .75);
  Random random(1);
  int caught = 0;
  for (int run = 0; run < 2000; ++run) {
    int passes = 0;
    for (int id = 0; id < 120; ++id)
      passes += random.uniform() < kept * reference_passes(id) / 4 ? 1 : 0;
    caught += passes < 83 ? 1 : 0;
  }
  CHECK(caught > .78 * 2000);
  CHECK(caught < .9 * 2000);
}

TEST_CASE("a few totals of a known size give the beta-binomial's threshold") {
  const Json reruns = reruns_of_totals({33.0 / 40, 35.0 / 40}, 40);
  CHECK(reruns["next"]["method"] == "beta_binomial");
  check_interval(reruns["next"], 28.0 / 40, 39.0 / 40);
  CHECK_THAT(reruns["false_alarms"].get<double>(), near(.020297));
}

TEST_CASE("a few totals that vary more than a binomial allows take t's prediction interval") {
  CHECK(reruns_of_totals({.6, .7, .8}, 1000)["next"]["method"] == "t");
}

TEST_CASE("five totals or more take t's prediction interval") {
  check_interval(reruns_of_totals({.70, .74, .71, .76, .72, .73}, 100)["next"], .666686, .786647);
}

}  // namespace
}  // namespace noisefloor::testing
