// The limits solve (n + 1)·C(n, k)·pᵏ(1 − p)ⁿ⁻ᵏ = α, by SciPy's brentq. The rest is simulation.
#include "stats/rates/confidence_sequence.hpp"
#include "stats/resampling/random.hpp"
#include "support.hpp"

namespace noisefloor::testing {
namespace {

constexpr int trials = 1500;
constexpr int most_runs = 200;

/// Runs a command that passes at `rate` until the sequence decides, many times over.
SequentialTrial::Prospect simulate(double rate, double minimum, double alpha) {
  Random random(7);
  SequentialTrial::Prospect sum{{0, 0}, 0};
  for (int trial = 0; trial < trials; ++trial) {
    Count count{0, 0};
    Outcome outcome = Outcome::undecided;
    while (outcome == Outcome::undecided && count.total < most_runs) {
      count = {count.passed + (random.uniform() < rate ? 1 : 0), count.total + 1};
      outcome = sequence_outcome(count, minimum, alpha);
    }
    if (outcome == Outcome::pass) sum.chances.pass += 1.0 / trials;
    if (outcome == Outcome::fail) sum.chances.fail += 1.0 / trials;
    sum.expected_trials += count.total / trials;
  }
  return sum;
}

}  // namespace

TEST_CASE("the confidence sequence has the reference limits") {
  CHECK_THAT(sequence_interval({18, 20}, .05).low, near(.589739));
  CHECK_THAT(sequence_interval({18, 20}, .05).high, near(.996341));
  CHECK_THAT(sequence_interval({90, 100}, .05).low, near(.771729));
  CHECK_THAT(sequence_interval({90, 100}, .05).high, near(.971158));
}

TEST_CASE("at a minimum of .9, it takes 69 straight passes or 2 straight failures") {
  CHECK(sequence_outcome({68, 68}, .9, .05) == Outcome::undecided);
  CHECK(sequence_outcome({69, 69}, .9, .05) == Outcome::pass);
  CHECK(sequence_outcome({0, 1}, .9, .05) == Outcome::undecided);
  CHECK(sequence_outcome({0, 2}, .9, .05) == Outcome::fail);
}

TEST_CASE("the sequence decides just when its interval leaves the minimum out") {
  for (int total = 1; total <= 80; total += 3) {
    for (int passed = 0; passed <= total; ++passed) {
      const Count count{static_cast<double>(passed), static_cast<double>(total)};
      const Interval interval = sequence_interval(count, .05);
      const Outcome outcome = sequence_outcome(count, .8, .05);
      CHECK((outcome == Outcome::pass) == (interval.low >= .8));
      CHECK((outcome == Outcome::fail) == (interval.high < .8));
    }
  }
}

TEST_CASE("stopping as soon as the sequence decides errs at most α of the time") {
  // Errors are likeliest with the truth at the minimum, where either decision counts as one.
  for (const double minimum : {.5, .9}) {
    for (const double alpha : {.05, .2}) {
      const Chances errors = simulate(minimum, minimum, alpha).chances;
      CHECK(errors.pass + errors.fail <= alpha);
      CHECK(errors.pass + errors.fail > alpha / 10);
    }
  }
}

TEST_CASE("the exact chances of a sequential trial match its simulation") {
  const SequentialTrial trial(most_runs, .9, .05);
  for (const double rate : {.7, .85, .98}) {
    const auto exact = trial.at(rate);
    const auto simulated = simulate(rate, .9, .05);
    CHECK_THAT(exact.chances.pass, near(simulated.chances.pass, .035));
    CHECK_THAT(exact.chances.fail, near(simulated.chances.fail, .035));
    CHECK_THAT(exact.expected_trials, near(simulated.expected_trials, 4));
  }
  CHECK_THAT(trial.at(1).expected_trials, near(69));
  CHECK_THAT(trial.at(0).expected_trials, near(2));
}

}  // namespace noisefloor::testing
