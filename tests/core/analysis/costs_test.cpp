// Costs. The values are NumPy's and SciPy's, from the formula in the manual.

#include <array>
#include <tuple>

#include "suite_support.hpp"
#include "synthetic.hpp"

namespace noisefloor::testing {
namespace {

Json fixed_prices(int questions) {
  return file("costs.csv", lines_for("model,id,score,cost", 2 * questions, [](int at) {
                return formatted("{},{},1,{}", at % 2 == 0 ? "a" : "b", at / 2,
                                 at % 2 == 0 ? "$0.010" : "$0.006");
              }));
}

TEST_CASE("a comparison gives the ratio of costs, and of cost for a solved question") {
  const Json result = answer("compare", {costs_table()}, {{"margin", 0.1}});
  const Json& cost = result.at("cost");
  CHECK_THAT(cost.at("ratio").get<double>(), near(0.711773));
  check_interval(cost.at("interval"), 0.683238, 0.741501);
  CHECK_THAT(cost.at("per_solved").at("ratio").get<double>(), near(0.533830));
  check_interval(cost.at("per_solved").at("interval"), 0.393723, 0.723795);
  CHECK_THAT(cost.at("per_solved").at("p_value").get<double>(), near(1.17561e-4, 1e-9));
  CHECK_THAT(result.at("sentence").get<std::string>(),
             ContainsSubstring("no worse within 10 points, at 0.71 times the cost"));
  CHECK(answer("compare", {file("again.csv", answer("import", {costs_table()}).at("csv"))})
            .at("cost") == cost);
  CHECK(answer("compare", {costs_table()}, {{"cost_col", "(none)"}}).at("cost").is_null());
}

TEST_CASE("a missing cost is not zero, and keeps a gate from passing") {
  const Json result = answer("compare", {costs_table(21)});
  CHECK(result.at("cost").at("questions") == 39);
  CHECK(result.at("cost").at("ratio") > 0.7);
  CHECK(has_note(result, "missing_costs"));
  Json options{{"margin", 0.2}, {"max_cost_ratio", 1}};
  CHECK(answer("gate", {costs_table(21)}, options).at("verdict") == "undecided");
  options["missing"] = "skip";
  CHECK(answer("gate", {costs_table(21)}, options).at("verdict") == "pass");
}

TEST_CASE("a gate passes only if both its score and its cost do") {
  const auto verdict = [](double margin, const char* limit, double most) {
    return answer("gate", {costs_table()}, {{"margin", margin}, {limit, most}}).at("verdict");
  };
  CHECK(verdict(0.2, "max_cost_ratio", 0.8) == "pass");
  CHECK(verdict(0.2, "max_cost_ratio", 0.71) == "undecided");
  CHECK(verdict(0.2, "max_cost_ratio", 0.6) == "fail");
  CHECK(verdict(0.001, "max_cost_ratio", 0.8) == "undecided");
  CHECK(verdict(0.001, "max_cost_ratio", 0.6) == "fail");
  CHECK(verdict(0.2, "max_cost", 3) == "pass");
  CHECK(verdict(0.2, "max_cost", 1) == "fail");
  CHECK(refusal("gate", {paired({9, 2, 4, 5})}, {{"margin", 0.2}, {"max_cost_ratio", 1}})
            .at("code") == "no_cost");
}

TEST_CASE("a fixed price gives no point interval") {
  const double kept = std::pow(0.025, 1.0 / 50);
  check_interval(answer("compare", {fixed_prices(50)}).at("cost").at("interval"), 0.6 * kept,
                 0.6 / kept);
  CHECK(answer("compare", {fixed_prices(3)}).at("cost").at("p_value") > 0.05);
}

TEST_CASE("a board marks the runs that no other surely beats on both score and cost") {
  const std::array<std::tuple<const char*, int, double>, 5> runs{
      {{"best", 8, 5}, {"cheap", 3, 1}, {"wasteful", 3, 9}, {"dear", 8, 9}, {"unpriced", 2, 0}}};
  const Json table =
      file("board.csv", lines_for("model,id,score,cost", 500, [&](int at) {
             const auto& [name, skill, price] = runs.at(at % 5);
             return formatted("{},{},{:d},{}", name, at / 5, at / 5 % 10 < skill,
                              price > 0 ? formatted("{}", price + (at % 7 / 10.0)) : "");
           }));
  const Json board = answer("leaderboard", {table});
  for (const char* name : {"best", "cheap", "dear"})
    CHECK(run_named(board, name).at("on_frontier") == true);
  CHECK(run_named(board, "wasteful").at("beaten_by") == "best");
  CHECK(run_named(board, "unpriced").at("on_frontier").is_null());
  CHECK(has_note(board, "missing_costs"));
}

TEST_CASE("a cost gate does not pass while answers with no score are out of its bill") {
  const Json runaways =
      file("costs.csv", lines_for("model,id,score,Cost ($)", 400, [](int at) {
             const bool is_lost = at % 2 == 1 && at > 380;
             return formatted("{},{},{},{}", at % 2 == 0 ? "old" : "new", at / 2,
                              is_lost ? "" : "1", is_lost ? 50 : 1 + (at / 2 % 3));
           }));
  Json options{{"margin", 0.3}, {"max_cost_ratio", 1.2}};
  CHECK(answer("gate", {runaways}, options).at("verdict") == "undecided");
  options["missing"] = "fail";
  CHECK(answer("gate", {runaways}, options).at("verdict") == "undecided");
  options["missing"] = "skip";
  CHECK(answer("gate", {runaways}, options).at("verdict") == "pass");
}

}  // namespace

}  // namespace noisefloor::testing
