// Ratings that would flatter or wrong a judge, if they were taken as they stand.
#include "codes/codes_support.hpp"
#include "decide/decide_support.hpp"
#include "rated_answers.hpp"

namespace noisefloor::testing {
namespace {

TEST_CASE("a judge that skips what it would get wrong is not named the best") {
  const auto best_if_skipping = [](int skipped) {
    const Json table = table_of_rows("t.csv", "id,human,judge_a,judge_b", 200, [=](int id) {
      const bool is_good = id % 3 > 0;
      return formatted("q{},{:d},{:d},{}", id, is_good, is_good != (id % 8 == 0),
                       id < skipped ? "" : formatted("{:d}", is_good));
    });
    return answer("agreement", {table}).at("best_judge");
  };
  CHECK(best_if_skipping(1) == "judge_b");
  CHECK(best_if_skipping(60).is_null());
}

TEST_CASE("turns of one conversation are a cluster, found by its name or given") {
  const auto lowest_agreement = [](const std::string& column, const Json& options) {
    const Json table = table_of_rows("t.csv", "id," + column + ",human,judge", 250, [](int id) {
      const bool is_good = id / 10 % 3 > 0;
      return formatted("q{},c{},{:d},{:d}", id, id / 10, is_good, is_good != (id < 50));
    });
    return answer("agreement", {table}, options)["judges"][0]["agreement_interval"]["low"]
        .get<double>();
  };
  // Wilson's lower limit is 0.609 for 20 of 25 conversations, and 0.746 for 200 of 250 turns.
  CHECK(lowest_agreement("conversation_id", nullptr) < .61);
  CHECK(lowest_agreement("shelf", {{"cluster_col", "shelf"}}) < .61);
}

TEST_CASE("a −1 beside passes and failures is asked about, and may be left out") {
  const Json table = table_of_rows("t.csv", "id,human,judge", 90, [](int id) {
    return formatted("q{},{},{:d}", id, id % 2 == 0 ? -1 : std::min(1, id % 5), id % 5 > 0);
  });
  const Json question = refusal("agreement", {table});
  CHECK(question["code"] == "choose_unscored");
  const Json result = answer("agreement", {table}, chosen(question, 0));
  CHECK(result["labelled"] == 45);
  CHECK(result["judges"][0]["agreement"] == 1);
}

TEST_CASE("grades out of 10 against grades out of 5 are refused until they are said to be alike") {
  const Json table = table_of_rows("t.csv", "id,human,judge", 40, [](int id) {
    return formatted("q{},{},{}", id, 1 + (id % 5), 2 + (2 * (id % 5)));
  });
  const Json error = refusal("agreement", {table});
  CHECK(error["code"] == "labels_scale");
  CHECK(answer("agreement", {table}, chosen(error, 0))["judges"][0]["lean"]["difference"] == 3);
}

TEST_CASE("labels on the judge's failures alone are not taken for a random sample") {
  const Json table = table_of_rows("t.csv", "id,human,judge", 200, [](int id) {
    return formatted("q{},{},{:d}", id, id % 4 > 0 ? "" : formatted("{:d}", id % 20 == 0),
                     id % 4 > 0);
  });
  const Json question = refusal("agreement", {table});
  CHECK(question["code"] == "choose_labelled");
  check_says(question, "0 of the 50 labelled answers");
}

TEST_CASE("a judge that is surely worse than chance may be coded the other way round") {
  CHECK(says(answer("agreement", {ratings_table({{3, 17}, {36, 4}})}), "the other way round"));
}

TEST_CASE("a spreadsheet's row of totals is not taken for a grade") {
  const Json table = table_of_rows("t.csv", "id,human,judge", 31, [](int id) {
    return id == 30 ? "Total,20,20" : formatted("q{0},{1:d},{1:d}", id, id % 3 > 0);
  });
  check_place(refusal("agreement", {table}), "t.csv", 32);
}

TEST_CASE("a grade that passes is refused for ratings that are verdicts already") {
  CHECK(refusal("agreement", {ratings_table({{17, 3}, {4, 36}})}, {{"pass_at", 3}})["field"] ==
        "pass_at");
}

}  // namespace
}  // namespace noisefloor::testing
