// The p-values are SciPy's Welch test with padded variances, and CR2's from its matrices in NumPy.
#include "changed_runs.hpp"
#include "codes/codes_support.hpp"
#include "decide/decide_support.hpp"

namespace noisefloor::testing {
namespace {

bool is_in_last_tag_and_lost(int id) { return id >= 700 && id % 4 == 0; }

TEST_CASE("an even loss is not blamed on the largest tag") {
  const Json result = answer("compare", {sliced_table([](int id) { return id % 25 == 0; })});
  REQUIRE(result["p_value"] < 1e-6);
  REQUIRE(result["where"].size() == 5);
  for (const Json& slice : result["where"]) {
    CHECK_THAT(slice["difference"].get<double>(), near(-.04));
    CHECK_THAT(slice["p_value"].get<double>(), near(1));
  }
  CHECK(says(result, "spread evenly over 5 slices of category"));
}

TEST_CASE("the one tag with the whole loss comes first, though its name comes last") {
  const Json result = answer("compare", {sliced_table(is_in_last_tag_and_lost)});
  const Json& first = result["where"].at(0);
  CHECK(first["column"] == "category");
  CHECK(first["slice"] == "z");
  CHECK(first["questions"] == 100);
  CHECK_THAT(first["difference"].get<double>(), near(-.2));
  CHECK(first["rest"] == 0);
  CHECK_THAT(first["p_value"].get<double>(), near(5.101301e-6, 1e-11));
  CHECK_THAT(first["p_holm"].get<double>(), near(5 * 5.101301e-6, 1e-10));
  CHECK(says(result, "The loss is surest where category is \"z\""));
}

TEST_CASE("where lower is better, the tag that fell is the gain and comes last") {
  const Json result =
      answer("compare", {sliced_table(is_in_last_tag_and_lost)}, {{"score_direction", "lower"}});
  CHECK(result["where"].back()["slice"] == "z");
  CHECK(says(result, "The gain is surest where category is \"z\""));
}

TEST_CASE("a loss in two of a tag's clusters is not put down to the tag") {
  const Json table = sliced_table([](int id) { return id >= 700 && id < 740; });
  CHECK_THAT(answer("compare", {table})["where"].at(0)["p_value"].get<double>(),
             near(1.462947e-9, 1e-14));
  const Json first = answer("compare", {table}, {{"cluster_col", "shelf"}})["where"].at(0);
  CHECK(first["slice"] == "z");
  CHECK_THAT(first["p_value"].get<double>(), near(.161481));
}

TEST_CASE("a tag with too few questions is not tested") {
  const Json result =
      answer("compare", {sliced_table(is_in_last_tag_and_lost)}, {{"min_slice", 101}});
  REQUIRE(result["where"].size() == 1);
  CHECK(result["where"][0]["slice"] == "large");
}

TEST_CASE("tags that differ between the runs are not searched for the change") {
  const auto tagged = [](const char* name, int passes, int tagged_fine) {
    return table_of_rows(name, "id,category,score", 100, [=](int id) {
      return formatted("q{},{},{:d}", id, id < tagged_fine ? "fine" : "cut off", id < passes);
    });
  };
  const Json differing = answer("compare", {tagged("a.csv", 80, 80), tagged("b.csv", 50, 50)});
  CHECK(has_note(differing, "tags_differ"));
  CHECK(differing["where"].empty());
  const Json alike = answer("compare", {tagged("a.csv", 80, 50), tagged("b.csv", 50, 50)});
  CHECK_FALSE(has_note(alike, "tags_differ"));
  CHECK(alike["where"].size() == 2);
}

TEST_CASE("flips count changes both ways, in all and for each benchmark") {
  const Json flips = answer("compare", {opposed_suite()})["flips"];
  CHECK(flips["regressions"] == 12);
  CHECK(flips["fixes"] == 20);
  CHECK_THAT(flips["share"].get<double>(), near(32.0 / 440));
  REQUIRE(flips["benchmarks"].size() == 2);
  for (const Json& own : flips["benchmarks"])
    CHECK_THAT(own["share"].get<double>(), near(own["benchmark"] == "small" ? .3 : .05));
}

TEST_CASE("two runs with one score still show their flips, and two totals have none") {
  const Json result = answer("compare", {paired({50, 15, 15, 20})});
  CHECK(result["difference"] == 0);
  CHECK(result["flips"]["flipped"] == 30);
  CHECK(answer("compare", {file("a", "65/100"), file("b", "60/100")}).at("flips").is_null());
}

TEST_CASE("a tag on which only one seed falls is not blamed, though its questions are many") {
  const Json table = table_of_rows("seeds.csv", "model,seed,id,category,score", 1200, [](int at) {
    const int seed = at / 200;
    const int id = at % 200;
    return formatted("{},{},q{},{},{:d}", seed < 3 ? "a" : "b", seed % 3, id, id < 100 ? "x" : "y",
                     id % 5 < 4 && (seed < 5 || id >= 100));
  });
  const auto surest_p = [&](const char* scope) {
    return answer("compare", {table}, {{"scope", scope}})["where"].at(0)["p_value"].get<double>();
  };
  CHECK(surest_p("questions") < 1e-6);
  // The contrasts of b's seeds are 0, 0 and −0.8, so t is 1 on 2 degrees of freedom.
  CHECK_THAT(surest_p("seeds"), near(1 - (1 / std::sqrt(3))));
}

TEST_CASE("tags that did not change are not called better because another holds the loss") {
  const Json result =
      answer_with_view("compare", {sliced_table([](int id) { return id >= 700; })}, nullptr);
  REQUIRE(result["where"].back()["p_holm"] < .05);
  const Json& sections = result["view"]["sections"];
  const auto section =
      std::ranges::find_if(sections, [](const Json& it) { return it.at("id") == "where"; });
  REQUIRE(section != sections.end());
  for (const Json& row : section->at("table").at("rows"))
    CHECK(row.back() == (row.front() == "z" ? "worse" : "like most others"));
}

}  // namespace
}  // namespace noisefloor::testing
