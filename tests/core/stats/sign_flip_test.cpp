// The p-values are checked against every assignment of signs, and against sums of binomials.
#include "stats/means/sign_flip.hpp"

#include <cmath>
#include <numbers>

#include "stats/resampling/random.hpp"
#include "support.hpp"

namespace noisefloor::testing {
namespace {

using Catch::Matchers::WithinRel;

double p_by_enumeration(const std::vector<double>& differences) {
  std::vector<double> sums{0};
  double seen = 0;
  for (const double difference : differences) {
    seen += difference;
    const std::size_t known = sums.size();
    for (std::size_t i = 0; i < known; ++i) {
      sums.push_back(sums[i] - difference);
      sums[i] += difference;
    }
  }
  const auto as_far =
      std::ranges::count_if(sums, [&](double sum) { return sum > std::abs(seen) - 1e-9; });
  return std::min(1.0, 2.0 * static_cast<double>(as_far) / static_cast<double>(sums.size()));
}

struct Group {
  double size;
  int ahead;
  int behind;
};

void check_two_groups(Group first, Group second, double tolerance) {
  std::vector<double> differences;
  for (const auto& [size, ahead, behind] : {first, second}) {
    differences.insert(differences.end(), ahead, size);
    differences.insert(differences.end(), behind, -size);
  }
  const double limit = (first.size * first.behind) + (second.size * second.behind);
  double tail = 0;
  for (int taken = 0; taken <= second.ahead + second.behind; ++taken) {
    const double room = std::floor(((limit - (taken * second.size)) / first.size) + 1e-9);
    const double count = first.ahead + first.behind;
    if (room >= 0)
      tail += pdf(Binomial{1.0 * (second.ahead + second.behind), .5}, taken) *
              cdf(Binomial{count, .5}, std::min(room, count));
  }
  CAPTURE(first.size, second.size, first.ahead);
  CHECK_THAT(sign_flip_p(differences), WithinRel(2 * tail, tolerance));
}

}  // namespace

TEST_CASE("the sign-flip p is that of enumerating the signs, on a lattice and off it") {
  Random random(1);
  for (int i = 0; i < 90; ++i) {
    std::vector<double> differences(1 + random.below(13));
    const bool is_even = i % 2 == 0;
    for (double& difference : differences) {
      const auto mean = [&] {
        const std::uint32_t answers = is_even ? 6 : 1 + random.below(23);
        return static_cast<double>(random.below(answers + 1)) / answers;
      };
      difference = mean();
      difference -= mean() * (i % 3 == 0 ? 1 : 0.5);
    }
    CAPTURE(differences);
    CHECK_THAT(sign_flip_p(differences),
               WithinRel(p_by_enumeration(differences), is_even ? 1e-12 : 0.02));
  }
}

TEST_CASE("the sign-flip p of many terms is that of their binomials, however lumpy their sum") {
  check_two_groups({1, 700, 600}, {.2, 90, 110}, 1e-9);
  check_two_groups({.5, 2500, 1500}, {1, 30, 10}, 1e-9);
  check_two_groups({1, 240, 180}, {1.0 / 997, 2, 1}, .02);
  check_two_groups({1.0 / 30, 12, 5}, {1.0 / 14'042, 1100, 900}, .02);
  check_two_groups({1, 300, 240}, {1 / std::numbers::pi, 200, 170}, .02);
  CHECK(sign_flip_p(std::vector(5000, .5)) == smallest_p);
}

TEST_CASE("the sign-flip's interval excludes 0 exactly when its p is at most α") {
  Random random(2);
  int rejections = 0;
  for (int i = 0; i < 60; ++i) {
    std::array<std::vector<std::string>, 2> runs;
    for (int question = 0; question < 14; ++question) {
      for (const int run : {0, 1}) {
        std::string& answers = runs.at(run).emplace_back();
        for (int k = 0; k < 4; ++k)
          answers += random.uniform() < (run == i % 2 ? .3 : .1) ? '1' : '0';
      }
    }
    const Json result = answer("compare", {repeats("a", runs[0]), repeats("b", runs[1])});
    const bool rejects = result["p_value"] <= .05;
    CHECK(rejects == (result["interval"]["low"] > 0 || result["interval"]["high"] < 0));
    rejections += rejects ? 1 : 0;
  }
  CHECK(rejections > 15);
  CHECK(rejections < 50);
}

TEST_CASE("small gains in pass/fail repeats are found, with the reference p and interval") {
  std::vector<std::string> ahead;
  for (const int gain : {3, 2, 0, 1, 4, -1, 2, 0, 3, 1, 2, 5})
    ahead.push_back(std::string(4 + gain, '1') + std::string(12 - gain, '0'));
  const Json base = repeats("a", std::vector<std::string>(12, "1111000000000000"));
  const Json result = answer("compare", {base, repeats("b", ahead)});
  CHECK(result["test"] == "exact_sign_flip");
  CHECK_THAT(result["p_value"], near(.0078125, 1e-12));
  check_interval(result["interval"], .030157, .394271);
  check_interval(answer("compare", {repeats("b", ahead), base})["interval"], -.394271, -.030157);
  CHECK(answer("leaderboard", {base, repeats("b", ahead)})["pairs"][0]["p_value"] ==
        result["p_value"]);

  // Far in the tail, the near end is no closer than plain t's.
  std::vector<std::string> sparse(1000, "00");
  const Json none_passed = repeats("a", sparse);
  std::fill_n(sparse.begin(), 80, "10");
  CHECK_THAT(answer("compare", {none_passed, repeats("b", sparse)})["interval"]["low"],
             near(.04 - (1.962341 * std::sqrt(18.4 / 999'000))));

  // The same gain everywhere keeps the zero-variance interval's far end.
  const Json equal =
      answer("compare", {base, repeats("b", std::vector<std::string>(12, "1111100000000000"))});
  CHECK_THAT(equal["p_value"], near(2.0 / 4096, 1e-12));
  check_interval(equal["interval"], .0625 * (1 - (1.959964 / 3.487104)), .0625 + (.9375 * .264648));
}

}  // namespace noisefloor::testing
