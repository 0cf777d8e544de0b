// Losses that each pass a gate against the day before.
#include "codes/codes_support.hpp"
#include "decide/decide_support.hpp"

namespace noisefloor::testing {
namespace {

/// Each run passes so many of 400 questions, and is gated against the one before by 5 points.
Json last_of_daily_gates(const std::vector<double>& passes) {
  Json result;
  for (std::size_t day = 1; day < passes.size(); ++day) {
    const double both = std::min(passes[day - 1], passes[day]);
    const Json table = paired({both, passes[day - 1] - both, passes[day] - both,
                               400 - std::max(passes[day - 1], passes[day])});
    result = answer("gate", {table},
                    {{"margin", .05},
                     {"time", formatted("2026-01-0{}T00:00:00Z", day)},
                     {"history", source("h.json", day == 1 ? "" : result["history"].dump())}});
    REQUIRE(result["verdict"] == "pass");
  }
  return result;
}

TEST_CASE("a history warns once passes against yesterday have lost more than the margin") {
  CHECK_FALSE(has_note(last_of_daily_gates({340, 332, 324}), "losses_add_up"));
  const Json result = last_of_daily_gates({340, 332, 324, 316});
  check_says(note_of(result, "losses_add_up"), "85.0%");
  check_says(note_of(result, "losses_add_up"), "79.0%");
  CHECK(has_note(answer("history", {}, {{"history", source("h.json", result["history"].dump())}}),
                 "losses_add_up"));
}

TEST_CASE("losses that were won back do not add up") {
  CHECK_FALSE(has_note(last_of_daily_gates({340, 332, 340, 332, 340, 332}), "losses_add_up"));
}

}  // namespace
}  // namespace noisefloor::testing
