// A judge's score, corrected by labels that were not drawn at random. The intervals are from their
// formulas, in SciPy.
#include "codes/codes_support.hpp"
#include "decide/decide_support.hpp"
#include "rated_answers.hpp"

namespace noisefloor::testing {
namespace {

/// The judge passes 400 of 500 answers, and nobody has labelled any.
Json unlabelled_run() {
  return table_of_rows("run.csv", "id,score", 500,
                       [](int id) { return formatted("q{},{:d}", id, id % 5 > 0); });
}

/// 30 good answers and 30 bad ones, of which the judge passes so many.
Json labels_of_another_set(int good_passed, int bad_passed) {
  const RatingCounts counts{{30 - bad_passed, bad_passed}, {30 - good_passed, good_passed}};
  const std::string text = lines_of_ratings(
      "id,human,judge", counts,
      [](int id, int person, int judge) { return formatted("other{},{},{}", id, person, judge); });
  return {{"labels", source("other.csv", text)}, {"labelled", "by-label"}};
}

TEST_CASE("labels that are half and half ask how they were drawn, unless the verdicts are too") {
  for (const char* op : {"summarize", "agreement"}) {
    const Json question = refusal(op, {half_and_half_table()});
    CHECK(question["code"] == "choose_labelled");
    check_says(question, "The judge passes 30 of the 60 labelled answers");
    CHECK(choices_of(question) == std::vector<std::string>{"by-judge", "by-label", "random"});
  }
  const Json even = table_of_rows("t.csv", "id,judge,human", 500, [](int id) {
    return formatted("q{},{},{}", id, id % 2, id % 7 == 0 ? std::to_string(id % 2) : "");
  });
  CHECK(says(answer("summarize", {even}), "assumed to be a random sample"));
}

TEST_CASE("labels that people half passed are first taken to be drawn by their own value") {
  const Json table = table_of_rows("t.csv", "id,judge,human", 500, [](int id) {
    const bool is_labelled = id % 5 < 2 && id / 5 % 10 % 3 == 1;
    return formatted("q{},{:d},{}", id, id % 5 > 0 || id % 20 == 0,
                     is_labelled ? std::to_string(id % 5) : "");
  });
  CHECK(choices_of(refusal("summarize", {table})).at(0) == "by-label");
}

TEST_CASE("labels drawn by the judge's verdict are weighed by the share of each verdict") {
  const Json result = summary_through_export(half_and_half_table(), {{"labelled", "by-judge"}});
  CHECK_THAT(result["mean"].get<double>(), near((.8 * .9) + (.2 * .2)));
  check_interval(result["interval"], .647738, .872262);
  CHECK(says(result, "drawn by the judge's verdict"));
}

TEST_CASE("labels drawn by their own value correct the judge's rate by its rates of error") {
  const Json result = answer("summarize", {half_and_half_table()}, {{"labelled", "by-label"}});
  const double true_positives = 27.0 / 33;
  const double true_negatives = 24.0 / 27;
  CHECK_THAT(result["mean"].get<double>(),
             near((.8 + true_negatives - 1) / (true_positives + true_negatives - 1)));
  CHECK(says(result, "assuming that the judge errs on the others as it does on those"));
}

TEST_CASE("labels from another set correct a run that has none, and its export keeps them") {
  const Json result = summary_through_export(unlabelled_run(), labels_of_another_set(27, 6));
  CHECK_THAT(result["mean"].get<double>(), near(6.0 / 7));
  check_interval(result["interval"], .731857, 1);
}

TEST_CASE("a judge that does no better than chance on another set corrects nothing") {
  const Json error = refusal("summarize", {unlabelled_run()}, labels_of_another_set(20, 20));
  CHECK(error["code"] == "too_few_labels");
  check_says(error, "no better than chance");
}

TEST_CASE("a sheet drawn by the judge's verdict says so when it comes back") {
  const Json drawn{{"to_label", 60}, {"labelled", "by-judge"}};
  const std::string sheet = answer("import", {unlabelled_run()}, drawn)["csv"];
  std::string filled;
  int failures = 0;
  for (const std::string_view line : split(trim(sheet), '\n')) {
    auto cells = mapped(split(line, ','), [](std::string_view it) { return std::string(it); });
    if (!filled.empty()) cells.at(3) = std::stoi(cells.at(1).substr(1)) % 5 > 0 ? "1" : "0";
    failures += cells.at(3) == "0" ? 1 : 0;
    filled += join(cells, ",") + '\n';
  }
  // A random sheet would have about 12.
  CHECK(failures >= 18);
  const Json labels{{"labels", source("sheet.csv", filled)}};
  const Json result = answer("summarize", {unlabelled_run()}, labels);
  CHECK_THAT(result["mean"].get<double>(), near(.8));
  CHECK(says(result, "labels on 60 questions, drawn by the judge's verdict"));
  check_says(refusal("summarize", {unlabelled_run()}, with(labels, {{"labelled", "random"}})),
             "recorded that these labels were drawn as \"by-judge\"");
}

TEST_CASE("a sheet cannot be drawn by labels that nobody has given yet") {
  CHECK(refusal("import", {unlabelled_run()},
                {{"to_label", 60}, {"labelled", "by-label"}})["field"] == "labelled");
}

TEST_CASE("the labels that a plan asks for by the judge's verdict give its half-width") {
  const Json plan = answer("power", {},
                           {{"baseline", .5},
                            {"half_width", .06},
                            {"judge_agreement", .9},
                            {"judged", 2000},
                            {"interval_of", "run"}});
  CHECK(plan["labels_by_design"]["random"] == plan["labels"]);
  const int of_each = (plan["labels_by_design"]["by-judge"].get<int>() + 1) / 2;
  const Json table = table_of_rows("t.csv", "id,judge,human", 2000, [&](int id) {
    const bool is_good = (id % 2 == 1) != (id / 2 % 10 == 5);
    return formatted("q{},{},{}", id, id % 2, id / 2 < of_each ? formatted("{:d}", is_good) : "");
  });
  const Json interval = answer("summarize", {table}, {{"labelled", "by-judge"}})["interval"];
  CHECK_THAT((interval["high"].get<double>() - interval["low"].get<double>()) / 2, near(.06, .003));
}

TEST_CASE("a gap by labels from another set needs each run's own labels") {
  const Json other = table_of_rows("other-run.csv", "id,score", 500,
                                   [](int id) { return formatted("q{},{:d}", id, id % 5 > 1); });
  CHECK(refusal("compare", {unlabelled_run(), other}, labels_of_another_set(27, 6))["code"] ==
        "no_labels");
  const auto rows = [](int id, int person, int judge) {
    return formatted("run,x{0},{1},{2}\nother-run,x{0},{1},{2}", id, person, judge);
  };
  const Json labels =
      source("own.csv", lines_of_ratings("model,id,human,judge", {{24, 6}, {3, 27}}, rows));
  const Json result =
      answer("compare", {unlabelled_run(), other}, {{"labels", labels}, {"labelled", "by-label"}});
  CHECK_THAT(result["difference"].get<double>(), near(-.2 / .7));
  CHECK(result["interval"]["method"] == "rogan_gladen");
}

}  // namespace
}  // namespace noisefloor::testing
