// The whole score from a part. The values are from SciPy's linregress and t.
#include <set>

#include "codes/codes_support.hpp"
#include "decide/decide_support.hpp"
#include "fixed_benchmark.hpp"

namespace noisefloor::testing {
namespace {

Json helped_summary(const std::function<bool(int)>& is_run) {
  return answer("summarize", {part_of_run(is_run)}, {{"earlier", earlier_runs()}});
}

std::vector<std::string> ids_to_run(int count, int seed) {
  return answer("import", {finished_baseline()}, {{"to_run", count}, {"seed", seed}}).at("ids");
}

TEST_CASE(
    "a part to run is a list of distinct ids, which a larger one with that seed starts with") {
  const std::vector ids = ids_to_run(40, 3);
  CHECK(std::set(ids.begin(), ids.end()).size() == 40);
  CHECK(ids_to_run(15, 3) == std::vector(ids.begin(), ids.begin() + 15));
  CHECK(ids_to_run(40, 4) != ids);
  CHECK(answer("import", {finished_baseline()}, {{"to_run", 40}, {"seed", 3}})["csv"] ==
        join(ids, "\n") + "\n");
}

TEST_CASE("a part to run has from ten questions to all of them") {
  for (const int count : {9, 301})
    check_says(refusal("import", {finished_baseline()}, {{"to_run", count}}),
               "from 10 questions to all 300");
}

TEST_CASE("the whole score from a part is the regression estimate on earlier runs") {
  const Json whole = helped_summary(is_every_fifth)["whole"];
  CHECK(whole["questions"] == 300);
  CHECK(whole["run"] == 60);
  CHECK(whole["earlier_runs"] == 4);
  CHECK_THAT(whole["mean"].get<double>(), near(.599921));
  check_interval(whole["interval"], .525707, .674134);
  CHECK(whole["worth"] == 122);
}

TEST_CASE("a part that is the whole benchmark leaves no doubt of its score") {
  check_interval(helped_summary([](int) { return true; })["whole"]["interval"], 178.0 / 300,
                 178.0 / 300);
}

TEST_CASE("a part gives the gap to a finished baseline, and needs that to be finished") {
  const Json earlier{{"earlier", earlier_runs()}};
  const Json part = part_of_run(is_every_fifth);
  const Json whole = answer("compare", {finished_baseline(), part}, earlier)["whole"];
  CHECK_THAT(whole["difference"].get<double>(), near(.247259));
  check_interval(whole["interval"], .177308, .317211);
  check_says(refusal("compare", {part, finished_baseline()}, earlier), "lacks 240 of the 300");
}

TEST_CASE("the first ids, or only easy tasks, give no score for the whole") {
  const Json first = helped_summary([](int id) { return id < 60; });
  CHECK(first["whole"]["interval"].is_null());
  CHECK(first["whole"]["mean"].is_null());
  check_says(note_of(first, "part_not_random"), "their ids lie close together");
  const Json easy = helped_summary([](int id) { return hardness_of(id) < 20; });
  CHECK(easy["whole"]["interval"].is_null());
  check_says(note_of(easy, "part_not_random"), "easier than the rest");
}

TEST_CASE("random parts are taken as random, and their intervals hold the whole score") {
  int covered = 0;
  for (int seed = 1; seed <= 12; ++seed) {
    const std::vector ids = ids_to_run(60, seed);
    const Json result =
        helped_summary([&](int id) { return std::ranges::contains(ids, formatted("t{}", id)); });
    REQUIRE_FALSE(has_note(result, "part_not_random"));
    const Json& interval = result["whole"]["interval"];
    covered += interval["low"] <= 178.0 / 300 && interval["high"] >= 178.0 / 300 ? 1 : 0;
  }
  CHECK(covered >= 10);
}

TEST_CASE("a part with a task that the earlier runs lack is refused") {
  const Json error = refusal("summarize", {new_run(0)}, {{"earlier", earlier_runs()}});
  CHECK(error["code"] == "unknown_task");
}

TEST_CASE("a plan gives the tasks that a half-width needs, with and without the earlier runs") {
  const Json plan = answer("power", {}, {{"earlier", earlier_runs()}, {"half_width", .06}});
  CHECK(plan["questions"] == 99);
  CHECK(plan["unaided"] == 147);
  CHECK(refusal("power", {}, {{"earlier", earlier_runs()}})["field"] == "half_width");
}

}  // namespace
}  // namespace noisefloor::testing
