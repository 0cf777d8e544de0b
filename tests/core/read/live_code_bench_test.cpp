// The fixture has two contests of two problems, with two samples each: 11 10 and 00 01.
#include "harness_support.hpp"

namespace noisefloor::testing {
namespace {

const std::string stem = "livecodebench/Small-1.5/Scenario.codegeneration_2_0.2";

}  // namespace

TEST_CASE("A LiveCodeBench run is named by its folder, and contests are a second reading") {
  const Json summary = summary_through_export(fixture("livecodebench/Small-1.5"));
  CHECK(summary["run"] == "Small-1.5");
  CHECK(summary["answers"] == 8);
  CHECK(summary["account"]["stated_score"] == 0.5);
  CHECK(summary["account"]["errored"] == 1);
  CHECK(summary["account"]["timed_out"] == 1);
  CHECK(summary["scope"] == "questions");
  CHECK_THAT(summary["readings"]["clusters"]["se"].get<double>(), near(0.25));
  Json with_text = request("summarize", {fixture("livecodebench/Small-1.5")});
  with_text["with"] = Json::array({"text"});
  CHECK_THAT(ask(with_text).value("text", ""), ContainsSubstring("choice of contests"));
  check_mean(summary, 0.5);
}

TEST_CASE("LiveCodeBench's several tests of one problem are different questions") {
  Json json = fixture_json(stem + "_eval_all.json");
  for (Json& record : json) record["test_id"] = 0;
  json.push_back(json[0]);
  check_refused(json_file(json), "duplicate_answer", "r1_a/0");
  json.back()["test_id"] = 1;
  CHECK(answer("summarize", {json_file(json)})["questions"] == 5);
}

TEST_CASE("A LiveCodeBench grade that is not true or false is refused") {
  Json json = fixture_json(stem + "_eval_all.json");
  json[1]["graded_list"][0] = -2;
  check_refused(json_file(json), "bad_score", "r1_b");
}

TEST_CASE("LiveCodeBench's other files name the one to give") {
  for (const char* ending : {".json", "_eval.json"}) {
    check_refused(fixture(stem + ending), "companion_file", "_eval_all.json");
  }
}

TEST_CASE("LiveCodeBench's evidence has each sample's own output") {
  const Json evidence = evidence_of(fixture(stem + "_eval_all.json"), {{"question", "r2_a"}});
  CHECK(evidence["question"] == "Solve r2_a.");
  CHECK(evidence["answers"][0] == Json::array({"print(1)", "print(2)"}));
}

}  // namespace noisefloor::testing
