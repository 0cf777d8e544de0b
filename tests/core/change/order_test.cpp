// How runs come to be a series, and in which order.
#include "changed_runs.hpp"
#include "codes/codes_support.hpp"
#include "decide/decide_support.hpp"

namespace noisefloor::testing {
namespace {

/// A file for each name. Each passes ten more questions than the one before.
std::vector<Json> runs_called(const std::vector<std::string>& names) {
  std::vector<Json> runs;
  runs.reserve(names.size());
  for (const std::string& name : names)
    runs.push_back(table_of_rows(name + ".csv", "id,score", 60, [&](int id) {
      return formatted("q{},{:d}", id, id < 10 * (1 + std::ssize(runs)));
    }));
  return runs;
}

Json table_of_steps(const std::vector<std::string>& steps) {
  return table_of_rows(
      "steps.csv", "when,id,score", 20 * static_cast<int>(steps.size()),
      [&](int at) { return formatted("{},q{},{:d}", steps[at / 20], at % 20, at % 3 > 0); });
}

Json order_of_steps(const Json& result) {
  return mapped(result.at("progress").at("steps"), [](const Json& it) { return it.at("run"); });
}

TEST_CASE("runs that are named for their steps are offered as a curve, in the order of those") {
  const auto runs = runs_called({"step1000", "step200", "step30k"});
  const Json board = answer("leaderboard", runs, {{"draws", 0}});
  CHECK(board.at("progress").is_null());
  const Json choice = chosen(note_of(board, "steps_in_names"), 0);
  CHECK(order_of_steps(answer("leaderboard", runs, with(choice, {{"draws", 0}}))) ==
        Json::array({"step200", "step1000", "step30k"}));
  CHECK_FALSE(has_note(answer("leaderboard", runs_called({"m1", "m2", "m3"}), {{"draws", 0}}),
                       "steps_in_names"));
}

TEST_CASE("ordered runs keep the order given") {
  CHECK(order_of_steps(answer("leaderboard", runs_called({"c", "a", "b"}),
                              {{"ordered", true}, {"draws", 0}})) == Json::array({"c", "a", "b"}));
}

TEST_CASE("ordered runs whose names say another order ask which is meant") {
  const auto runs = runs_called({"step1000", "step200", "step3000"});
  const Json ordered{{"ordered", true}, {"draws", 0}};
  const Json question = refusal("leaderboard", runs, ordered);
  CHECK(question["code"] == "choose_order");
  CHECK(order_of_steps(answer("leaderboard", runs, with(ordered, chosen(question, 0))))[0] ==
        "step200");
  CHECK(order_of_steps(answer("leaderboard", runs, with(ordered, chosen(question, 1))))[0] ==
        "step1000");
}

TEST_CASE("steps may be numbers with units, dates or versions") {
  for (const std::vector<std::string>& steps : {std::vector<std::string>{"900", "10k", "1.5M"},
                                                {"2024-12-30", "2025-01-02", "2025-02-01"},
                                                {"v1.2", "v1.9", "v1.10"}}) {
    const Json table = table_of_steps({steps[2], steps[0], steps[1]});
    CHECK(order_of_steps(answer("leaderboard", {table}, {{"step_col", "when"}, {"draws", 0}})) ==
          Json(steps));
  }
}

TEST_CASE("steps that are words, or that two runs share, give no order") {
  const Json by_when{{"step_col", "when"}};
  const Json of_words = refusal("leaderboard", {table_of_steps({"late", "early", "mid"})}, by_when);
  CHECK(of_words["code"] == "no_order");
  const Json of_twins = refusal("leaderboard", {table_of_steps({"1000", "1k", "2k"})}, by_when);
  CHECK(of_twins["code"] == "no_order");
  check_says(of_twins, "at one step");
}

TEST_CASE("a training log asks whether its rows are totals, and the first choice draws them") {
  for (const std::string column : {"step", "epoch"}) {
    CAPTURE(column);
    const Json log = file("log.csv", column + ",accuracy\n1,0.31\n2,0.52\n3,0.61\n4,0.6\n");
    const Json question = refusal("leaderboard", {log});
    check_says(question, formatted("the total at one \"{}\"", column));
    const Json& as_totals = question["choices"].at(0).at("options");
    const Json result = answer("suite", {log}, as_totals);
    CHECK(result["progress"]["records"] == Json::array({"2", "3"}));
    // Nothing says how many questions there were.
    CHECK(result["progress"]["real_records"].empty());
    CHECK(answer("leaderboard", {log},
                 with(as_totals, {{"total", 100}}))["progress"]["real_records"] ==
          Json::array({"2"}));
    CHECK(std::ranges::contains(choices_of(refusal("summarize", {log})), "long"));
    CHECK(answer("summarize", {log}, {{"shape", "long"}})["questions"] == 4);
  }
}

TEST_CASE("a log of benchmarks at each step asks too, and the first choice gives a suite's curve") {
  const Json question = refusal("suite", {training_totals()});
  check_says(question, "the total at one \"step\"");
  const Json result = answer("suite", {training_totals()}, question["choices"].at(0).at("options"));
  CHECK(result["benchmarks"].size() == 2);
  REQUIRE(result["progress"]["steps"].size() == 8);
  CHECK(result["progress"]["steps"][7]["step"] == 8000);
  CHECK_THAT(result["progress"]["steps"][7]["mean"].get<double>(), near(.4));
}

}  // namespace
}  // namespace noisefloor::testing
