// Which files of a folder are read, and which is A, whatever order a host lists them in.
#include "base/text.hpp"
#include "support.hpp"

namespace noisefloor::testing {
namespace {

using Texts = std::vector<std::string>;

Json folder_with(const Texts& paths) {
  std::vector<Json> sources;
  sources.reserve(paths.size());
  for (const std::string& path : paths) sources.push_back(source(path, "id,score\nq1,1\nq2,0"));
  return folder(sources);
}

Texts runs_found_in(const Texts& paths) {
  const Json result = answer("runs", {folder_with(paths)});
  Texts names;
  for (const Json& run : result.at("runs")) names.push_back(run.at("run"));
  return names;
}

Json called(const std::string& name, Json run) {
  run["name"] = name;
  return run;
}

TEST_CASE("the earlier checkpoint of a folder is A") {
  for (const Texts& paths :
       {Texts{"c/step900.csv", "c/step1000.csv"}, Texts{"c/step1000.csv", "c/step900.csv"}}) {
    CHECK(answer("compare", {folder_with(paths)}).at("a").at("run") == "step900");
  }
}

TEST_CASE("a folder is ordered level by level, with numbers by their value") {
  CHECK(runs_found_in({"x/v10/results.csv", "x/v9-long/results.csv", "x/v9/results.csv"}) ==
        Texts{"v9", "v9-long", "v10"});
  CHECK(runs_found_in({"e2-s10.csv", "e10-s1.csv", "e2-s9.csv"}) ==
        Texts{"e2-s9", "e2-s10", "e10-s1"});
}

TEST_CASE("what is hidden within a folder is passed over, but the folder itself may be hidden") {
  CHECK(runs_found_in({".out/b.csv", ".out/.ipynb_checkpoints/c.csv", ".out/._b.csv",
                       ".out/node_modules/d/e.csv", ".out/a.csv"}) == Texts{"a", "b"});
  CHECK(runs_found_in({"./a.csv", "b.csv", "../c.csv"}).size() == 3);
}

TEST_CASE("two dropped things are A and B in order, unless one only accompanies the other") {
  const Json scores = graded("any", {1, 0});
  const Json two = answer("arrange", {called("step1000", scores), called("step900", scores)});
  CHECK(two.at("groups") == "[[1], [0]]"_json);
  CHECK(two.at("two_runs") == true);
  CHECK(answer("arrange", {scores, scores, scores}).at("two_runs") == false);
  const Json totals = file("by_repo.json", R"({"a/b": {"resolved": 1, "total": 2}})");
  CHECK(answer("arrange", {scores, totals}).at("two_runs") == false);
  CHECK(answer("arrange", {scores, file("broken.json", "{\"a\": [")}).at("two_runs") == true);
}

TEST_CASE("a baseline's name makes it A, in a drop and in a folder") {
  const Json scores = graded("any", {1, 0});
  for (const auto& [baseline, candidate] : {std::pair("old", "new"),
                                            {"before", "after"},
                                            {"run_base", "run_a2"},
                                            {"z-Baseline", "ours"},
                                            {"llama", "base-tuned"},
                                            {"resultsOld", "resultsNew"},
                                            {"goldfish", "trout"}}) {
    const Texts paths{formatted("{}.csv", candidate), formatted("{}.csv", baseline)};
    CAPTURE(paths);
    CHECK(answer("arrange", {called(paths[0], scores), called(paths[1], scores)}).at("groups") ==
          "[[1], [0]]"_json);
    CHECK(runs_found_in(paths) == Texts{baseline, candidate});
  }
  CHECK(answer("compare", {graded("new", {1, 0}), graded("old", {1, 1})}).at("a").at("run") ==
        "new");
}

TEST_CASE("a file of totals joins the answers of its own time, whichever came first") {
  const auto of = [](const std::string& model, const std::string& name) {
    return called(
        name, file(name, fixture_text(formatted("lm-eval/two-models/acme__{}/{}", model, name))));
  };
  const Json a = of("base", "samples_sums_2026-03-01T10-00-00.000001.jsonl");
  const Json b = of("tuned", "samples_sums_2026-03-02T10-00-00.000002.jsonl");
  const Json of_a = of("base", "results_2026-03-01T10-00-00.000001.json");
  const Json of_b = of("tuned", "results_2026-03-02T10-00-00.000002.json");
  const auto groups = [](const std::vector<Json>& inputs, int loaded) {
    return answer("arrange", inputs, {{"loaded", loaded}}).at("groups");
  };
  CHECK(groups({a, b, of_b}, 2) == "[[0], [1, 2]]"_json);
  CHECK(groups({of_a, a}, 1) == "[[0, 1]]"_json);
  CHECK(groups({a, of_b}, 1) == "[[0], [1]]"_json);
  CHECK(groups({b, a, of_a, of_b}, 0) == "[[2, 1], [3, 0]]"_json);
}

}  // namespace
}  // namespace noisefloor::testing
