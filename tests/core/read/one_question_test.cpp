// Files whose reading one question must settle. The files are synthetic.
#include <catch2/generators/catch_generators.hpp>

#include "reading_support.hpp"

namespace noisefloor::testing {
namespace {

/// Each choice must lead to a summary, and that to the score that the choice showed.
void check_each_is_final(const Json& run, const Json& choices) {
  for (const Json& choice : choices) {
    CAPTURE(choice);
    const Json summary = answer("summarize", {run}, choice.at("options"));
    if (!choice.contains("gives")) continue;
    REQUIRE(choice.at("gives").size() == 1);
    CHECK_THAT(summary.at("mean").get<double>(), near(choice["gives"][0].at("mean")));
  }
}

std::vector<std::string> runs_taken_by(const Json& choices) {
  std::vector<std::string> runs;
  for (const Json& choice : choices) {
    if (choice.at("options").contains("model")) runs.push_back(choice["options"]["model"]);
  }
  return runs;
}

TEST_CASE("a summary's question about what the rows are also settles which run is wanted") {
  const Json run = table_of("id,recipe,correct", 30, [](int at) {
    constexpr std::array recipes{"plain", "hints", "tools"};
    return formatted("q{},{},{}", at % 10, recipes.at(at / 10), at % 10 < 2 + (at / 10) ? 1 : 0);
  });
  const Json choices = offered(run);
  CHECK(choices.at(0).at("label") == "A run for each recipe: plain 2 of 10, one of 3 runs");
  CHECK(runs_taken_by(choices) == std::vector<std::string>{"plain", "hints", "tools"});
  check_each_is_final(run, choices);
  CHECK(runs_taken_by(refusal("leaderboard", {run}).at("choices")).empty());
}

TEST_CASE("a summary's question about the score shows each score before a second run") {
  const Json run = table_of("id,model,f1,recall", 20, [](int at) {
    return formatted("q{},{},0.{},0.{}", at % 10, at < 10 ? "x" : "y", 11 + at, 51 + at);
  });
  const Json choices = offered(run);
  CHECK(choices.at(0).at("options") == Json{{"metric", "all"}, {"model", "x"}});
  CHECK(choices.at(1).at("options") == Json{{"score_col", "f1"}, {"model", "x"}});
  CHECK(choices.at(2).at("options") == Json{{"score_col", "recall"}, {"model", "x"}});
  CHECK(choices.size() == 5);
  check_each_is_final(run, choices);
}

TEST_CASE("the question of which run also settles which of its metrics is wanted") {
  const Json run = table_of("scenario_id,model,metric,score", 24, [](int at) {
    return formatted("{},{},{},0.{}", 1 + (at % 6), at < 12 ? "x" : "y",
                     at % 12 < 6 ? "recall" : "f1", 11 + at);
  });
  const Json choices = offered(run);
  CHECK(choices.size() == 4);
  CHECK(choices.at(0).at("gives").at(0).at("questions") == 6);
  check_each_is_final(run, choices);
}

TEST_CASE("columns of one metric for several systems are offered as runs, and each only once") {
  const std::string header = GENERATE("id,base_correct,ft_correct,base_f1,ft_f1",
                                      "id,cot_correct,fast_correct,cot_f1,fast_f1");
  const Json run = table_of(header, 10, [](int at) {
    return formatted("q{},{},{},0.{},0.{}", at, at < 3 ? 1 : 0, at < 7 ? 1 : 0, 11 + at, 51 + at);
  });
  const Json choices = offered(run);
  CHECK(choices.size() == 4);
  CHECK(runs_taken_by(choices).size() == 4);
  CHECK_THAT(choices.at(0).at("label"), ContainsSubstring("correct 3 of 10, one of 2 runs"));
  check_each_is_final(run, choices);
}

TEST_CASE("a version in the names of several metrics does not make them runs") {
  const Json run = table_of("id,text,ease/v1/score,tact/v1/score", 10, [](int at) {
    return formatted("q{},Say {},{},{}", at, at, 1 + (at % 5), 2 + (at % 3));
  });
  const Json choices = offered(run);
  CHECK(runs_taken_by(choices).empty());
  check_each_is_final(run, choices);
}

TEST_CASE("a table with no header is read by a numbered column, but never unasked") {
  const Json run = file("t.csv", joined_lines(8, [](int at) {
                          return formatted("What is {}?,\"A, or B\",{}", std::string(at + 1, 'x'),
                                           at < 6 ? "True" : "False");
                        }));
  CHECK(refusal("summarize", {run}).at("code") == "no_header");
  const Json choice = offered(run).at(0);
  CHECK(choice.at("options") == Json{{"score_col", "column 3"}});
  check_reading(run, choice, 0.75, 8);
}

TEST_CASE("a table with no header may hold several runs, and no ragged row") {
  const Json runs = file("t.tsv", "q1\tx\t0.5\nq2\tx\t0.25\nq1\ty\t0.1\nq2\ty\t0.2");
  const Json choices = offered(runs);
  CHECK(runs_taken_by(choices) == std::vector<std::string>{"x", "y"});
  check_each_is_final(runs, choices);
  const std::string rows =
      joined_lines(25, [](int at) { return formatted("q{},x,0.{}", at, 11 + at); });
  const Json error =
      refusal("summarize", {file("t.csv", rows + "\nq99,x")}, {{"score_col", "column 3"}});
  CHECK(error.at("code") == "ragged_row");
  CHECK(error.at("line") == 26);
}

TEST_CASE("an id with two targets in one run is asked about, with the score of each answer") {
  const Json run = table_of("id,gold,pred", 12, [](int at) {
    return formatted("q{},{},a", at == 11 ? 0 : at, at < 9 ? "a" : "b");
  });
  const Json choices = offered(run);
  CHECK(choices.at(0).at("label") == "Each row is a question: 9 of 12");
  check_each_is_final(run, choices);
}

TEST_CASE("ids that come again under another tag are first offered as new questions") {
  const Json run = table_of("dataset,id,score", 12, [](int at) {
    return formatted("{},{},{}", at < 9 ? "easy" : "hard", 1 + (at % 9), at < 9 ? 1 : 0);
  });
  check_reading(run, offered(run).at(0), 0.75, 12);
}

TEST_CASE("a flag of one kind of failure is not taken for the score") {
  const Json wide = table_of("id,rag_correct,plain_correct,both_wrong", 10, [](int at) {
    return formatted("q{},{},{},{}", at, at < 9, at < 5, at >= 9);
  });
  CHECK(choices_of(refusal("summarize", {wide})).back() == "both_wrong");
  for (const char* flag : {"parse_failed", "failed"}) {
    const Json pair = table_of(formatted("id,gold,pred,{}", flag), 10, [](int at) {
      return formatted("q{},{},a,{}", at, at < 7 ? "a" : "b", at == 9);
    });
    CHECK(std::ranges::contains(choices_of(refusal("summarize", {pair})), "gold"));
  }
  const Json beside = table_of("id,correct,parse_failed", 10,
                               [](int at) { return formatted("q{},{},{}", at, at < 7, at == 9); });
  CHECK(answer("summarize", {beside}).at("mean") == 0.7);
}

TEST_CASE("a run that passed everything, under a name that we do not know, is offered") {
  const Json run = table_of("id,caught,n_facts", 10, [](int at) {
    return formatted("q{},{},{}", at, at < 8 ? "true" : "", 20 + (at % 4));
  });
  CHECK(offered(run).at(0).at("label") == "caught: 8 of 8");
}

TEST_CASE("the score that sums up the others is offered first") {
  for (const std::string name : {"composite", "score"}) {
    const Json run = table_of("id,recall,tone_accuracy," + name, 10, [](int at) {
      return formatted("q{},0.{},0.{},0.{}", at, 11 + at, 51 + at, 31 + at);
    });
    std::vector<std::string> choices = choices_of(refusal("summarize", {run}));
    std::erase(choices, "all");
    CHECK(choices.front() == name);
  }
}

TEST_CASE("words that only sort the rows are no rival to a verdict") {
  const Json run = table_of("id,grade_method,gt_label,is_correct", 10, [](int at) {
    return formatted("q{},{},{},{}", at, at % 2 == 0 ? "letter_match" : "rubric",
                     at % 3 == 0 ? "well-matched" : "too junior", at < 7 ? 1 : 0);
  });
  CHECK(answer("summarize", {run}).at("mean") == 0.7);
}

}  // namespace
}  // namespace noisefloor::testing
