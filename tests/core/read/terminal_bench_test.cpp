// The fixture has three tasks of two trials: both pass (one after a timeout), one passes, and none
// does (one is ungraded, one timed out).
#include "harness_support.hpp"

namespace noisefloor::testing {
namespace {

Json trials_file() { return fixture_json("terminal-bench/night/results.json"); }

/// As the harness leaves it when stopped after so many trials, the first three of which pass.
void stop_after(Json& json, int trials) {
  json["results"].erase(json["results"].begin() + trials, json["results"].end());
  json.update({{"n_unresolved", trials - 3}, {"accuracy", 3.0 / trials}});
}

}  // namespace

TEST_CASE("A Terminal-Bench folder counts each trial once, and null as a failure") {
  const Json summary = summary_through_export(fixture("terminal-bench/night"));
  CHECK(summary["run"] == "shell-agent / acme/small");
  CHECK(summary["questions"] == 3);
  CHECK(summary["answers"] == 6);
  CHECK(summary["account"]["errored"] == 1);
  CHECK(summary["account"]["timed_out"] == 2);
  CHECK(summary["account"]["stated_score"] == 0.5);
  check_mean(summary, 0.5);
}

TEST_CASE("Terminal-Bench's resolved_ids are not read as SWE-bench's") {
  CHECK(answer("summarize", {json_file(trials_file())})["account"]["format"] ==
        "Terminal-Bench results");
  Json empty = trials_file();
  empty["results"] = Json::array();
  check_refused(json_file(empty), "no_results", "no scores");
}

TEST_CASE("A Terminal-Bench pass after a timeout is noted, and fails on request") {
  const Json run = fixture("terminal-bench/night");
  CHECK(has_note(answer("summarize", {run})["account"], "passed_after_timeout"));
  check_mean(answer("summarize", {run}, {{"timeouts", "fail"}}), 1.0 / 3);
}

TEST_CASE("A stopped Terminal-Bench run is known by its metadata or its trials' names") {
  check_refused(edited(fixture("terminal-bench/night"), "bench/night/results.json",
                       [](Json& json) { stop_after(json, 4); }),
                "incomplete_run", "4 of the run's 6 trials");
  Json alone = trials_file();
  stop_after(alone, 5);
  check_refused(json_file(alone), "incomplete_run", "5 of the run's 6 trials");
}

TEST_CASE("A mean stated over uneven repeats is explained, and is no mismatch") {
  Json json = trials_file();
  stop_after(json, 5);
  const Json summary = answer("summarize", {json_file(json)}, {{"allow_incomplete", true}});
  check_mean(summary, 0.5);
  CHECK(has_note(summary["account"], "uneven_repeats"));
  CHECK_FALSE(has_note(summary.at("account"), "stated_score_mismatch"));
}

TEST_CASE("Terminal-Bench results with a task deleted are refused by their own totals") {
  Json json = trials_file();
  json["results"].erase(json["results"].begin() + 4, json["results"].end());
  check_refused(json_file(json), "incomplete_run", "4 of the run's 6 trials");
}

TEST_CASE("Another Terminal-Bench run's metadata is not used") {
  const Json run = edited(fixture("terminal-bench/night"), "run_metadata.json",
                          [](Json& json) { json["run_id"] = "morning"; });
  CHECK(answer("summarize", {run})["run"] == "night");
}

TEST_CASE("A Terminal-Bench trial or metadata file names the file to give") {
  for (const char* path :
       {"run_metadata.json", "count-lines/count-lines.1-of-2.night/results.json"}) {
    check_refused(fixture(std::string("terminal-bench/night/") + path), "companion_file",
                  "results.json at the top");
  }
}

TEST_CASE("Terminal-Bench's evidence is the instruction and the tests' results") {
  const Json evidence = evidence_of(fixture("terminal-bench/night"), {{"question", "fix-build"}});
  CHECK(evidence["question"] == "Please fix build.");
  CHECK(evidence["answers"][0][1] == "test_output: failed");
}

}  // namespace noisefloor::testing
