// The rules that judge a run against the previous one.
#include <cmath>

#include "analysis/gate/gate.hpp"

namespace noisefloor {
namespace {

/// With c passes in K answers, c(K − c)/(K(K − 1)) estimates the chance of a pass and then a
/// failure. Each run is taken alone, so that a real change does not count as flakiness.
std::optional<FalseAlarms> false_alarms_of(const PairedSample& pair) {
  if (!pair.pass_fail() || (!pair.a.has_repeats() && !pair.b.has_repeats())) return std::nullopt;
  double expected = 0;
  double log_none = 0;
  for (std::size_t i = 0; i < pair.differences.size(); ++i) {
    double sum = 0;
    double runs = 0;
    for (const Moments& answers : {pair.a.answers[i], pair.b.answers[i]}) {
      if (answers.count < 2) continue;
      sum += answers.variance();
      runs += 1;
    }
    const double chance = runs == 0 ? 0 : sum / runs;
    expected += chance;
    log_none += std::log1p(-chance);
  }
  return FalseAlarms{expected, -std::expm1(log_none) + 0.0};
}

void judge_regressions(const Estimand& estimand, Gate& gate) {
  const Answers& a = gate.comparison->run_a->answers();
  const Answers& b = gate.comparison->run_b->answers();
  for (Index question = 0; question < estimand.scores.questions.size(); ++question) {
    if (a.has(question) && !b.has(question) &&
        a.moments(question).mean != estimand.metric.failing_score())
      gate.lacking.push_back(question);
  }
  gate.failures = gate.comparison->regressions;
  gate.outcome = gate.lacking.empty() ? Outcome::pass : Outcome::undecided;
  if (!gate.failures.empty()) gate.outcome = Outcome::fail;
  if (gate.outcome == Outcome::undecided)
    gate.more = UnitsToDecide{std::ssize(gate.lacking), UnitsToDecide::Assuming::nothing};
  gate.false_alarms = false_alarms_of(estimand.pair(a, b, all_questions(estimand.scores)));
}

Note missing_note(const Estimand& estimand, const Comparison& comparison) {
  Note note{
      "missing_questions",
      formatted("The gate judges the {} that the runs share, and leaves out {} that only one has.",
                counted(comparison.questions.value_or(0), "question"),
                whole(comparison.only_in_a + comparison.only_in_b))};
  if (estimand.metric.failing_score())
    note.choices = {{"missing", "fail", "Count them as failures"}};
  return note;
}

/// Whether counting questions with no score as failures, in B or in both runs, gives another
/// outcome.
bool hangs_on_missing(const Estimand& estimand, const Gate& gate) {
  const Run& a = *gate.comparison->run_a;
  const Run& b = *gate.run;
  if (a.account.missing + b.account.missing == 0 || gate.options.leaves_out_missing) return false;
  const auto failing = estimand.metric.failing_score();
  if (!failing) return gate.comparison->only_in_a > 0 && gate.outcome == Outcome::pass;
  const Answers filled = b.answers().with_missing_as(*failing);
  return std::ranges::any_of(
      std::array{a.answers(), a.answers().with_missing_as(*failing)}, [&](const Answers& baseline) {
        const PairedSample pair = estimand.pair(baseline, filled, all_questions(estimand.scores));
        const auto reading = read_gap(estimand, pair, gate.scope, gate.options.alpha);
        return reading && reading->interval &&
               margin_outcome(*reading->interval, gate.options.margin,
                              estimand.metric.lower_is_better) != gate.outcome;
      });
}

}  // namespace

Outcome margin_outcome(const Interval& interval, double margin, bool lower_is_better) {
  if ((lower_is_better ? -interval.high : interval.low) > -margin) return Outcome::pass;
  return (lower_is_better ? -interval.low : interval.high) < -margin ? Outcome::fail
                                                                     : Outcome::undecided;
}

Gate gate_pair(const Estimand& estimand, const Run& a, const Run& b, const GateOptions& options) {
  Gate gate{.options = options, .run = &b};
  const auto missing = [&estimand](const Comparison& of) { return missing_note(estimand, of); };
  const Comparison& comparison = gate.comparison.emplace(compare(
      estimand, a, b,
      {options.alpha, std::nullopt, options.scope, none, options.ignore_conflicts, missing}));
  if (!comparison.is_paired) {
    refuse({"totals_only",
            "A count does not say which questions passed. To gate one run against "
            "another, give each run's results by question."});
  }
  if (!comparison.headline()) refuse_for(comparison.headline().error());

  gate.level = comparison.b;
  gate.scope = comparison.scope;
  gate.reading = *comparison.headline();
  gate.notes = comparison.notes;
  if (options.rule == Rule::no_regressions) {
    judge_regressions(estimand, gate);
  } else if (const auto& interval = gate.reading.interval) {
    gate.failures = comparison.regressions;
    gate.outcome = margin_outcome(*interval, options.margin, estimand.metric.lower_is_better);
    if (gate.outcome == Outcome::undecided) {
      gate.more = more_for_margin(gate, estimand);
    } else if (hangs_on_missing(estimand, gate)) {
      const auto shared = static_cast<std::size_t>(*comparison.questions);
      withhold_for_missing(gate, estimand.scores.questions.size() - shared,
                           estimand.metric.failing_score().has_value());
    }
  } else {
    refuse_for(interval.error().after("The margin rule needs an interval. "),
               comparison.questions ? "score_range" : "total");
  }

  return gate;
}

}  // namespace noisefloor
