// Rows that share an id: resumed logs, appended runs, a problem's tests and an episode's steps. The
// files are synthetic.
#include "harness_support.hpp"
#include "reading_support.hpp"

namespace noisefloor::testing {
namespace {

/// One pass over a hundred questions, in which those from `first` up to `end` pass.
std::string pass_over(int first, int end) {
  return joined_lines(100,
                      [=](int at) { return formatted("q{},{:d}", at, at >= first && at < end); }) +
         "\n";
}

TEST_CASE("a log that was resumed after failed calls is asked about") {
  for (const bool is_numbered : {false, true}) {
    const Json run =
        table_of(is_numbered ? "id,correct,error,attempt" : "id,correct,error", 110, [=](int at) {
          return formatted("q{},{:d},{}{}", at % 100, at >= 10 && at % 100 < 80,
                           at < 10 ? "timeout" : "",
                           is_numbered ? formatted(",{}", 1 + (at / 100)) : "");
        });
    const Json summary = check_reading(run, choice_showing(run, "80 of 100"), 0.8, 100);
    CHECK_THAT(summary.dump(), ContainsSubstring("only the last of a question's rows counts"));
    check_reading(run, choice_showing(run, "75.0%"), 0.75, 100);
  }
}

TEST_CASE("further rows for some of the failures are not averaged unasked") {
  const Json run = text_file("id,correct\n" + pass_over(20, 100) +
                             joined_lines(10, [](int at) { return formatted("q{},1", at); }));
  check_reading(run, choice_showing(run, "90 of 100"), 0.9, 100);
}

TEST_CASE("a run that is added to the last one's log does not pass on the mean of both") {
  const Json a = file("a.csv", "id,correct\n" + pass_over(0, 80));
  // The drop is too small to tell from chance, but the earlier rows are A's own.
  const Json b = file("b.csv", "id,correct\n" + pass_over(0, 80) + pass_over(0, 75));
  const Json rule{{"margin", 0.08}};
  CHECK(refusal("gate", {a, b}, rule).at("code") == "choose_rows");
  CHECK(answer("gate", {a, b}, with(rule, {{"same_id", "average"}})).at("decision").at("status") ==
        0);
  CHECK(answer("gate", {a, b}, with(rule, {{"same_id", "last"}})).at("decision").at("status") != 0);
  const Json fallen = text_file("id,correct\n" + pass_over(0, 80) + pass_over(0, 60));
  check_reading(fallen, choice_showing(fallen, "60 of 100"), 0.6, 100);
}

TEST_CASE("repeats with no numbers are not asked about") {
  const Json in_passes = text_file("id,correct\n" + pass_over(0, 80) + pass_over(10, 92));
  check_mean(answer("summarize", {in_passes}), 0.81);
  const Json in_pairs = table_of("id,correct", 200,
                                 [](int at) { return formatted("q{},{:d}", at / 2, at % 2 == 0); });
  check_mean(answer("summarize", {in_pairs}), 0.5);
  CHECK_FALSE(
      has_note(answer("summarize", {in_pairs}, {{"same_id", "average"}}), "repeats_assumed"));
}

TEST_CASE("a last row that is blank does not let an earlier score stand") {
  const Json run = text_file("id,score\nq1,1\nq2,1\nq3,\nq1,\nq2,0\nq3,1\n");
  const Json summary = answer("summarize", {run}, {{"same_id", "last"}});
  check_mean(summary, 0.5);
  CHECK(has_note(summary, "unscored"));
}

TEST_CASE("the last row is taken for each run and each sample") {
  const Json run = text_file(
      "model,id,sample,score\na,q1,1,0\na,q1,2,0\na,q2,1,1\na,q2,2,1\nb,q1,1,0\na,q1,1,1\n");
  CHECK(refusal("summarize", {run}, {{"model", "a"}}).at("choices").at(0).at("value") == "last");
  check_mean(answer("summarize", {run}, {{"same_id", "last"}, {"model", "a"}}), 0.75);
}

TEST_CASE("a pinned reading refuses a file that was written to twice, or has grades") {
  const Json settings{
      {"settings",
       source("s.toml",
              answer("read", {text_file("id,correct\n" + pass_over(0, 80))}).at("settings"))}};
  check_mean(answer("summarize", {text_file("id,correct\n" + pass_over(0, 70))}, settings), 0.7);
  CHECK(refusal("summarize", {text_file("id,correct\n" + pass_over(0, 80) + pass_over(0, 79))},
                settings)
            .at("code") == "duplicate_answer");
  CHECK(refusal("summarize", {text_file("id,correct\nq1,0\nq2,1\nq3,2\n")}, settings).at("line") ==
        4);
}

TEST_CASE("all of a problem's tests may have to pass") {
  for (const bool are_names_shared : {false, true}) {
    const Json run = table_of("problem_id,test,passed", 80, [=](int at) {
      return formatted("p{},t{},{:d}", at / 4, are_names_shared ? at % 4 : at,
                       at >= 20 || at % 4 != 1);
    });
    check_reading(run, offered(run).at(0), 0.75, 20);
    check_reading(run, choice_showing(run, "75 of 80"), 75.0 / 80, 80);
  }
  const Json options{{"same_id", "lowest"}};
  const Json blank = text_file("id,score\np1,1\np1,\np1,1\np2,\np2,0\np3,1\n");
  check_mean(answer("summarize", {blank}, options), 0.5);
  CHECK(refusal("summarize", {text_file("id,score\np1,0\np1,x7y\np1,1\n")}, options).at("line") ==
        3);
}

TEST_CASE("an episode's result may stand on its last step") {
  const Json run =
      text_file("task_id,step,solved\n" + joined_lines(20, [](int task) {
                  const int steps = 2 + (task % 4);
                  return joined_lines(steps, [=](int step) {
                    return formatted("t{},{},{:d}", task, step, step + 1 == steps && task < 15);
                  });
                }));
  check_reading(run, offered(run).at(0), 0.75, 20);
}

TEST_CASE("a flag for a failed test makes its problem's highest row count") {
  for (const char* part : {"unit_test", "check", "rubric_item"}) {
    const Json run = table_of(formatted("problem_id,{},failed", part), 80, [](int at) {
      return formatted("p{},t{},{:d}", at / 4, at, at < 20 && at % 4 == 1);
    });
    check_reading(run, choice_showing(run, "so that all must pass"), 0.25, 20);
  }
}

TEST_CASE("an episode shows by its end, or by scoring only there") {
  for (const std::string column : {"done", "turn", "timestep"}) {
    const Json run = table_of(formatted("task_id,{},reward", column), 60, [&](int at) {
      const bool is_last = at % 3 == 2;
      return formatted("t{},{},{:d}", at / 3,
                       column == "done" ? formatted("{}", is_last) : std::to_string(at % 3),
                       is_last && at < 45);
    });
    check_reading(run, choice_showing(run, "Only its last"), 0.75, 20);
  }
}

TEST_CASE("times and steps say which row is the last") {
  const Json options{{"same_id", "last"}};
  for (const char* text :
       {"id,score,timestamp\nq1,0,2026-03-03T10:00\nq2,1,2026-03-03T10:01\nq1,1,2026-03-01T10:00\n",
        "id,step,score\nq1,1,1\nq1,10,0\nq1,2,1\nq2,1,1\n"})
    check_mean(answer("summarize", {text_file(text)}, options), 0.5);
}

TEST_CASE("one row does not stand for another question, or for another weight") {
  for (const char* column : {"question", "gold"}) {
    const Json run = text_file(formatted("id,{},score\nq1,cat,1\nq2,dog,1\nq1,owl,0\n", column));
    CHECK(refusal("summarize", {run}, {{"same_id", "last"}}).at("line") == 4);
  }
  CHECK(refusal("summarize", {text_file("id,w,score\nq1,1,1\nq2,1,1\nq1,3,0\n")},
                {{"same_id", "lowest"}, {"weight_col", "w"}})
            .at("line") == 4);
}

TEST_CASE("settings that were saved from test rows do not pool training rows") {
  const auto run = [](int training) {
    return table_of("id,split,correct", 40, [=](int at) {
      return formatted("q{},{},{}", at, at < training ? "train" : "test", at % 2);
    });
  };
  const Json settings{{"settings", source("s.toml", answer("read", {run(0)}).at("settings"))}};
  CHECK(refusal("summarize", {run(20)}, settings).at("severity") == "question");
}

TEST_CASE("conversations of any length, with any repeats, are named by their turns") {
  const auto run = [](const char* name, bool is_reversed) {
    return file(name, "conversation_id,trial,turn,correct\n" + joined_lines(40, [=](int at) {
                        const int talk = (is_reversed ? 39 - at : at) / 2;
                        return joined_lines(2 + (talk % 2), [=](int turn) {
                          return formatted("{},{},{},{:d}", talk, at % 2, turn, talk < 10);
                        });
                      }));
  };
  CHECK(answer("summarize", {run("a.csv", false)}).at("questions") == 50);
  CHECK(answer("compare", {run("a.csv", false), run("b.csv", true)}).at("difference") == 0);
}

TEST_CASE("an export does not make row numbers into ids") {
  const auto exported = [](const char* name, int passes) {
    const Json run = table_of(
        "correct,latency_ms", 40,
        [=](int at) { return formatted("{:d},{}", at < passes, 100 + (at % 3)); }, name);
    return file(name, answer("import", {run}).at("csv"));
  };
  const std::vector runs{exported("a.csv", 10), exported("b.csv", 30)};
  check_mean(answer("summarize", {runs[0]}), 0.25);
  const Json choice = refusal("compare", runs).at("choices").at(0);
  CHECK(answer("compare", runs, choice.at("options")).at("verdict") == "b_better");
}

TEST_CASE("epochs that each have a step are not averaged unasked") {
  const Json run = table_of("epoch,global_step,id,correct", 60, [](int at) {
    return formatted("{},{},q{},{:d}", at / 20, 500 * (1 + (at / 20)), at % 20,
                     at % 20 < 5 * (1 + (at / 20)));
  });
  check_mean(answer("summarize", {run}, choice_showing(run, "15 of 20").at("options")), 0.75);
}

TEST_CASE("the numbered runs of two files are offered as their repeats") {
  const auto run = [](const char* name, int passes) {
    return table_of(
        "run,id,correct", 60,
        [=](int at) { return formatted("{},q{},{:d}", 1 + (at / 20), at % 20, at % 20 < passes); },
        name);
  };
  const Json gives =
      refusal("compare", {run("a.csv", 5), run("b.csv", 15)}).at("choices").at(0).at("gives");
  CHECK(gives.at(0).at("mean") == 0.25);
  CHECK(gives.at(1).at("mean") == 0.75);
}

TEST_CASE("a question is not sliced by the row that happened to count") {
  const Json run = table_of("problem_id,category,passed", 80, [](int at) {
    return formatted("p{},{},{:d}", at / 2, at % 2 == 0 ? "style" : "logic",
                     at >= 40 || at % 2 == 1);
  });
  const Json options{{"same_id", "lowest"}};
  CHECK(refusal("summarize", {run}, with(options, {{"tag_col", "category"}})).at("code") ==
        "conflicting_repeats");
  const Json summary = answer("summarize", {run}, options);
  check_mean(summary, 0.5);
  CHECK_THAT(summary.dump(), !ContainsSubstring("logic"));
}

TEST_CASE("a run that lacks some of a problem's tests does not pass on the others") {
  const auto run = [](const char* name, int tests) {
    return table_of(
        "problem_id,test,passed", 200 * tests,
        [=](int at) {
          return formatted("p{},t{},{:d}", at / tests, at % tests,
                           at / tests < 160 || at % tests < 2);
        },
        name);
  };
  const Json error = refusal("gate", {run("a.csv", 3), run("b.csv", 2)},
                             {{"same_id", "lowest"}, {"margin", 0.03}});
  CHECK(error.at("code") == "grading_conflict");
  CHECK_THAT(error.at("message").get<std::string>(), ContainsSubstring("3 rows for a question"));
}

TEST_CASE("one row of each id cannot be picked without ids") {
  for (const char* text : {"score,latency\n1,2\n0,3\n1,2\n", "17/20"})
    CHECK(refusal("summarize", {text_file(text)}, {{"same_id", "last"}}).at("code") ==
          "option_does_not_apply");
}

}  // namespace
}  // namespace noisefloor::testing
