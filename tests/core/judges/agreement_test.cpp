// κ is scikit-learn's. Wilson's intervals and the paired t tests are SciPy's.
#include "codes/codes_support.hpp"
#include "decide/decide_support.hpp"
#include "rated_answers.hpp"

namespace noisefloor::testing {
namespace {

const RatingCounts counts_of_three_levels{{20, 4, 1}, {3, 15, 5}, {2, 2, 8}};

TEST_CASE("a judge's verdicts get κ, both rates of error, and the table of who said what") {
  const Json result = answer("agreement", {ratings_table({{17, 3}, {4, 36}})});
  const Json& judge = result["judges"].at(0);
  CHECK(result["scale"] == "verdicts");
  CHECK_THAT(judge["agreement"].get<double>(), near(53.0 / 60));
  check_interval(judge["agreement_interval"], .778212, .942323);
  CHECK_THAT(judge["chance_agreement"].get<double>(), near(((20 * 21) + (40 * 39)) / 3600.0));
  CHECK_THAT(judge["kappa"]["value"].get<double>(), near(.740741));
  check_interval(judge["kappa"]["interval"], .502018, .881280);
  check_interval(judge["true_positive_rate_interval"], .769482, .960420);
  check_interval(judge["true_negative_rate_interval"], .639581, .947631);
  CHECK(judge["table"] == Json::parse("[[17, 3], [4, 36]]"));
  CHECK(judge["lean"]["leans"] == false);
  CHECK(result["disagreements"].size() == 7);
  CHECK(says(result,
             "The judge passes 3 of the 20 answers that people fail. With so few, that could be "
             "anywhere from 5% to 36%."));
}

TEST_CASE("more labels are asked for only until the first rate is as narrow as wanted") {
  const Json table = ratings_table({{17, 3}, {4, 36}});
  // Wilson's half-width at a rate of 0.7936 is first under 0.1 at 62 failures, a third of all.
  CHECK(answer("agreement", {table})["judges"][0]["more_labels"] == 3 * (62 - 20));
  CHECK(answer("agreement", {table}, {{"half_width", .2}})["judges"][0]["more_labels"] == 0);
}

TEST_CASE("a judge that always passes is no better than chance, however often it agrees") {
  const Json result = answer("agreement", {ratings_table({{0, 10}, {0, 90}})});
  const Json& judge = result["judges"].at(0);
  CHECK(judge["kappa"]["value"] == 0);
  CHECK(judge["true_negative_rate"] == 0);
  CHECK_THAT(judge["lean"]["p_value"].get<double>(), near(0x1p-9));
  CHECK(says(result, "too lenient"));
  CHECK(says(result, "Do not rely on it: agreeing on 90% is just what chance would give."));
}

TEST_CASE("labels with no failure show nothing of whether a judge catches one") {
  const Json result = answer("agreement", {ratings_table({{0, 0}, {0, 40}})});
  CHECK(result["judges"][0]["kappa"]["value"].is_null());
  CHECK(result["judges"][0]["true_negative_rate"].is_null());
  CHECK(says(result, "nothing shows whether the judge would catch a bad one"));
}

TEST_CASE("words are classes, with the plain κ") {
  const Json result =
      answer("agreement", {ratings_table(counts_of_three_levels, {"cat", "dog", "owl"})});
  CHECK(result["scale"] == "classes");
  CHECK(result["levels"] == Json::array({"cat", "dog", "owl"}));
  CHECK(result["judges"][0]["table"] == Json(counts_of_three_levels));
  CHECK_THAT(result["judges"][0]["kappa"]["value"].get<double>(), near(.561102));
}

TEST_CASE("numbers are grades with the quadratic κ, unless they are said to be something else") {
  const Json table = ratings_table(counts_of_three_levels, {"1", "2", "3"});
  const Json result = answer("agreement", {table});
  CHECK(result["scale"] == "grades");
  CHECK_THAT(result["judges"][0]["kappa"]["value"].get<double>(), near(.635002));
  CHECK_THAT(result["judges"][0]["lean"]["difference"].get<double>(), near(2.0 / 60));
  const Json as_classes = answer("agreement", {table}, {{"scale", "classes"}});
  CHECK_THAT(as_classes["judges"][0]["kappa"]["value"].get<double>(), near(.561102));
  CHECK(answer("agreement", {table}, {{"pass_at", 2}})["judges"][0]["table"] ==
        Json::parse("[[20, 5], [5, 30]]"));
}

TEST_CASE("each judge is held to how well several people agree, with Holm's correction") {
  const Json result = answer("agreement", {panel_table()});
  CHECK(result["people"]["names"].size() == 3);
  CHECK_THAT(result["people"]["agreement"].get<double>(), near(.807407));
  const Json& good = result["judges"].at(0)["against_people"];
  const Json& poor = result["judges"].at(1)["against_people"];
  CHECK_THAT(good["difference"].get<double>(), near(.062963));
  CHECK_THAT(good["p_value"].get<double>(), near(.007217));
  CHECK_THAT(good["p_holm"].get<double>(), near(.014434));
  CHECK(good["verdict"] == "better");
  CHECK_THAT(poor["p_value"].get<double>(), near(.022093));
  CHECK(poor["verdict"] == "worse");
}

TEST_CASE("people's grades with gaps give the α of Krippendorff's published example") {
  const Json table = file("grades.csv",
                          "id,human_a,human_b,human_c,human_d,judge\n"
                          "u1,1,1,,1,1\nu2,2,2,3,2,2\nu3,3,3,3,3,3\nu4,3,3,3,3,4\nu5,2,2,2,2,2\n"
                          "u6,1,2,3,4,2\nu7,4,4,4,4,4\nu8,1,1,2,1,1\nu9,2,2,2,2,2\nu10,,5,5,5,5\n"
                          "u11,,,1,1,1\nu12,,3,,,3\n");
  const Json people = answer("agreement", {table})["people"];
  CHECK(people["answers"] == 11);
  CHECK_THAT(people["alpha"].get<double>(), near(.849, 5e-4));
  CHECK_THAT(people["nominal_alpha"].get<double>(), near(.743, 5e-4));
}

TEST_CASE("of several judges, one that is surely the best is named") {
  const Json result = answer("agreement", {panel_table()});
  CHECK(result["best_judge"] == "judge_good");
  CHECK(says(result, "Use judge_good"));
}

TEST_CASE("judges that differ on two answers are too close to call") {
  const Json table = table_of_rows("two.csv", "id,human,judge_v1,judge_v2", 60, [](int id) {
    const bool is_good = id % 3 > 0;
    return formatted("q{},{:d},{:d},{:d}", id, is_good, is_good != (id < 7), is_good != (id < 5));
  });
  const Json result = answer("agreement", {table});
  CHECK(result["best_judge"].is_null());
  CHECK(says(result, "judge_v2 comes first, but is too close to call against judge_v1"));
}

TEST_CASE("labels drawn by the judge's verdict are weighed back to all of its answers") {
  const Json judge =
      answer("agreement", {half_and_half_table()}, {{"labelled", "by-judge"}})["judges"].at(0);
  // Of all the answers, 72% are rightly passed, 8% wrongly passed, 4% wrongly failed.
  CHECK_THAT(judge["agreement"].get<double>(), near(.88));
  CHECK_THAT(judge["true_positive_rate"].get<double>(), near(.72 / .76));
  CHECK_THAT(judge["true_negative_rate"].get<double>(), near(.16 / .24));
  CHECK_THAT(judge["kappa"]["value"].get<double>(), near((.88 - .656) / (1 - .656)));
}

TEST_CASE("alike answers to one question do not count as further evidence") {
  const std::string text = lines_of_ratings(
      "id,sample,human,judge", {{17, 3}, {4, 36}}, [](int id, int person, int judge) {
        return formatted("q{0},1,{1},{2}\nq{0},2,{1},{2}\nq{0},3,{1},{2}", id, person, judge);
      });
  const Json judge = answer("agreement", {file("thrice.csv", text)})["judges"].at(0);
  CHECK(judge["answers"] == 180);
  // Wilson's limits for 17 of 20 questions. Those for 51 of 60 answers are 0.74 and 0.92.
  CHECK(judge["true_negative_rate_interval"]["low"] <= .639582);
  CHECK(judge["true_negative_rate_interval"]["high"] >= .947631);
}

}  // namespace
}  // namespace noisefloor::testing
