// Questions that weaker runs pass more often. The correlation and its normal tail are SciPy's.
#include "decide/decide_support.hpp"

namespace noisefloor::testing {
namespace {

/// Each of 24 runs passes three more of 72 questions than the last. One more question is passed by
/// the weaker half alone, and one by every other run.
Json backward_of(const Json& options) {
  const Json table = table_of_rows("board.csv", "model,id,score", 24 * 74, [](int at) {
    const int run = at / 74;
    const int id = at % 74;
    if (id == 72) return formatted("m{},wrong-key,{:d}", run, run < 12);
    if (id == 73) return formatted("m{},coin,{}", run, run % 2);
    return formatted("m{},q{},{:d}", run, id, id < 3 * run);
  });
  return answer("leaderboard", {table}, with(options, {{"draws", 0}})).at("audit").at("backward");
}

TEST_CASE("a board lists the question that only its weaker runs pass, and no other") {
  for (const char* direction : {"higher", "lower"}) {
    CAPTURE(direction);
    const Json backward = backward_of({{"score_direction", direction}});
    REQUIRE(backward.size() == 1);
    CHECK(backward[0]["id"] == "wrong-key");
    CHECK_THAT(backward[0]["correlation"].get<double>(), near(-.866778));
    CHECK_THAT(backward[0]["p_holm"].get<double>(), near(74 * 1.612821e-5));
  }
}

TEST_CASE("a backward question is listed only if it survives the correction for all of them") {
  CHECK(backward_of({{"alpha", .001}}).empty());
}

}  // namespace
}  // namespace noisefloor::testing
