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

/// What the questions that only one run has would do to the gate's own verdict.
Note missing_note(const Estimand& estimand, const Comparison& comparison,
                  const GateOptions& options) {
  Note note{
      "missing_questions",
      formatted(
          "The gate judges the {} that the runs share. Only {} has {} more, and only {} has {}.",
          counted(comparison.questions.value_or(0), "question"), comparison.name_a(),
          whole(comparison.only_in_a), comparison.name_b(), whole(comparison.only_in_b))};
  const auto failing = estimand.metric.failing_score();
  if (!failing) return note;
  note.choices = {{"missing", "fail", "Count them as failures"}};
  if (options.rule != Rule::margin) return note;
  const auto outcome_of = [&](const Maybe<Reading>& reading) -> std::optional<Outcome> {
    if (!reading || !reading->interval) return std::nullopt;
    return margin_outcome(*reading->interval, options.margin, estimand.metric.lower_is_better);
  };
  const PairedSample pair = estimand.pair(comparison.run_a->answers().with_missing_as(*failing),
                                          comparison.run_b->answers().with_missing_as(*failing),
                                          all_questions(estimand.scores));
  const auto instead = outcome_of(read_gap(estimand, pair, comparison.scope, options.alpha));
  if (instead && instead != outcome_of(comparison.headline())) {
    note.code = "missing_changes_verdict";
    note.message += " Counting the missing ones as failures would change its verdict.";
  }
  return note;
}

}  // namespace

Outcome margin_outcome(const Interval& interval, double margin, bool lower_is_better) {
  if ((lower_is_better ? -interval.high : interval.low) > -margin) return Outcome::pass;
  return (lower_is_better ? -interval.low : interval.high) < -margin ? Outcome::fail
                                                                     : Outcome::undecided;
}

Gate gate_pair(const Estimand& estimand, const Run& a, const Run& b, const GateOptions& options) {
  Gate gate{.options = options, .run = &b};
  const auto missing = [&estimand, options](const Comparison& of) {
    return missing_note(estimand, of, options);
  };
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
    if (gate.outcome == Outcome::undecided) gate.more = more_for_margin(gate, estimand);
  } else {
    refuse_for(interval.error().after("The margin rule needs an interval. "),
               comparison.questions ? "score_range" : "total");
  }

  return gate;
}

}  // namespace noisefloor
