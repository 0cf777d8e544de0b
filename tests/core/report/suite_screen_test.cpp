// What a suite leaves off its first screen.
#include "decide/decide_support.hpp"

namespace noisefloor::testing {
namespace {

TEST_CASE("a suite on one screen names every benchmark, and says how many runs it cut") {
  const Json table = table_of_rows("suite.csv", "model,benchmark,score,n", 25 * 6, [](int at) {
    return formatted("a-model-with-a-long-name-{},benchmark_{},{},500", at / 6, at % 6,
                     (200 + (at * 7 % 50) + at) / 500.0);
  });
  Json asked = request("suite", {table});
  asked["with"] = Json::array({"text"});
  const std::string screen = ask(asked).at("text");
  for (int benchmark = 0; benchmark < 6; ++benchmark)
    CHECK_THAT(screen, ContainsSubstring(formatted("benchmark_{}", benchmark)));
  CHECK_THAT(screen, ContainsSubstring("more columns not shown"));
  CHECK_THAT(screen, ContainsSubstring("rows 1 to 20 of 25"));
}

}  // namespace
}  // namespace noisefloor::testing
