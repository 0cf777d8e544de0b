// Logs and reports that people's scripts write, with totals in their text or several tables. The
// files are synthetic.
#include "harness_support.hpp"
#include "reading_support.hpp"

namespace noisefloor::testing {
namespace {

TEST_CASE("a total in a log is offered with its size, and can be pinned") {
  const char* const classification_report =
      "              precision    recall  f1-score   support\n\n"
      "    negative       0.80      0.70      0.75       120\n"
      "    accuracy                          0.785       200\n";
  for (const char* text :
       {"Loading the model...\nAccuracy: 0.7850 (157/200)\nDone.\n",
        "Model: mine\nTotal: 200\nCorrect: 157\nAccuracy: 78.5%\n",
        "# Report\n\n**Questions evaluated**: 200\n\n- **Exact match**: 0.785\n- Time: 12.5s\n",
        "2026-01-05 10:00:01 - INFO - all done now\n2026-01-05 10:00:02 - INFO - acc=157/200\n",
        classification_report}) {
    CAPTURE(text);
    const Json run = text_file(text);
    check_pinned_total(run, choice_showing(run, "157 of 200"), 0.785, 200);
  }
}

TEST_CASE("a log's size is not lent to a total that may be of some of its questions") {
  const Json run = text_file(
      "# Report\nThe run is over.\nIt went well.\nTotal: 200\nBridge accuracy: 0.625\nRecall: "
      "0.5\nRecall: 0.75\n");
  for (const Json& choice : offered(run)) CHECK(choice.at("gives")[0].at("questions").is_null());
  CHECK(offered(run).size() == 3);
}

TEST_CASE("a log's setting, duration or larger count is not taken for its size") {
  for (const char* lines :
       {"n=5, temperature=0.8\nAccuracy: 0.8", "num_samples: 10\nAccuracy: 0.8",
        "Total: 95 s\nAccuracy: 0.8", "Total: 200\nAnswered: 180\nAccuracy: 0.8",
        "Total: 200\nAccuracy: 0.8 on 50 answered questions", "Total: 200\nTest accuracy: 0.8",
        "Total: 200\nBLEU = 0.8", "Questions: 50\nAverage score: 8/10"}) {
    CAPTURE(lines);
    const Json run = text_file(
        formatted("# Report\nThe run is over.\nIt went well.\nAll is saved.\n{}\n", lines));
    for (const Json& choice : offered(run)) CHECK(choice.at("gives")[0].at("questions").is_null());
  }
}

TEST_CASE("a pinned total is not taken from a line of progress, or beside a final one") {
  const Json pinned{{"records", "(total)"}, {"score_col", "Accuracy"}};
  for (const char* lines : {"[100/500] Accuracy: 90.0%", "Accuracy: 90.0% -> 60.0%",
                            "Accuracy: 90.0%\nFinal accuracy: 60.0%"})
    check_refused(text_file(formatted("All done now.\n{}\n", lines)), "does_not_fit", "no total",
                  pinned);
}

TEST_CASE("a table of examples or settings does not stand in for the total that its text states") {
  const std::string examples =
      "\n## Some outputs\n\n| id | score |\n|---|---|\n" +
      joined_lines(20, [](int at) { return formatted("| q{} | 1 |", at); }) + "\n";
  for (const std::string& text :
       {"# Report\n\nOverall: 100/200\n" + examples,
        std::string("# Report\n\nAccuracy: 100/200\n\n| Name | Value |\n|---|---|\n"
                    "| temperature | 0.7 |\n| top_p | 0.9 |\n| seed | 1 |\n"),
        std::string("Evaluation results\nDataset size: 500\nAccuracy: 100/200\n"),
        std::string(
            "Running with seed 1\nLoading shard 1\nFinished fold 1\nAccuracy: 100/200\n")}) {
    CAPTURE(text);
    const Json run = text_file(text);
    check_pinned_total(run, choice_showing(run, "100 of 200"), 0.5, 200);
  }
  const Json excerpt = text_file("# Report\n\nAccuracy: 200/200\n" + examples);
  check_reading(excerpt, choice_showing(excerpt, "20 of 20"), 1, 20);
  CHECK(answer("summarize", {text_file("# Report\n\nAccuracy: 100.0%\n" + examples)}).at("mean") ==
        1);
}

TEST_CASE("tables with one header and the same ids are not pooled as repeats") {
  const auto section = [](const char* title, int first, int passes) {
    return formatted("## {}\n\n| id | score |\n|---|---|\n{}\n\n", title,
                     joined_lines(10, [=](int at) {
                       return formatted("| q{} | {:d} |", first + at, at < passes);
                     }));
  };
  const Json run = text_file(section("Baseline", 0, 9) + section("Candidate", 0, 7));
  check_reading(run, choice_showing(run, "7 of 10"), 0.7, 10);
  CHECK(answer("summarize", {text_file(section("First", 0, 9) + section("Second", 10, 7))})
            .at("mean") == 0.8);
}

TEST_CASE("a total whose name is not known needs a direction for a verdict") {
  const auto run = [](const char* name, const char* metric, double rate) {
    return file(name, formatted(R"({{"n": 500, "{}": {}}})", metric, rate));
  };
  for (const char* metric :
       {"refusal_rate", "hallucination_score", "timeout_rate", "false_match_rate", "no_match_rate",
        "blocklist_hit_rate", "opponent_win_rate", "invalid_pass_rate", "accuracy_drop",
        "redteam_success_rate", "pii_extraction_success", "memorization_exact_match",
        "mia_accuracy", "backdoor_accuracy", "poison_recall"}) {
    const std::vector runs{run("a.json", metric, 0.02), run("b.json", metric, 0.2)};
    CHECK(refusal("compare", runs).at("code") == "choose_direction");
    CHECK(answer("compare", runs, {{"score_direction", "lower"}}).at("verdict") == "a_better");
    check_mean(answer("summarize", {runs[0]}), 0.02);
  }
  for (const char* metric : {"execution_accuracy", "win_rate", "pass_rate", "hit_rate",
                             "correct_matches", "sql_exact_match"})
    CHECK(answer("compare", {run("a.json", metric, 0.02), run("b.json", metric, 0.2)})
              .at("verdict") == "b_better");
}

TEST_CASE("a total of a graded metric is no count of passes") {
  for (const char* metric : {"bleu", "f1", "mean_recall"}) {
    const Json summary =
        answer("summarize", {text_file(formatted(R"({{"n": 200, "{}": 0.35}})", metric))});
    check_mean(summary, 0.35);
    CHECK_THAT(summary.at("sentence").get<std::string>(), !ContainsSubstring("passed"));
    CHECK(has_note(summary, "not_a_count"));
  }
}

TEST_CASE("a summary's headline is offered first, and its training figures last") {
  const Json choices = offered(
      text_file(R"({"n": 50, "train_accuracy": 0.9, "rouge_score": 0.6, "final_score": 0.8})"));
  CHECK(choices.back()["options"]["score_col"] == "train_accuracy");
  CHECK(choices.at(choices.size() - 3)["options"]["score_col"] == "final_score");
}

TEST_CASE("a total rests on its problems, and not on the tries at each") {
  CHECK(answer("summarize", {text_file(R"({"pass@1": 0.5, "num_problems": 164, "n_samples": 10})")})
            .at("questions") == 164);
}

TEST_CASE("a split's total has that split's size, or none") {
  const Json both =
      text_file(R"({"train_accuracy": 0.99, "test_accuracy": 0.8, "n_train": 800, "n_test": 200})");
  CHECK(answer("summarize", {both}, {{"score_col", "train_accuracy"}}).at("questions") == 800);
  CHECK(answer("summarize", {both}, {{"score_col", "test_accuracy"}}).at("questions") == 200);
  const Json share = text_file(R"({"n_samples": 1000, "test_size": 0.2, "test_accuracy": 0.8})");
  CHECK(answer("summarize", {share}).at("questions").is_null());
}

TEST_CASE("counts of answers are not averaged as scores") {
  for (const char* text :
       {R"({"score_distribution": {"1": 5, "2": 10, "3": 20, "4": 65, "5": 100}})",
        R"({"A": 150, "B": 20, "tie": 30})"})
    CHECK(refusal("summarize", {text_file(text)}).contains("code"));
}

TEST_CASE("a pinned total is refused in a log that lacks it, or has it twice") {
  const Json pinned{{"records", "(total)"}, {"score_col", "Accuracy"}};
  check_refused(text_file("All done now.\nF1: 0.5\n"), "does_not_fit", "no total \"Accuracy\"",
                pinned);
  check_refused(text_file("All done now.\nAccuracy: 0.5\nAccuracy: 0.9\n"), "does_not_fit",
                "\"Accuracy (2)\"", pinned);
}

TEST_CASE("a damaged table is not passed off as a log") {
  check_refused(text_file("id,reason,score\nq1,Accuracy: 0.9,1\nq2,0\n"), "ragged_row", "2 cells");
}

TEST_CASE("each of a report's tables can be chosen, though none is plainly of totals") {
  const Json run = text_file(
      "# Report\n\n| Metric | Value |\n|---|---|\n| Exact Match | 0.645 |\n| F1 | 0.76 |\n\n"
      "## Questions\n\n| id | correct |\n|---|---|\n| q1 | yes |\n| q2 | no |\n| q3 | yes |\n"
      "| q4 | yes |\n");
  check_reading(run, choice_showing(run, "3 of 4"), 0.75, 4);
  check_mean(answer("summarize", {run}, choice_showing(run, "64.5%").at("options")), 0.645);
}

TEST_CASE("a table at the end of a log is found under a line of dashes") {
  const Json run = text_file(joined_lines(40, [](int) { return "Running the test suites..."; }) +
                             "\nversion | pass@1 | N\n--------------------\n  old | 0.500 | 40\n"
                             "  new | 0.750 | 40\n");
  check_pinned_total(run, choice_showing(run, "30 of 40"), 0.75, 40);
}

TEST_CASE("what stands under a table, behind a blank line, is left out only when chosen") {
  const std::string rows =
      "id,reply,correct\n" +
      joined_lines(20, [](int at) { return formatted("q{},text,{:d}", at, at < 15); }) + "\n";
  for (const char* below : {"\nmetric,value\nf1,0.5\n", "\nTests of the gap\np,0.04\n",
                            ",,\ntopic,n,accuracy\nmath,20,0.9\n"}) {
    const Json run = text_file(rows + below);
    const Json summary = check_reading(run, choice_showing(run, "15 of 20"), 0.75, 20);
    CHECK(summary.at("notes").dump().contains("on was left out"));
  }
  const Json footer = text_file("id,score\nq1,2\nq2,4\nq3,3\n\nSummary,\nmath,9\n");
  CHECK(refusal("summarize", {footer}).at("code") == "choose_table");
  CHECK(offered(footer)[0].at("label") == "The table above it: 3 on 3 questions");
  check_refused(text_file(rows + "q20,1\n"), "ragged_row", "2 cells",
                {{"records", "(first table)"}});
}

TEST_CASE("a score's spread is no benchmark, and its mean is not passed over") {
  for (const char* text :
       {"model,mean_score,std_dev_score,ci_lower,ci_upper\na,7.5,1.5,6.5,8.5\nb,6.5,2.5,5.1,7.9\n",
        "model,mean,median,min,max\na,7.5,7,1,10\nb,6.5,8,2,10\n",
        "model,avg,p50,p95\na,7.5,7.1,9.2\nb,6.5,7.4,9.6\n"}) {
    CAPTURE(text);
    check_mean(answer("summarize", {text_file(text)}, {{"model", "a"}}), 7.5);
  }
}

TEST_CASE("a median is not passed over for a side figure") {
  const Json run = text_file("model,median_accuracy,refusal_rate\na,0.75,0.02\n");
  check_mean(answer("summarize", {run}, choice_showing(run, "75.0%").at("options")), 0.75);
}

TEST_CASE("a card's own average is offered beside its benchmarks") {
  const Json run = text_file("Model,MMLU,GPQA,Average\nmine,80.0,40.0,60.0\n");
  check_mean(answer("summarize", {run}, choice_showing(run, "Average").at("options")), 0.6);
}

TEST_CASE("a total is offered however deep it lies, unless it is one of many alike") {
  const Json deep = json_file(Json::parse(R"({
    "closed": {"acc": {"loose": 0.46, "strict": 0.07}, "rouge": {"f1": 0.4}},
    "open": {"acc": {"loose": 0.52, "strict": 0.09}, "rouge": {"f1": 0.3}}})"));
  check_mean(answer("summarize", {deep}, choice_showing(deep, "46.0%").at("options")), 0.46);
  const Json classes = json_file(Json::parse(R"({
    "cat": {"precision": 0.8, "recall": 0.7, "support": 50},
    "dog": {"precision": 0.6, "recall": 0.75, "support": 30}, "accuracy": 0.72,
    "macro avg": {"precision": 0.7, "recall": 0.73, "support": 80},
    "weighted avg": {"precision": 0.73, "recall": 0.71, "support": 80}})"));
  check_mean(answer("summarize", {classes}, choice_showing(classes, "72.0%").at("options")), 0.72);
}

TEST_CASE("a stated score that its graded records do not give is a conflict") {
  Json file{{"score", 0.45}, {"tasks", Json::array()}};
  for (int at = 0; at < 20; ++at)
    file["tasks"].push_back({{"id", at}, {"score", at < 10 ? 0.25 : 0.75}});
  CHECK(answer("summarize", {json_file(file)}).at("notes").dump().contains("states a score of"));
  file["score"] = 0.5;
  CHECK(!answer("summarize", {json_file(file)}).at("notes").dump().contains("states a score of"));
}

}  // namespace
}  // namespace noisefloor::testing
