// A reference that is written as each question's passes and tries.
#include "codes/codes_support.hpp"
#include "decide/decide_support.hpp"
#include "fixed_benchmark.hpp"

namespace noisefloor::testing {
namespace {

std::string counts_text(const Json& run) {
  return answer("import", {run}, {{"counts", true}}).at("csv");
}

TEST_CASE("counts have a row for each question, and read back to the same summary and alarm") {
  const std::string text = counts_text(reference_run());
  CHECK(std::ranges::count(text, '\n') == 121);
  const Json counts = file("reference.csv", text);
  const Json direct = answer("summarize", {reference_run()});
  const Json again = answer("summarize", {counts});
  for (const char* field : {"questions", "answers", "mean", "interval", "reruns", "pass_at_k"})
    CHECK(again.at(field) == direct.at(field));
  const Json alarm{{"alarm", true}};
  const Json alarm_direct = answer("gate", {reference_run(), new_run(10)}, alarm);
  const Json alarm_again = answer("gate", {counts, new_run(10)}, alarm);
  for (const char* field : {"verdict", "p_value", "unseen_drop", "new_failures"})
    CHECK(alarm_again.at(field) == alarm_direct.at(field));
  CHECK(counts_text(counts) == text);
}

TEST_CASE("counts keep the spread of whole seeds, which widens the next run's interval") {
  const Json seeds = table_of_rows("seeds.csv", "seed,id,score", 400, [](int at) {
    return formatted("{},q{},{:d}", at / 100, at % 100, at % 100 < 50 + (10 * (at / 100)));
  });
  const Json next = answer("summarize", {seeds})["reruns"]["next"];
  // The totals alone give 65% ± 3.18 × 12.9% × √1.25.
  CHECK(next["low"] < .25);
  CHECK(answer("summarize", {file("seeds.csv", counts_text(seeds))})["reruns"]["next"] == next);
}

TEST_CASE("counts do not depend on the order of the rows") {
  const auto written = [](int stride) {
    return counts_text(table_of_rows("run.csv", "id,score", 31, [=](int at) {
      const int id = at * stride % 31;
      return formatted("q{},{:d}", id, id % 3 > 0);
    }));
  };
  CHECK(written(1) == written(7));
}

TEST_CASE("counts are refused where they would lose grades or blanks") {
  const Json as_counts{{"counts", true}};
  CHECK(refusal("import", {graded("run", {.2, .5, .9})}, as_counts)["field"] == "counts");
  const Json blank = file("run.csv", "id,score\na,1\nb,\nc,0\n");
  const Json error = refusal("import", {blank}, as_counts);
  check_says(error, "answers with no score");
  const std::string text = answer("import", {blank}, with(as_counts, chosen(error, 1)))["csv"];
  CHECK_THAT(answer("summarize", {file("run.csv", text)})["mean"].get<double>(), near(1.0 / 3));
}

}  // namespace
}  // namespace noisefloor::testing
