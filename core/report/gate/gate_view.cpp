#include <array>
#include <utility>

#include "report/gate/views.hpp"
#include "report/views.hpp"

namespace noisefloor {
namespace {

struct GateContext {
  const Estimand& estimand;
  const Gate& gate;
  Units units;

  [[nodiscard]] std::string minimum() const {
    return units.is_percent ? plain_percent(gate.options.min_rate)
                            : rounded(gate.options.min_rate, 8);
  }
  [[nodiscard]] std::string measure() const {
    return gate.level.passed ? "pass rate" : "mean score";
  }
  [[nodiscard]] std::string label() const {
    const std::string over =
        gate.scope == Scope::questions ? "" : " for " + population_of(estimand, gate.scope);
    return interval_label(gate.options.alpha) + over;
  }
  [[nodiscard]] std::string ends() const {
    const Interval& interval = *gate.reading.interval;
    return gate.comparison ? units.gaps(interval) + units.suffix() : units.levels(interval);
  }
};

std::string failures_text(const GateContext& c) {
  const RunEstimate& level = c.gate.level;
  const std::string all = counted(*level.questions, c.gate.tally ? "run" : "question");
  if (!level.passed) return "";
  if (*level.passed == *level.questions) return formatted("None of {} failed. ", all);
  return formatted("{} of {} failed. ", whole(*level.questions - *level.passed), all);
}

std::string one_run_sentence(const GateContext& c) {
  const Gate& gate = c.gate;
  if (!gate.reading.interval) return "No run ended.";
  const std::string text =
      formatted("{}The {} of the {} is {}", failures_text(c), c.label(), c.measure(), c.ends());
  const auto outcome = std::to_underlying(gate.outcome);
  const bool is_cut_short = gate.tally && (gate.tally->interrupted || gate.wants_another_run());
  if (is_cut_short && gate.outcome == Outcome::undecided) return text + ".";
  if (gate.options.rule == Rule::until_decided) {
    constexpr std::array sides{"wholly at or above", "wholly below", "on both sides of"};
    const std::int64_t saved =
        gate.tally && !is_cut_short ? gate.options.runs - gate.tally->total() : 0;
    return formatted("{}, {} the minimum of {}.{}", text, sides.at(outcome), c.minimum(),
                     saved > 0 ? formatted(" Stopping here saved {} of {}.", whole(saved),
                                           counted(gate.options.runs, "run"))
                               : "");
  }
  if (gate.outcome == Outcome::fail)
    return formatted("{}, and the observed {} is below the minimum of {}.", text, c.measure(),
                     c.minimum());
  const std::string allowed = c.units.given(gate.options.max_width);
  if (gate.outcome == Outcome::undecided)
    return formatted("{}, which is wider than the {} allowed.", text, allowed);
  return formatted(
      "{}, no wider than the {} allowed, and the observed {} reaches the minimum of {}.", text,
      allowed, c.measure(), c.minimum());
}

std::string two_runs_sentence(const GateContext& c) {
  const Gate& gate = c.gate;
  const Comparison& comparison = *gate.comparison;
  const bool is_binary = comparison.table.has_value() && !c.estimand.metric.lower_is_better;
  const std::string changes = formatted(
      "{} {} and {} {}{}", counted(comparison.regressions.size(), "question"),
      is_binary ? "broke" : "got worse", whole(comparison.fixes.size()),
      is_binary ? (comparison.fixes.size() == 1 ? "was fixed" : "were fixed") : "got better",
      comparison.questions ? ", of " + whole(*comparison.questions) : "");
  if (gate.options.rule == Rule::margin) {
    constexpr std::array meanings{"B is not worse by as much as", "B is worse by more than",
                                  "B may or may not be worse by more than"};
    return formatted("{}. The {} of B − A is {}, so {} the margin of {}.", changes, c.label(),
                     c.ends(), meanings.at(std::to_underlying(gate.outcome)),
                     c.units.given(gate.options.margin));
  }
  std::string text = changes + ".";
  if (!gate.lacking.empty())
    text += formatted(" B lacks {} that A passed.", counted(gate.lacking.size(), "question"));
  if (gate.reading.interval) text += formatted(" The {} of B − A is {}.", c.label(), c.ends());
  if (const auto& test = gate.reading.test; test && gate.outcome == Outcome::fail) {
    text += formatted(" Taken together, the changes {} ({} {}).",
                      comparison.verdict == Verdict::undecided
                          ? "could be noise"
                          : "show that " + std::string(verdict_phrase(comparison.verdict)),
                      name_of(test->test), p_equals(test->p, gate.options.alpha));
  }
  return text;
}

std::string more_text(const GateContext& c) {
  const auto& [units, assuming] = *c.gate.more;
  const std::string unit = unit_of(c.estimand, c.gate);
  if (!units)
    return formatted(" Not even {} more {} would decide it.", whole(limits::planned_questions),
                     plural(unit));
  if (assuming == UnitsToDecide::Assuming::nothing && c.gate.tally)
    return formatted(" {} of the {} planned did not run.", whole(*units),
                     counted(c.gate.options.runs, "run"));
  if (assuming == UnitsToDecide::Assuming::nothing)
    return formatted(" Running B on {} would decide it.",
                     *units == 1 ? "that question" : "those " + counted(*units, "question"));
  std::string condition = "the results go on like this";
  if (assuming == UnitsToDecide::Assuming::best_case)
    condition = c.gate.comparison ? "the runs turn out equal" : "they all pass";
  return formatted(" About {} ({} in all) would decide it, if {}.", counted(*units, "more " + unit),
                   whole(c.gate.reading.units + static_cast<double>(*units)), condition);
}

Section tally_section(const Tally& tally) {
  return {.id = "tally",
          .title = "How the runs ended",
          .table = Table{{"Failed by exit status", "Timed out", "Ended by a signal", "Passed"},
                         "rrrr",
                         {{whole(tally.failed), whole(tally.timed_out), whole(tally.signalled),
                           whole(tally.passed)}}}};
}

void add_failures(const GateContext& c, std::vector<Section>& sections) {
  const Gate& gate = c.gate;
  const auto add = [&](const char* id, const char* title, const std::vector<Index>& questions) {
    if (!questions.empty()) sections.push_back(ids_section(id, title, c.estimand, questions));
  };
  if (gate.tally) sections.push_back(tally_section(*gate.tally));
  if (!gate.comparison) return add("failures", "Failures", gate.failures);
  add("regressions", "Regressions: worse in B", gate.failures);
  add("lacking", "Passed by A, not run by B", gate.lacking);
  add("fixes", "Fixes: better in B", gate.comparison->fixes);
}

Section interval_section(const GateContext& c) {
  const Gate& gate = c.gate;
  const Interval& interval = *gate.reading.interval;
  const std::string subject = gate.comparison ? "B − A" : capitalised(c.measure());
  Forest forest{
      .axis = formatted("{}{}, with its {}", subject,
                        c.units.is_percent ? (gate.comparison ? " in points" : " in percent") : "",
                        c.label()),
      .rows = {{subject, c.ends(), "headline", *gate.estimate() * c.units.scale(),
                c.units.scaled(interval)}},
      .marks_zero = gate.comparison.has_value()};
  if (gate.comparison) {
    forest.low_side = c.estimand.metric.lower_is_better ? "B better" : "A better";
    forest.high_side = c.estimand.metric.lower_is_better ? "A better" : "B better";
  }
  if (!gate.comparison) forest.threshold = gate.options.min_rate * c.units.scale();
  if (gate.options.rule == Rule::margin)
    forest.threshold =
        (c.estimand.metric.lower_is_better ? 1 : -1) * gate.options.margin * c.units.scale();
  return {.id = "interval",
          .title = "The interval",
          .paragraphs = {formatted(
              "{}, a width of {}, by the {} method.{}", capitalised(c.ends()),
              c.units.size(interval.high - interval.low), name_of(interval.method),
              interval.method == IntervalMethod::sequence ? " It holds whenever one stops." : "")},
          .forest = forest};
}

Section estimate_section(const GateContext& c) {
  const Gate& gate = c.gate;
  const auto text = [&](const RunEstimate& level) {
    const std::string count = count_text(level, c.units);
    return level.passed && level.mean ? formatted("{} ({})", count, c.units.level(*level.mean))
                                      : count;
  };
  std::string paragraph =
      formatted("{} {}", gate.level.passed ? "Passed:" : "Mean score:", text(gate.level));
  if (gate.comparison)
    paragraph = formatted("A: {}. B: {}", text(gate.comparison->a), text(gate.level));
  if (!gate.level.passed) paragraph += " on " + counted(*gate.level.questions, "question");
  if (gate.comparison && gate.estimate())
    paragraph += formatted(". The gap is {}{}", c.units.gap(*gate.estimate()), c.units.suffix());
  return {"estimate", "Point estimate", {paragraph + "."}};
}

}  // namespace

const char* name_of(Outcome outcome) {
  constexpr std::array names{"pass", "fail", "undecided"};
  return names.at(std::to_underlying(outcome));
}

std::string unit_of(const Estimand& estimand, const Gate& gate) {
  if (gate.tally) return "run";
  return gate.options.rule == Rule::no_regressions ? "question" : unit_of(estimand, gate.scope);
}

View gate_view(const Estimand& estimand, const Gate& gate, const Maybe<Behaviour>& behaviour,
               const std::optional<Section>& history) {
  const GateContext c{estimand, gate, units_of(estimand)};
  View view{capitalised(name_of(gate.outcome)),
            gate.outcome == Outcome::undecided ? "neutral" : name_of(gate.outcome),
            gate.comparison ? two_runs_sentence(c) : one_run_sentence(c)};
  if (gate.more) view.sentence += more_text(c);
  if (gate.run != nullptr && (!gate.run->account.complete ||
                              (gate.comparison && !gate.comparison->run_a->account.complete)))
    view.sentence += " This rests on an incomplete run.";
  add_failures(c, view.sections);
  if (gate.reading.interval) view.sections.push_back(interval_section(c));
  view.sections.push_back(behaviour_section(estimand, gate, behaviour));
  if (history) view.sections.push_back(*history);
  if (gate.comparison) {
    add_account(view, estimand.scores, std::array{gate.comparison->run_a, gate.run}, gate.notes);
  } else if (gate.run != nullptr && !gate.run->is<Count>()) {
    add_account(view, estimand.scores, std::array{gate.run}, gate.notes);
  } else {
    view.notes = gate.notes;
  }
  view.sections.push_back(estimate_section(c));
  return view;
}

}  // namespace noisefloor
