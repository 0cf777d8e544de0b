// What is known of a table is read, and all else is asked in one question. The tables are
// synthetic.
#include <functional>

#include "base/text.hpp"
#include "support.hpp"

namespace noisefloor::testing {
namespace {

Json made(const std::string& header, int rows, const std::function<std::string(int)>& row,
          const std::string& name = "t.csv") {
  std::string text = header.empty() ? "" : header + "\n";
  for (int at = 0; at < rows; ++at) text += row(at) + "\n";
  return file(name, text);
}

/// The first so many of 40 answers are right.
Json judged(int right, const std::string& name = "t.csv", const char* word = "Right Answer") {
  return made(
      "item,top_p,reply,label", 40,
      [=](int at) {
        return formatted("i{},0.9,text {},{}", at, at,
                         at < right ? word : (at % 2 == 0 ? "Wrong Answer" : "Refusal"));
      },
      name);
}

/// After checking that each choice leads to the result that it shows.
Json asked(const std::string& op, const std::vector<Json>& runs,
           const Json& options = Json::object()) {
  const Json error = refusal(op, runs, options);
  REQUIRE(error.at("severity") == "question");
  for (const Json& choice : error.at("choices")) {
    CAPTURE(choice);
    Json all = options;
    all.update(choice.at("options"));
    const Json read = answer("read", runs, choice.at("options"));
    CHECK(read.at("proposals").at(0).at("gives") == choice.at("gives"));
    if (op != "summarize" || choice.at("gives").size() == 1) answer(op, runs, all);
  }
  return error.at("choices");
}

Json first_mean(const Json& choices) { return choices.at(0).at("gives").at(0).at("mean"); }

Json pinned(const std::vector<Json>& runs, const Json& options = nullptr) {
  return {{"settings", source("s.toml", answer("read", runs, options).at("settings"))}};
}

TEST_CASE("a setting is never the score, and a column of verdict words is offered") {
  const std::vector runs{judged(36, "old.csv"), judged(4, "new.csv")};
  const Json choices = asked("gate", runs, {{"margin", 0.05}});
  REQUIRE(choices.size() == 1);
  CHECK(choices[0]["arguments"] == Json{"--score-col", "label", "--pass-values", "Right Answer"});
  CHECK(choices[0]["label"] == "label is Right Answer: old 36 of 40, new 4 of 40");
  CHECK(choices[0]["gives"][1] == Json{{"run", "new"}, {"questions", 40}, {"mean", 0.1}});
}

TEST_CASE("to be the last number left is no evidence") {
  for (const char* name : {"top_score", "grade", "shade", "hallucination_score"}) {
    CAPTURE(name);
    const auto row = [](int at) { return formatted("q{},some words,0.{}", at, at % 7); };
    CHECK(asked("summarize", {made(formatted("id,note,{}", name), 20, row)}).size() == 1);
    const auto bare = [](int at) { return formatted("q{},0.{}", at, at % 2 * 5); };
    CHECK(answer("summarize", {made(formatted("id,{}", name), 20, bare)}).at("mean") == 0.25);
  }
}

TEST_CASE("a named score is asked about if it has a rival, and only then") {
  const auto with = [](const std::string& names, const std::function<std::string(int)>& cells) {
    return made("id," + names, 20, [&](int at) { return formatted("q{},{}", at, cells(at)); });
  };
  const auto word = [](bool is_right) { return is_right ? "Judged correct" : "Judged incorrect"; };
  for (const Json& table :
       {with("score,review", [&](int at) { return formatted("0.{},{}", at % 9, word(at < 5)); }),
        with("score,target,prediction",
             [](int at) { return formatted("0.{},a,{}", at % 9, at < 5 ? "a" : ""); }),
        with("score,hits,hits_possible",
             [](int at) { return formatted("0.{},{},8", at % 9, 1 + (at % 2 * 2)); }),
        with("score,passed", [](int at) { return formatted(",{:d}", at < 5); })}) {
    CAPTURE(table);
    const Json choices = asked("summarize", {table});
    CHECK(std::ranges::any_of(choices,
                              [](const Json& it) { return it["gives"][0]["mean"] == 0.25; }));
  }
  for (const Json& table :
       {with("correct,review", [&](int at) { return formatted("{:d},{}", at < 5, word(at < 5)); }),
        with("correct,target,prediction", [](int at) { return formatted("{:d},a,a", at < 5); }),
        with("correct,status",
             [](int at) { return formatted("{:d},{}", at < 5, at < 19 ? "ok" : "error"); }),
        with("correct,top_score,shade",
             [](int at) { return formatted("{:d},0.{},{}", at < 5, at % 7, at % 3); })}) {
    CAPTURE(table);
    CHECK(answer("summarize", {table}).at("mean") == 0.25);
  }
}

TEST_CASE("a blank score is not replaced by a flag beside it") {
  const Json table = made(
      "", 20, [](int at) { return formatted(R"({{"id": {}, "score": null, "done": true}})", at); },
      "t.jsonl");
  CHECK(refusal("gate", {table}).at("code") == "no_scores");
}

TEST_CASE("a target and a prediction are found by their values, under any telling names") {
  const Json keyed = made("id,key.correct,reply.model_answer", 20, [](int at) {
    return formatted("q{},{},{}", at, "ABCD"[at % 4], "ABCD"[(at + (at < 15 ? 0 : 1)) % 4]);
  });
  const Json choices = asked("summarize", {keyed});
  CHECK(choices.size() == 1);
  CHECK(first_mean(choices) == 0.75);
}

TEST_CASE("a blank prediction beside a target has failed, and is tallied apart") {
  const Json result = answer("summarize", {made("id,answer,pred", 20, [](int at) {
                               return formatted("q{},{},{}", at, "AB"[at % 2],
                                                at < 15 ? std::string(1, "AB"[at % 2]) : "");
                             })});
  CHECK(result.at("questions") == 20);
  CHECK(result.at("mean") == 0.75);
  CHECK(result.at("account").at("errored") == 5);
}

TEST_CASE(
    "a verdict asks which way is better unless the whole name is known, and a summary does not") {
  const auto runs_of = [](const std::string& name) {
    return std::vector{
        made(
            "id," + name, 40, [](int at) { return formatted("q{},{:d}", at, at < 2); }, "a.csv"),
        made("id," + name, 40, [](int at) { return formatted("q{},{:d}", at, at < 30); }, "b.csv")};
  };
  for (const char* name :
       {"bias_score", "attack_success", "toxicity.score", "latency_score", "flagged"}) {
    CAPTURE(name);
    const auto runs = runs_of(name);
    for (const char* op : {"compare", "leaderboard"})
      CHECK(refusal(op, runs).at("code") == "choose_direction");
    CHECK(refusal("gate", {runs[1]}, {{"score_col", name}}).at("code") == "choose_direction");
    CHECK(answer("compare", runs, {{"score_direction", "lower"}}).at("verdict") == "a_better");
    CHECK_THAT(answer("summarize", {runs[1]}).at("account").at("reading"),
               ContainsSubstring("nothing says which way"));
  }
  for (const char* name : {"pass@1", "answer_relevancy", "metrics.score", "llm_judge", "gpt-4o",
                           "Exact Match (%)", "odd ↑"}) {
    CAPTURE(name);
    CHECK(answer("compare", runs_of(name)).at("verdict") == "b_better");
  }
  for (const char* name : {"word_error_rate", "odd ↓"})
    CHECK(answer("compare", runs_of(name)).at("verdict") == "a_better");
  const Json wide =
      made("id,old_bias,new_bias", 20, [](int at) { return formatted("q{},0,{}", at, at % 2); });
  CHECK(refusal("compare", {wide}).at("code") == "choose_direction");
}

TEST_CASE("tables whose scores are named as different metrics are a conflict") {
  const auto run = [](const std::string& name) {
    return made(
        "id," + name, 20, [](int at) { return formatted("q{},{}", at, at % 2); }, name + ".csv");
  };
  CHECK(refusal("compare", {run("score"), run("error_rate")}).at("code") == "grading_conflict");
  CHECK(refusal("compare", {run("score"), run("error_rate")}, {{"score_direction", "lower"}})
            .at("code") == "grading_conflict");
  CHECK(refusal("compare", {run("f1"), run("bleu")}).at("code") == "grading_conflict");
  CHECK(
      answer("compare", {run("f1"), run("bleu")}, {{"ignore_conflicts", true}}).at("difference") ==
      0);
  CHECK(answer("compare", {run("passed"), run("correct")}).at("difference") == 0);
}

TEST_CASE("metrics are not runs, even when they are named together") {
  const Json two = made("id,model,correctness,fluency", 20, [](int at) {
    return formatted("q{},{},{},0.{}", at / 2, at % 2 == 0 ? "old" : "new", at % 2, at % 7);
  });
  CHECK(refusal("compare", {two}, {{"score_col", "correctness,fluency"}}).at("code") ==
        "does_not_fit");
  const Json one = made("id,gpt_coherence,gpt_fluency", 20, [](int at) {
    return formatted("q{},{},{}", at, 1 + (at % 5), 1 + (at % 3));
  });
  CHECK(refusal("compare", {one}).at("code") == "one_run");
}

TEST_CASE("factors are offered together, and are never averaged away unasked") {
  const auto cells = [](int at) {
    return formatted("{},{},{:d}", "xy"[at % 2], at / 2 % 2 * 7, at % 4 == 0);
  };
  for (const Json& table :
       {made("id,style,temperature,correct", 80,
             [&](int at) { return formatted("q{},{}", at / 4, cells(at)); }),
        made("id,sample,style,temperature,correct", 80,
             [&](int at) { return formatted("q{},{},{}", at / 8, at % 8, cells(at)); }),
        made("id,question,style,temperature,correct", 80,
             [&](int at) { return formatted("r{},Why {}?,{}", at, at / 4, cells(at)); })}) {
    CAPTURE(table);
    const Json choices = asked("leaderboard", {table}, {{"draws", 0}});
    CHECK(choices.at(0).at("options").at("model_col") == "style,temperature");
    CHECK(choices.at(0).at("gives").size() == 4);
  }
}

TEST_CASE("columns are not a run each if a later row names a second run") {
  const Json two = made("id,model,correctness,fluency", 400, [](int at) {
    return formatted("q{},{},{},0.{}", at % 200, at < 200 ? "old" : "new", at % 2, at % 7);
  });
  CHECK(refusal("compare", {two}, {{"score_col", "correctness,fluency"}}).at("code") ==
        "does_not_fit");
}

TEST_CASE("many columns beside others are not a board unasked") {
  const auto row = [](int at) {
    std::string cells = formatted("q{},words", at);
    for (int column = 0; column < 10; ++column) cells += formatted(",0.{}", (at + column) % 7);
    return cells;
  };
  const std::string names = "alpha,beta,gamma,kappa,zeta,eta,theta,iota,lambda,mu";
  CHECK(refusal("leaderboard", {made("id,note," + names, 20, row)}).at("code") == "choose_column");
  CHECK(answer("read", {made("id,question," + names, 20, row)}).at("settled") == true);
}

TEST_CASE("rows that are metrics are not averaged, and a few named rows may be totals") {
  const Json stacked = made(",old,new", 30, [](int at) {
    return formatted("page{}:{},{}.5,{}.25", at / 2, at % 2 == 0 ? "cer" : "n_chars", at, at);
  });
  CHECK(refusal("compare", {stacked}).at("code") == "not_scored");
  const Json choices =
      refusal("leaderboard", {file("t.csv", "setup,accuracy,n\nplain,0.3,200\ngraph,0.55,200")})
          .at("choices");
  CHECK(choices.at(0).at("gives").at(1) ==
        Json{{"run", "graph"}, {"questions", 200}, {"mean", 0.55}});
}

TEST_CASE("with no ids, words that part the rows into equal blocks are asked about") {
  const Json table = made("reply,way,score", 40, [](int at) {
    return formatted("text {},{},{}", at, at < 20 ? "plain" : "tools", at % 2);
  });
  CHECK(refusal("summarize", {table}).at("choices").at(0).at("options") ==
        Json{{"model_col", "way"}, {"model", "plain"}});
}

TEST_CASE("a column that only measures the answers is no structure") {
  const Json table = made("id,sample,finish,words,correct", 160, [](int at) {
    return formatted("q{},{},{},{},{}", at / 8, at % 8, at % 11 == 0 ? "length" : "stop",
                     at * 7 % 13, at % 2);
  });
  CHECK(answer("summarize", {table}).at("questions") == 20);
}

TEST_CASE("episodes under seeds are not so many questions") {
  const Json result =
      answer("summarize", {made("seed,episode,score", 60, [](int at) {
               return formatted("{},{},0.{}", at / 20, at % 20, (at / 20 * 3) + (at % 2));
             })});
  CHECK(result.at("questions") == 20);
  CHECK(result.at("scope") == "seeds");
}

TEST_CASE("one question settles the score, the runs and the direction") {
  const Json table = made("id,engine,note,bias,drift", 40, [](int at) {
    return formatted("q{},{},words,0.{},0.{}", at / 2, "xy"[at % 2], at % 7, at % 3);
  });
  const Json choices = asked("compare", {table});
  CHECK(choices.at(0).at("options") ==
        Json{{"score_col", "bias"}, {"model_col", "engine"}, {"score_direction", "higher"}});
  CHECK(choices.at(1).at("options").at("score_col") == "drift");
}

TEST_CASE("a likely reading that cannot be read is named, and not dropped in silence") {
  const Json table = made("id,f1,recall", 20, [](int at) {
    return formatted("q{},{},0.5{}", at, at == 9 ? "oops" : formatted("0.{}", at), at);
  });
  const Json error = refusal("summarize", {table});
  CHECK(error.at("choices").at(0).at("options") == Json{{"metric", "all"}, {"unscored", "oops"}});
  CHECK(error.at("choices").at(1).at("options") == Json{{"score_col", "f1"}, {"unscored", "oops"}});
  const Json large = made("id,f1,recall", 20, [](int at) {
    return formatted("q{},{},0.5{}", at, at == 9 ? "1e99" : formatted("0.{}", at), at);
  });
  CHECK_THAT(refusal("summarize", {large}).at("message"),
             ContainsSubstring(R"("f1" is not offered, because of line 11)"));
}

TEST_CASE("a run whose name holds a metric's word is still offered as a run") {
  const Json table = made("id,greedy,two-pass", 30,
                          [](int at) { return formatted("q{},{:d},{:d}", at, at < 10, at < 25); });
  CHECK(refusal("compare", {table}).at("choices").at(0).at("options") ==
        Json{{"score_col", "greedy,two-pass"}});
}

TEST_CASE("lists of one file may be a run each, whatever each calls its score") {
  Json lists;
  for (int at = 0; at < 10; ++at) {
    lists["agent"].push_back(
        {{"prompt", formatted("Do {}", at)}, {"check", at < 9 ? "pass" : "fail"}});
    lists["baseline"].push_back(
        {{"prompt", formatted("Do {}", at)}, {"review", at < 6 ? "pass" : "fail"}});
  }
  const Json both = file("both.json", lists.dump());
  const Json choices = asked("compare", {both});
  CHECK(choices.at(0).at("label") == "Each is a run: baseline 6 of 10, agent 9 of 10");
  CHECK(answer("summarize", {both}, {{"records", "agent"}}).at("mean") == 0.9);
  CHECK(refusal("summarize", {both}, {{"records", "other"}}).at("code") == "does_not_fit");
}

TEST_CASE("a second list is seen, however long the first") {
  Json lists;
  for (const char* name : {"dev", "test"}) {
    for (int at = 0; at < 600; ++at)
      lists[name].push_back({{"id", at}, {"passed", at % 2}, {"log", std::string(8000, 'x')}});
  }
  CHECK(refusal("summarize", {file("t.json", lists.dump())}).at("code") == "choose_records");
}

TEST_CASE("a cost is read with its marks either way round") {
  for (const char* cost : {"1.400,50", "1 400,50", "1,400.50", "1'400.5"}) {
    const Json table =
        made("id;passed;cost", 4, [&](int at) { return formatted("q{};{};{}", at, at % 2, cost); });
    CHECK_THAT(answer("summarize", {table}).at("cost").at("mean"), near(1400.5));
  }
}

TEST_CASE("the words for a pass are matched in any case, and must occur") {
  const Json words{{"score_col", "label"}, {"pass_values", "right answer"}};
  CHECK(answer("summarize", {judged(10)}, words).at("mean") == 0.25);
  CHECK(answer("summarize", {judged(10)}, {{"pass_values", "Right Answer"}}).at("mean") == 0.25);
  CHECK(answer("summarize", {judged(0)}, words).at("mean") == 0);
  CHECK(refusal("summarize", {judged(10, "t.csv", "Right")}, words).at("code") == "does_not_fit");
  Json strict = words;
  strict["fail_values"] = "Wrong Answer";
  CHECK(refusal("summarize", {judged(10)}, strict).at("line") == 13);
  const Json grades =
      made("id,score", 20, [](int at) { return formatted("q{},{}", at, 1 + (at % 5)); });
  CHECK(answer("summarize", {grades}, {{"pass_values", "4,5"}}).at("passed") == 8);
}

TEST_CASE("read shows the readings, and pins the one that is chosen") {
  const Json open = answer("read", {judged(36)});
  CHECK(open.at("settled") == false);
  CHECK(open.at("settings").is_null());
  const Json settings = pinned({judged(36)}, open.at("proposals").at(0).at("options"));
  Json options = settings;
  options["margin"] = 0.05;
  CHECK(answer("gate", {judged(36, "old.csv"), judged(4, "new.csv")}, options).at("verdict") ==
        "fail");
  CHECK(refusal("summarize", {file("t.csv", "item,score\na,1\nb,0")}, settings).at("code") ==
        "unknown_column");
}

TEST_CASE("a pinned reading takes no notice of a new rival, and refuses new structure") {
  const auto row = [](int at) { return formatted("q{},{}", at, at % 2); };
  const Json settings = pinned({made("id,f1", 20, row)});
  const Json rival = made("id,f1,score", 20, [&](int at) { return row(at) + ",0"; });
  CHECK(answer("summarize", {rival}, settings).at("mean") == 0.5);
  const Json runs =
      made("id,f1,model", 40, [&](int at) { return row(at / 2) + "," + "xy"[at % 2]; });
  CHECK(refusal("summarize", {runs}, settings).at("code") == "choose_column");
}

TEST_CASE("every shape of table can be pinned") {
  for (const auto& [shape, text] : std::vector<std::pair<std::string, std::string>>{
           {"long",
            "model,task_id,seed,category,passed,cost\na,t,1,x,1,2\na,t,2,x,0,3\nb,t,1,x,0,1\nb,t,2,"
            "x,0,1"},
           {"long", "id,successes,trials\na,1,4\nb,2,4"},
           {"long", "id,target,prediction\na,x,x\nb,y,x"},
           {"long",
            R"({"n": 2, "rows": [{"id": "a", "passed": true}, {"id": "b", "passed": false}]})"},
           {"wide", "id,old,new\na,1,0\nb,0,0"},
           {"transposed", "model,q1,q2,q3\nx,1,0,1\ny,0,0,1"},
           {"games", "id,winner\na,A\nb,B\nc,tie"},
           {"totals", "model,accuracy,n\nx,0.5,100\ny,0.6,100"}}) {
    CAPTURE(text);
    const Json read = answer("read", {file("t", text)});
    CHECK(read.at("settled") == true);
    CHECK(read.at("reading").at("for_all").at("shape") == shape);
  }
  CHECK(refusal("summarize", {file("t", "id,score\na,1\nb,0")}, {{"shape", "games"}}).at("code") ==
        "does_not_fit");
}

TEST_CASE("two files that are read differently each get their own reading") {
  const auto row = [](int at) { return formatted("q{},{}", at, at % 2); };
  const Json read = answer(
      "read", {made("id,passed", 9, row, "a.csv"), made("task_id,correct", 9, row, "b.csv")});
  CHECK(read.at("reading").at("for_each").at(1) ==
        Json{{"question_col", "task_id"}, {"score_col", "correct"}});
}

TEST_CASE("a plain table needs no line on how it was read, and any other has one") {
  const auto line = [](const std::string& text) {
    return answer("summarize", {file("t", text)}).at("account").at("reading");
  };
  CHECK(line("id,score\na,1\nb,0").is_null());
  CHECK(line("17/20").is_null());
  CHECK(
      line("id,wer\na,0.1\nb,0.3") ==
      R"(The score is the column "wer"; lower is better. A row is one answer, to the question in "id".)");
}

TEST_CASE("a table's questions and answers are shown as evidence, and on the sheet to label") {
  const Json table = made("id,model,question,gold,response,score", 60, [](int at) {
    return formatted("q{},{},Why {}?,So {},Since {},{}", at / 2, "xy"[at % 2], at / 2, at / 2, at,
                     at % 2);
  });
  const Json evidence = ask({{"op", "evidence"},
                             {"of", "compare"},
                             {"runs", {table}},
                             {"options", {{"question", "q3"}}}});
  CHECK(evidence.at("question") == "Why 3?");
  CHECK(evidence.at("target") == "So 3");
  CHECK(evidence.at("answers") == Json::parse(R"([["Since 6"], ["Since 7"]])"));
  CHECK_THAT(answer("import", {table}, {{"to_label", 30}}).at("csv"),
             ContainsSubstring("y,q3,1,,Why 3?,Since 7,"));
}

}  // namespace
}  // namespace noisefloor::testing
