// A judge corrected by labels. The values are NumPy's and SciPy's, from the formula in the manual.

#include "suite_support.hpp"
#include "synthetic.hpp"

namespace noisefloor::testing {
namespace {

/// Of a thousand questions, every tenth is labelled: 57 agreed passes, 10 false passes, 2 false
/// failures and 31 agreed failures. The judge passes 602 of the rest.
std::string judged_rows(const auto& text) {
  return lines_for("id,judge,human", 1000, [&](int id) {
    const int at = id / 10;
    if (id % 10 != 0) return formatted("q{},{},", id, text(id - at - 1 < 602));
    return formatted("q{},{},{}", id, text(at < 67), text(at < 57 || at == 67 || at == 68));
  });
}

Json one_judged_run() {
  return file("run.csv", judged_rows([](bool it) { return it ? "1" : "0"; }));
}

Json labelled_where(const auto& is_labelled) {
  return file("run.csv", lines_for("id,judge,human", 400, [&](int id) {
                return formatted(
                    "q{},{:d},{}", id, id % 3 != 0,
                    is_labelled(id) ? formatted("{:d}", id % 3 != 0 && id % 5 != 0) : "");
              }));
}

TEST_CASE("labels correct a judge's score, and an export keeps them") {
  const Json result = summary_through_export(one_judged_run());
  CHECK_THAT(result.at("mean").get<double>(), near(0.589210));
  check_interval(result.at("interval"), 0.514897, 0.663523);
  const Json& judge = result.at("judge");
  CHECK_THAT(judge.at("uncorrected").get<double>(), near(0.669));
  CHECK_THAT(judge.at("slope").get<double>(), near(0.790140));
  CHECK_THAT(judge.at("agreement").get<double>(), near(0.88));
  CHECK(judge.at("labelled") == 100);
  // Labels alone: 0.2443/m + 2/m² equals the corrected variance, 0.03745², at m = 182.
  CHECK(judge.at("labels_saved") == 82);
  CHECK(answer("summarize",
               {file("run.csv", judged_rows([](bool it) { return it ? "PASS" : "fail"; }))})
            .at("mean") == result.at("mean"));
  CHECK_THAT(
      answer("summarize", {one_judged_run()}, {{"label_col", "(none)"}, {"score_col", "judge"}})
          .at("mean")
          .get<double>(),
      near(0.669));
}

TEST_CASE("a judge that flatters one run makes no winner") {
  CHECK(answer("compare", {judged_table()}, {{"label_col", "(none)"}, {"score_col", "judge"}})
            .at("verdict") == "b_better");
  const Json result = answer("compare", {judged_table()});
  CHECK(result.at("verdict") == "undecided");
  CHECK_THAT(result.at("difference").get<double>(), near(-0.032581));
  check_interval(result.at("interval"), -0.103066, 0.037904);
  CHECK_THAT(result.at("p_value").get<double>(), near(0.360620));
  CHECK_THAT(result.at("judge").at("slope").get<double>(), near(0.236559));
  CHECK_THAT(result.at("judge").at("uncorrected").get<double>(), near(0.135));
  CHECK_THAT(result.at("sentence").get<std::string>(), ContainsSubstring("flatters b"));
  CHECK(answer("leaderboard", {judged_table()}).at("significant_pairs") == 0);
  CHECK(answer("gate", {judged_table()}, {{"margin", 0.02}}).at("verdict") == "undecided");
}

TEST_CASE("runs that are labelled on different questions are each corrected alone") {
  const Json result = answer("compare", {judged_table(3)});
  CHECK_THAT(result.at("difference").get<double>(), near(-0.045775));
  // The reference adds the plain influences, with no allowance for the two fitted numbers.
  CHECK_THAT(result.at("se").get<double>(), near(0.052173, 6e-4));
  CHECK(result.at("b").at("mean") ==
        answer("summarize", {judged_table(3)}, {{"model", "b"}}).at("mean"));
}

TEST_CASE("a perfect judge still leaves room for errors that were not seen") {
  const Json run = file("run.csv", lines_for("id,judge,human", 2000, [](int id) {
                          return formatted("q{},1,{}", id, id % 40 == 0 ? "1" : "");
                        }));
  check_interval(answer("summarize", {run}).at("interval"),
                 1 - (2.010635 * std::sqrt(2.0 / (50 * 48))), 1);
}

TEST_CASE("labels that are too few, on another scale or not random get no interval") {
  CHECK(refusal("summarize", {labelled_where([](int id) { return id % 50 == 1; })}).at("code") ==
        "too_few_labels");
  const Json stars = file("run.csv", lines_for("id,judge,human", 200, [](int id) {
                            return formatted("q{},{},{}", id, id % 2,
                                             id % 7 == 0 ? std::to_string(1 + (id % 5)) : "");
                          }));
  CHECK(refusal("summarize", {stars}).at("code") == "labels_scale");

  const Json only_failures = labelled_where([](int id) { return id % 6 == 0; });
  const Json result = answer("summarize", {only_failures});
  CHECK(has_note(result, "labels_not_random"));
  CHECK(result.at("interval").is_null());
  CHECK(refusal("gate", {only_failures}, {{"min_rate", 0}}).at("code") == "labels_not_random");
  CHECK(has_note(answer("summarize", {labelled_where([](int id) { return id < 60; })}),
                 "labels_in_a_block"));
  CHECK_FALSE(has_note(answer("summarize", {labelled_where([](int id) { return id % 11 == 0; })}),
                       "labels_in_a_block"));
}

TEST_CASE("a sheet to label is a seeded sample without the judge's scores, and is read back") {
  const Json runs = file("runs.csv", lines_for("model,id,sample,score", 1200, [](int at) {
                           return formatted("{},q{},{},{:d}", at % 2 == 0 ? "a" : "b", at / 4,
                                            at / 2 % 2, at % 7 < 4);
                         }));
  const auto sheet = [&](int size, int seed) {
    return answer("import", {runs}, {{"to_label", size}, {"seed", seed}})
        .at("csv")
        .get<std::string>();
  };
  CHECK(sheet(80, 1).starts_with(sheet(40, 1)));
  CHECK(sheet(40, 2) != sheet(40, 1));
  CHECK_FALSE(sheet(40, 1).contains("score"));

  const Json filled =
      source("sheet.csv", replace_all(sheet(40, 1), ",,,,1,random\n", ",1,,,1,random\n"));
  const Json result = answer("compare", {runs}, {{"labels", filled}});
  CHECK(result.at("judge").at("labelled") == 40);
  CHECK(result.at("a").at("mean") == 1);
  CHECK(refusal("summarize", {file("sheet.csv", filled.at("text"))}).at("code") == "label_sheet");
  CHECK(refusal("compare", {runs},
                {{"labels", source("labels.csv", "model,id,label\na,q9999,1\nb,q1,0")}})
            .at("code") == "bad_label");
}

TEST_CASE("a suite corrects each benchmark by its own labels") {
  const auto rows = [](int only) {
    return file("suite.csv", lines_for("benchmark,id,judge,human", 900, [&](int id) {
                  const int benchmark = id < 300 ? 0 : 1;
                  if (only >= 0 && only != benchmark) return std::string();
                  return formatted("b{},q{},{:d},{}", benchmark, id, id % 3 != 0,
                                   id % (benchmark == 0 ? 2 : 13) == 0
                                       ? formatted("{:d}", id % 3 != 0 && id % 11 != 0)
                                       : "");
                }));
  };
  const Json suite = answer("suite", {rows(-1)}).at("runs").at(0);
  const Json first = answer("summarize", {rows(0)});
  const Json second = answer("summarize", {rows(1)});
  CHECK(suite.at("cells").at(1).at("interval") == second.at("interval"));
  CHECK_THAT(suite.at("mean").get<double>(),
             near((first.at("mean").get<double>() + second.at("mean").get<double>()) / 2));
  CHECK_THAT(suite.at("se").get<double>(),
             near(std::hypot(first.at("se").get<double>(), second.at("se").get<double>()) / 2));
  // By question, labels that favour one benchmark are no random sample.
  CHECK(has_note(answer("summarize", {rows(-1)}), "labels_not_random"));
}

TEST_CASE("a plan counts the labels that a precision needs") {
  const auto plan = [](double agreement) {
    return Json{{"baseline", 0.5},
                {"half_width", 0.05},
                {"judge_agreement", agreement},
                {"judged", 100000}};
  };
  // With no residual, t·√(2/(n(n − 2)) + 0.25/100000) first reaches 0.05 at n = 58.
  CHECK(answer("power", {}, plan(1)).at("labels") == 58);
  // A coin leaves all the variance: t·√(0.25/n + 2/(n(n − 2))).
  CHECK(answer("power", {}, plan(0.5)).at("labels") == 395);
  const Json saved = answer("power", {}, plan(0.9));
  CHECK(answer("power", {}, {{"plan", source("plan.json", saved.dump())}}).at("labels") ==
        saved.at("labels"));
  Json few = plan(0.9);
  few["judged"] = 200;
  CHECK(refusal("power", {}, few).at("code") == "impossible_plan");
}

}  // namespace

}  // namespace noisefloor::testing
