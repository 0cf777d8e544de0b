// Predictions against targets, and perplexity. The scores are scikit-learn's, and the errors of
// their gaps are a jackknife's.

#include <tuple>

#include "suite_support.hpp"
#include "synthetic.hpp"

namespace noisefloor::testing {
namespace {

TEST_CASE("precision, recall, F1 and macro-F1 are compared by question") {
  for (const auto& [metric, a, b, jackknife] : {std::tuple("precision", 0.666667, 1.0, 0.058778),
                                                {"recall", 0.733333, 0.8, 0.078827},
                                                {"f1", 0.698413, 0.888889, 0.057361},
                                                {"macro_f1", 0.742781, 0.886710, 0.038265}}) {
    CAPTURE(metric);
    const Json options{{"metric", metric}, {"positive", "c1"}};
    const Json result = answer("compare", {predictions_table()}, options);
    CHECK_THAT(result.at("a").at("mean").get<double>(), near(a));
    CHECK_THAT(result.at("difference").get<double>(), near(b - a, 2e-6));
    // Ours is padded, so it is a little larger.
    CHECK(result.at("se") > jackknife);
    CHECK(result.at("se") < 1.15 * jackknife);
    CHECK(result.at("scores").at("estimand") == metric);
    CHECK(answer("leaderboard", {predictions_table()}, options).at("pairs").at(0).at("p_value") ==
          result.at("p_value"));
    CHECK(answer("compare", {file("again.csv", answer("import", {predictions_table()}).at("csv"))},
                 options)
              .at("interval") == result.at("interval"));
  }
}

TEST_CASE("accuracy is the headline until another metric is chosen") {
  const Json result = answer("compare", {predictions_table()}, {{"positive", "c1"}});
  CHECK(result.at("test") == "exact_mcnemar");
  CHECK(result.at("class_scores").size() == 5);
  const Json asked = refusal("compare", {predictions_table()}, {{"metric", "f1"}});
  CHECK(asked.at("code") == "choose_positive");
  CHECK(choices_of(asked) == std::vector<std::string>{"c0", "c1", "c2"});
  CHECK(refusal("compare", {predictions_table()}, {{"metric", "f1"}, {"positive", "c9"}})
            .at("code") == "unknown_class");
}

TEST_CASE("a score with no value is refused, and a perfect one keeps an interval") {
  const auto table = [](const char* for_positives) {
    return file("run.csv", lines_for("id,gold,prediction", 100, [&](int id) {
                  return formatted("{},{},{}", id, id < 5 ? "yes" : "no",
                                   id < 5 ? for_positives : "no");
                }));
  };
  CHECK(refusal("summarize", {table("no")}, {{"metric", "precision"}, {"positive", "yes"}})
            .at("code") == "undefined_score");
  const Json perfect = answer("summarize", {table("Yes")}, {{"metric", "f1"}, {"positive", "yes"}});
  CHECK(perfect.at("mean") == 1);
  CHECK(perfect.at("interval").at("low") < 0.75);
  CHECK(has_note(perfect, "rare_classes"));
}

TEST_CASE("copying every answer does not move an F1's interval") {
  const auto table = [](int copies) {
    return file("run.csv", lines_for("id,sample,target,prediction", 60 * copies, [](int at) {
                  return formatted("{},{},{},{}", at % 60, at / 60, at % 2,
                                   at % 60 % 7 < 2 ? 1 : at % 2);
                }));
  };
  const Json options{{"metric", "f1"}, {"positive", "1"}};
  const Json once = answer("summarize", {table(1)}, options).at("interval");
  check_interval(answer("summarize", {table(3)}, options).at("interval"), once.at("low"),
                 once.at("high"), 1e-12);
}

TEST_CASE("lm-eval's perplexity is a ratio of sums over documents") {
  std::string text;
  for (int id = 0; id < 80; ++id) {
    const double words = 10 + (id % 9 * 5);
    text += Json{{"doc_id", id},
                 {"doc", {{"page", id}}},
                 {"target", ""},
                 {"arguments", Json::object()},
                 {"resps", Json::array()},
                 {"filtered_resps", Json::array()},
                 {"filter", "none"},
                 {"metrics", {"word_perplexity"}},
                 {"word_perplexity", {-words * (2 + (id % 5 / 4.0)), words}}}
                .dump() +
            "\n";
  }
  const Json result =
      summary_through_export(file("samples_wikitext_2025-01-01T00-00-00.000000.jsonl", text));
  CHECK_THAT(result.at("mean").get<double>(), near(12.169704));
  CHECK_THAT(result.at("se").get<double>(), near(0.517999));
  CHECK(result.at("scores").at("direction") == "lower");
}

TEST_CASE("True and False are the classes 1 and 0") {
  CHECK(answer("summarize",
               {file("p.csv", "id,target,prediction\n1,0,False\n2,1,True\n3,1,False\n4,0,False")})
            .at("mean") == 0.75);
}

}  // namespace

}  // namespace noisefloor::testing
