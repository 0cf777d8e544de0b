// The p-value is SciPy's Welch test with padded variances.
#include <set>

#include "changed_runs.hpp"
#include "codes/codes_support.hpp"
#include "decide/decide_support.hpp"

namespace noisefloor::testing {
namespace {

const Json with_scan{{"scan", true}};

std::set<std::string> columns_tried(const Json& result) {
  std::set<std::string> columns;
  for (const Json& slice : result.at("where")) columns.insert(slice.at("column"));
  return columns;
}

TEST_CASE("a scan finds the range of a number in which the loss lies") {
  const Json table = sliced_table(is_long_and_lost);
  CHECK(columns_tried(answer("compare", {table})) == std::set<std::string>{"category"});
  const Json result = answer("compare", {table}, with_scan);
  const Json& first = result["where"].at(0);
  CHECK(first["column"] == "prompt_length");
  CHECK(first["slice"] == "740 to 899");
  CHECK(first["questions"] == 160);
  CHECK_THAT(first["difference"].get<double>(), near(-.275));
  CHECK_THAT(first["p_value"].get<double>(), near(1.893396e-12, 1e-17));
  // 5 categories, 40 shelves and 5 ranges.
  CHECK_THAT(first["p_holm"].get<double>(), near(50 * 1.893396e-12, 1e-15));
}

TEST_CASE("a scan leaves out a column that differs between the runs, and says so") {
  const Json result = answer("compare", {sliced_table(is_long_and_lost)}, with_scan);
  CHECK_FALSE(columns_tried(result).contains("reply_size"));
  check_says(note_of(result, "outcomes_not_scanned"), "reply_size");
}

TEST_CASE("a scanned slice opens its questions in the ledger") {
  const Json table = sliced_table(is_long_and_lost);
  const Json tag = answer("compare", {table}, with_scan)["where"].at(0)["tag"];
  CHECK(answer("ledger", {table}, with(with_scan, {{"with_tag", tag}}))["rows"].size() == 160);
}

TEST_CASE("a scan of one run finds its weakness, and keeps a few numbers and blanks apart") {
  const Json run = table_of_rows("run.csv", "id,hops,score", 200, [](int id) {
    return formatted("q{},{},{:d}", id, id % 4 == 0 ? "" : std::to_string(id % 4),
                     id % 4 == 3 ? id % 5 == 0 : id % 5 > 0);
  });
  const Json result = answer("summarize", {run}, with_scan);
  std::set<std::string> slices;
  for (const Json& slice : result["where"]) slices.insert(slice["slice"]);
  CHECK(slices == std::set<std::string>{"(blank)", "1", "2", "3"});
  CHECK(says(result, "surely worse where hops is \"3\": 20.0% on 50 questions, against 80.0%"));
}

TEST_CASE("a scan with no column to try says so, and one of totals is refused") {
  CHECK(says(answer("compare", {paired({50, 15, 5, 20})}, with_scan), "found no column"));
  CHECK(refusal("compare", {file("a", "65/100"), file("b", "60/100")}, with_scan)["code"] ==
        "totals_only");
}

TEST_CASE("a scan leaves out a difficulty that was taken from the baseline's own results") {
  const Json table = table_of_rows("t.csv", "model,id,grouping,score", 600, [](int at) {
    const int id = at / 2;
    return formatted("{},q{},{},{:d}", at % 2 == 0 ? "a" : "b", id, id % 3 > 0 ? "easy" : "hard",
                     at % 2 == 0 ? id % 3 > 0 : id % 10 < 7);
  });
  const Json result = answer("compare", {table}, with_scan);
  CHECK(result["where"].empty());
  check_says(note_of(result, "outcomes_not_scanned"), "grouping");
}

}  // namespace
}  // namespace noisefloor::testing
