// About how much more would decide an undecided gate: the interval is carried forward by its own
// method, as if the results went on as they have.
#include <cmath>

#include "analysis/gate/gate.hpp"
#include "stats/means/zero_variance.hpp"
#include "stats/numeric/search.hpp"
#include "stats/rates/confidence_sequence.hpp"
#include "stats/rates/korn_graubard.hpp"
#include "stats/rates/melded.hpp"

namespace noisefloor {
namespace {

/// The fewest further units at which `decides`, given all the units there would then be, is true.
std::optional<std::int64_t> fewest_more(const Gate& gate, const auto& decides) {
  return first_true_upwards(1, limits::planned_questions, [&](std::int64_t more) {
    return decides(gate.reading.units + static_cast<double>(more));
  });
}

/// The interval on so many units, were `value` their mean. A gap's `range` is that of a gap.
Interval projected(const Gate& gate, double value, double units, std::optional<Range> range) {
  const Reading& reading = gate.reading;
  const double alpha = gate.options.alpha;
  const double times = units / reading.units;
  const IntervalMethod method = reading.interval->method;
  if (method == IntervalMethod::wilson) return wilson_interval({value * units, units}, alpha);
  if (method == IntervalMethod::zero_variance)
    return zero_variance_interval({value, units, *range}, alpha);
  if (method == IntervalMethod::melded) {
    const double disagreements = gate.comparison->table->disagreements() * times;
    const double a_only = std::max(0.0, std::round((disagreements - (value * units)) / 2));
    const double b_only =
        std::clamp(std::round((disagreements + (value * units)) / 2), 0.0, units - a_only);
    return melded_interval({units - a_only - b_only, a_only, b_only}, alpha);
  }
  Estimate estimate{value, *reading.se / std::sqrt(times), ((*reading.df + 1) * times) - 1};
  if (method == IntervalMethod::korn_graubard)
    return korn_graubard_interval(estimate, *gate.level.questions * times, alpha);
  if (method == IntervalMethod::padded_t) {
    const double n = gate.scope == Scope::questions ? units : *gate.level.questions * times;
    estimate.se =
        std::sqrt((estimate.se * estimate.se) + (pass_fail_padding / (n * std::max(1.0, n - 1))));
  }
  const Interval interval = t_interval(estimate, alpha, method);
  return range ? clip(interval, *range) : interval;
}

}  // namespace

UnitsToDecide more_for_run(const Gate& gate, std::optional<Range> range) {
  const GateOptions& options = gate.options;
  if (options.rule == Rule::rate) {
    return {fewest_more(gate, [&](double units) {
      const Interval interval = projected(gate, *gate.level.mean, units, range);
      return interval.high - interval.low <= options.max_width;
    })};
  }
  const auto decides = [&](double passed, double units) {
    return sequence_outcome({passed, units}, options.min_rate, options.alpha) != Outcome::undecided;
  };
  const auto rate = gate.level.mean;
  if (const auto more =
          rate ? fewest_more(gate, [&](double n) { return decides(*rate * n, n); }) : std::nullopt)
    return {more};
  const double failed = gate.reading.units - *gate.level.passed;
  return {fewest_more(gate, [&](double n) { return decides(n - failed, n); }),
          UnitsToDecide::Assuming::best_case};
}

UnitsToDecide more_for_margin(const Gate& gate, const Estimand& estimand) {
  const auto gaps = estimand.metric.possible_gaps();
  const auto more_at = [&](double gap) {
    return fewest_more(gate, [&](double units) {
      return margin_outcome(projected(gate, gap, units, gaps), gate.options.margin,
                            estimand.metric.lower_is_better) != Outcome::undecided;
    });
  };
  const double gap = *gate.estimate();
  const bool is_on_margin =
      difference_of(estimand.metric.lower_is_better ? gap : -gap, gate.options.margin) == 0;
  if (const auto more = is_on_margin ? std::nullopt : more_at(gap)) return {more};
  return {more_at(0), UnitsToDecide::Assuming::best_case};
}

}  // namespace noisefloor
