// Each checkpoint passes all that a weaker one does, so k more passes have McNemar's p of 2/2^k.
#include "changed_runs.hpp"
#include "decide/decide_support.hpp"

namespace noisefloor::testing {
namespace {

Json board_of_checkpoints(const std::vector<int>& passes, const Json& more = Json::object()) {
  return answer("leaderboard", {checkpoints_table(passes)},
                with({{"step_col", "step"}, {"draws", 200}}, more));
}

TEST_CASE("a record is real only if it beats the last real one") {
  const Json result = board_of_checkpoints({60, 100, 104, 140, 138, 144});
  const Json& progress = result["progress"];
  CHECK(progress["records"] == Json::array({"1000", "1500", "2000", "3000"}));
  CHECK(progress["real_records"] == Json::array({"1000", "2000"}));
  CHECK_THAT(progress["steps"][2]["p_value"].get<double>(), near(0x1p-3));
  CHECK_THAT(progress["steps"][3]["p_value"].get<double>(), near(0x1p-39, 1e-18));
  CHECK(progress["steps"][4]["p_value"].is_null());
  CHECK(says(result, "2 were real (step 1000 and step 2000), and 2 could be luck"));
}

TEST_CASE("records are tested at α over the number of later runs") {
  // Seven more passes have a p of 0.0156.
  CHECK(board_of_checkpoints({100, 107, 107, 107})["progress"]["real_records"].size() == 1);
  CHECK(board_of_checkpoints({100, 107, 107, 107, 107})["progress"]["real_records"].empty());
}

TEST_CASE("small records add up to a real one") {
  CHECK(board_of_checkpoints({100, 104, 108, 112})["progress"]["real_records"] ==
        Json::array({"1500"}));
}

TEST_CASE("a curve says where it levels off, what could be hidden, and what to ship") {
  const std::vector passes{60, 100, 104, 140, 138, 144};
  const Json result = board_of_checkpoints(passes);
  const Json& progress = result["progress"];
  CHECK(progress["no_sure_gain_after"] == "2000");
  const Json last_gain = answer("compare", {paired({140, 0, 4, 56})}, {{"alpha", .01}});
  CHECK_THAT(progress["hidden_gain"].get<double>(),
             near(last_gain["interval"]["high"].get<double>()));
  CHECK(progress["best"] == "3000");
  CHECK(progress["best_expected"] <= .72);
  CHECK(progress["best_expected"] > .69);
  CHECK(says(result, "take step 3000, which scored 72.0%, though others are too close to call"));
}

TEST_CASE("a curve that rises to its end is still improving") {
  const Json result = board_of_checkpoints({60, 100, 140});
  CHECK(says(result, "still improving at the end"));
  CHECK(result["progress"]["hidden_gain"].is_null());
}

TEST_CASE("a curve that falls back ships its peak, and says that the last is worse") {
  const Json result = board_of_checkpoints({60, 140, 100});
  CHECK(result["progress"]["best"] == "1000");
  CHECK(says(result, "The last, step 1500, is surely worse than the best"));
}

TEST_CASE("where lower is better, a record is a score below all before it") {
  const Json result = board_of_checkpoints({140, 100, 120, 98}, {{"score_direction", "lower"}});
  CHECK(result["progress"]["records"] == Json::array({"1000", "2000"}));
  CHECK(result["progress"]["real_records"] == Json::array({"1000"}));
}

TEST_CASE("a suite of steps names the benchmark that is too noisy to watch") {
  const Json result =
      answer("suite", {training_totals()}, {{"step_col", "step"}, {"shape", "totals"}});
  REQUIRE(result["benchmarks"].size() == 2);
  // NumPy's range over the standard deviation of the last five.
  CHECK_THAT(result["benchmarks"][0]["signal_to_noise"].get<double>(), near(16.655247));
  CHECK(result["benchmarks"][0]["too_noisy"] == false);
  CHECK(result["benchmarks"][1]["too_noisy"] == true);
  CHECK(says(result, "too noisy to watch: \"wobbling\""));
}

TEST_CASE("a best checkpoint with blank answers is promised no score afresh") {
  const Json table = table_of_rows("steps.csv", "step,id,score", 300, [](int at) {
    const int id = at % 100;
    return formatted("{},q{},{}", 1 + (at / 100), id, at >= 270 ? "" : formatted("{:d}", id < 50));
  });
  const Json progress =
      answer("leaderboard", {table}, {{"step_col", "step"}, {"draws", 200}})["progress"];
  REQUIRE(progress["best"] == "3");
  CHECK(progress["best_expected"].is_null());
  CHECK(progress["hidden_gain"].is_null());
}

}  // namespace
}  // namespace noisefloor::testing
