// Weighted averages. The values are SciPy's, from the formulas in docs/statistics.md; the
// sign-flip's p is from listing every pattern of signs.
#include "suite_support.hpp"

namespace noisefloor::testing {
namespace {

Json three_graded() {
  std::string text = suite_header;
  for (const auto& [at, size] : {std::pair(0, 12), {1, 40}, {2, 25}}) {
    for (int id = 0; id < size; ++id) {
      const double a = ((((7 * id) + (3 * at)) % 10) / 20.0) + 0.1;
      text += formatted("a,b{0},{1},{2}\nb,b{0},{1},{3}\n", at, id, a,
                        a + (((((id * id) + at) % 5) - 1) / 20.0));
    }
  }
  return file("graded.csv", text);
}

TEST_CASE("a weighted average of graded scores has the stratified t") {
  const Json own =
      answer("summarize", {three_graded()}, {{"model", "a"}, {"weights", "b0=2, b1=1,b2=1"}});
  CHECK_THAT(own.at("mean").get<double>(), near(0.319583333));
  CHECK_THAT(own.at("se").get<double>(), near(0.024466605));
  check_interval(own.at("interval"), 0.26737429, 0.371792377);
  CHECK(own.at("benchmarks").at(0) == Json{{"name", "b0"}, {"questions", 12}, {"weight", 0.5}});
  const Json options{{"weights", "b0=2,b1=1,b2=1"}};
  const Json gap = answer("compare", {three_graded()}, options);
  CHECK_THAT(gap.at("df").get<double>(), near(12.237513));
  CHECK_THAT(gap.at("p_value").get<double>(), near(0.029582811));
  check_interval(gap.at("interval"), 0.003653736, 0.058846264);
  CHECK_THAT(answer("leaderboard", {three_graded()}, options)
                 .at("pairs")
                 .at(0)
                 .at("p_value")
                 .get<double>(),
             near(0.029582811));
}

TEST_CASE("a weighted average of passes is padded, and its gap has the sign-flip test") {
  const Json table = file("t.csv", suite_header + suite_rows("a", "x", "110100") +
                                       suite_rows("a", "y", "11101101110111010011") +
                                       suite_rows("b", "x", "111101") +
                                       suite_rows("b", "y", "11001111010110011010"));
  const Json options{{"weights", "equal"}};
  const Json gap = answer("compare", {table}, options);
  check_interval(gap.at("a").at("interval"), 0.172719624, 1);
  CHECK_THAT(gap.at("difference").get<double>(), near(0.116666667));
  CHECK(gap.at("test") == "exact_sign_flip");
  CHECK_THAT(gap.at("p_value").get<double>(), near(0.4609375));
  CHECK_THAT(answer("leaderboard", {table}, options).at("pairs").at(0).at("p_value").get<double>(),
             near(0.4609375));
}

TEST_CASE("commands weigh by question, and say when equal weights would tell another story") {
  const Json gap = answer("compare", {opposed_suite()});
  CHECK_THAT(gap.at("difference").get<double>(), near(8.0 / 440));
  CHECK(gap.at("weights") == "questions");
  CHECK(answer("compare", {opposed_suite()}, chosen(note_of(gap, "weights_change_verdict"), 0))
            .at("verdict") == "a_better");
  CHECK(has_note(answer("leaderboard", {opposed_suite()}), "weights_change_verdict"));

  CHECK_FALSE(has_note(answer("compare", {opposed_suite()}, {{"weights", "questions"}}),
                       "weights_change_verdict"));
  const Json board = answer("leaderboard", {opposed_suite()}, {{"weights", "equal"}});
  CHECK(board.at("runs").at(0).at("run") == "a");
  CHECK(board.at("stability").at("same_leader") > 0.99);
}

TEST_CASE("a weight of 0 leaves a benchmark out, as keeping the others does") {
  const Json kept = answer("compare", {opposed_suite()}, {{"benchmarks", "small"}});
  const Json zeroed = answer("compare", {opposed_suite()}, {{"weights", "small=3,large=0"}});
  CHECK(kept.at("questions") == 40);
  for (const char* field : {"difference", "p_value", "interval", "questions"})
    CHECK(kept.at(field) == zeroed.at(field));
}

TEST_CASE("benchmarks that the weights do not name weigh 1, and the caption names each") {
  const Json some =
      answer("suite", {opposed_suite()}, {{"weights", "small=3"}, {"markdown_table", true}});
  CHECK(some.at("runs") ==
        answer("suite", {opposed_suite()}, {{"weights", "small=3,large=1"}}).at("runs"));
  CHECK_THAT(some.at("markdown_table").get<std::string>(),
             Catch::Matchers::StartsWith("| Run |") &&
                 ContainsSubstring("large weighs 25% and small 75%"));
}

TEST_CASE("weights that cannot be used are refused with the cause") {
  for (const auto& [weights, cause] : {std::pair("smal=1,large=1", "Did you mean \"small\""),
                                       {"small=-1,large=1", "must be 0, or"},
                                       {"small=0,large=0", "above 0"},
                                       {"small=1,small=2", "twice"},
                                       {"macro", "not a way to weigh"},
                                       {"harness", "do not say"}}) {
    CHECK_THAT(refusal("compare", {opposed_suite()}, {{"weights", weights}})
                   .at("message")
                   .get<std::string>(),
               ContainsSubstring(cause));
  }
  const Json lacking = file("t.csv", suite_header + suite_rows("a", "x", "110") +
                                         suite_rows("a", "y", "101") + suite_rows("b", "x", "111"));
  CHECK(refusal("compare", {lacking}, {{"weights", "equal"}}).at("code") == "benchmark_missing");
  const Json tagged = file("t.csv", "id,category,correct\nq1,x,1\nq2,x,1\nq3,x,0\nq4,y,0\nq5,y,0");
  Json options = chosen(refusal("summarize", {tagged}, {{"weights", "equal"}}), 0);
  options["weights"] = "equal";
  CHECK_THAT(answer("summarize", {tagged}, options).at("mean").get<double>(), near(1.0 / 3));
}

TEST_CASE("a benchmark with clusters brings their variance") {
  // Alone, these clusters have a standard error of .198161, and the other benchmark's is .25.
  std::string text = "benchmark,id,cluster,score\n";
  int id = 0;
  for (const auto& [cluster, digits] :
       {std::pair<char, std::string>('p', "111011"), {'q', "001"}, {'r', "10"}, {'s', "0"}}) {
    for (const char digit : digits) text += formatted("x,{},{},{}\n", ++id, cluster, digit);
  }
  const Json result = answer("summarize", {file("t.csv", text + "y,1,,1\ny,2,,1\ny,3,,1\ny,4,,0")},
                             {{"weights", "equal"}});
  CHECK(result.at("scope") == "clusters");
  CHECK_THAT(result.at("se").get<double>(), near(std::hypot(0.198161, 0.25) / 2));
}

TEST_CASE("a margin gate fails on one benchmark, unless it is to judge only the average") {
  const Json average =
      answer("gate", {opposed_suite()}, {{"margin", 0.02}, {"average_only", true}});
  CHECK(average.at("verdict") == "pass");
  CHECK(has_note(average, "benchmark_worse"));
  CHECK_THAT(average.at("sentence").get<std::string>(), ContainsSubstring("That is on average"));
  const Json weighed = answer("gate", {opposed_suite()}, {{"margin", 0.02}});
  CHECK(weighed.at("verdict") == "fail");
  CHECK(weighed.at("benchmarks").at(1).at("verdict") == "fail");
  CHECK_THAT(weighed.at("sentence").get<std::string>(), ContainsSubstring("\"small\""));
  // Wider than the small benchmark's loss is sure to be, and narrower than it may be.
  CHECK(answer("gate", {opposed_suite()}, {{"margin", 0.3}, {"weights", "equal"}}).at("verdict") ==
        "pass");
  CHECK(answer("gate", {opposed_suite()}, {{"margin", 0.3}, {"every_benchmark", true}})
            .at("verdict") == "undecided");
  CHECK(answer("gate", {opposed_suite()}, {{"margin", 0.6}, {"every_benchmark", true}})
            .at("verdict") == "pass");
}

TEST_CASE("a benchmark that looks worse only before correction does not fail the gate") {
  std::string text = suite_header + suite_rows("a", "weak", digits_of(50, 0)) +
                     suite_rows("b", "weak", digits_of(42, 8));
  for (int at = 0; at < 19; ++at) {
    for (const char* model : {"a", "b"})
      text += suite_rows(model, formatted("same{}", at), digits_of(200, 100));
  }
  const Json gate = answer("gate", {file("t.csv", text)}, {{"margin", 0.03}, {"weights", "equal"}});
  CHECK(gate.at("benchmarks").back().at("interval").at("high") < -0.03);
  CHECK(gate.at("verdict") == "pass");
}

TEST_CASE("an identical run does not clear a margin that its smallest benchmark cannot vouch for") {
  std::string text = suite_header;
  for (const char* model : {"a", "b"})
    text += suite_rows(model, "large", digits_of(900, 100)) +
            suite_rows(model, "tiny", digits_of(10, 0));
  CHECK(answer("gate", {file("t.csv", text)}, {{"margin", 0.05}}).at("verdict") == "pass");
  CHECK(answer("gate", {file("t.csv", text)}, {{"margin", 0.05}, {"weights", "equal"}})
            .at("verdict") == "undecided");
}

}  // namespace
}  // namespace noisefloor::testing
