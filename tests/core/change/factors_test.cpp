#include "changed_runs.hpp"
#include "codes/codes_support.hpp"
#include "decide/decide_support.hpp"

namespace noisefloor::testing {
namespace {

Json board_of_settings(const std::vector<int>& passes) {
  return answer("leaderboard", {settings_table(passes)},
                {{"model_col", "model,prompt"}, {"draws", 0}});
}

TEST_CASE("a level's score is the mean of its settings, and only a factor with an effect matters") {
  const Json result = board_of_settings({40, 42, 80, 80});
  REQUIRE(result["factors"].size() == 2);
  const Json& model = result["factors"][0];
  CHECK(model["factor"] == "model");
  CHECK(model["matters"] == true);
  CHECK(model["levels"][0]["level"] == "large");
  CHECK_THAT(model["levels"][0]["mean"].get<double>(), near(.8));
  CHECK_THAT(model["levels"][1]["mean"].get<double>(), near(.41));
  const Json& prompt = result["factors"][1];
  CHECK(prompt["matters"] == false);
  CHECK_THAT(prompt["levels"][0]["mean"].get<double>(), near(.61));
  CHECK(says(result, "No effect of prompt is shown."));
  CHECK_FALSE(says(result, "not made of the best levels"));
}

TEST_CASE("levels are compared as two runs of their questions' means would be") {
  const auto level = [](const char* name, int first, int second) {
    return table_of_rows(name, "id,score", 100, [=](int id) {
      return formatted("q{},{}", id, (id < first ? .5 : 0) + (id < second ? .5 : 0));
    });
  };
  const Json pair = answer("compare", {level("terse.csv", 30, 80), level("wordy.csv", 50, 70)});
  const Json prompt = board_of_settings({30, 50, 80, 70})["factors"].at(1);
  // It has the greater of two p-values, which Holm's correction leaves as it is.
  CHECK_THAT(prompt["p_holm"].get<double>(), near(pair["p_value"].get<double>(), 1e-12));
}

TEST_CASE("a board says when its best setting is not made of the best levels") {
  CHECK(says(board_of_settings({10, 70, 90, 75}), "not made of the best levels"));
}

TEST_CASE("factors need a run for every combination") {
  const Json result = board_of_settings({40, 42, 80});
  CHECK(result["factors"].empty());
  check_says(note_of(result, "no_factors"), "4 combinations, and there are 3");
}

}  // namespace
}  // namespace noisefloor::testing
