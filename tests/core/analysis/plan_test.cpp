// Expected values are from SciPy, by summing the binomial and by its noncentral t.
#include "support.hpp"

namespace noisefloor::testing {
namespace {

Json plan(const Json& options) { return answer("power", {}, options); }
Json refused_plan(const Json& options) { return refusal("power", {}, options); }

}  // namespace

TEST_CASE("exact plans have the reference sizes, beside the textbook's real power") {
  struct Case {
    double baseline, delta, rho;
    int questions, textbook;
    double actual_power;
  };
  for (const Case& c : std::vector<Case>{{.50, .03, 0, 4423, 4361, .79448},
                                         {.75, .03, .6, 1314, 1309, .79844},
                                         {.20, .10, .3, 223, 176, .69146},
                                         {.05, .05, .3, 339, 209, .56065},
                                         {.90, .05, .3, 339, 396, .86742}}) {
    const Json result = plan({{"baseline", c.baseline}, {"delta", c.delta}, {"rho", c.rho}});
    CHECK(result["method"] == "exact_mcnemar");
    CHECK(result["questions"] == c.questions);
    CHECK(result["textbook"]["questions"] == c.textbook);
    CHECK_THAT(result["textbook"]["actual_power"], near(c.actual_power, 5e-6));
  }
}

TEST_CASE("plans with repeats, clusters or graded scores have the reference sizes") {
  const auto check = [](const Json& options, int questions, int textbook) {
    const Json result = plan(options);
    CHECK(result["method"] == "noncentral_t");
    CHECK(result["questions"] == questions);
    CHECK(result["textbook"]["questions"] == textbook);
  };
  check({{"baseline", .65}, {"delta", .05}, {"rho", .14}, {"cluster_deff", 1.28}}, 1515, 1573);
  check(
      {{"baseline", .5}, {"delta", .05}, {"answers_per_question", 100}, {"repeat_correlation", .8}},
      1255, 1259);
  check({{"baseline", .5},
         {"delta", .05},
         {"rho", .5},
         {"samples_per_question", 5},
         {"repeat_correlation", .63}},
        321, 321);
  check({{"variance", 1.0 / 18}, {"delta", .03}}, 971, 969);
  const Json clustered =
      plan({{"baseline", .5}, {"delta", .1}, {"rho", .3}, {"cluster_size", 40}, {"icc", .02}});
  CHECK(clustered["questions"] == 600);
  CHECK(clustered["clusters"] == 15);
  CHECK(has_note(clustered, "few_clusters"));
  CHECK(has_note(clustered, "equal_clusters"));
}

TEST_CASE("a disagreement rate needs no baseline") {
  const Json result = plan({{"disagreement", .2}, {"delta", .1}});
  CHECK(result["questions"] == 168);
  CHECK_THAT(result["power"], near(.800562));
  CHECK(result.at("zero_correlation").is_null());
  CHECK(plan({{"disagreement", .16}, {"delta", .03}})["questions"] == 1451);
}

TEST_CASE("a disagreement rate and the correlation that it implies give one plan") {
  // At 50% against 60%, disagreement is 0.5 − 2ρ·√0.06.
  Json by_rho{
      {"baseline", .5}, {"delta", .1}, {"answers_per_question", 4}, {"repeat_correlation", .7}};
  Json by_rate = by_rho;
  by_rho["rho"] = 0.4;
  by_rate["disagreement"] = 0.5 - (0.8 * std::sqrt(0.06));
  CHECK(plan(by_rho).at("questions") == plan(by_rate).at("questions"));
}

TEST_CASE("a budget gives the gap that it detects, and with a gap the power") {
  const Json result = plan({{"baseline", .5}, {"n", 500}});
  CHECK_THAT(result["delta"], near(.090146));
  CHECK_THAT(result["textbook"]["delta"], near(.088594));
  CHECK_THAT(plan({{"baseline", .5}, {"delta", .03}, {"n", 4361}})["power"], near(.79448, 5e-6));
  CHECK_THAT(plan({{"variance", 2}, {"rho", .3}, {"delta", .5}, {"n", 50}})["power"],
             near(.5443544149, 1e-9));
}

TEST_CASE("each row of the budget table has the power wanted") {
  const Json result = plan({{"baseline", .3}, {"delta", .05}, {"rho", .2}});
  REQUIRE(result["budget"].size() == 12);
  for (const Json& row : result["budget"]) {
    const Json at =
        plan({{"baseline", .3}, {"rho", .2}, {"n", row["questions"]}, {"delta", row["delta"]}});
    CHECK_THAT(at["power"], near(0.8, 1e-9));
  }
}

TEST_CASE("the figure at zero correlation is the plan without pairing") {
  CHECK(plan({{"baseline", .5}, {"delta", .03}, {"rho", .6}})["zero_correlation"]["questions"] ==
        4423);
}

TEST_CASE("several models divide alpha among their pairs") {
  CHECK(plan({{"baseline", .5}, {"delta", .1}, {"models", 5}})["questions"] ==
        plan({{"baseline", .5}, {"delta", .1}, {"alpha", .005}})["questions"]);
}

TEST_CASE("a drop needs as many questions as its mirror image") {
  CHECK(plan({{"baseline", .8}, {"delta", -.1}, {"rho", .3}})["questions"] == 223);
}

TEST_CASE("an impossible plan is refused with the range that is possible") {
  const Json high = refused_plan({{"baseline", .9}, {"delta", .03}, {"rho", .9}});
  CHECK(high["code"] == "impossible_plan");
  CHECK_THAT(high["message"], ContainsSubstring("to 1.743 points"));
  CHECK_THAT(refused_plan({{"baseline", .2}, {"delta", .1}, {"rho", -.5}})["message"],
             ContainsSubstring("from 30 to 74.11 points"));
  CHECK(plan({{"baseline", .9}, {"delta", .01743}, {"rho", .9}})["questions"] > 0);
  const Json repeats = refused_plan({{"baseline", .5},
                                     {"delta", .03},
                                     {"rho", .6},
                                     {"answers_per_question", 3},
                                     {"repeat_correlation", .5}});
  CHECK_THAT(repeats["message"], ContainsSubstring("from 0.6 to 1"));
}

TEST_CASE("a bad input is refused under its own name") {
  for (const auto& [field, value] : std::vector<std::pair<std::string, Json>>{{"baseline", 50},
                                                                              {"delta", 0},
                                                                              {"delta", 1e-5},
                                                                              {"rho", 1},
                                                                              {"alpha", 5},
                                                                              {"power", 80},
                                                                              {"n", 10.5},
                                                                              {"models", 1},
                                                                              {"cluster_deff", .5},
                                                                              {"delta", "three"},
                                                                              {"delta", "nan"},
                                                                              {"variance", 1},
                                                                              {"powr", .8}}) {
    Json options{{"baseline", .5}, {"delta", .03}};
    options[field] = value;
    CHECK(refused_plan(options)["field"] == field);
  }
  CHECK(refused_plan({{"baseline", .5}, {"delta", .03}, {"answers_per_question", 2}})["field"] ==
        "repeat_correlation");
  CHECK(refused_plan({{"baseline", .5}, {"delta", .03}, {"cluster_size", 5}})["field"] == "icc");
}

TEST_CASE("too few questions give a reason, not a gap") {
  const Json result = plan({{"baseline", .5}, {"n", 5}});
  CHECK(result.at("delta").is_null());
  CHECK(has_note(result, "no_detectable_gap"));
  CHECK(has_note(result, "few_questions"));
}

TEST_CASE("a saved plan opens as the same plan, and gives way to options") {
  const Json saved = plan({{"baseline", .7}, {"delta", .04}, {"disagreement", .2}, {"models", 3}});
  const Json file = source("plan.json", saved.dump(2));
  CHECK(plan({{"plan", file}}) == saved);
  CHECK(plan({{"plan", file}, {"rho", .1}}).at("inputs").at("disagreement").is_null());
  Json edited = saved;
  edited["questions"] = 7;
  CHECK(has_note(plan({{"plan", source("plan.json", edited.dump())}}), "plan_changed"));
  edited["version"] = 99;
  CHECK(refused_plan({{"plan", source("plan.json", edited.dump())}})["code"] == "newer_format");
  CHECK(refused_plan({{"plan", source("plan.json", "[1]")}})["code"] == "not_a_plan");
}

}  // namespace noisefloor::testing
