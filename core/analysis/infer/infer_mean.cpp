// The interval of one run's mean.
#include <algorithm>
#include <cmath>

#include "analysis/infer/infer_quantile.hpp"
#include "analysis/infer/spread.hpp"
#include "analysis/infer/unseen_scores.hpp"
#include "stats/means/zero_variance.hpp"
#include "stats/rates/korn_graubard.hpp"
#include "stats/resampling/bootstrap.hpp"

namespace noisefloor {
namespace {

constexpr double most_bootstrap_units = 200'000;
/// Scores whose mean lies within this share of their range from one end are piled there.
constexpr double piled_share = 0.25;

Interval bootstrap_of(const Influences& sample, const Spread& spread,
                      const IntervalOptions& options) {
  if (sample.is_weighted())
    refuse_option("ci", "The bootstrap is not offered for a weighted average. Use auto or t.");
  if (spread.units > most_bootstrap_units) {
    refuse_option("ci",
                  formatted("The bootstrap takes at most {} questions. With so many, t gives the "
                            "same interval.",
                            whole(most_bootstrap_units)),
                  "too_large");
  }
  std::vector<Moments> units = spread.clusters;
  if (units.empty()) {
    for (const double mean : sample.contributions) units.push_back({1, mean, 0});
  }
  return bootstrap_interval(units, options.alpha, options.seed);
}

/// From the reading of wins less losses.
Inference as_win_rate(Inference gap) {
  gap.se = gap.se.transform([](double se) { return se / 2; });
  gap.padding /= 4;
  gap.interval = gap.interval.transform(win_rates_of);
  return gap;
}

/// t misses where scores are piled at one end, as it cannot know of the rare ones at the other.
Interval graded_interval(const Estimand& estimand, const Influences& sample, Scope scope,
                         Interval by_t, double alpha) {
  const auto& range = estimand.metric.range;
  if (!range || !estimand.is_mean() || scope == Scope::reruns) return by_t;
  if (scope == Scope::questions && !sample.is_weighted())
    return bounded_interval(estimand, sample, scope, alpha);
  const auto is_piled = [&](double mean) {
    return std::min(mean - range->low, range->high - mean) <= piled_share * range->width();
  };
  const auto is_piled_benchmark = [&](const Stratum& it) {
    return is_piled(
        average_of(mapped(it.members, [&](Index at) { return sample.contributions[at]; })));
  };
  // Only t knows how few degrees of freedom unequal clusters or benchmarks leave, so it stays.
  return is_piled(sample.value()) || std::ranges::any_of(sample.strata, is_piled_benchmark)
             ? outer(bounded_interval(estimand, sample, scope, alpha), by_t)
             : by_t;
}

/// For values that vary.
Interval mean_interval(const Estimand& estimand, const Influences& sample, const Spread& spread,
                       Scope scope, const IntervalOptions& options) {
  const double alpha = options.alpha;
  if (sample.allowance) return t_interval(spread.plain, alpha, IntervalMethod::padded_t);
  if (options.choice == IntervalChoice::normal) return normal_interval(spread.plain, alpha);
  if (options.choice == IntervalChoice::bootstrap && scope != Scope::reruns)
    return bootstrap_of(sample, spread, options);
  const Interval by_t = t_interval(
      spread.plain, alpha, scope == Scope::clusters ? IntervalMethod::cr2 : IntervalMethod::t);
  if (options.choice == IntervalChoice::t) return by_t;
  if (!sample.pass_fail) return graded_interval(estimand, sample, scope, by_t, alpha);
  if (scope == Scope::clusters && !sample.is_weighted())
    return korn_graubard_interval(spread.plain, sample.size(), alpha);
  return t_interval(spread.padded, alpha, IntervalMethod::padded_t);
}

Inference mean_from(const Estimand& estimand, const Influences& sample, const Spread& spread,
                    Scope scope, const IntervalOptions& options) {
  Inference inference = inference_of(spread, sample.pass_fail);
  const bool may_be_wilson =
      options.choice == IntervalChoice::automatic || options.choice == IntervalChoice::wilson;
  if (scope == Scope::questions && sample.binary && may_be_wilson) {
    inference.df.reset();
    inference.interval = wilson_interval(sample.count(), options.alpha);
  } else if (!spread.is_constant) {
    inference.interval = mean_interval(estimand, sample, spread, scope, options);
  } else if (estimand.metric.range) {
    inference.interval = zero_variance_interval(
        {spread.plain.value, spread.fewest_units, *estimand.metric.range}, options.alpha);
  }
  return inference;
}

}  // namespace

Maybe<Inference> infer_mean(const Estimand& estimand, const Influences& sample, Scope scope,
                            const IntervalOptions& options) {
  if (!sample.quantiles.empty()) return infer_quantile(estimand, sample, scope, options.alpha);
  if (const auto why = why_repeats_are_spent(estimand, scope)) return std::unexpected(*why);
  if (const auto& counts = sample.misclassified) {
    if (scope != Scope::questions) return why_only_by_question();
    return Inference{
        {}, {}, rogan_gladen_interval(*counts, options.alpha), {}, counts->labelled.total()};
  }
  const bool is_automatic = options.choice == IntervalChoice::automatic;
  if (sample.wins_minus_losses && is_automatic)
    return infer_gap(estimand, *sample.wins_minus_losses, scope, options.alpha)
        .transform(as_win_rate);
  if (scope == Scope::seeds) {
    return infer_seeds(estimand, {&sample}, sample.value(), options.alpha,
                       [&](Scope within) { return infer_mean(estimand, sample, within, options); });
  }
  const auto samples = {&sample};
  const Observed observed{samples, sample.contributions, sample.allowance};
  return spread_of(estimand, observed, scope).transform([&](const Spread& spread) {
    Inference inference = mean_from(estimand, sample, spread, scope, options);
    if (const auto by_id = scope != Scope::reruns && is_automatic
                               ? spread_by_shared_id(estimand, observed)
                               : std::nullopt) {
      Inference other = inference_of(*by_id, false);
      other.interval = t_interval(by_id->plain, options.alpha, IntervalMethod::cr2);
      inference = both_of(inference, other);
    }
    if (inference.interval) {
      inference.interval = clipped(*inference.interval, estimand.metric.range);
      if (const auto least = estimand.metric.least)
        inference.interval->low = std::max(*least, inference.interval->low);
    }
    return unless_in_doubt(estimand, inference);
  });
}

}  // namespace noisefloor
