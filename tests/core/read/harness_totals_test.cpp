// The totals that lm-eval and lighteval write or print, and summaries in JSON.
#include <cmath>

#include "read/card_support.hpp"
#include "read/harness_support.hpp"

namespace noisefloor::testing {
namespace {

/// As lm-eval states so many passes.
Json lm_eval_scores(const std::vector<std::pair<std::string, double>>& passes, double size) {
  Json scores{{"alias", "task"}};
  for (const auto& [key, passed] : passes) {
    const double rate = passed / size;
    const std::size_t comma = std::min(key.size(), key.find(','));
    scores[key] = rate;
    scores[key.substr(0, comma) + "_stderr" + key.substr(comma)] =
        std::sqrt(rate * (1 - rate) / (size - 1));
  }
  return scores;
}

Json lm_eval_totals() {
  Json file{{"model_name", "acme/base"}, {"versions", Json::object()}};
  file["results"] = {
      {"cloze", lm_eval_scores({{"acc,none", 60}, {"acc_norm,none", 70}}, 100)},
      {"exam", {{"acc,none", 0.5}, {"acc_stderr,none", 0.03}}},
      {"exam_art", lm_eval_scores({{"acc,none", 20}}, 100)},
      {"exam_law", lm_eval_scores({{"acc,none", 80}}, 100)},
      {"sums", lm_eval_scores({{"exact_match,strict", 30}, {"exact_match,loose", 40}}, 100)}};
  file["groups"]["exam"] = file["results"]["exam"];
  file["group_subtasks"] = {{"exam", Json::array({"exam_art", "exam_law"})},
                            {"sums", Json::array()}};
  for (const char* task : {"cloze", "exam_art", "exam_law", "sums"})
    file["n-samples"][task]["effective"] = 100;
  return file;
}

TEST_CASE("a task of lm-eval whose score is not a number is said to be left out") {
  Json totals = lm_eval_totals();
  totals["results"]["sums"] = {{"alias", "sums"}, {"acc,none", nullptr}};
  const Json suite = answer("suite", {json_file(totals)}, {{"metric", "acc"}});
  CHECK(totals_in(suite) == "cloze, exam | acme/base 0.6 0.5");
  CHECK(has_note(suite, "benchmarks_left_out"));
}

TEST_CASE("one question settles the metric and the filter of all of lm-eval's totals") {
  const Json run = json_file(lm_eval_totals());
  CHECK(refusal("suite", {run}).at("code") == "choose_metric");
  CHECK(mapped(results_of_choices("suite", run), totals_in) ==
        std::vector<std::string>{"cloze, exam, sums | acme/base 0.6 0.5 0.4",
                                 "cloze, exam, sums | acme/base 0.6 0.5 0.3",
                                 "cloze, exam, sums | acme/base 0.7 0.5 0.4",
                                 "cloze, exam, sums | acme/base 0.7 0.5 0.3"});
  const Json some = answer("suite", {run}, {{"metric", "acc_norm,acc"}});
  CHECK(totals_in(some) == "cloze, exam | acme/base 0.7 0.5");
  CHECK(has_note(some, "benchmarks_left_out"));
  CHECK(refusal("suite", {run}, {{"metric", "f1"}}).at("code") == "unknown_metric");
  CHECK(refusal("suite", {run}, {{"filter", "lax"}}).at("code") == "unknown_filter");
}

TEST_CASE("a group of lm-eval is read or its tasks are, and never both") {
  Json file = lm_eval_totals();
  const auto kept = [&](const char* names) {
    return totals_in(answer("suite", {json_file(file)}, {{"benchmarks", names}}));
  };
  CHECK(kept("exam,exam_art") == "exam | acme/base 0.5");
  CHECK(kept("exam_art,exam_law") == "exam_art, exam_law | acme/base 0.2 0.8");
  CHECK(answer("summarize", {json_file(file)}, {{"benchmarks", "exam"}}).at("questions") == 200);
  file.erase("group_subtasks");
  CHECK(totals_in(answer("suite", {json_file(file)}, {{"metric", "acc"}})) ==
        "cloze, exam_art, exam_law | acme/base 0.6 0.2 0.8");
}

TEST_CASE("a group whose tasks weigh the same has the standard error of that average") {
  Json file = lm_eval_totals();
  file["results"]["exam_law"] = lm_eval_scores({{"acc,none", 8000}}, 10'000);
  file["n-samples"]["exam_law"]["effective"] = 10'000;
  const auto error_with = [&](double mean) {
    file["results"]["exam"] = {{"acc,none", mean}, {"acc_stderr,none", 0.004}};
    return answer("summarize", {json_file(file)}, {{"benchmarks", "exam"}}).at("se").get<double>();
  };
  CHECK_THAT(error_with(0.5), near(std::sqrt((0.16 / 99) + (0.16 / 9999)) / 2));
  CHECK(error_with(8020 / 10'100.0) == 0.004);
}

TEST_CASE("a group's size and the mark of --predict_only are no scores") {
  Json file = lm_eval_totals();
  file["results"]["exam"] = {{"alias", "exam"}, {"name", "exam"}, {"sample_len", 200}};
  file["results"]["sums"] = {{"bypass,none", 999}};
  CHECK(totals_in(answer("suite", {json_file(file)}, {{"metric", "acc"}})) ==
        "cloze, exam_art, exam_law | acme/base 0.6 0.2 0.8");
  file["results"] = {{"sums", file["results"]["sums"]}};
  CHECK(refusal("summarize", {json_file(file)}).at("code") == "no_scores");
}

TEST_CASE("an old file of lm-eval gives its size by its standard error") {
  const auto step = [](const std::string& name, double passed) {
    Json file{{"versions", {{"cloze", 0}}},
              {"config", {{"model_args", "pretrained=acme/base,revision=" + name}}}};
    file["results"]["cloze"] = lm_eval_scores({{"acc", passed}}, 273);
    file["results"]["cloze"].update({{"ppl", 300 - passed}, {"ppl_stderr", 0.5}});
    return source("steps/" + name + ".json", file.dump());
  };
  const Json steps = folder({step("step0", 0), step("step9", 150)});
  const Json result = answer("compare", {steps}, {{"metric", "acc"}});
  CHECK(result.at("b").at("run") == "acme/base (revision=step9)");
  CHECK(result.at("b").at("passed") == 150);
  CHECK(result.at("a").at("questions") == 273);
  CHECK(answer("compare", {steps}, {{"metric", "ppl"}}).at("verdict") == "b_better");
}

TEST_CASE("a model's results files add up, and a task's latest is read") {
  const auto dated = [](int day, const std::vector<std::pair<std::string, double>>& tasks) {
    Json file{{"model_name", "acme/base"}, {"versions", Json::object()}};
    for (const auto& [task, passed] : tasks)
      file["results"][task] = lm_eval_scores({{"acc,none", passed}}, 100);
    return source(formatted("out/results_2026-03-0{}T10-00-00.000001.json", day), file.dump());
  };
  CHECK(totals_in(answer("suite", {folder({dated(1, {{"a", 10}, {"b", 20}}), dated(2, {{"b", 30}}),
                                           dated(3, {{"c", 40}})})})) ==
        "a, b, c | acme/base 0.1 0.3 0.4");
}

TEST_CASE("totals by different metrics conflict, and an unknown metric has no direction") {
  const auto by = [](const std::string& metric, double passed) {
    return json_file({{"versions", Json::object()},
                      {"results", {{"cloze", lm_eval_scores({{metric, passed}}, 100)}}}},
                     formatted("{}-{}.json", metric, passed));
  };
  CHECK(refusal("compare", {by("acc", 20), by("acc_norm", 80)}).at("code") == "grading_conflict");
  CHECK(answer("compare", {by("drift", 20), by("drift", 80)}).at("verdict") == "undecided");
}

TEST_CASE("lm-eval's printed table is read from a log, with its groups once") {
  const std::string header =
      "|Tasks|Version|Filter|n-shot|Metric|   |Value|   |Stderr|\n|-|-:|-|-:|-|-|-:|-|-:|\n";
  const std::string exam = "|exam  |2|none  | |acc|↑|0.5000|±|0.0300|\n";
  const std::string log =
      "[10:00:00] done, saving\nhf (pretrained=acme/base,dtype=auto), gen_kwargs: (None), limit: "
      "None\n" +
      header + exam +
      "| - art|1|none  |0|acc|↑|0.2000|±|0.0400|\n"
      "|  - oil|1|none |0|acc|↑|0.2000|±|0.0400|\n"
      "|sums  |3|loose |5|exact_match|↑|0.4000|±|0.0200|\n"
      "|      | |strict|5|exact_match|↑|0.3000|±|0.0100|\n\n" +
      replace_all(header, "Tasks", "Groups") + exam;
  CHECK(
      mapped(results_of_choices("suite", file("log.txt", log)), totals_in) ==
      std::vector<std::string>{"exam, sums | acme/base 0.5 0.4", "exam, sums | acme/base 0.5 0.3"});
  const Json sums =
      answer("summarize", {file("log.txt", log)}, {{"benchmarks", "sums"}, {"filter", "strict"}});
  CHECK(sums.at("se") == 0.01);
  CHECK_FALSE(has_note(sums, "plus_minus_assumed"));
  const auto loss = [&](const char* value) {
    return file(value, header + formatted("|text|2|none|0|surprise|↓|{}|±|0.1|", value));
  };
  CHECK(answer("compare", {loss("12.5"), loss("15.5")}).at("verdict") == "a_better");
}

TEST_CASE("lighteval's averages are not counted twice") {
  const auto scores = [](double value, double error) {
    return Json{{"em", value}, {"em_stderr", error}};
  };
  const Json run = json_file({{"config_general", {{"model_name", "acme/base"}}},
                              {"results",
                               {{"all", scores(0.6, 0.03)},
                                {"s|exam:_average|5", scores(0.5, 0.035)},
                                {"s|exam:art|5", scores(0.2, 0.03)},
                                {"s|exam:law|5", scores(0.8, 0.04)},
                                {"s|sums|0", scores(0.8, 0.02)}}},
                              {"config_tasks", {{"s|sums", {{"effective_num_docs", 400}}}}}});
  CHECK(totals_in(answer("suite", {run})) == "exam, sums | acme/base 0.5 0.8");
  CHECK_THAT(answer("summarize", {run}, {{"benchmarks", "exam"}}).at("se").get<double>(),
             near(0.025));
  CHECK(answer("summarize", {run}, {{"benchmarks", "sums"}}).at("passed") == 320);
}

TEST_CASE("a summary in JSON is its overall total, and its categories are no questions") {
  for (const char* text :
       {R"({"score": 0.35, "score:n_samples": 200, "score:std": 0.48, "chars": 1200.5})",
        R"({"overall": {"accuracy": "35.0", "correct": 70, "total": 200},
               "kind": {"a": {"accuracy": "20", "correct": 20, "total": 100},
                        "b": {"accuracy": "50", "correct": 50, "total": 100}}})",
        R"({"model": "m", "accuracy": 0.35, "total_questions": 200, "seed": 1,
               "by_topic": {"a": {"accuracy": 0.2}, "b": {"accuracy": 0.5}}})",
        R"({"overall_accuracy": 35.0, "num_samples": 200,
               "topics": [{"name": "a", "accuracy": 20.0, "n": 100}, {"name": "b", "accuracy": 50.0, "n": 100}]})",
        R"({"n": 200, "metrics": {"accuracy": 0.35}})",
        R"({"summary": {"passed": 70, "failed": 130, "total": 200, "pass_rate": 0.35}})",
        "category,correct,total\nalgebra,20,100\nlogic,50,100",
        "subject,accuracy,n\nalgebra,0.2,100\nlogic,0.5,100\nOverall,0.35,200"}) {
    CAPTURE(text);
    const Json result = answer("summarize", {file("summary", text)});
    CHECK(result.at("passed") == 70);
    CHECK(result.at("questions") == 200);
  }
  CHECK(totals_in(answer("suite",
                         {file("m", "category,correct,total\na,20,100\nb,50,100\nAll,70,200")})) ==
        "a, b | m 0.2 0.5");
  CHECK(answer("summarize", {file("s", R"({"score": 0.4, "score:bootstrap_std": 0.02, "n": 200})")})
            .at("se") == 0.02);
}

TEST_CASE("rates with their sizes under names of their own are runs or categories") {
  const Json run = file("m", R"({"algebra": {"accuracy": 0.5, "correct": 50, "total": 100},
                                 "logic": {"accuracy": 0.2, "correct": 20, "total": 100}})");
  const Json as_runs = refusal("compare", {run}).at("choices").at(0);
  CHECK(answer("compare", {run}, as_runs.at("options")).at("b").at("passed") == 20);
  const Json as_categories = refusal("summarize", {run}).at("choices").at(2);
  CHECK(answer("summarize", {run}, as_categories.at("options")).at("passed") == 70);
  check_mean(answer("summarize", {file("m", R"({"overall": 0.35, "algebra": 0.5, "logic": 0.2})")}),
             0.35);
}

TEST_CASE("of two sizes that disagree, neither is taken unless a rate bears it out") {
  const auto summary = [](const char* text) { return answer("summarize", {file("m", text)}); };
  CHECK(summary(R"({"total": 50, "n_evaluated": 40, "correct": 30, "accuracy": 0.75})")
            .at("questions") == 40);
  CHECK(has_note(summary(R"({"n_samples": 80, "n_problems": 30, "accuracy": 0.75})"),
                 "total_needed"));
  // Six of eight gives the rate, and no count of thirty does.
  CHECK(refusal("summarize", {file("m", R"({"n_samples": 8, "n_problems": 30, "accuracy": 0.75})")})
            .at("code") == "choose_column");
  CHECK(results_of_choices("summarize",
                           file("m", R"({"total": 50, "n_evaluated": 40, "correct": 30})"))
            .at(1)
            .at("mean") == 0.75);
  const Json parts =
      file("m", R"({"score": 0.4, "score:n_samples": 200, "f1": 0.5, "f1:n_samples": 100})");
  CHECK(answer("summarize", {parts}, {{"score_col", "f1"}}).at("questions") == 100);
}

TEST_CASE("results by question are read in place of the summary beside them") {
  for (const char* results : {R"([{"id": "a", "correct": true}, {"id": "b", "correct": false}])",
                              R"({"a": {"correct": true}, "b": {"correct": false}})"}) {
    const std::string text =
        formatted(R"({{"accuracy": 0.5, "total": 2, "results": {}}})", results);
    CHECK(answer("summarize", {file("run", text)}).at("account").at("format") != "totals");
  }
}

TEST_CASE("a count beside its total and its rate is the count") {
  const Json board = answer("leaderboard", {file("board",
                                                 "Model,Pass Rate (%),Correct Answers,Wrong,Total "
                                                 "Questions\na,66.667,20,10,30\nb,50,15,15,30")});
  CHECK(run_named(board, "a").at("passed") == 20);
  CHECK(run_named(board, "b").at("questions") == 30);
}

TEST_CASE("an average of repeats is not taken for a count that could be paired") {
  const Json result =
      answer("compare", {file("card", "model,AIME (avg@16)\na,50.0\nb,40.0")}, {{"total", 30}});
  CHECK(result.at("paired_p").is_null());
  // The gap of .1 over √((.25 + .24)/480) is a z of 3.12984.
  CHECK_THAT(note_of(result, "totals_only").at("message").get<std::string>(),
             ContainsSubstring("at most 0.00175"));
}

}  // namespace
}  // namespace noisefloor::testing
