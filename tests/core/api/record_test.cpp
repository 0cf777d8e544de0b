// What lets someone else check a result: its record, and its paragraph of methods.
#include <version.hpp>

#include "changed_runs.hpp"
#include "codes/codes_support.hpp"
#include "fixed_benchmark.hpp"
#include "rated_answers.hpp"

namespace noisefloor::testing {
namespace {

Json recorded(const std::string& op, const std::vector<Json>& runs, const Json& options = nullptr) {
  return ask(with(request(op, runs, options), {{"record", true}}));
}

std::string methods_of(const std::string& op, const std::vector<Json>& runs,
                       const Json& options = nullptr) {
  return section_words(answer_with_view(op, runs, options), "paper");
}

TEST_CASE("a record has the version, the command, the options and each input") {
  const std::vector runs{reference_run(), new_run(3)};
  Json result = recorded("compare", runs, {{"alpha", .01}, {"width", 60}});
  const Json record = result.at("record");
  CHECK(record["version"] == NOISEFLOOR_VERSION);
  CHECK(record["command"] == "compare");
  CHECK(record["options"] == Json{{"alpha", .01}});
  CHECK(record["inputs"] == Json::array({runs[0]["sources"][0], runs[1]["sources"][0]}));
  result.erase("record");
  CHECK(result == answer("compare", runs, {{"alpha", .01}}));
}

TEST_CASE("a file that is given as an option is among a record's inputs") {
  const Json record =
      recorded("summarize", {part_of_run(is_every_fifth)}, {{"earlier", earlier_runs()}})["record"];
  CHECK(record["options"]["earlier"] == "earlier.csv");
  CHECK(record["inputs"].at(1) == earlier_runs());
}

TEST_CASE("the reading in a record names the columns that were guessed, and can be replayed") {
  const Json run = file("run.csv", "task_id,passed\na,1\nb,0\nc,1\n");
  const Json result = recorded("summarize", {run});
  const Json& options = result["record"]["readings"].at(0)["options"];
  CHECK(options["question_col"] == "task_id");
  CHECK(options["score_col"] == "passed");
  CHECK(answer("summarize", {run}, options)["interval"] == result["interval"]);
}

TEST_CASE("the methods name the tests that were used, at their level, and no others") {
  const std::string of_pair = methods_of("compare", {paired({50, 15, 5, 20})}, {{"alpha", .01}});
  CHECK_THAT(of_pair, ContainsSubstring("Noisefloor " NOISEFLOOR_VERSION));
  CHECK_THAT(of_pair, ContainsSubstring("α = 0.01, by McNemar's exact test (McNemar 1947)"));
  CHECK_THAT(of_pair, ContainsSubstring("99% intervals"));
  CHECK_THAT(of_pair, !ContainsSubstring("Holm") && !ContainsSubstring("Fisher"));
  const std::string of_totals = methods_of("compare", {file("a", "65/100"), file("b", "50/100")});
  CHECK_THAT(of_totals, ContainsSubstring("Fisher's exact test") && !ContainsSubstring("McNemar"));
}

TEST_CASE("the methods cover clusters, slices, records, judges and parts where those are used") {
  CHECK_THAT(methods_of("compare", {sliced_table(is_long_and_lost)}, {{"cluster_col", "shelf"}}),
             ContainsSubstring("Clusters of questions") && ContainsSubstring("Each slice"));
  CHECK_THAT(methods_of("leaderboard", {checkpoints_table({60, 100, 140})},
                        {{"step_col", "step"}, {"draws", 0}}),
             ContainsSubstring("A record counted as real") && ContainsSubstring("Holm 1979"));
  CHECK_THAT(methods_of("agreement", {panel_table()}), ContainsSubstring("Cohen 1960"));
  CHECK_THAT(methods_of("summarize", {part_of_run(is_every_fifth)}, {{"earlier", earlier_runs()}}),
             ContainsSubstring("Cochran 1977"));
}

TEST_CASE("the methods are printed in full, and not on the first screen") {
  const auto printed = [](const Json& options) {
    const Json asked = request("compare", {paired({50, 15, 5, 20})}, options);
    return ask(with(asked, {{"with", Json::array({"text"})}})).at("text").get<std::string>();
  };
  CHECK_THAT(printed({{"full", true}}), ContainsSubstring("Methods, for a paper"));
  CHECK_THAT(printed(nullptr), !ContainsSubstring("Methods, for a paper"));
}

}  // namespace
}  // namespace noisefloor::testing
