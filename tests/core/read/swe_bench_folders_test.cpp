#include "base/text.hpp"
#include "harness_support.hpp"

namespace noisefloor::testing {
namespace {

std::string id(int number) { return formatted("acme__widgets-{}", number); }

Json report(const std::string& run_folder, int number, bool resolved) {
  const Json json{{id(number), {{"patch_exists", true}, {"resolved", resolved}}}};
  return source(formatted("{}/{}/report.json", run_folder, id(number)), json.dump());
}

/// Tasks 1 and 2 are resolved and 3 is not.
Json reports() {
  return folder({report("logs/run/small", 1, true), report("logs/run/small", 2, true),
                 report("logs/run/small", 3, false),
                 source("logs/run/small/acme__widgets-1/patch.diff", "--- a/x\n+++ b/x\n"),
                 source("logs/run/small/acme__widgets-4/run_instance.log", "Patch failed\n")});
}

Json details(const std::string& run_folder, const std::string& outcomes) {
  Json json;
  int number = 0;
  for (const char outcome : outcomes) {
    json[id(++number)] = {{"cost", 0.25}, {"api_calls", 9}, {"resolved", outcome == '1'}};
  }
  return source(run_folder + "/per_instance_details.json", json.dump());
}

Json results(const std::string& run_folder, const std::vector<std::string>& resolved) {
  const Json json{{"no_generation", Json::array()}, {"no_logs", {id(5)}}, {"resolved", resolved}};
  return source(run_folder + "/results/results.json", json.dump());
}

/// As in SWE-bench/experiments.
Json experiments() {
  return folder({
      source("verified/README.md", "# Submissions\n"),
      source("verified/20250101_alpha/metadata.yaml", "name: Alpha\n"),
      source("verified/20250101_alpha/all_preds.jsonl",
             R"({"instance_id": "acme__widgets-1", "model_patch": ""})"),
      report("verified/20250101_alpha/logs", 1, true),
      source("verified/20250101_alpha/results/resolved_by_repo.json",
             R"({"acme/widgets": {"resolved": 2, "total": 5}})"),
      results("verified/20250101_alpha", {id(1), id(2)}),
      results("verified/20250202_beta", {id(1), id(3), id(4)}),
      details("verified/20250303_gamma", "11110"),
  });
}

std::vector<std::string> names_in(const Json& run) {
  const Json listed = answer("runs", {run});
  std::vector<std::string> names;
  for (const Json& entry : listed["runs"]) names.push_back(entry["run"]);
  return names;
}

}  // namespace

TEST_CASE("A folder of per-task reports gives no rate without a total") {
  const Json result = ask(request("summarize", {reports()}));
  CHECK(result.at("mean").is_null());
  CHECK_THAT(result.dump(), ContainsSubstring("total_needed"));
}

TEST_CASE("With a total, tasks that left no report are failures") {
  const Json summary = summary_through_export(reports(), {{"total", 5}});
  CHECK(summary["run"] == "small");
  CHECK(summary["questions"] == 5);
  check_mean(summary, 0.4);
}

TEST_CASE("Each model's folder of per-task reports is a run") {
  const Json run = folder({report("logs/run/large", 1, true), report("logs/run/large", 2, true),
                           report("logs/run/small", 1, true), report("logs/run/small", 3, false)});
  const Json result = answer("compare", {run}, {{"total", 4}});
  CHECK(result["table"] == Json{{"both", 1}, {"a_only", 1}, {"b_only", 0}, {"neither", 2}});
}

TEST_CASE("Reports of one model's name in two folders are two runs") {
  const Json runs =
      folder({report("logs/first/small", 1, true), report("logs/second/small", 2, true)});
  const Json result = answer("compare", {runs}, {{"total", 5}});
  CHECK(result["b"]["run"] == "small (second)");
  CHECK(answer("summarize", {runs}, {{"total", 5}, {"model", "small (2)"}})["run"] ==
        "small (second)");
  CHECK(result["table"] == Json{{"both", 0}, {"a_only", 1}, {"b_only", 1}, {"neither", 3}});
}

TEST_CASE("Reports beside a run's details are not a second run, and empty ones are named") {
  Json run = folder({source("g/per_instance_details.json",
                            R"({"a": {"resolved": true}, "b": {"resolved": false}})"),
                     report("g/logs", 1, true)});
  CHECK(answer("summarize", {run})["questions"] == 2);
  for (const char* text : {"", "{\"acme__wid"}) {
    run["sources"][1]["text"] = text;
    CHECK(has_note(answer("summarize", {run}), "files_skipped"));
  }
}

TEST_CASE("A per-task report that is cut short stops the job, by name") {
  Json run = reports();
  run["sources"].push_back(
      source("logs/run/small/acme__widgets-5/report.json", R"({"acme__widgets-5": {"patch_ex)"));
  CHECK(refusal("summarize", {run}, {{"total", 5}})["file"] ==
        "logs/run/small/acme__widgets-5/report.json");
}

TEST_CASE("per_instance_details.json has its failures, and so needs no total") {
  const Json summary = summary_through_export(folder({details("bash-only/gamma", "1101")}));
  CHECK(summary["run"] == "gamma");
  CHECK(summary["account"]["attempted"] == "recorded");
  check_mean(summary, 0.75);
}

TEST_CASE("A checkout of experiments has one run a folder") {
  CHECK(names_in(experiments()) ==
        std::vector<std::string>{"20250101_alpha", "20250202_beta", "20250303_gamma"});
}

TEST_CASE("A submission's results.json is read in place of its per-task reports") {
  const Json result =
      answer("compare", {experiments()},
             {{"model_a", "20250101_alpha"}, {"model_b", "20250202_beta"}, {"total", 5}});
  CHECK(result["table"] == Json{{"both", 1}, {"a_only", 1}, {"b_only", 2}, {"neither", 1}});
  CHECK(result["a"]["account"]["errored"] == 1);
}

}  // namespace noisefloor::testing
