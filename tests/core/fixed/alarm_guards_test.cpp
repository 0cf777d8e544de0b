// What an alarm must not pass, though the total alone looks fine.
#include "codes/codes_support.hpp"
#include "decide/decide_support.hpp"
#include "fixed_benchmark.hpp"

namespace noisefloor::testing {
namespace {

TEST_CASE("an alarm refuses the total of a run that was cut to half of the questions") {
  check_says(refusal("gate", {reference_run(), file("new", "45/60")}, {{"alarm", true}}),
             "The reference has 120 questions, and the new run 60");
}

TEST_CASE("an alarm does not pass a drop on one benchmark that a gain on another hides") {
  const Json table = file("suite.csv", suite_header + suite_rows("old", "up", digits_of(50, 50)) +
                                           suite_rows("old", "down", digits_of(80, 20)) +
                                           suite_rows("new", "up", digits_of(80, 20)) +
                                           suite_rows("new", "down", digits_of(50, 50)));
  const Json result = answer("gate", {table}, {{"alarm", true}});
  check_says(doubt_of(result, "pass", "benchmark_worse"), "\"down\"");
  check_stands(answer("gate", {table}, {{"alarm", true}, {"average_only", true}}), "pass");
}

TEST_CASE("an alarm cannot allow for other questions") {
  CHECK(refusal("gate", {reference_run(), new_run(0)},
                {{"alarm", true}, {"scope", "questions"}})["field"] == "scope");
}

}  // namespace
}  // namespace noisefloor::testing
