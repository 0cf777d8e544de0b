// The rules that judge a run against the previous one.
#include <cmath>

#include "analysis/gate/gate.hpp"
#include "analysis/gate/units_to_decide.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"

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

void judge_regressions(const Scores& scores, Gate& gate) {
  const Run& a = *gate.comparison->run_a;
  const Run& b = *gate.comparison->run_b;
  for (Index question = 0; question < scores.questions.size(); ++question) {
    if (a.has(question) && !b.has(question) &&
        moments_of(a.answers_to(question)).mean != scores.failing_score())
      gate.lacking.push_back(question);
  }
  gate.failures = gate.comparison->regressions;
  gate.outcome = gate.lacking.empty() ? Outcome::pass : Outcome::undecided;
  if (!gate.failures.empty()) gate.outcome = Outcome::fail;
  if (gate.outcome == Outcome::undecided)
    gate.more = UnitsToDecide{std::ssize(gate.lacking), UnitsToDecide::Assuming::nothing};
  gate.false_alarms = false_alarms_of(pair_up(a, b, all_questions(scores)));
}

/// The comparison's note says what missing questions do to its own verdict, which is not the
/// gate's.
void restate_missing_note(const Scores& scores, Gate& gate) {
  const Comparison& comparison = *gate.comparison;
  const auto note = std::ranges::find_if(
      gate.notes, [](const Note& n) { return n.code.name().starts_with("missing_"); });
  if (note == gate.notes.end()) return;
  note->code = "missing_questions";
  note->message =
      formatted("The gate judges the {} that the runs share. Only A has {} more, and only B {}.",
                counted(comparison.questions.value_or(0), "question"), whole(comparison.only_in_a),
                whole(comparison.only_in_b));
  const auto failing = scores.failing_score();
  if (!failing || gate.options.rule != Rule::margin) return;
  const PairedSample pair =
      pair_up(with_missing_as(*comparison.run_a, *failing),
              with_missing_as(*comparison.run_b, *failing), all_questions(scores));
  const auto reading = read_gap(scores, pair, gate.scope, gate.options.alpha);
  if (reading && reading->interval &&
      margin_outcome(*reading->interval, gate.options.margin, scores.lower_is_better) !=
          gate.outcome) {
    note->code = "missing_changes_verdict";
    note->message += " Counting the missing ones as failures would change its verdict.";
  }
}

}  // namespace

Outcome margin_outcome(const Interval& interval, double margin, bool lower_is_better) {
  if ((lower_is_better ? -interval.high : interval.low) > -margin) return Outcome::pass;
  return (lower_is_better ? -interval.low : interval.high) < -margin ? Outcome::fail
                                                                     : Outcome::undecided;
}

Gate gate_pair(const Scores& scores, const Run& a, const Run& b, const GateOptions& options) {
  Gate gate{.options = options, .run = &b};
  const Comparison& comparison = gate.comparison.emplace(compare(
      scores, a, b, {options.alpha, std::nullopt, options.scope, none, options.ignore_conflicts}));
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
    judge_regressions(scores, gate);
  } else if (const auto& interval = gate.reading.interval) {
    gate.failures = comparison.regressions;
    gate.outcome = margin_outcome(*interval, options.margin, scores.lower_is_better);
    if (gate.outcome == Outcome::undecided) gate.more = more_for_margin(gate, scores);
  } else {
    refuse_for(interval.error().after("The margin rule needs an interval. "),
               comparison.questions ? "score_range" : "total");
  }
  restate_missing_note(scores, gate);
  return gate;
}

}  // namespace noisefloor
