// The dealt test's p is from convolving SciPy's hypergeometric distributions.
#include "codes/codes_support.hpp"
#include "decide/decide_support.hpp"
#include "fixed_benchmark.hpp"

namespace noisefloor::testing {
namespace {

const Json as_alarm{{"alarm", true}};

Json alarm_of(const Json& reference, const Json& run, const Json& more = Json::object()) {
  return answer("gate", {reference, run}, with(as_alarm, more));
}

TEST_CASE("an alarm by question fails a run that reruns do not explain, and names what broke") {
  const Json result = alarm_of(reference_run(), new_run(10));
  check_stands(result, "fail");
  CHECK_THAT(result["p_value"].get<double>(), near(.009828192, 1e-9));
  CHECK(result["new_failures"] ==
        Json::array({"q0", "q1", "q2", "q3", "q4", "q5", "q6", "q7", "q8", "q9"}));
}

TEST_CASE("an alarm's pass says what could have gone unseen, and never that it is no worse") {
  const Json result = alarm_of(reference_run(), new_run(3));
  check_stands(result, "pass");
  CHECK(result["unseen_drop"] >= result["reruns"]["drop_caught"]);
  CHECK(says(result, "could have gone unseen"));
  CHECK_FALSE(says(result, "no worse"));
}

TEST_CASE("an alarm does not sound for a gain") {
  const Json result = alarm_of(reference_run(), new_run(10), {{"score_direction", "lower"}});
  CHECK(result["p_value"] < .05);
  check_stands(result, "pass");
}

TEST_CASE("an alarm on a total fails just below the reference's threshold") {
  check_stands(alarm_of(reference_run(), file("new", "83/120")), "pass");
  check_stands(alarm_of(reference_run(), file("new", "82/120")), "fail");
}

TEST_CASE("an alarm on a total of other questions is refused") {
  check_says(refusal("gate", {reference_run(), file("new", "70/100")}, as_alarm),
             "The reference has 120 questions, and the new run 100");
}

TEST_CASE("two totals that each average many answers leave less to luck") {
  const Json card = file("card", "32/40");
  const Json mine = file("mine", "28/40");
  check_stands(alarm_of(card, mine), "pass");
  check_stands(alarm_of(card, mine, {{"answers_per_question", "64,8"}}), "fail");
}

TEST_CASE("an alarm that no run could sound is undecided") {
  const Json result = alarm_of(file("old", "1/3"), file("new", "0/3"));
  CHECK(result["verdict"] == "undecided");
  CHECK(says(result, "no run could be bad enough"));
}

TEST_CASE("an alarm does not pass a run that left out the questions that it might have failed") {
  const Json cut =
      table_of_rows("new.csv", "id,score", 60, [](int id) { return formatted("q{},1", id); });
  CHECK(alarm_of(reference_run(), cut)["verdict"] == "undecided");
}

TEST_CASE("a repeated baseline and one new run can be compared as reruns") {
  const Json result = answer("compare", {reference_run(), new_run(10)}, {{"scope", "reruns"}});
  CHECK_THAT(result["p_value"].get<double>(), near(.009828192, 1e-9));
}

}  // namespace
}  // namespace noisefloor::testing
