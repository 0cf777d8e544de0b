// Scores that a table does not hold as they stand, and that are offered and never assumed. The
// files are synthetic.
#include "reading_support.hpp"

namespace noisefloor::testing {
namespace {

Json estimates(const char* name, double miss) {
  return table_of(
      "image,predicted,true", 40,
      [=](int at) {
        return formatted("{}.png,{},{}", at, 20.5 + (at % 9) + (miss * (at % 2 == 0 ? 1 : -3)),
                         20.5 + (at % 9));
      },
      name);
}

TEST_CASE("estimates of numbers are offered by their absolute and their squared error") {
  const Json run = estimates("t.csv", 0.25);
  const Json choices = offered(run);
  REQUIRE(choices.size() == 2);
  CHECK(choices[0]["label"] == "the absolute error of predicted against true: 0.5 on 40 questions");
  check_reading(run, choices[0], 0.5, 40);
  check_reading(run, choices[1], (0.0625 + 0.5625) / 2, 40);
}

TEST_CASE("a larger error fails a gate") {
  const std::vector runs{estimates("near.csv", 1), estimates("far.csv", 2)};
  Json options = offered(runs[0])[0]["options"];
  options["margin"] = 0.5;
  CHECK(answer("gate", runs, options).at("verdict") == "fail");
  CHECK(answer("gate", {runs[1], runs[0]}, options).at("verdict") == "pass");
}

TEST_CASE("an estimate that is blank has no error, and one that is a word is refused") {
  const Json options{{"match", "absolute_error"}};
  const std::string rows = "id,target,prediction\na,1.5,2\nb,2.5,4\nc,3.5,";
  const Json summary = answer("summarize", {file("t.csv", rows)}, options);
  CHECK(summary.at("mean") == 1);
  CHECK(has_note(summary, "unscored"));
  const Json error = refusal("summarize", {file("t.csv", rows + "unsure")}, options);
  CHECK(error.at("code") == "bad_score");
  CHECK(error.at("line") == 4);
  CHECK(refusal("summarize", {file("t.json", R"({"a": 1, "b": 0})")}, options).at("code") ==
        "option_does_not_apply");
}

TEST_CASE("letters are offered against numbered targets, from 0 or from 1") {
  const auto lettered = [](int first) {
    return table_of("id,gold,prediction", 40, [=](int at) {
      return formatted("q{},{},({})", at, first + (at % 4), "ABCD"[(at + (at < 30 ? 0 : 2)) % 4]);
    });
  };
  REQUIRE(offered(lettered(0)).size() == 1);
  check_reading(lettered(0), offered(lettered(0))[0], 0.75, 40);
  const Json choice = offered(lettered(1))[0];
  CHECK(choice["label"] == "prediction equals gold, where A is 1: 30 of 40");
  check_reading(lettered(1), choice, 0.75, 40);
}

TEST_CASE("half of a pair shows by its values where its name says nothing") {
  const Json of_many_classes = table_of("id,gold,executed", 40, [](int at) {
    return formatted("q{},{}.5,{}.5", at, at * 7, at < 30 ? at * 7 : 1);
  });
  check_reading(of_many_classes, offered(of_many_classes)[0], 0.75, 40);
  const Json of_patients = table_of("subject_id,age,worsened,llm_prediction", 40, [](int at) {
    return formatted("s{},{},{},{}", at, 60 + (at % 13), at % 2, at < 30 ? at % 2 : 1 - (at % 2));
  });
  check_reading(of_patients, offered(of_patients)[1], 0.75, 40);
}

TEST_CASE("a list inside each record is offered whole, and by its first object") {
  const Json run =
      file("t.jsonl", joined_lines(20, [](int at) {
             return formatted(R"({{"tries": [{{"correct": {}}}, {{"correct": {}}}], "id": "q{}"}})",
                              at < 5, at < 15, at);
           }));
  const Json choices = offered(run);
  REQUIRE(choices.size() == 2);
  CHECK(choices[0]["typed"] == Json{{"records", "--records '[].tries'"}});
  CHECK(check_reading(run, choices[0], 0.5, 20).at("account").at("answers") == 40);
  check_reading(run, choices[1], 0.25, 20);
  CHECK(refusal("summarize", {run}, {{"records", "[].turns"}}).at("code") == "does_not_fit");
}

TEST_CASE("a record whose list is empty is a question without a score") {
  const Json run = file("t.json", R"({"rows": [{"id": "a", "tries": [{"score": 1}, {"score": 0}]},
    {"id": "b", "tries": []}, {"id": "c", "tries": [{"score": 1}]}]})");
  const Json summary = answer("summarize", {run}, {{"records", "rows[].tries"}});
  CHECK(summary.at("mean") == 0.75);
  CHECK(summary.at("account").at("left_out") == 1);
}

TEST_CASE("a list of each model's answers gives a run for each model") {
  const auto record = [](int model) {
    return formatted(R"({{"model": "m{}", "answers": [{}]}})", model,
                     joined_lines(
                         10,
                         [=](int at) {
                           return formatted(R"({{"id": "q{}", "correct": {}}})", at,
                                            at < 4 + model);
                         },
                         ","));
  };
  const Json choices =
      refusal("compare", {file("t.json", "[" + joined_lines(2, record, ",") + "]")}).at("choices");
  CHECK(choices.at(0).at("label") == "Each of answers: m0 4 of 10, m1 5 of 10");
}

TEST_CASE("lists of one name under many keys are the repeats of questions") {
  const Json run = file(
      "t.json", "{" +
                    joined_lines(
                        12,
                        [](int at) {
                          return formatted(
                              R"("riddle_{:c}": {{"m-1.5": [{{"score": 1}}, {{"score": {:d}}}]}})",
                              'a' + at, at < 6);
                        },
                        ",") +
                    "}");
  check_reading(run, offered(run)[0], 0.75, 12);
}

TEST_CASE("a list of passages beside a plain score brings no question") {
  const Json run =
      file("t.jsonl", joined_lines(20, [](int at) {
             return formatted(R"({{"id": "q{}", "found": [{{"score": 0.3}}], "correct": {}}})", at,
                              at < 5);
           }));
  CHECK(answer("summarize", {run}).at("mean") == 0.25);
}

TEST_CASE("counts of groups are offered added up, whatever was counted") {
  const Json run = file("t.csv",
                        "level,area,n_asked,n_refused,share\n1,x,10,1,0.1\n1,y,40,20,0.5\n"
                        "2,x,0,0,\n2,y,50,5,0.1\n");
  const Json choice = offered(run)[0];
  CHECK(choice["label"] == "n_refused out of n_asked; added up over level and area: 26 of 100");
  const Json settings{
      {"settings", source("s.toml", answer("read", {run}, choice["options"]).at("settings"))}};
  CHECK(answer("summarize", {run}, settings).at("mean") == 0.26);
}

TEST_CASE("counts out of unequal totals are asked about, unless their rows are plainly questions") {
  const std::string rows = "\nGerman,9,10\nWelsh,10,100\nThai,45,90\n";
  const Json choices = offered(file("t.csv", "language,correct,total" + rows));
  REQUIRE(choices.size() == 2);
  CHECK(choices[0]["gives"][0]["mean"] == 0.32);
  CHECK(choices[1]["gives"][0]["mean"] == 0.5);
  CHECK(answer("summarize", {file("t.csv", "id,correct,total" + rows)}).at("mean") == 0.5);
}

TEST_CASE("a list of totals is read beside another list") {
  const Json run = file("t.json", R"({"arms": [{"arm": "plain", "accuracy": 30.5, "samples": 200},
    {"arm": "graph", "accuracy": 59.5, "samples": 200}], "notes": "none"})");
  const Json options{
      {"records", "arms"}, {"shape", "totals"}, {"model_col", "arm"}, {"model", "graph"}};
  CHECK(answer("summarize", {run}, options).at("mean") == 0.595);
}

TEST_CASE("a summary's metrics are offered beside its categories and its latencies") {
  const Json run = file("t.json", R"({"n_questions": 50, "mrr": 0.41, "recall": {"recall@5": 0.64},
    "latency_ms": {"p50": 9.5, "p95": 15.5, "p99": 18.5},
    "recall_by_topic": {"law": {"recall@5": 0.5}, "tax": {"recall@5": 0.7}}})");
  const Json choices = offered(run);
  REQUIRE(choices.size() == 3);
  CHECK(choices[1]["gives"][0]["mean"] == 0.41);
  CHECK(choices[2]["gives"][0] == Json{{"run", "t"}, {"questions", 50}, {"mean", 0.64}});
}

TEST_CASE("numbers by id under a loose name may be answers, and the stated total comes first") {
  const auto under = [](const char* key, int options) {
    return file(
        "t.json",
        formatted(
            R"({{"correct": 30, "count": 40, "{}": {{{}}}}})", key,
            joined_lines(
                40, [=](int at) { return formatted(R"("{}": {})", at, at % options); }, ",")));
  };
  const Json choices = offered(under("results", 4));
  REQUIRE(choices.size() == 2);
  CHECK(choices[0]["label"] == "The total that the file states: 30 of 40");
  CHECK(choices[1]["gives"][0]["mean"] == 1.5);
  const Json settings{
      {"settings",
       source("s.toml",
              answer("read", {under("results", 4)}, choices[0]["options"]).at("settings"))}};
  CHECK(answer("summarize", {under("results", 4)}, settings).at("mean") == 0.75);
  CHECK(answer("summarize", {under("scores", 4)}).at("mean") == 1.5);
}

TEST_CASE("a metric's name is not enough on a column that is mostly blank, or counts digits") {
  const auto beside = [](const char* name, const Line& cell) {
    return table_of(formatted("id,{},kept", name), 40,
                    [&](int at) { return formatted("q{},{},{}", at, cell(at), at % 2); });
  };
  CHECK(offered(beside("recall", [](int at) {
          return at < 4 ? formatted("0.{}", at) : "";
        })).size() == 2);
  CHECK(offered(beside("precision", [](int at) { return formatted("{}", 1 + (at % 3)); })).size() ==
        2);
}

TEST_CASE("a few ids on many rows each are not taken for repeated questions unasked") {
  const Json run = table_of("task,input,correct", 100, [](int at) {
    return formatted("{},text {},{:d}", at < 80 ? "sums" : "dates", at, at < 80);
  });
  const Json choices = offered(run);
  REQUIRE(choices.size() == 2);
  check_reading(run, choices[0], 0.8, 100);
  check_reading(run, choices[1], 0.5, 2);
}

TEST_CASE("a log's opening and closing records are left out, but not one of an error") {
  const std::string answers = joined_lines(
      20, [](int at) { return formatted(R"({{"id": "q{}", "correct": {}}})", at, at < 5); });
  const Json summary =
      answer("summarize", {file("t.jsonl", "{\"prompt\": \"Be brief.\"}\n" + answers +
                                               "\n{\"summary\": {\"accuracy\": 0.25}}")});
  CHECK(summary.at("mean") == 0.25);
  CHECK(has_note(summary, "footer_skipped"));
  CHECK(refusal("summarize", {file("t.jsonl", answers + "\n{\"error\": \"killed\"}")}).at("code") ==
        "missing_id");
}

TEST_CASE("a score that sums up the others is offered first") {
  const Json run = table_of("id,accuracy,clarity,final_score", 20, [](int at) {
    return formatted("q{},0.{},{},1.{}", at, at % 7, at % 5, at % 3);
  });
  CHECK(offered(run)[1]["value"] == "final_score");
}

}  // namespace
}  // namespace noisefloor::testing
