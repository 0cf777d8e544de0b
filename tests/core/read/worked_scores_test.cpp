// Scores that are worked out from a table's cells, and rows that do not count alike. The files are
// synthetic.
#include "harness_support.hpp"
#include "reading_support.hpp"

namespace noisefloor::testing {
namespace {

TEST_CASE("a column of weights is asked about, and gives the weighted mean") {
  // Ten passes that weigh 3, and ten failures that weigh 1.
  const Json run = table_of("id,score,weight", 20, [](int at) {
    return formatted("q{},{:d},{}", at, at < 10, at < 10 ? 3 : 1);
  });
  const Json weighted = check_reading(run, choice_showing(run, "weighted by weight"), 0.75, 20);
  CHECK_THAT(weighted.at("sentence").get<std::string>(), ContainsSubstring("weighted mean of"));
  check_reading(run, choice_showing(run, "10 of 20"), 0.5, 20);
  const Json even =
      table_of("id,score,weight", 20, [](int at) { return formatted("q{},{:d},1", at, at < 10); });
  CHECK(answer("summarize", {even}).at("mean") == 0.5);
}

TEST_CASE("a weighted score keeps the direction of its own name") {
  const auto run = [](const char* name, int passes) {
    return table_of(
        "id,score,weight", 60,
        [=](int at) { return formatted("q{},{:d},{}", at, at < passes, 1 + (at % 3)); }, name);
  };
  const Json result =
      answer("compare", {run("a.csv", 15), run("b.csv", 45)}, {{"weight_col", "weight"}});
  CHECK(result.at("verdict") == "b_better");
}

TEST_CASE("a question that weighs differently in two runs is a conflict") {
  const Json a = table_of(
      "id,score,weight", 200, [](int at) { return formatted("q{},{:d},1", at, at < 160); },
      "a.csv");
  const Json b = table_of(
      "id,score,weight", 200,
      [](int at) { return formatted("q{},{:d},{}", at, at < 100, at < 100 ? "5" : "0.1"); },
      "b.csv");
  const Json options{{"weight_col", "weight"}};
  CHECK(refusal("gate", {a, b}, with(options, {{"margin", 0.03}})).at("code") ==
        "grading_conflict");
  const auto exported = [&](const Json& run, const char* name) {
    return file(name, answer("import", {run}, options).at("csv"));
  };
  CHECK(refusal("gate", {exported(a, "a.csv"), exported(b, "b.csv")}, {{"margin", 0.03}})
            .at("code") == "grading_conflict");
  const Json repeats = text_file("id,score,weight\nq1,1,5\nq1,0,1\nq2,1,1\nq2,1,1\n");
  CHECK(refusal("summarize", {repeats}, options).at("code") == "conflicting_repeats");
}

TEST_CASE("weights go with predictions and with a column for each run, or are refused") {
  const Json options{{"weight_col", "w"}};
  const Json pairs = table_of("id,target,prediction,w", 20, [](int at) {
    return formatted("q{},{},{},{}", at, at % 2 == 0 ? "cat" : "dog",
                     (at % 2 == 0) == (at < 10) ? "cat" : "dog", at < 10 ? 3 : 1);
  });
  check_mean(answer("summarize", {pairs}, options), 0.75);
  CHECK(refusal("summarize", {pairs}, with(options, {{"metric", "macro_f1"}})).at("code") ==
        "option_does_not_apply");
  const Json wide = table_of("id,old,new,w", 20, [](int at) {
    return formatted("q{},{:d},{:d},{}", at, at >= 10, at < 10, at < 10 ? 3 : 0);
  });
  check_mean(answer("summarize", {wide}, with(options, {{"model", "new"}})), 1);
  check_mean(answer("summarize", {wide}, with(options, {{"model", "old"}})), 0);
  const Json counts =
      table_of("id,successes,trials,w", 20, [](int at) { return formatted("q{},1,3,2", at); });
  CHECK(refusal("summarize", {counts}, options).at("code") == "option_does_not_apply");
  CHECK(refusal("summarize", {counts}, with(options, {{"ratio", "successes/trials"}})).at("code") ==
        "bad_option");
  CHECK(refusal("summarize", {text_file("id,score,w\nq1,1,2\nq2,0,\n")}, options).at("line") == 3);
}

Json rated(const char* column, const std::string& high, const std::string& low,
           const char* name = "t.csv") {
  return table_of(
      formatted("id,{}", column), 20,
      [&](int at) { return formatted("q{},{}", at, at < 10 ? high : low); }, name);
}

TEST_CASE("a rating out of ten is one answer, and a score out of ten is ten") {
  for (const Json& run :
       {rated("rating", "7/10", "5/10"), rated("score,reason", "7/10,fair", "5/10,thin"),
        rated("rating", "7 out of 10", "5"), rated("score", "6.5/10", "5.5/10")}) {
    for (const Json& it : {answer("summarize", {run}), summary_through_export(run)}) {
      check_mean(it, 6);
      CHECK(it.at("answers") == 20);
    }
  }
  CHECK(answer("summarize", {rated("score", "7/10", "5/10")}).at("answers") == 200);
  CHECK(refusal("summarize", {rated("score", "7/10", "5")}).at("code") == "ambiguous_number");
}

TEST_CASE("ratings are compared only on one scale") {
  const Json of_five = rated("rating", "4/5", "3/5", "a.csv");
  CHECK(answer("compare", {of_five, rated("rating", "2", "1", "b.csv")}).at("verdict") ==
        "a_better");
  for (const Json& other :
       {rated("rating", "5/10", "4/10", "b.csv"), rated("rating", "6", "4", "b.csv")})
    CHECK(refusal("compare", {of_five, other}).at("code") == "scales_differ");
  CHECK(refusal("compare",
                {rated("judgment", "Rating: 4/5", "Rating: 3/5", "a.csv"),
                 rated("judgment", "Rating: 5/10", "Rating: 4/10", "b.csv")},
                {{"score_col", "judgment.rating"}})
            .at("code") == "scales_differ");
}

TEST_CASE("points may be out of their question's weight") {
  const Json run = table_of("id,score,weight", 20, [](int at) {
    return formatted("q{},{},{}", at, at < 10 ? 3 : 0, at < 10 ? 3 : 1);
  });
  check_reading(run, offered(run).at(0), 0.75, 20);
}

TEST_CASE("a record's own metrics come before its inner list, and that before its costs") {
  const auto run = [](const char* own) {
    return text_file(joined_lines(20, [=](int at) {
      return formatted(
          R"({{"id": "q{0}", {1}"latency_ms": {2}, "tokens": {2}, "hits": [{{"score": 0.{2}}}, {{"score": 0.1}}]}})",
          at, own, 100 + (at * 7 % 20));
    }));
  };
  CHECK(offered(run("")).at(0).at("option") == "records");
  const Json choices = offered(run(R"("mrr": 0.5, "ndcg": 0.6, "map": 0.7, )"));
  for (std::size_t at = 0; at < 4; ++at) CHECK(choices.at(at).at("option") != "records");
}

TEST_CASE("a retriever's score is not taken for its result") {
  const Json run = table_of("id,gold_rank,score", 40, [](int at) {
    return formatted("q{},{},0.{}", at, at < 30 ? 1 : 2 + (at % 3), 50 + at);
  });
  check_reading(run, choice_showing(run, "30 of 40"), 0.75, 40);
}

TEST_CASE("several models' answers beside one target are a board") {
  const Json run = table_of("id,ground_truth,gpt4_answer,claude_answer", 40, [](int at) {
    const char target = static_cast<char>('A' + (at % 4));
    const char other = target == 'A' ? 'B' : 'A';
    return formatted("q{},{},{},{}", at, target, at < 30 ? target : other,
                     at < 20 ? target : other);
  });
  const Json gives = refusal("leaderboard", {run}).at("choices").at(0).at("gives");
  REQUIRE(gives.size() == 2);
  CHECK(gives[0]["mean"] == 0.75);
  CHECK(gives[1]["mean"] == 0.5);
  for (const Json& choice : offered(run)) CHECK(choice["options"]["target_col"] == "ground_truth");
}

TEST_CASE("a model's label is offered against the label") {
  const Json run = table_of("id,label,gpt-4o_label", 40, [](int at) {
    return formatted("q{},{},{}", at, at % 2 == 0, (at % 2 == 0) == (at < 30));
  });
  check_reading(run, choice_showing(run, "30 of 40"), 0.75, 40);
}

TEST_CASE("verdicts that stand together under scores are rivals") {
  const Json run = text_file(joined_lines(40, [](int at) {
    return formatted(R"({{"id": "q{}", "scores": {{"cited": {}, "correct": {}}}}})", at, at < 10,
                     at < 30);
  }));
  check_reading(run, choice_showing(run, "10 of 40"), 0.25, 40);
}

TEST_CASE("a worked column is right beyond the rows that were looked at first") {
  for (const bool is_json : {false, true}) {
    const Json run =
        is_json ? text_file(joined_lines(300,
                                         [](int at) {
                                           return formatted(R"({{"id": "q{}", "a": {}, "b": 1}})",
                                                            at, at < 200 ? 0 : 3);
                                         }))
                : table_of("id,a,b", 300,
                           [](int at) { return formatted("q{},{},1", at, at < 200 ? 0 : 3); });
    check_mean(answer("summarize", {run}, {{"score_col", "a+b"}}), 2);
  }
}

TEST_CASE("a worked column leaves out a row with a blank, and refuses one with a word") {
  const Json blank = text_file("id,a,b\nq1,1,2\nq2,,2\nq3,2,3\n");
  for (const char* sum : {"a+b", "A + B"})
    CHECK(answer("summarize", {blank}, {{"score_col", sum}}).at("mean") == 4);
  check_refused(text_file("id,a,b\nq1,1,2\nq2,many,2\nq3,2,3\n"), "bad_score", "many",
                {{"score_col", "a+b"}});
}

TEST_CASE("passes are offered out of the passes and the failures") {
  for (const char* text :
       {"model,passed,failed\nmine,40,10\n", R"({"passed": 40, "failed": 10})"}) {
    const Json run = text_file(text);
    check_pinned_total(run, choice_showing(run, "passed out of passed + failed: 40 of 50"), 0.8,
                       50);
  }
  const Json skips = text_file("model,passed,failed,errors\nmine,40,10,30\n");
  check_pinned_total(skips, choice_showing(skips, "40 of 80"), 0.5, 80);
  check_pinned_total(skips, choice_showing(skips, "40 of 50"), 0.8, 50);
  const Json tasks = table_of("task_id,passed,failed", 20, [](int at) {
    return formatted("t{},{}", at, at < 10 ? "3,1" : "2,6");
  });
  check_reading(tasks, choice_showing(tasks, "out of passed + failed"), 0.5, 20);
}

TEST_CASE("the sum of a rubric's grades is offered") {
  const Json run = table_of("id,score_tone,score_facts,score_form", 20, [](int at) {
    return formatted("q{},{},{},{}", at, at % 2 == 0 ? 2 : 0, 1 + (at % 2), at < 10 ? 2 : 1);
  });
  check_reading(run, choice_showing(run, "The sum of"), 4, 20);
}

TEST_CASE("a score is found inside a judge's words or a dictionary") {
  for (const std::string_view cell :
       {"It is clear. Rating: [[#]]", "Rating:\u00a0#", "**Score:** #. Reason: it has 3 errors",
        R"("{""score"": #, ""reason"": ""ok""}")", "\"{'f1': 0.5, 'score': #}\"",
        "\"Well argued, so my final score = #\""}) {
    CAPTURE(cell);
    const Json run = table_of("id,judgment", 20, [&](int at) {
      return formatted("q{},{}", at, replace_all(cell, "#", at < 10 ? "2" : "5"));
    });
    check_reading(run, choice_showing(run, "in judgment: 3.5"), 3.5, 20);
  }
}

TEST_CASE("a cell with two ratings is refused, and one with none has no score") {
  const Json options{{"score_col", "judgment.rating"}};
  check_refused(text_file("id,judgment\nq1,Rating: 2\nq2,Rating: 3. On reflection Rating: 4\n"),
                "bad_score", "3 or 4", options);
  const Json summary = answer(
      "summarize", {text_file("id,judgment\nq1,Rating: 2\nq2,Unsure\nq3,Rating: 4\n")}, options);
  CHECK(summary.at("mean") == 3);
  CHECK(summary.at("questions") == 2);
  check_refused(text_file("id,judgment\nq1,Rating: 2\n"), "unknown_column", "judgment.mark",
                {{"score_col", "judgment.mark"}});
}

TEST_CASE("counts out of unequal totals are offered as one sum over the other") {
  const Json run = table_of("id,status,passed,total", 20, [](int at) {
    return formatted("q{},{}", at, at < 10 ? "PASS,2,2" : "FAIL,2,8");
  });
  check_reading(run, choice_showing(run, "All passed over all total"), 0.4, 20);
}

TEST_CASE("a rating keeps its qualifying words, and its one scale") {
  const Json verdicts = text_file(
      "id,judgment\nq1,Verdict: correct\nq2,Verdict: correct in part\nq3,Verdict: incorrect\n");
  CHECK(refusal("summarize", {verdicts}, {{"score_col", "judgment.verdict"}})
            .dump()
            .contains("correct in part"));
  const Json options{{"score_col", "judgment.rating"}};
  check_mean(
      answer("summarize",
             {text_file("id,judgment\nq1,Rating: 4/5\nq2,Rating: 1\nq3,Rating: 4 out of 5.\n")},
             options),
      3);
  check_refused(text_file("id,judgment\nq1,Rating: 4/5\nq2,Rating: 8 out of 10\nq3,Rating: 3/5\n"),
                "bad_score", "is not out of 5", options);
}

TEST_CASE("a pivot table's rows are not questions") {
  for (const char* text :
       {"result,count,percent\npass,80,80.0\nfail,20,20.0\n",
        "correct,COUNT(*)\nTrue,80\nFalse,20\n", "correct,count\nTrue,80\nFalse,20\nAll,100\n",
        "topic,correct,size\na,True,50\na,False,5\nb,True,30\nb,False,15\n",
        "task,correct,count\na,True,50\na,False,5\nb,True,30\nb,False,15\n",
        "actual,predicted,count\na,a,50\na,b,5\nb,a,15\nb,b,30\n"}) {
    CAPTURE(text);
    check_refused(text_file(text), "not_scored", "the total, which is 80/100");
  }
  check_refused(text_file("correct,proportion\nTrue,0.75\nFalse,0.25\n"), "not_scored",
                "stand for many questions");
}

TEST_CASE("rows that were trained on are not pooled unasked, wherever they stand") {
  for (const int first_test_row : {0, 120}) {
    const Json run =
        table_of(first_test_row == 0 ? "id,phase,correct" : "id,split,correct", 150, [&](int at) {
          const bool is_test = at >= first_test_row && at < first_test_row + 30;
          return formatted("q{},{},{:d}", at, is_test ? "test" : "train", !is_test || at % 2 == 0);
        });
    check_reading(run, choice_showing(run, "Only test"), 0.5, 30);
    check_reading(run, choice_showing(run, "All the rows"), 0.9, 150);
  }
}

TEST_CASE("beside other choices, blanks are offered as failures and classes by their F1") {
  const Json blanks = table_of("id,answer,response,result", 20, [](int at) {
    const char* result = at < 10 ? "True" : (at < 16 ? "False" : "");
    return formatted("q{},{},{},{}", at, "abcd"[at % 4], "abcd"[at < 8 ? at % 4 : 0], result);
  });
  CHECK(answer("summarize", {blanks}, choice_showing(blanks, "as failures").at("options"))
            .at("mean") == 0.5);
  // 8 cats and 6 dogs are right, 2 cats are called dogs, and 4 dogs cats.
  const Json classes = table_of("id,gold,model_output,rouge", 20, [](int at) {
    return formatted("q{},{},{},0.{}", at, at < 10 ? "cat" : "dog",
                     at < 8 || at >= 16 ? "cat" : "dog", 1 + (at % 7));
  });
  check_mean(answer("summarize", {classes}, choice_showing(classes, "macro F1").at("options")),
             ((16.0 / 22) + (12.0 / 18)) / 2);
}

}  // namespace
}  // namespace noisefloor::testing
