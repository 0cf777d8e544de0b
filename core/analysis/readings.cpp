#include "analysis/readings.hpp"

#include <algorithm>
#include <cmath>

#include "stats/means/cluster_robust.hpp"
#include "stats/means/reruns.hpp"
#include "stats/means/sign_flip.hpp"
#include "stats/means/zero_variance.hpp"
#include "stats/rates/korn_graubard.hpp"
#include "stats/rates/melded.hpp"
#include "stats/resampling/bootstrap.hpp"

namespace noisefloor {
namespace {

constexpr double most_bootstrap_units = 200'000;

/// The spread of some values at one scope, before any method is chosen.
struct Spread {
  Estimate plain;
  Estimate padded;  ///< for pass/fail repeats
  double units;
  bool is_constant;
  std::vector<Moments> clusters{};
};

Spread spread_by_question(std::span<const double> values, double scale) {
  const Moments moments = moments_of(values);
  if (all_equal(values, scale)) {
    return {{moments.mean, 0, moments.count - 1}, {}, moments.count, true};
  }
  return {mean_estimate(moments), mean_estimate(moments, pass_fail_padding), moments.count, false};
}

Maybe<Spread> spread_by_cluster(const Estimand& estimand, std::span<const Index> questions,
                                std::span<const double> values, double scale) {
  return group_by_cluster(estimand.scores, questions).transform([&](const ClusterGroups& groups) {
    std::vector<Moments> clusters = groups.moments(values);
    const std::vector<double> means = mapped(clusters, &Moments::mean);
    Estimate estimate = cr2_estimate(clusters);
    const bool is_constant = all_equal(means, scale);
    if (is_constant) estimate.se = 0;
    return Spread{estimate, estimate, static_cast<double>(means.size()), is_constant,
                  std::move(clusters)};
  });
}

Maybe<Spread> spread_by_rerun(std::initializer_list<const Sample*> samples, double value,
                              double scale) {
  RerunVariance sum;
  double answers = 0;
  for (const Sample* sample : samples) {
    const auto variance = rerun_variance(sample->answers);
    if (!variance) {
      return unavailable("no_repeats", samples.size() == 1
                                           ? "No question was answered twice."
                                           : "Each run would need repeated answers.");
    }
    sum = sum + *variance;
    answers += sample->answer_count;
  }
  if (is_rounding(std::sqrt(sum.variance), scale)) {
    return unavailable("identical_repeats",
                       "No repeat ever differs, so the answers may be cached. They say nothing "
                       "about running again.");
  }
  const double n = (*samples.begin())->size();
  return Spread{{value, std::sqrt(sum.variance) / n, sum.df()},
                {value, std::sqrt(sum.variance + sum.padding) / n, sum.df()},
                answers,
                false};
}

Reading reading_of(const Spread& spread, bool is_pass_fail) {
  const bool has_spread = spread.units > 1;
  return {.se = has_spread ? std::optional(spread.plain.se) : std::nullopt,
          .df = has_spread ? std::optional(spread.plain.df) : std::nullopt,
          .interval = std::unexpected(
              Note{.code = "range_needed",
                   .message = "Every value is the same, so only the range of possible scores "
                              "can bound the result. Give it.",
                   .options = {{"score_range", "LOW:HIGH"}}}),
          .units = spread.units,
          .padding = is_pass_fail ? (spread.padded.se * spread.padded.se) -
                                        (spread.plain.se * spread.plain.se)
                                  : 0};
}

Interval clipped(Interval interval, std::optional<Range> range) {
  return range ? clip(interval, *range) : interval;
}

Interval bootstrap_of(const Sample& sample, const Spread& spread, const IntervalOptions& options) {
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

/// For values that vary.
Interval mean_interval(const Sample& sample, const Spread& spread, Scope scope,
                       const IntervalOptions& options) {
  const double alpha = options.alpha;
  const IntervalMethod plain = scope == Scope::clusters ? IntervalMethod::cr2 : IntervalMethod::t;
  if (options.choice == IntervalChoice::normal) return normal_interval(spread.plain, alpha);
  if (options.choice == IntervalChoice::bootstrap && scope != Scope::reruns) {
    return bootstrap_of(sample, spread, options);
  }
  if (options.choice == IntervalChoice::t || !sample.pass_fail)
    return t_interval(spread.plain, alpha, plain);
  if (scope == Scope::clusters) return korn_graubard_interval(spread.plain, sample.size(), alpha);
  return t_interval(spread.padded, alpha, IntervalMethod::padded_t);
}

Maybe<Spread> spread_of(const Estimand& estimand, std::initializer_list<const Sample*> samples,
                        std::span<const double> values, Scope scope) {
  double scale = 0;
  for (const Sample* sample : samples)
    scale = std::max(scale, largest_magnitude(sample->contributions));
  if (scope == Scope::questions) return spread_by_question(values, scale);
  if (scope == Scope::reruns) return spread_by_rerun(samples, moments_of(values).mean, scale);
  return spread_by_cluster(estimand, (*samples.begin())->questions, values, scale);
}

}  // namespace

Maybe<Reading> read_mean(const Estimand& estimand, const Sample& sample, Scope scope,
                         const IntervalOptions& options) {
  return spread_of(estimand, {&sample}, sample.contributions, scope)
      .transform([&](const Spread& spread) {
        Reading reading = reading_of(spread, sample.pass_fail);
        const bool may_be_wilson =
            options.choice == IntervalChoice::automatic || options.choice == IntervalChoice::wilson;
        if (scope == Scope::questions && sample.binary && may_be_wilson) {
          reading.df.reset();
          reading.interval = wilson_interval(sample.count(), options.alpha);
        } else if (!spread.is_constant) {
          reading.interval =
              clipped(mean_interval(sample, spread, scope, options), estimand.metric.range);
        } else if (estimand.metric.range) {
          reading.interval = zero_variance_interval(
              {spread.plain.value, spread.units, *estimand.metric.range}, options.alpha);
        }
        return reading;
      });
}

Maybe<Reading> read_gap(const Estimand& estimand, const PairedSample& pair, Scope scope,
                        std::optional<double> alpha) {
  const auto gaps = estimand.metric.possible_gaps();
  return spread_of(estimand, {&pair.a, &pair.b}, pair.differences, scope)
      .transform([&](Spread spread) {
        Reading reading = reading_of(spread, pair.pass_fail());
        spread.plain.value = spread.padded.value = pair.gap();
        if (scope == Scope::questions && pair.binary()) {
          reading.df.reset();
          reading.test = {Test::exact_mcnemar, mcnemar_p(pair.table())};
          if (alpha) reading.interval = melded_interval(pair.table(), *alpha);
          return reading;
        }
        if (!spread.is_constant) {
          const bool pads = pair.pass_fail() && scope != Scope::clusters;
          const Estimate& estimate = pads ? spread.padded : spread.plain;
          constexpr std::array tests{Test::paired_t, Test::cr2, Test::reruns_t};
          const auto plain = scope == Scope::clusters ? IntervalMethod::cr2 : IntervalMethod::t;
          reading.test = {tests.at(std::to_underlying(scope)), t_test_p(estimate)};
          if (alpha)
            reading.interval = clipped(
                t_interval(estimate, *alpha, pads ? IntervalMethod::padded_t : plain), gaps);
        } else if (gaps) {
          const Constant constant{spread.plain.value, spread.units, *gaps};
          reading.test = {Test::zero_variance, zero_variance_p(constant)};
          if (alpha) reading.interval = zero_variance_interval(constant, *alpha);
        }
        if (scope == Scope::questions && pair.pass_fail()) {
          reading.test = {Test::exact_sign_flip, sign_flip_p(pair.differences)};
          if (alpha && reading.interval)
            reading.interval =
                agreeing_with(reading.test->p, *alpha, spread.plain, *reading.interval);
        }
        return reading;
      });
}

std::string unit_of(const Estimand& estimand, Scope scope) {
  if (scope == Scope::clusters) return estimand.scores.clusters.noun;
  return scope == Scope::questions ? "question" : "answer";
}

Scope headline_scope(const Estimand& estimand, const Readings& readings,
                     std::optional<Scope> wanted) {
  if (wanted && !readings[*wanted]) {
    refuse_option(
        "scope",
        "That source of noise cannot be measured here. " + readings[*wanted].error().message,
        "scope_unavailable");
  }
  return wanted.value_or(estimand.scores.clusters.declared && readings[Scope::clusters]
                             ? Scope::clusters
                             : Scope::questions);
}

void add_reading_notes(const Estimand& estimand, const Readings& readings, Scope headline,
                       Notes& notes) {
  if (readings[headline] && !readings[headline]->interval)
    notes.push_back(readings[headline]->interval.error());
  const Maybe<Reading>& clusters = readings[Scope::clusters];
  if (!clusters && estimand.scores.clusters.declared) {
    notes.push_back({clusters.error().code,
                     clusters.error().message + " The result treats them as independent."});
  }
  if (clusters && clusters->df < 10) {
    notes.push_back(
        {headline == Scope::clusters ? Code("few_clusters") : Code("few_clusters_aside"),
         formatted("The {} are few or unequal in size, so the interval that allows for them is "
                   "rough ({} degrees of freedom).",
                   counted(clusters->units, estimand.scores.clusters.noun),
                   rounded(clusters->df.value_or(0), 2))});
  }
  if (const auto loose = std::ranges::count(estimand.scores.clusters.of, none);
      loose > 0 && estimand.scores.clusters.declared) {
    notes.push_back({"unclustered_questions",
                     formatted("{} without a cluster: each counts as a cluster of its own.",
                               counted(loose, "question"))});
  }
  if (const auto& reruns = readings[Scope::reruns];
      !reruns && reruns.error().code == "identical_repeats") {
    notes.push_back(reruns.error());
  }
}

}  // namespace noisefloor
