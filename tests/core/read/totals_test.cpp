// Published numbers. The p-values are SciPy's.
#include "suite_support.hpp"

namespace noisefloor::testing {
namespace {

Json pasted_totals(const std::string& text) { return file("Runs", text); }

TEST_CASE("totals with a known size are counts, however they are written") {
  const Json counts = answer("compare", {file("a", "157/198"), file("b", "168/198")});
  for (
      const char* text :
      {"model,correct,total\nx,157,198\ny,168,198", "model,accuracy,n\nx,0.7929,198\ny,0.8485,198",
       "Model\tGPQA (n=198)\nx\t79.3%\ny\t84.8%", "model,score\nx,157/198\ny,84.8% (168/198)",
       "Model;Score;Questions\nx;79,3;198\ny;84,8;198",
       "| Benchmark | x | y |\n|--|--|--|\n| GPQA (198 questions) | 79.3 | **84.8** |",
       "| | n | x | y | Δ |\n|--|--|--|--|--|\n| GPQA Diamond | 198 | 79.3* | 84.8 | +5.5 |",
       "Rank,Model,Params (B),Organisation,Accuracy,N\n2,x,7,Acme,79.3,198\n1,y,70,Other,84.8,198",
       R"([{"model": "x", "accuracy": 0.793, "n": 198}, {"model": "y", "accuracy": 0.848, "n": 198}])",
       R"({"base": {"correct": 157, "total": 198}, "tuned": {"correct": 168, "total": 198}})"}) {
    CAPTURE(text);
    const Json result = answer("compare", {pasted_totals(text)});
    CHECK(result.at("b").at("passed") == 168);
    CHECK(result.at("p_value") == counts.at("p_value"));
  }
  CHECK_THAT(counts.at("p_value").get<double>(), near(0.189944));
}

TEST_CASE("totals say whether results by question could change the verdict") {
  const auto against = [](const char* count) {
    return answer("compare", {file("a", count), file("b", "168/198")});
  };
  CHECK(against("165/198").at("paired_p").at("low") == 0.25);
  CHECK_THAT(note_of(against("165/198"), "totals_only").at("message").get<std::string>(),
             ContainsSubstring("would not help"));
  CHECK_THAT(against("157/198").at("paired_p").at("low").get<double>(), near(0.000977));
  CHECK_THAT(note_of(against("157/198"), "totals_only").at("message").get<std::string>(),
             ContainsSubstring("might decide"));
}

TEST_CASE("a total with no size has no interval until it is given one") {
  const Json total = file("result.json", R"({"accuracy": 34.0})");
  const Json bare = answer("summarize", {total});
  CHECK(bare.at("mean") == 0.34);
  CHECK(bare.at("interval").is_null());
  CHECK(has_note(bare, "total_needed"));
  CHECK(answer("summarize", {total}, {{"total", 100}}).at("passed") == 34);
  CHECK(has_note(answer("summarize", {total}, {{"total", 30}}), "not_a_count"));
  const Json board = pasted_totals("model,accuracy\nalpha,84.85\ndelta,70.2");
  CHECK(refusal("leaderboard", {board}).at("code") == "total_needed");
  CHECK(answer("compare", {board}).at("p_value").is_null());
  CHECK(answer("leaderboard", {board}, {{"total", 198}}).at("runs").at(1).at("passed") == 139);
  CHECK(refusal("gate", {total}).at("code") == "totals_only");
}

TEST_CASE("a stated standard error gives a normal test") {
  for (const char* text : {"model,score\nx,61.0 ± 0.8\ny,63.5 ± 0.9",
                           "model,acc,acc_stderr\nx,0.61,0.008\ny,0.635,0.009",
                           "model,score\nx,61.0% (±0.8)\ny,63.5+/-0.9%"}) {
    CAPTURE(text);
    const Json result = answer("compare", {pasted_totals(text)});
    CHECK(result.at("test") == "normal");
    CHECK_THAT(result.at("p_value").get<double>(), near(0.0378813));
    CHECK_THAT(answer("compare", {pasted_totals(text)}, {{"plus_minus", "interval"}})
                   .at("se")
                   .get<double>(),
               near(result.at("se").get<double>() / 1.959964));
    CHECK(answer("leaderboard", {pasted_totals(text)}).at("significant_pairs") == 1);
  }
}

TEST_CASE("one total for each seed gives the test of Welch") {
  for (const char* text :
       {"model,seed,accuracy\na,1,61.2\na,2,60.1\na,3,61.8\nb,1,62.4\nb,2,63.1\nb,3,61.9",
        "seed,base,tuned\n1,61.2,62.4\n2,60.1,63.1\n3,61.8,61.9\nmean,61.03,62.47"}) {
    CAPTURE(text);
    const Json result = answer("compare", {pasted_totals(text)});
    CHECK(result.at("scope") == "seeds");
    CHECK(result.at("test") == "welch_t");
    CHECK_THAT(result.at("p_value").get<double>(), near(0.085346));
  }
}

TEST_CASE("the totals of reruns say how low the next may fall") {
  // Their mean is .8 and s is .02; t on 2 degrees of freedom is 4.302653.
  const Json counts{{"name", "x"},
                    {"repeats", {file("a", "39/50"), file("b", "40/50"), file("c", "41/50")}}};
  const Json mteb = file(
      "Task.json",
      R"({"task_name": "Task", "mteb_version": "2", "scores": {"test": [{"scores_per_experiment":
      [{"f1": 0.1, "accuracy": 0.78}, {"f1": 0.2, "accuracy": 0.8}, {"f1": 0.3, "accuracy": 0.82}], "f1": 0.2, "accuracy": 0.8, "main_score": 0.8}]}})");
  const auto check_next = [](const Json& run, double low, const char* words) {
    CAPTURE(run);
    const Json result = answer("summarize", {run});
    CHECK(result.at("scope") == "reruns");
    CHECK_THAT(result.at("reruns").at("next").at("low").get<double>(), near(low));
    CHECK_THAT(result.at("sentence").get<std::string>(), ContainsSubstring(words));
  };
  for (const Json& run : {pasted_totals("run,accuracy\n1,0.78\n2,0.80\n3,0.82"), mteb})
    check_next(run, 0.8 - (4.302653 * 0.02 * std::sqrt(4.0 / 3)), "as low as 70.06%");
  // SciPy's beta-binomial gives 32 of 50 or fewer 1.7% of the time, and 33 or fewer 3.2%.
  for (const Json& run :
       {pasted_totals("run,correct,total\nrun-1,39,50\nrun-2,40,50\nrun-3,41,50"), counts})
    check_next(run, 0.66, "as low as 33 of 50");
  CHECK(
      answer("summarize", {pasted_totals("run,accuracy\n1,0.8\n2,0.8")}).at("interval").is_null());
}

TEST_CASE("a model card is a suite, either way round") {
  const Json options{{"sizes", "GPQA=198,AIME 2024=30"}};
  for (const char* text :
       {"model,GPQA,AIME 2024,Average\nold,60.1,70,65.05\nnew,84.8,80,82.4",
        "Benchmark\tShots\told\tnew\nGPQA\t0\t60.1\t84.8\nAIME "
        "2024\t0\t70.0\t80.0\nAverage\t\t65.05\t82.4",
        "| | old | new |\n|--|--|--|\n| GPQA | 60.1% | **84.8%** |\n| AIME 2024 | 70% | **80%** |",
        "model,benchmark,score\nold,GPQA,0.601\nold,AIME 2024,0.7\nnew,GPQA,0.848\nnew,AIME "
        "2024,0.8"}) {
    CAPTURE(text);
    const Json bare = answer("suite", {pasted_totals(text)});
    CHECK(has_note(bare, "total_needed"));
    CHECK_THAT(run_named(bare, "new").at("mean").get<double>(), near(0.824));
    CHECK(run_named(bare, "new").at("interval").is_null());
    CHECK(run_named(bare, "new").at("best") == false);
    const Json suite = answer("suite", {pasted_totals(text)}, options);
    const Json& old = run_named(suite, "old");
    CHECK(old.at("cells").at(0).at("best") == false);
    CHECK(old.at("cells").at(1).at("best") == true);
    CHECK_THAT(old.at("se").get<double>(),
               near(std::sqrt((119.0 * 79 / 198 / 198 / 197) + (0.21 / 29)) / 2));
    CHECK_THAT(suite.at("sentence").get<std::string>(),
               ContainsSubstring("surely the best on GPQA, and nowhere else"));
    CHECK(refusal("leaderboard", {pasted_totals(text)}).at("code") == "choose_benchmark");
  }
}

TEST_CASE("a rating among percentages is not averaged with them") {
  const Json card = pasted_totals("model,MMLU,MT-Bench,Arena Elo\nx,70.1,7.5,1200\ny,72.3,8.1,-");
  const Json suite = answer("suite", {card});
  CHECK(has_note(suite, "scales_differ"));
  CHECK(run_named(suite, "x").at("mean").is_null());
  const Json options{{"rescale", "MT-Bench=0:10"}, {"benchmarks", "MMLU,MT-Bench"}};
  CHECK_THAT(run_named(answer("suite", {card}, options), "x").at("mean").get<double>(),
             near((0.701 + 0.75) / 2));
}

TEST_CASE("totals that cannot be right are refused at their line") {
  for (const auto& [text, code] : {std::pair("model,correct,total\nx,5,10\ny,11,10", "bad_count"),
                                   {"model,accuracy\nx,80.5\ny,high\nz,70", "bad_score"},
                                   {"run,correct,total\n1,5,10\n2,5,12", "bad_count"}}) {
    const Json error = refusal("suite", {pasted_totals(text)});
    CHECK(error.at("code") == code);
    CHECK(error.at("line") == 3);
  }
  CHECK(choices_of(refusal("suite", {pasted_totals("model,accuracy,f1\nx,0.8,0.7\ny,0.9,0.6")})) ==
        std::vector<std::string>{"accuracy", "f1"});
}

}  // namespace
}  // namespace noisefloor::testing
