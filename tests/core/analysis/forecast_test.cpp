// Each projection is checked by following it, or against the plan for the same inputs. The chances
// of being first are Student's t's.
#include "base/text.hpp"
#include "support.hpp"

namespace noisefloor::testing {
namespace {

/// Clusters of 50, in each of which A passes 20 and B so many more, `swapped` of them others.
Json clusters_gaining(const std::vector<int>& gains, int swapped = 0) {
  std::string text = "question_id,model,score,cluster_id\n";
  for (int i = 0; i < 50 * std::ssize(gains); ++i) {
    text += formatted("q{0},A,{1},c{3}\nq{0},B,{2},c{3}\n", i, i % 50 < 20 ? 1 : 0,
                      i % 50 >= swapped && i % 50 < 20 + swapped + gains[i / 50] ? 1 : 0, i / 50);
  }
  return file("t.csv", text);
}

Json margin_verdict(PairedTable table) {
  return answer("gate", {paired(table)}, {{"margin", .02}, {"brief", true}})["verdict"];
}

}  // namespace

TEST_CASE("the count of more for a margin keeps the deficit that was seen, and says its chance") {
  const Json more = answer("gate", {paired({310, 40, 30, 120})}, {{"margin", .02}})["more"];
  CHECK(more["assuming"] == "best_case");
  CHECK(more["power"] == .5);
  // Equal runs split their 14% of disagreements evenly.
  const auto after = [](double added) {
    const double each = std::round(.07 * added);
    return margin_verdict({310 + std::round(added) - (2 * each), 40 + each, 30 + each, 120});
  };
  CHECK(after(1.02 * more["count"].get<double>()) == "pass");
  CHECK(after(.98 * more["count"].get<double>()) == "undecided");
  // With 80%: (−10 − 0.8416·√(0.14·m))/N − 1.96·√(0.14/N) − 1/N = −0.02, at N = 500 + m.
  CHECK_THAT(more["count_at_80"], near(3140, 40));
}

TEST_CASE("the advised answers decide a margin by reruns, and many fewer do not") {
  const auto gate = [](int copies) {
    std::vector<std::string> answers(40);
    for (int i = 0; i < 40 * copies; ++i) answers[i % 40] += i % 40 < 4 ? "1100" : "1111";
    return answer("gate", {repeats("a", answers), repeats("b", answers)},
                  {{"margin", .02}, {"scope", "reruns"}});
  };
  CHECK(gate(1)["more"]["unit"] == "answer");
  CHECK(gate(1)["more"]["count"] > 320 * 2);
  CHECK(gate(1)["more"]["count"] <= 320 * 4);
  CHECK(gate(3)["verdict"] == "undecided");
  CHECK(gate(5)["verdict"] == "pass");
}

TEST_CASE("a board of three clusters needs five, and is no surer of its leader than its test") {
  const Json board = answer("leaderboard", {clusters_gaining({3, 7, 11})});
  CHECK(board["audit"]["leaders"]["questions_needed"] == 250);
  CHECK_THAT(board["pairs"][0]["p_value"], near(.093783));
  CHECK_THAT(board["stability"]["same_leader"], near(1 - (.093783 / 2), .007));
  // The same gain in each cluster has the zero-variance p, which is 1 here.
  CHECK(answer("leaderboard", {clusters_gaining({7, 7, 7})})["stability"]["same_leader"] < .56);
}

TEST_CASE("a lead of five questions to none comes first in every resample, and is warned of") {
  const Json board = answer("leaderboard", {paired({50, 0, 5, 45})});
  CHECK(board["stability"]["same_leader"] > .99);
  CHECK(has_note(board, "few_disagreements"));
  CHECK(board["audit"]["leaders"]["rough"] == true);
  CHECK_FALSE(has_note(answer("leaderboard", {paired({50, 0, 6, 44})}), "few_disagreements"));
}

TEST_CASE("by reruns, the chance of being first agrees with the padded test") {
  std::vector<std::string> a(60, "11");
  std::vector<std::string> b = a;
  std::fill_n(a.begin(), 14, "10");
  std::fill_n(b.begin(), 6, "10");
  const Json board =
      answer("leaderboard", {repeats("a", a), repeats("b", b)}, {{"scope", "reruns"}});
  CHECK_THAT(board["stability"]["same_leader"],
             near(1 - (board["pairs"][0]["p_value"].get<double>() / 2), .012));
}

TEST_CASE(
    "a clustered comparison's detectable gap and ICC are those of the plan that it suggests") {
  const Json table = clusters_gaining({-6, 5, 0, 8, -7, 2, -3, 4}, 8);
  const Json comparison = answer("compare", {table});
  Json inputs = comparison["plan_inputs"];
  CHECK(inputs["cluster_sizes"] == "50x8");
  CHECK_THAT(inputs["icc"], near(comparison["icc_of_differences"], 1e-4));
  const Json from_pilot = answer("power", {table}, {{"delta", .03}});
  CHECK_THAT(from_pilot["inputs"]["icc"], near(comparison["icc_of_differences"], 1e-4));
  inputs.update({{"delta", nullptr}, {"n", 400}, {"baseline", nullptr}});
  CHECK_THAT(comparison["detectable_gap"], near(answer("power", {}, inputs)["delta"], 1e-4));
}

TEST_CASE("a graded margin's plan allows for unseen failures, as its gate will") {
  const Json plan = answer("power", {},
                           {{"variance", 1e-6},
                            {"margin", .02},
                            {"score_range", "0:1"},
                            {"check", true},
                            {"draws", 300}});
  CHECK(plan["questions"] == 184);
  CHECK_THAT(plan["check"]["delivered"], near(plan["power"], .08));
  CHECK_THAT(plan["command"].get<std::string>(), ContainsSubstring("--score-range 0:1"));
  CHECK(has_note(answer("power", {}, {{"variance", 1e-6}, {"margin", .02}}), "range_needed"));
}

TEST_CASE(
    "a repeat correlation just below the runs' is raised, and one far below only if borrowed") {
  Json inputs{{"baseline", .5},
              {"delta", .03},
              {"rho", .64},
              {"answers_per_question", 5},
              {"repeat_correlation", .63}};
  const Json plan = answer("power", {}, inputs);
  CHECK(plan["inputs"]["repeat_correlation"] == .64);
  CHECK(has_note(plan, "repeat_correlation_raised"));
  inputs.update({{"rho", nullptr}, {"disagreement", .15}});
  CHECK(refusal("power", {}, inputs)["code"] == "impossible_plan");
  inputs["borrowed_correlation"] = true;
  CHECK_THAT(answer("power", {}, inputs)["inputs"]["repeat_correlation"], near(.7013, 2e-4));
}

}  // namespace noisefloor::testing
