#include <algorithm>
#include <array>
#include <functional>
#include <utility>

#include "report/extras/views.hpp"
#include "report/gate/views.hpp"
#include "report/views.hpp"

namespace noisefloor {
namespace {

struct GateContext {
  const Estimand& estimand;
  const Gate& gate;
  Units units;

  [[nodiscard]] std::string measure() const {
    return gate.estimate.passed ? "pass rate" : estimand.nouns.score_or("mean score");
  }
  [[nodiscard]] std::string ends() const {
    const Interval& interval = *gate.inference.interval;
    return gate.comparison ? units.gaps(interval) + units.suffix() : units.levels(interval);
  }
};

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
  const auto add = [&](const char* id, const std::string& title,
                       const std::vector<Index>& questions) {
    if (!questions.empty()) sections.push_back(ids_section(id, title, c.estimand, questions));
  };
  if (gate.tally) sections.push_back(tally_section(*gate.tally));
  if (gate.options.rule == Rule::each) return add("failures", "Below the share", gate.failures);
  if (!gate.comparison) return add("failures", "Failures", gate.failures);
  const std::string b = gate.comparison->name_b() + c.estimand.nouns.scored_by;
  add("regressions", "Got worse in " + b, gate.failures);
  add("lacking", formatted("Passed by {}, but not run by {}", gate.comparison->name_a(), b),
      gate.lacking);
  add("fixes", "Got better in " + b, gate.comparison->fixes);
}

Section interval_section(const GateContext& c) {
  const Gate& gate = c.gate;
  const Interval& interval = *gate.inference.interval;
  const std::string subject = gate.comparison ? "Gap" : capitalised(c.measure());
  Forest forest{
      .axis = formatted("{}{}, with its {}", subject,
                        c.units.is_percent ? (gate.comparison ? " in points" : " in percent") : "",
                        interval_label(gate.options.alpha)),
      .rows = {{subject, c.ends(), "headline", *gate.judged_value() * c.units.scale(),
                c.units.scaled(interval)}},
      .marks_zero = gate.comparison.has_value()};
  if (gate.comparison) name_sides(forest, c.estimand, *gate.comparison);
  if (!gate.comparison) forest.threshold = gate.options.threshold() * c.units.scale();
  if (gate.options.rule == Rule::margin)
    forest.threshold =
        (c.estimand.metric.lower_is_better ? 1 : -1) * gate.options.margin * c.units.scale();
  if (forest.threshold) forest.axis += "; limit in red";
  return {.id = "interval",
          .title = "The interval",
          .paragraphs = {formatted(
              "{}, a width of {}, by the {} method.{}", capitalised(c.ends()),
              c.units.size(interval.high - interval.low), name_of(interval.method),
              interval.method == IntervalMethod::sequence ? " It holds whenever one stops." : "")},
          .forest = forest};
}

/// Whether the user has asked about the benchmarks, or one has failed.
bool shows_benchmarks(const Estimand& estimand, const Gate& gate) {
  return !gate.ruling.benchmarks.empty() &&
         (estimand.has_chosen_weights || gate.options.benchmark_rule == BenchmarkRule::all_pass ||
          !gate.ruling.benchmarks_that(Outcome::fail).empty());
}

Section by_benchmark_section(const GateContext& c) {
  Table table{{"Benchmark", "Questions", "Gap", capitalised(interval_label(c.gate.options.alpha)),
               "Against the margin"},
              "lrrrl"};
  const bool has_margins = c.gate.options.keep || !c.gate.options.benchmark_margins.empty();
  if (has_margins) {
    table.columns.emplace_back("Margin");
    table.alignment += 'r';
  }
  auto verdicts = c.gate.ruling.benchmarks;
  std::ranges::stable_sort(verdicts, {}, [](const BenchmarkVerdict& it) {
    return std::pair(it.outcome == Outcome::pass, it.outcome);
  });
  for (const auto& [benchmark, questions, difference, interval, outcome, margin] : verdicts) {
    constexpr std::array words{"clears it", "surely worse", "undecided"};
    table.rows.push_back(
        {benchmark->name, whole(questions), difference ? c.units.gap(*difference) : no_value,
         interval ? c.units.gaps(*interval) : no_value, words.at(std::to_underlying(outcome))});
    if (has_margins) table.rows.back().push_back(c.units.amount(margin));
  }
  return {.id = "benchmarks",
          .title = "By benchmark",
          .paragraphs = {"\"Surely worse\" is corrected for the number of benchmarks, by Holm's "
                         "method. The intervals are not."},
          .table = table,
          .folded = !shows_benchmarks(c.estimand, c.gate)};
}

Section estimate_section(const GateContext& c) {
  const Gate& gate = c.gate;
  const auto text = [&](const RunEstimate& level) {
    const std::string count = count_text(level, c.units);
    return level.passed && level.mean ? formatted("{} ({})", count, c.units.level(*level.mean))
                                      : count;
  };
  std::string paragraph =
      formatted("{} {}", gate.estimate.passed ? "Passed:" : capitalised(c.measure()) + ":",
                text(gate.estimate));
  if (gate.comparison)
    paragraph = formatted("{}: {}. {}: {}", gate.comparison->name_a(), text(gate.comparison->a),
                          gate.comparison->name_b(), text(gate.estimate));
  if (!gate.estimate.passed && gate.estimate.questions)
    paragraph += " on " + counted(*gate.estimate.questions, "question");
  if (gate.comparison && gate.judged_value())
    paragraph +=
        formatted(". The gap is {}{}", c.units.gap(*gate.judged_value()), c.units.suffix());
  return {"estimate", "What was seen", {paragraph + "."}};
}

}  // namespace

const char* name_of(Outcome outcome) {
  constexpr std::array names{"pass", "fail", "undecided"};
  return names.at(std::to_underlying(outcome));
}

std::string unit_of(const Estimand& estimand, const Gate& gate) {
  if (gate.tally) return "run";
  return gate.options.rule == Rule::no_regressions || gate.options.rule == Rule::each ||
                 !gate.decision.doubts.empty()
             ? "question"
             : unit_of(estimand, gate.scope);
}

View gate_view(const Estimand& estimand, const Gate& gate, const Maybe<Behaviour>& behaviour,
               std::span<const Section> history) {
  const GateContext c{estimand, gate, units_of(estimand)};
  View view = gate_headline(estimand, gate);
  view.screen = {20,
                 {{"failures", 2}, {"regressions", 2}, {"lacking", 1}, {"tally", 1}, {"fixes", 1}}};
  if (shows_benchmarks(estimand, gate)) {
    view.screen.lines += 10;
    view.screen.parts.insert(view.screen.parts.begin(), {"benchmarks", 10});
  }
  if (!gate.ruling.benchmarks.empty()) view.sections.push_back(by_benchmark_section(c));
  add_failures(c, view.sections);
  if (gate.inference.interval && gate.options.rule != Rule::each)
    view.sections.push_back(interval_section(c));
  view.sections.push_back(behaviour_section(estimand, gate, behaviour));
  if (gate.ruling.cost)
    view.sections.back().paragraphs.emplace_back(
        "These chances are of the rule for the score, before the limit on cost.");
  view.sections.insert(view.sections.end(), history.begin(), history.end());
  if (gate.comparison) {
    add_account(view, estimand.scores, std::array{gate.comparison->run_a, gate.run}, gate.notes);
  } else if (gate.run != nullptr && !gate.run->is<Count>()) {
    add_account(view, estimand.scores, std::array{gate.run}, gate.notes);
  } else {
    std::ranges::copy_if(gate.notes, std::back_inserter(view.notes), std::not_fn(folds_away));
  }
  view.sections.push_back(estimate_section(c));
  return view;
}

}  // namespace noisefloor
