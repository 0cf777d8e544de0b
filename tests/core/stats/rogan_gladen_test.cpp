// The limits are from SciPy's root finder, on the inequality that defines them.
#include "stats/rates/rogan_gladen.hpp"

#include "support.hpp"

namespace noisefloor::testing {
namespace {

/// The judge passes 36 of 40 good answers and 10 of 40 bad ones, and so many of a run's 500.
Misclassified judged_to_pass(double passes) { return {{passes, 500}, {36, 4, 10, 30}}; }

TEST_CASE("Rogan and Gladen's rate undoes the judge's errors") {
  // A true 60% would show as 0.6 × 0.9 + 0.4 × 0.25.
  CHECK_THAT(judged_to_pass(320).rate(), near(.6, 1e-12));
}

TEST_CASE("the interval of a corrected rate holds each rate that explains the judge's") {
  const Interval inside = rogan_gladen_interval(judged_to_pass(370), .05);
  CHECK_THAT(inside.low, near(.627567));
  CHECK_THAT(inside.high, near(.929689));
  const Interval at_the_top = rogan_gladen_interval(judged_to_pass(440), .05);
  CHECK_THAT(at_the_top.low, near(.848131));
  CHECK(at_the_top.high == 1);
}

TEST_CASE("a judge's rate that no true rate explains is put at the nearest end, with a width") {
  const Interval interval = rogan_gladen_interval(judged_to_pass(5), .05);
  CHECK(judged_to_pass(5).rate() == 0);
  CHECK(interval.low == 0);
  CHECK(interval.high > .1);
  CHECK(judged_to_pass(500).rate() == 1);
}

TEST_CASE("a gap of corrected rates adds each run's distances in squares") {
  const Interval gap = rogan_gladen_gap(judged_to_pass(370), judged_to_pass(440), .05);
  CHECK_THAT(gap.low, near(.215385 - std::hypot(.969231 - .848131, .929689 - .753846), 1e-5));
  CHECK_THAT(gap.high, near(.215385 + std::hypot(1 - .969231, .753846 - .627567), 1e-5));
}

TEST_CASE("the p of a gap of corrected rates is the α at which its interval touches 0") {
  const double p = rogan_gladen_p(judged_to_pass(300), judged_to_pass(370));
  CHECK_THAT(rogan_gladen_gap(judged_to_pass(300), judged_to_pass(370), p).low, near(0));
  CHECK_THAT(rogan_gladen_p(judged_to_pass(370), judged_to_pass(300)), near(p));
  CHECK(rogan_gladen_p(judged_to_pass(370), judged_to_pass(370)) == 1);
}

}  // namespace
}  // namespace noisefloor::testing
