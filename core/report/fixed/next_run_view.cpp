// A threshold for the next run, and an alarm that holds a run to it.
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "report/fixed/views.hpp"
#include "report/gate/views.hpp"
#include "report/views.hpp"

namespace noisefloor {
namespace {

std::string count_or_level(const NextRun& next, double score, Units units) {
  const double passes = score * next.answers;
  if (next.answers == 0 || std::abs(passes - std::round(passes)) > 1e-6) return units.level(score);
  return formatted("{} of {}", whole(std::abs(std::round(passes))), whole(next.answers));
}

/// "about 1.2%", or "over 99.9%".
std::string rough_chance(double chance) {
  const std::string text = chance_text(chance);
  return is_digit(text.front()) ? "about " + text : text;
}

std::string seen_text(const Estimand& estimand, const Alarm& alarm) {
  const Units units = units_of(estimand);
  const RunEstimate& now = alarm.gate.estimate;
  const bool is_count = now.passed && !estimand.metric.lower_is_better;
  return formatted("{} {}, against {} for {}.", alarm.gate.run->called("The new run"),
                   is_count
                       ? formatted("passed {} ({})", count_text(now, units), units.level(*now.mean))
                       : "scored " + units.level(*now.mean),
                   units.level(*alarm.usual.mean), alarm.reference->called("the reference"));
}

std::string alarm_basis(const Estimand& estimand, const Alarm& alarm) {
  const Units units = units_of(estimand);
  const double alpha = alarm.gate.options.alpha;
  std::string text =
      formatted("An unchanged run fails at most {} of the time", plain_percent(alpha / 2));
  if (alarm.test && !estimand.metric.is_gain(*alarm.gate.estimate.mean - *alarm.usual.mean))
    text += formatted("; {} {}", name_of(alarm.test->test), p_equals(alarm.test->p, alpha));
  if (alarm.next && (!alarm.test || alarm.next->has_seed_spread))
    text += formatted("; the threshold is {}, by the {} method",
                      threshold_text(*alarm.next, estimand.metric, units),
                      name_of(alarm.next->interval.method));
  return text + ". The questions are taken as fixed.";
}

}  // namespace

std::string threshold_text(const NextRun& next, const Metric& metric, Units units) {
  const double limit = next.threshold(metric);
  if (next.answers > 0)
    return formatted("{} ({})", count_or_level(next, limit, units), units.level(limit));
  const double step =
      units.is_percent ? 1e-4 : std::pow(10.0, std::floor(std::log10(next.centre.se)) - 1);
  const double outer =
      step * (metric.lower_is_better ? std::ceil(limit / step) : std::floor(limit / step));
  return units.is_percent ? plain_percent(outer) : rounded(outer, 12);
}

std::string next_run_advice(const Estimand& estimand, const Summary& summary) {
  const NextRun& next = *summary.next_run;
  const Metric& metric = estimand.metric;
  const Units units = units_of(estimand);
  std::string text = "On these very questions, no single run could be bad enough to show a drop.";
  if (const auto drop = next.drop_caught(metric))
    text = formatted(
        "On these very questions, have a CI job fail only {} {}. That fails {} of unchanged "
        "runs, and catches a {} of {} four times in five.",
        metric.lower_is_better ? "above" : "below", threshold_text(next, metric, units),
        rough_chance(next.chance_worse_than(next.threshold(metric), metric)),
        metric.lower_is_better ? "rise" : "drop", units.size(*drop));
  if (const auto own = summary.own_threshold)
    text = formatted("{} {} fails {} of unchanged runs. {}",
                     metric.lower_is_better ? "Allowing at most" : "Needing",
                     count_or_level(next, *own, units),
                     rough_chance(next.chance_worse_than(*own, metric)), text);
  return text;
}

View alarm_view(const Estimand& estimand, const Alarm& alarm, std::span<const Section> history) {
  const Gate& gate = alarm.gate;
  const Outcome outcome = gate.ruling.outcome;
  const Units units = units_of(estimand);
  const std::string seen = seen_text(estimand, alarm);
  View view{
      .title = capitalised(name_of(outcome)),
      .tone = outcome == Outcome::undecided ? "neutral" : name_of(outcome),
      .sentence = seen + " With so few questions, no run could be bad enough to sound the alarm.",
      .advice = "Add questions, or more answers to each.",
      .basis = alarm_basis(estimand, alarm),
      .screen = {20, {{"new-failures", 2}}}};
  if (outcome == Outcome::fail) {
    view.sentence = seen + " That is worse than reruns of these questions explain.";
    view.advice = alarm.new_failures.empty()
                      ? "Find out what changed."
                      : formatted("Look first at the {} that never failed before.",
                                  counted(alarm.new_failures.size(), "question"));
  } else if (outcome == Outcome::pass) {
    view.sentence = formatted(
        "{} That shows no {} beyond the noise of reruns, but one of up to {} could have gone "
        "unseen.",
        seen, estimand.metric.lower_is_better ? "rise" : "drop", units.size(*alarm.unseen_drop));
    view.advice =
        "Even that size is missed one time in five. To catch more, run more answers, or gate by a "
        "margin.";
    if (gate.run->is_total() && find_note(gate.notes, {"not_a_count"}) != nullptr)
      view.advice += " If a total averages several answers to each question, say how many.";
  }
  add_decision(view, gate.decision, seen, "Do not ship it yet.");
  if (!alarm.new_failures.empty())
    view.sections.push_back(
        ids_section("new-failures", "Failed, and never had before", estimand, alarm.new_failures));
  if (const auto& next = alarm.next) {
    const double now = *gate.estimate.mean * units.scale();
    view.sections.push_back(
        {.id = "next",
         .title = "Where an unchanged run would lie",
         .forest = Forest{formatted("Score{}", units.is_percent ? " in percent" : ""),
                          {{"An unchanged run", units.levels(next->interval), "aside",
                            next->centre.value * units.scale(), units.scaled(next->interval)},
                           {gate.run->called("The new run"), units.level(*gate.estimate.mean),
                            "headline", now}}},
         .is_picture = true});
  }
  view.sections.insert(view.sections.end(), history.begin(), history.end());
  add_account(view, estimand.scores, std::array{alarm.reference, gate.run}, gate.notes);
  return view;
}

}  // namespace noisefloor
