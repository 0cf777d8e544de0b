// An export gives the same results as its source.
#include <format>
#include <functional>

#include "stats/resampling/random.hpp"
#include "support.hpp"

namespace noisefloor::testing {
namespace {

struct Data {
  std::vector<Json> runs;
  Json reading = Json::object();  ///< which the export must not need
};

/// Without the account of the files, and the sentences and notes that come of it.
void drop_account(Json& json) {
  if (json.is_object() && json.contains("account")) {
    for (const char* key : {"format", "columns", "unused_columns", "files", "stated_score",
                            "summary", "notes", "attempted", "reading"})
      json["account"].erase(key);
  }
  if (json.is_object() && json.contains("total_from")) {
    json.erase("total_from");
    json.erase("benchmark");
    json["metrics"] = Json(json["metrics"][0]);
  }
  // An export keeps each tag, but not the name of its column.
  if (json.is_object() && json.contains("slice")) json.erase("column");
  if (json.is_object() && json.contains("notes")) {
    std::erase_if(json["notes"].get_ref<Json::array_t&>(),
                  [](const Json& note) { return note["severity"] == "routine"; });
    std::ranges::sort(json["notes"].get_ref<Json::array_t&>());
  }
  if (json.is_object() && json.contains("choices")) {
    std::erase_if(json["choices"].get_ref<Json::array_t&>(), [](const Json& choice) {
      return choice["option"].get<std::string>().ends_with("_col");
    });
  }
  if (!json.is_structured()) return;
  for (Json& member : json) drop_account(member);
}

/// Gives the number of commands that had a result.
int check_export(const Data& data, const std::vector<std::string>& skipped = {}) {
  const Json imported = answer("import", data.runs, data.reading);
  const Json csv = file("export.csv", imported["csv"]);
  const Json& first = imported["runs"].front()["run"];
  const Json& last = imported["runs"].back()["run"];
  const Json pair{{"model_a", first}, {"model_b", last}, {"pooled", true}};
  Json gated = pair;
  gated["margin"] = 0.1;
  Json running = gated;
  running["until_decided"] = true;
  int answered = 0;
  for (auto [op, options] :
       std::vector<std::pair<std::string, Json>>{{"summarize", {{"model", last}}},
                                                 {"compare", pair},
                                                 {"gate", gated},
                                                 {"gate", running},
                                                 {"suite", Json::object()},
                                                 {"leaderboard", {{"draws", 20}}}}) {
    if (std::ranges::contains(skipped, op)) continue;
    if (data.reading.contains("allow_incomplete")) options["allow_incomplete"] = true;
    Json again = ask(request(op, {csv}, options));
    options.update(data.reading);
    Json direct = ask(request(op, data.runs, options));
    INFO(op << " " << options.dump() << "\n" << imported["csv"].get<std::string>().substr(0, 500));
    if (direct.contains("error")) {
      CHECK(direct["error"]["code"] != "internal");
      if (direct["error"]["code"] == "choose_direction")
        CHECK(again["error"]["message"] == direct["error"]["message"]);
      continue;
    }
    drop_account(direct);
    drop_account(again);
    INFO(Json::diff(direct, again).dump().substr(0, 700));
    CHECK(bool{direct == again});
    ++answered;
  }
  return answered;
}

class Maker {
 public:
  explicit Maker(std::uint64_t seed) : random_(seed) {}

  bool chance(double share) { return random_.uniform() < share; }
  std::string pass() { return chance(0.6) ? "1" : "0"; }
  std::string or_blank(const std::string& cell) { return chance(0.08) ? "" : cell; }
  std::string one_of(std::vector<std::string> cells) {
    return cells[random_.below(static_cast<std::uint32_t>(cells.size()))];
  }
  std::string number(int most) { return std::to_string(1 + random_.below(most)); }

  /// A row for each of 30 questions, in no order, and for each of the `prefixes`. A few may be
  /// lost.
  std::string rows(const std::vector<std::string>& prefixes,
                   const std::function<std::string(int question)>& cells, double lost = 0) {
    std::string text;
    for (const std::string& prefix : prefixes) {
      for (int at = 0; at < 30; ++at) {
        const int question = (at * 7) % 30;
        if (!chance(lost)) text += std::format("{}q{},{}\n", prefix, question, cells(question));
      }
    }
    return text;
  }

  Data table(const std::string& columns, const std::function<std::string(int)>& cells,
             Json reading = Json::object()) {
    std::vector<std::string> runs{"base,", "-tuned,"};
    if (chance(0.5)) runs.emplace_back("\"third, \"\"best\"\"\",");
    return {
        {file("t.csv", "model,id," + columns + "\n" + rows(runs, cells, chance(0.5) ? 0.05 : 0))},
        std::move(reading)};
  }

  Data repeated(const std::string& column, int repeats) {
    std::vector<std::string> prefixes;
    for (const char* run : {"base", "tuned"}) {
      for (int at = 0; at < repeats; ++at) prefixes.push_back(std::format("{},{},", run, at));
    }
    const auto cells = [&](int) { return or_blank(pass()); };
    return {{file("t.csv", "model," + column + ",id,score\n" +
                               rows(prefixes, cells, chance(0.5) ? 0.2 : 0))}};
  }

  Json plain(const std::string& path, const std::string& column = "score", int top = 0) {
    return source(path, "id," + column + "\n" + rows({""}, [&](int) {
                          return top == 0 ? or_blank(pass()) : number(top);
                        }));
  }

  Data battles(const std::vector<std::string>& runs, const std::string& columns,
               const std::function<std::string(int)>& cells) {
    std::string text = "model_a,model_b,winner" + columns + "\n";
    for (int at = 0; at < 150; ++at) {
      const std::string a = one_of(runs);
      const std::string b = one_of(runs);
      if (a != b)
        text += std::format("{},{},{}{}\n", a, b, or_blank(one_of({"model_a", "model_b", "tie"})),
                            cells(at % 40));
    }
    return {{file("battles.csv", text)}};
  }

 private:
  Random random_;
};

std::map<std::string, Data> every_kind(Maker& m) {
  const auto passes = [&](int) { return m.or_blank(m.pass()); };
  const auto with = [&](const std::function<std::string(int)>& more) {
    return [&m, more](int at) { return m.pass() + "," + more(at); };
  };
  const auto classes = [&](int at) {
    return std::format("{},{}", std::array{"cat", "dog", "=owl"}.at(at % 3),
                       m.one_of({"cat", "dog", "=owl"}));
  };
  const auto repeats = [&](const std::string& name, const std::string& stem) {
    Json files;
    for (const char* number : {"0", "1", "2"})
      files.push_back({{"sources", {m.plain(std::format("{}/{}{}.csv", name, stem, number))}}});
    return Json{{"name", name}, {"repeats", files}};
  };
  // Labels that are half and half would raise the question of how they were drawn.
  const auto mostly_passes = [&] { return m.chance(0.85) ? "1" : "0"; };
  const auto no_cells = [](int) { return ""; };
  const auto group = [](int size) {
    return [size](int at) { return std::format("g{}", at / size); };
  };
  return {
      {"blanks", m.table("score", passes)},
      {"a total", m.table("score", passes, {{"total", 33}})},
      {"graded", m.table("score", [&](int) { return m.or_blank(m.number(9)); },
                         {{"score_range", "0:10"}, {"score_direction", "lower"}})},
      {"a named metric", m.table("metric,score", [&](int) { return "wer,0." + m.number(9); })},
      {"no direction", m.table("drift", passes, {{"score_col", "drift"}})},
      {"errors", m.table("score,error", with([&](int) { return m.chance(0.1) ? "boom" : ""; }))},
      {"costs", m.table("score,cost", with([&](int) { return m.or_blank(m.number(50)); }))},
      {"clusters", m.table("score,cluster", with(group(3)))},
      {"passages", m.table("score,passage_id", with(group(2)))},
      {"tags", m.table("score,category", with(group(15)))},
      {"benchmarks", m.table("score,benchmark", with(group(10)))},
      {"directions", m.table("score,benchmark,higher_is_better",
                             with([](int at) { return at < 15 ? "toxic,false" : "math,true"; }))},
      {"labels",
       m.table("judge,human", with([&](int) { return m.chance(0.8) ? mostly_passes() : ""; }),
               {{"score_col", "judge"}, {"label_col", "human"}})},
      {"labels on the first rows",
       m.table("judge,human", with([&](int at) { return (at * 13) % 30 < 14 ? m.pass() : ""; }),
               {{"score_col", "judge"}, {"label_col", "human"}})},
      {"accuracy", m.table("target,prediction", classes)},
      {"macro-F1", m.table("target,prediction", classes, {{"metric", "macro_f1"}})},
      {"recall",
       m.table("target,prediction", classes, {{"metric", "recall"}, {"positive", "=owl"}})},
      {"rows taken for repeats",
       {{file("t.csv", "model,id,score\n" + m.rows({"a,", "a,", "b,", "b,"}, passes))}}},
      {"seeds", m.repeated("seed", 11)},
      {"epochs", m.repeated("epoch", 3)},
      {"files as repeats", {{repeats("base", "try"), repeats("tuned", "try")}}},
      {"seeds beside files", {{repeats("base", "try"), repeats("tuned", "seed")}}},
      {"lists",
       {{file("a.txt", swe_ids("x", 1, 12)), file("b.txt", swe_ids("x", 5, 20))},
        {{"total", m.chance(0.5) ? 24 : 40}}}},
      {"verdicts",
       {{file("v.csv", "id,verdict\n" + m.rows({""},
                                               [&](int) {
                                                 return m.or_blank(
                                                     m.one_of({"win", "loss", "tie"}));
                                               }))}}},
      {"two runs' battles", m.battles({"x", "y"}, "", no_cells)},
      {"battles", m.battles({"x", "-y", "z"}, "", no_cells)},
      {"battles by benchmark",
       m.battles({"x", "y", "z"}, ",question_id,benchmark,category,human_winner",
                 [&](int at) {
                   return std::format(",q{},b{},t{},{}", at, at % 2, at % 3,
                                      m.one_of({"model_a", "tie", ""}));
                 })},
  };
}

}  // namespace

TEST_CASE("an export of any kind of data gives the results of its source") {
  for (std::uint64_t seed = 0; seed < 2; ++seed) {
    Maker maker(seed);
    for (const auto& [kind, data] : every_kind(maker)) {
      INFO(kind << ", seed " << seed);
      // Beside another list, an export can name failures that one list alone leaves unnamed.
      CHECK(check_export(data, {kind == "lists" ? "summarize" : ""}) > 0);
    }
  }
}

TEST_CASE("an export of a folder for each run is the same suite") {
  Maker maker(1);
  for (const auto& [column, top] : {std::pair("score", 0), {"score", 10}, {"error_rate", 0}}) {
    INFO(column << top);
    std::vector<Json> runs;
    for (const std::string name : {"base", "tuned"})
      runs.push_back(
          folder({maker.plain(name + "/code.csv"), maker.plain(name + "/chat.csv", column, top)}));
    CHECK(check_export({runs}, {"summarize", "compare", "gate", "leaderboard"}) == 1);
  }
}

TEST_CASE("an export of a harness's files gives the results of those files") {
  int answered = 0;
  for (const auto& [harness, paths] : fixture_runs()) {
    for (const std::string& path : paths) {
      INFO(path);
      Data data{{fixture(path)}, {{"allow_incomplete", true}}};
      Json error;
      for (int tries = 0; tries < 4; ++tries) {
        error = ask(request("import", data.runs, data.reading)).value("error", Json());
        if (error.is_null() || error["choices"].empty()) break;
        data.reading.update(error["choices"][0]["options"]);
      }
      if (error.is_null()) answered += check_export(data, {"suite"});
    }
  }
  CHECK(answered > 20);
}

TEST_CASE("one benchmark that is kept has its own direction, in a table and in its export") {
  Maker maker(0);
  const Json table = every_kind(maker).at("directions").runs.front();
  for (const Json& run : {table, file("export.csv", answer("import", {table})["csv"])}) {
    for (const auto& [name, direction] : {std::pair("toxic", "lower"), {"math", "higher"}}) {
      const Json result = answer("summarize", {run}, {{"benchmarks", name}, {"model", "base"}});
      CHECK(result["scores"]["direction"] == direction);
    }
  }
}

TEST_CASE("what an export cannot keep is refused") {
  const Json errored = file("a.csv", "id,score,error\n1,1,\n2,0,boom\n");
  CHECK(refusal("import", {errored}, {{"errors", "skip"}})["field"] == "errors");
  const Json classes = file("p.csv", "id,target,prediction\n1,a,a\n2,b,a\n3,b,b\n4,a,a\n");
  const auto exported = [&](const char* name, const char* metric) {
    Json run =
        file(name, answer("import", {classes}, {{"metric", metric}, {"positive", "a"}})["csv"]);
    run["name"] = name;
    return run;
  };
  CHECK(refusal("compare", {exported("x", "f1"), exported("y", "recall")})["code"] ==
        "choose_metric");
  CHECK(answer("summarize", {exported("x", "f1")}, {{"metric", "recall"}})["mean"] == 1);
}

TEST_CASE("a suite's report reads back") {
  Maker maker(2);
  const Json card = file(
      "card.md", "| Model | GPQA | AIME |\n|-|-|-|\n| a | 50.0 | 41.0 |\n| b | 61.1 | 70.0 |\n");
  for (const auto& [runs, options] :
       {every_kind(maker).at("benchmarks"), {{card}, {{"sizes", "GPQA=198,AIME=30"}}}}) {
    Json asked = request("report", runs, options);
    asked["of"] = "suite";
    Json report = ask(asked);
    const Json page =
        file("r.html", R"(<!doctype html><script type="application/json" id="noisefloor-report">)" +
                           report.dump() + "</script>");
    Json again = answer("suite", {page});
    drop_account(again);
    drop_account(report);
    CHECK(again["runs"] == report["findings"]["runs"]);
    CHECK(again["verdict"] == report["findings"]["verdict"]);
  }
}

}  // namespace noisefloor::testing
