#include "cases.hpp"

#include <cmath>

#include "base/text.hpp"
#include "changed_runs.hpp"
#include "fixed_benchmark.hpp"
#include "rated_answers.hpp"
#include "statistics.hpp"
#include "stats/resampling/random.hpp"
#include "synthetic.hpp"

namespace noisefloor::testing {
namespace {

using Requests = std::vector<Json>;

Json rendered(Json asked) {
  asked["with"] = {"view", "text", "markdown"};
  return asked;
}

Requests plans() {
  Requests requests;
  const auto add = [&](Json options, const Json& more = Json::object()) {
    options.update(more);
    requests.push_back(request("power", {}, options));
  };
  for (const double baseline : {.05, .5, .9}) {
    for (const double rho : {-.2, 0.0, .6}) {
      const Json common{{"baseline", baseline}, {"rho", rho}};
      for (const double delta : {-.04, .01, .08}) add(common, {{"delta", delta}});
      for (const int n : {5, 198}) add(common, {{"n", n}});
      add(common, {{"n", 1319}, {"delta", .02}});
    }
  }
  for (const Json& design : Json::parse(R"([
      {"disagreement": 0.2}, {"disagreement": 1}, {"baseline": 0.7, "disagreement": 0.15, "models": 8},
      {"variance": 0.0556}, {"variance": 40, "rho": 0.9}, {"baseline": 0.65, "cluster_deff": 1.28},
      {"baseline": 0.5, "cluster_size": 40, "icc": 0.02}, {"baseline": 0.5, "cluster_size": 7, "icc": -0.1},
      {"baseline": 0.5, "rho": 0.5, "answers_per_question": 5, "repeat_correlation": 0.63},
      {"baseline": 0.3, "alpha": 1e-6, "power": 0.99}, {"baseline": 0.3, "confidence": 0.5, "power": 0.6}])")) {
    add(design, {{"delta", .1}});
    add(design, {{"n", 300}});
    add(design, {{"delta", .05}, {"n", 80}});
  }
  add({{"baseline", .5}, {"delta", .002}});
  for (const Json& wrong :
       Json::parse(R"([{"delta": 0}, {"delta": 1e-6}, {"baseline": 50}, {"rho": 1},
      {"alpha": "x"}, {"n": 1}, {"icc": 0.1}, {"answers_per_question": 3}, {"unknown": 1},
      {"plan": {"name": "plan.json", "text": "{"}}])")) {
    add({{"baseline", .5}, {"delta", .03}}, wrong);
  }
  requests.push_back(rendered(request("power", {}, {{"baseline", .5}, {"delta", .03}})));
  requests.push_back(rendered(request("power", {}, {{"variance", 2}, {"n", 90}, {"rho", .4}})));
  return requests;
}

Requests pass_fail_pairs() {
  Requests requests;
  for (const double a_only : {0, 1, 4, 18}) {
    for (const double b_only : {0, 2, 6, 13}) {
      for (const double both : {0, 41})
        requests.push_back(request("compare", {paired({both, a_only, b_only, both / 41})}));
    }
  }
  for (const Json& options :
       Json::parse(R"([{"margin": 0.2}, {"alpha": 0.0625}, {"confidence": 0.999},
      {"score_direction": "lower"}, {"scope": "clusters"}, {"margin": -1}])")) {
    requests.push_back(request("compare", {paired({30, 0, 5, 9})}, options));
  }
  for (const char* a : {"0/1", "15/20", "388/500", "99000/200000"}) {
    requests.push_back(request("summarize", {file(a, a)}));
    for (const char* b : {"17/20", "500/500", "100000/200000"})
      requests.push_back(request("compare", {file(a, a), file(b, b)}));
  }
  const Json first =
      file("a.txt", swe_ids("django__django", 1, 20) + swe_ids("sympy__sympy", 1, 9));
  const Json second =
      file("b.txt", swe_ids("django__django", 4, 25) + swe_ids("psf__requests", 1, 3));
  for (const Json& options :
       Json::parse(R"([{}, {"total": 45}, {"total": 30}, {"benchmark": "swe-bench-lite"},
      {"benchmark": "swe-bench-verified", "scope": "clusters"}, {"benchmark": "mmlu"}])")) {
    requests.push_back(request("compare", {first, second}, options));
    requests.push_back(request("summarize", {second}, options));
  }
  requests.push_back(
      rendered(request("compare", {first, second}, {{"total", 500}, {"margin", .02}})));
  return requests;
}

/// Two runs whose shape varies with the seed: graded or not, with repeats, clusters, tags and
/// holes.
Json random_table(unsigned seed) {
  Random random(seed);
  const bool is_graded = seed % 3 == 0;
  const unsigned questions = 1 + random.below(24);
  const unsigned most_repeats = seed % 2 == 0 ? 1 : 3;
  const bool has_clusters = seed % 5 < 2;
  std::string text = formatted("model,id,tag,{},score\n", has_clusters ? "cluster" : "remark");
  for (unsigned id = 0; id < questions; ++id) {
    const unsigned cluster = random.below(5);
    const double ease = random.uniform();
    for (const char model : {'a', 'b'}) {
      const unsigned repeats = id > 0 && random.below(15) == 0 ? 0 : 1 + random.below(most_repeats);
      for (unsigned repeat = 0; repeat < repeats; ++repeat) {
        const double level = (ease + random.uniform() + (model == 'b' ? 0.3 : 0)) / 2.3;
        const double score =
            is_graded ? std::round(level * 997) / (seed % 2 == 0 ? 100 : 1000) : std::round(level);
        text += formatted("{},q{},t{},c{},{}\n", model, id, id % 2, cluster, score);
      }
    }
  }
  return file("table.csv", text);
}

Requests tables() {
  Requests requests;
  constexpr std::array intervals{"auto", "t", "clt", "bootstrap"};
  for (unsigned seed = 0; seed < 30; ++seed) {
    const Json table = random_table(seed);
    requests.push_back(request("compare", {table},
                               {{"min_slice", 4}, {"missing", seed % 7 == 0 ? "fail" : "skip"}}));
    requests.push_back(request(
        "summarize", {table},
        {{"model", "b"}, {"min_slice", 8}, {"ci", intervals.at(seed % 4)}, {"seed", seed}}));
  }
  requests.push_back(rendered(request("compare", {random_table(11)})));
  requests.push_back(rendered(request("summarize", {random_table(11)}, {{"model", "a"}})));
  requests.push_back(request("compare", {graded("a", {.1, .2, .7}), graded("b", {.2, .3, .8})}));
  requests.push_back(request("compare", {graded("a", {1, 2}), graded("b", {3, 4})}));
  for (
      const char* text :
      {R"({"report": {"rows": [{"input": "a", "em": 1, "tries": [true]}, {"input": "b", "em": 0}]}})",
       R"({"q1": {"outcomes": [false, true]}, "q2": {"outcomes": [true]}})",
       R"({"id": {"0": "a", "1": "b"}, "score": {"0": 1, "1": null}})",
       R"(<testsuite name="s"><testcase name="a"><failure/></testcase><testcase name="b"/></testsuite>)",
       "map \t1\t0.25\nmap \t2\t0.75\nmap \tall\t0.5\n", "model,q1,q2,q3\nmine,1,0,1\n",
       "id,llm,wer,error\n1,x,0.1,\n2,x,0.3,late\n1,y,0.2,\n2,y,NA,\nMean,,0.2,\n"}) {
    requests.push_back(request("summarize", {file("home-made/results", text)}));
  }
  const Json flaky = file(
      "run.xml",
      R"(<testsuite tests="3"><testcase name="a"><flakyFailure/></testcase><testcase name="b"/></testsuite>)");
  requests.push_back(request("gate", {flaky}, {{"min_rate", 0.9}, {"max_width", 1}}));
  requests.push_back(request("gate", {file("run.csv", "id,score,cost,cost_unit\na,1,9,tokens")},
                             {{"min_rate", 0.5}, {"max_cost", 5}}));
  requests.push_back(request("read", {random_table(2)}));
  requests.push_back(request(
      "read", {file("unsure.csv", "id,temp,label,f1\na,0.7,Right,0.9\nb,0.7,Wrong,0.2\n")}));
  Json later = graded("step1000", {1, 2});
  Json earlier = graded("step900", {3, 4});
  later["name"] = "step1000";
  earlier["name"] = "step900";
  requests.push_back(request("arrange", {later, earlier}));
  for (const unsigned seed : {1, 6}) {
    for (const char* op : {"runs", "scale", "import", "report"})
      requests.push_back(request(op, {random_table(seed)}));
    requests.push_back(request("evidence", {random_table(seed)}, {{"question", "q0"}}));
    for (const Json& query : Json::parse(R"([{"limit": 3}, {"show": "fixes", "as_csv": true},
        {"sort": "difference", "descending": true, "offset": 1, "limit": 2}, {"search": "Q1", "with_tag": "t1"}])")) {
      requests.push_back(request("ledger", {random_table(seed)}, query));
    }
  }
  return requests;
}

Requests makeups() {
  const Json f1{{"metric", "macro_f1"}, {"positive", "c1"}};
  return {
      rendered(request("compare", {judged_table()})),
      request("summarize", {judged_table(3)}, {{"model", "b"}}),
      request("import", {judged_table()}, {{"to_label", 10}, {"seed", 4}}),
      rendered(request("compare", {}, {{"wins", 60}, {"losses", 42}, {"ties", 18}})),
      rendered(request("leaderboard", {battles_table()}, {{"draws", 100}})),
      request("compare", {battles_table()}, {{"model_a", "m0"}, {"model_b", "m1"}}),
      rendered(request("compare", {costs_table(2)}, {{"margin", .1}})),
      rendered(request("leaderboard", {costs_table()}, {{"draws", 100}})),
      request("gate", {costs_table()}, {{"margin", .2}, {"max_cost_ratio", .8}, {"brief", true}}),
      rendered(request("compare", {predictions_table()}, f1)),
      request("summarize", {predictions_table()}, {{"model", "a"}}),
      request("leaderboard", {predictions_table()}, f1),
      rendered(request(
          "power", {},
          {{"baseline", .6}, {"half_width", .05}, {"judge_agreement", .88}, {"judged", 2000}}))};
}

Requests plans_for_other_goals() {
  Requests requests;
  for (const Json& options : Json::parse(R"([
      {"baseline": 0.9, "half_width": 0.05}, {"baseline": 0.6, "rho": 0.5, "half_width": 0.1},
      {"variance": 2, "n": 80, "interval_of": "run"}, {"disagreement": 0.1, "margin": 0.1},
      {"variance": 2, "margin": 0.3, "delta": 0.1, "score_direction": "lower"},
      {"baseline": 0.7, "delta": 0.1, "benchmark": "swe-bench-verified", "icc": 0.01},
      {"variance": 1, "n": 90, "cluster_sizes": "9,3x4", "icc": 0.2, "check": true, "draws": 50},
      {"baseline": 0.5, "delta": 0.2, "repeat_correlation": 0.5, "question_cost": 9, "answer_cost": 1},
      {"baseline": 0.5, "delta": 0.3, "check": true, "draws": 200, "seed": 3},
      {"baseline": 0.5, "delta": 0.1, "cluster_sizes": "9,x", "icc": 0.1}])")) {
    requests.push_back(request("power", {}, options));
  }
  requests.push_back(request("check", {}, {{"baseline", .5}, {"delta", .3}, {"until", 10}}));
  for (unsigned seed = 0; seed < 12; ++seed)
    requests.push_back(request("pilot", {random_table(seed)}));
  requests.push_back(rendered(request("power", {paired({40, 9, 12, 39})}, {{"delta", .1}})));
  return requests;
}

Requests gates() {
  Requests requests;
  for (const char* count : {"17/20", "18/20", "90/100"}) {
    requests.push_back(request("gate", {file(count, count)}));
    requests.push_back(request("gate", {file(count, count)}, {{"until_decided", true}}));
  }
  for (unsigned seed = 0; seed < 8; ++seed) {
    const Json table = random_table(seed);
    requests.push_back(request("gate", {table}, {{"margin", .3}}));
    requests.push_back(request("gate", {table}, {{"no_regressions", true}, {"brief", true}}));
    requests.push_back(request(
        "gate", {table}, {{"model", "b"}, {"min_rate", .4}, {"max_width", .3}, {"brief", true}}));
  }
  const Json unfinished = file("b.csv", lines_for("id,score", 40, [](int at) {
                                 return formatted("q{},{:d}", at * 37 % 100, at % 9 > 0);
                               }));
  const Json baseline = file("a.csv", lines_for("id,score", 100, [](int at) {
                               return formatted("q{},{:d}", at, at % 3 > 0);
                             }));
  for (const double margin : {0.0, 0.3}) {
    for (const Json& order : {Json(), Json("rows")})
      requests.push_back(
          rendered(request("gate", {baseline, unfinished},
                           {{"until_decided", true}, {"margin", margin}, {"order", order}})));
  }
  requests.push_back(rendered(request("gate", {baseline}, {{"print_order", true}, {"seed", 7}})));
  for (const char* op : {"gate", "advance"})
    requests.push_back(
        request(op, {baseline},
                {{"until_decided", true},
                 {"seed", 7},
                 {"progress", source("progress.jsonl", R"({"question_id": "q3", "score": 1})")}}));
  const Json history = source("history.json", fixture_text("saved/history-1.json"));
  requests.push_back(rendered(request("history", {}, {{"history", history}})));
  requests.push_back(rendered(request(
      "gate", {}, {{"passed", 15}, {"timed_out", 5}, {"history", history}, {"time", "now"}})));
  requests.push_back(rendered(request("gate", {paired({9, 2, 4, 5})}, {{"no_regressions", true}})));
  return requests;
}

/// Runs of rising skill. The seed also decides on clusters, graded scores and holes.
Json random_board(unsigned seed, unsigned runs, unsigned questions) {
  Random random(seed);
  std::string text = seed % 3 == 1 ? "id,cluster" : "id,question";
  for (unsigned run = 0; run < runs; ++run) text += formatted(",m{}", run);
  for (unsigned id = 0; id < questions; ++id) {
    text += formatted("\n{},c{}", id, id % 9);
    for (unsigned run = 0; run < runs; ++run) {
      const double level = (random.uniform() + (0.7 * run / runs)) / 1.7;
      const bool is_hole = seed % 4 == 3 && run == 1 && id % 2 == 0;
      text += is_hole ? ","
                      : formatted(",{}",
                                  seed % 3 == 2 ? std::round(level * 97) / 100 : std::round(level));
    }
  }
  return file("board.csv", text);
}

Requests boards() {
  Requests requests;
  for (unsigned seed = 0; seed < 12; ++seed) {
    requests.push_back(request("leaderboard",
                               {random_board(seed, 2 + (seed % 5), 10 + (17 * seed))},
                               {{"draws", 200},
                                {"seed", seed},
                                {"resample", seed % 2 == 0 ? "paired" : "independent"},
                                {"tie_break", seed % 5 == 0 ? "published" : "random"}}));
  }
  const Json board = random_board(3, 4, 40);
  for (const Json& options :
       Json::parse(R"([{"draws": 0}, {"draws": 99, "common": true}, {"draws": 1e9},
      {"draws": 99, "score_direction": "lower", "top": 2}, {"against": "nobody"}, {"scope": "reruns"}])")) {
    requests.push_back(request("leaderboard", {board}, options));
  }
  requests.push_back(rendered(request("leaderboard", {board}, {{"draws", 50}, {"against", "m1"}})));
  requests.push_back(request("leaderboard", {random_board(0, 13, 130)}, {{"draws", 100}}));
  requests.push_back(
      request("leaderboard", {random_table(7)}, {{"draws", 100}, {"scope", "reruns"}}));
  requests.push_back(
      request("leaderboard", {file("a", "15/20"), file("b", "3/20"), board}, {{"draws", 100}}));
  requests.push_back(request("stability", {board}, {{"draws", 1000}}));
  return requests;
}

Requests suites() {
  std::string text = "model,benchmark,seed,question_id,score\n";
  Random random(15);
  for (int row = 0; row < 3 * 2 * 50; ++row)
    text += formatted("m{},{},{},{},{}\n", row / 100, row % 50 < 12 ? "small" : "large",
                      row / 50 % 2, row % 50, random.below(2));
  const Json table = file("suite.csv", text);
  const Json card =
      file("card", "Benchmark,n,old,new\nGPQA,198,79.3,84.8\nAIME,30,70.0 ± 4,80.0 ± 5");
  const Json equal{{"weights", "equal"},
                   {"model_a", "m0"},
                   {"model_b", "m1"},
                   {"margin", 0.1},
                   {"scope", "questions"}};
  return {rendered(request("suite", {table}, {{"latex", true}, {"csv", true}})),
          request("suite", {table}, {{"scope", "questions"}, {"weights", "small=1,large=2"}}),
          rendered(request("suite", {card})),
          request("compare", {table}, equal),
          request("gate", {table}, equal),
          request("leaderboard", {table}, {{"weights", "equal"}, {"draws", 200}}),
          request("summarize", {file("totals", "run,accuracy\n1,0.78\n2,0.81\n3,0.82")}),
          request("power", {}, {{"baseline", 0.6}, {"delta", 0.05}, {"seed_sd", 0.005}})};
}

Requests texts() {
  Requests requests;
  for (const char* text :
       {"a, b; c",
        "['a', 'b']",
        "{'a'}",
        "[]",
        "- `a`\n- b\n- b",
        "```\n[1, 1.0, \"2\"]\n```",
        "a pass\nb: FAIL",
        "é\n😀",
        R"({"resolved": ["a"], "no_logs": ["b"]})",
        R"({"a": {"resolved": true}, "b": {"resolved": false}})",
        R"({"resolved_ids": ["a"], "unresolved_ids": ["b"], "error_ids": ["c"]})",
        "\ufeffTitle;\nID;Score\na;0,5\nb;75%",
        "| id | passed |\n|--|--|\n| a\\|b | yes |\n| c | no |",
        "id,successes,trials\na,1,3\nb,2,2",
        R"([{"item": "\ud83d", "passed": true, "x": NaN}])",
        R"({"subject_id": "m", "responses": {"a": 1, "b": null}})",
        "",
        "null",
        "7",
        "[\"a\",",
        "{\"resolved\": null}",
        "a\n...",
        "id,score\na,NaN",
        "id,score\na,1,2",
        "id,score\n\"a,1",
        "id,score,reward\na,1,0",
        "x,y\na,1",
        "id,sample,score\na,1,1\na,1,1",
        "id,score\na,\"1,234\"",
        "{\"n\": 1}"}) {
    requests.push_back(request("summarize", {file("pasted", text)}, {{"total", 6}}));
  }
  requests.push_back({{"op", "fly"}});
  requests.push_back({{"op", "compare"}, {"runs", 1}});
  return requests;
}

/// Each fixture alone, with the first choices that it offers, and against the next of its harness.
Requests harnesses() {
  Requests requests;
  const auto add_with_choices = [&](const char* op, const std::vector<Json>& runs) {
    Json options = Json::object();
    for (int round = 0; round < 4; ++round) {
      const Json choices = ask(request(op, runs, options))
                               .value("error", Json::object())
                               .value("choices", Json::array());
      if (choices.empty()) break;
      std::string option = choices[0]["flag"].get<std::string>().substr(2);
      std::ranges::replace(option, '-', '_');
      options[option] =
          choices[0]["value"].get<std::string>().empty() ? Json(true) : choices[0]["value"];
    }
    requests.push_back(request(op, runs, options));
  };
  for (const auto& [harness, paths] : fixture_runs()) {
    for (const std::string& path : paths) add_with_choices("summarize", {fixture(path)});
    add_with_choices("report",
                     {fixture(paths.front()), fixture(paths.at(paths.size() > 1 ? 1 : 0))});
  }
  return requests;
}

/// The second methods that untidy data call for.
Requests untidy() {
  Requests requests;
  for (const int questions : {20, 900}) {
    requests.push_back(request(
        "compare", {file("repeats.csv", lines_for("model,id,score", 8 * questions, [](int at) {
                           return formatted("{},q{},{:d}", at % 8 < 5 ? "a" : "b", at / 8,
                                            at * at % 11 < (at % 8 < 5 ? 4 : 5));
                         }))}));
    requests.push_back(request(
        "compare", {file("piled.csv", lines_for("benchmark,id,a,b", 2 * questions, [&](int at) {
                           return formatted("lang{},{},{},{}", at / questions, at % questions,
                                            0.8 + (at % 10 / 100.0),
                                            0.81 + (at % 10 / 100.0) + (at % 3 / 100.0));
                         }))}));
  }
  for (const int first_of_b : {1, 2}) {
    requests.push_back(
        request("compare", {file("seeds.csv", lines_for("model,seed,id,score", 250, [&](int at) {
                                   const int seed = at / 50;
                                   return formatted("{},{},q{},{:d}", seed < first_of_b ? "a" : "b",
                                                    seed, at % 50, at * 7 % 23 < 8 + (2 * seed));
                                 }))}));
  }
  return requests;
}

/// Quantiles, tries, ratios of sums and unpaired runs.
Requests statistics() {
  Requests requests;
  const auto add = [&](const std::vector<Json>& runs, Json options, double margin) {
    requests.push_back(request("compare", runs, options));
    requests.push_back(request("leaderboard", runs, options));
    requests.back()["options"]["draws"] = 200;
    options["margin"] = margin;
    requests.push_back(request("gate", runs, options));
  };
  for (const char* name : {"median", "p99"}) add({latency_table()}, {{"statistic", name}}, 60);
  for (const char* name : {"pass@8", "pass^2", "majority"})
    add({tries_table()}, {{"statistic", name}}, 0.1);
  add({word_errors_table()}, {{"ratio", "edits/ref_words"}}, 0.02);
  add(trace_files(), {{"unpaired", true}}, 0.05);
  requests.push_back(
      request("summarize", {latency_table()}, {{"statistic", "p99"}, {"model", "a"}}));
  return requests;
}

std::vector<Json> policies() {
  const auto release = [](const char* name, int lift) {
    return file(name, lines_for("id,repeat,correct,recall,latency_ms", 240, [=](int at) {
                  return formatted("q{},{},{:d},{},{}", at / 3, at % 3, at * at % 11 < 7 + lift,
                                   0.7 + ((at + lift) % 13 / 50.0), 800 + (at * (7 + lift) % 400));
                }));
  };
  const std::vector runs{release("old.csv", 0), release("new.csv", 1)};
  const Json rules = Json::array({{{"metric", "correct"}, {"keep", 0.9}, {"each", 0.3}},
                                  {{"metric", "recall"}, {"min", 0.8}},
                                  {{"metric", "latency_ms"}, {"max", 1000}}});
  return {request("compare", runs, {{"metric", "all"}}),
          request("summarize", {runs.front()}, {{"metric", "all"}}),
          request("gate", runs, {{"rules", rules}}),
          request("gate", {file("a", "412/500"), file("b", "405/500")}, {{"margin", 0.05}}),
          request("gate", {file("a", "46/50")}, {{"min", 0.85}})};
}

/// Where and when a run changed.
Requests changes() {
  const Json sliced = sliced_table(is_long_and_lost);
  return {
      rendered(request("compare", {sliced}, {{"scan", true}})),
      request("compare", {sliced}, {{"cluster_col", "shelf"}}),
      rendered(request("leaderboard", {settings_table({30, 50, 80, 70})},
                       {{"model_col", "model,prompt"}, {"draws", 100}})),
      rendered(request("leaderboard", {checkpoints_table({60, 100, 104, 140, 138, 144})},
                       {{"step_col", "step"}, {"draws", 100}})),
      rendered(request("suite", {training_totals()}, {{"step_col", "step"}, {"shape", "totals"}}))};
}

Requests judges() {
  const RatingCounts three_levels{{20, 4, 1}, {3, 15, 5}, {2, 2, 8}};
  Requests requests{rendered(request("agreement", {ratings_table({{17, 3}, {4, 36}})})),
                    request("agreement", {ratings_table(three_levels, {"cat", "dog", "owl"})}),
                    request("agreement", {ratings_table(three_levels, {"1", "2", "3"})}),
                    rendered(request("agreement", {panel_table()}))};
  for (const Json& drawn : {Json(), Json("by-judge"), Json("by-label")}) {
    for (const char* op : {"summarize", "agreement"})
      requests.push_back(request(op, {half_and_half_table()}, {{"labelled", drawn}}));
  }
  return requests;
}

/// A reference's noise, and the whole score from a part.
Requests fixed_benchmarks() {
  const Json alarm{{"alarm", true}};
  const Json earlier{{"earlier", earlier_runs()}};
  const Json part = part_of_run(is_every_fifth);
  return {rendered(request("summarize", {reference_run()}, {{"threshold", "89/120"}})),
          request("import", {reference_run()}, {{"counts", true}}),
          rendered(request("gate", {reference_run(), new_run(10)}, alarm)),
          request("gate", {reference_run(), file("new", "85/120")}, alarm),
          request("gate", {file("card", "34/40"), file("mine", "30/40")}, alarm),
          request("import", {finished_baseline()}, {{"to_run", 20}, {"seed", 3}}),
          rendered(request("summarize", {part}, earlier)),
          request("compare", {finished_baseline(), part}, earlier),
          request("power", {}, {{"earlier", earlier_runs()}, {"half_width", 0.06}})};
}

}  // namespace

std::map<std::string, std::vector<Json>> vector_requests() {
  return {{"plans", plans()},
          {"pairs", pass_fail_pairs()},
          {"tables", tables()},
          {"boards", boards()},
          {"suites", suites()},
          {"texts", texts()},
          {"harnesses", harnesses()},
          {"makeups", makeups()},
          {"goals", plans_for_other_goals()},
          {"gates", gates()},
          {"untidy", untidy()},
          {"statistics", statistics()},
          {"policies", policies()},
          {"changes", changes()},
          {"judges", judges()},
          {"fixed", fixed_benchmarks()}};
}

}  // namespace noisefloor::testing
