#include "analysis/infer/totals.hpp"

#include <algorithm>

#include "stats/means/stratified.hpp"
#include "stats/means/variance_parts.hpp"
#include "stats/rates/fisher.hpp"

namespace noisefloor {
namespace {

std::unexpected<Note> why_no_error(const PublishedTotal& figure) {
  if (figure.has_reruns())
    return unavailable("identical_repeats",
                       "The reruns all have one total, so they may be cached. They say nothing "
                       "about running again.");
  return unavailable("total_needed",
                     "A score with no number of questions and no standard error has no interval.");
}

Interval within_scale(Interval interval, const PublishedTotal& figure) {
  return figure.is_rate ? clip(interval, {0, 1}) : interval;
}

/// With the allowance that a rate near 0 or 1 needs.
Estimate padded_of(const PublishedTotal& figure) {
  Estimate estimate = *mean_with_error(figure);
  const double n = figure.questions.value_or(1);
  const double added =
      figure.count() ? pass_fail_padding / (n * std::max(1.0, n - 1)) : figure.padding;
  estimate.se = std::sqrt((estimate.se * estimate.se) + added);
  return estimate;
}

/// How many reruns or seeds a total's standard error is known from; 0 if it has another source.
double reruns_behind(const PublishedTotal& figure) {
  if (figure.has_reruns()) return static_cast<double>(figure.values.size());
  return figure.seeds > 1 ? figure.seeds : 0;
}

void add_noise(const PublishedTotal& figure, VarianceParts& parts) {
  const double variance = std::pow(padded_of(figure).se, 2);
  if (const double reruns = reruns_behind(figure); reruns > 0) {
    parts.add_seeds(variance, reruns);
  } else {
    parts.add(variance, mean_with_error(figure)->df);
  }
}

/// A lone total is one more draw like the other run's reruns. That decides, if it is the less sure.
std::optional<VarianceParts> with_lent_spread(const PublishedTotal& a, const PublishedTotal& b,
                                              const VarianceParts& own) {
  if ((reruns_behind(a) > 0) == (reruns_behind(b) > 0)) return std::nullopt;
  const PublishedTotal& several = reruns_behind(a) > 0 ? a : b;
  const double reruns = reruns_behind(several);
  VarianceParts lent(own.estimate().value);
  lent.add_seeds((1 + reruns) * std::pow(mean_with_error(several)->se, 2), reruns);
  constexpr double usual_alpha = 0.05;
  return lent.half_width(usual_alpha) > own.half_width(usual_alpha) ? std::optional(lent)
                                                                    : std::nullopt;
}

IntervalMethod method_for(const PublishedTotal& figure) {
  if (figure.has_reruns()) return IntervalMethod::t;
  if (figure.padding > 0) return IntervalMethod::padded_t;
  return figure.df < PublishedTotal::known_spread ? IntervalMethod::t : IntervalMethod::normal;
}

}  // namespace

PublishedTotal total_of(const Estimand& estimand, const Run& run) {
  if (run.is_total()) return run.published();
  if (run.is<PassList>())
    refuse_option("total",
                  formatted("To compare {} with a count, give its total.", quote(run.name)),
                  "total_needed");
  const Influences sample = estimand.influences(run.answers(), all_questions(estimand.scores));
  if (sample.binary) return published_total_of(sample.count());
  const Inference inference = *infer_mean(estimand, sample, Scope::questions, {});
  return {.benchmark = "",
          .values = {sample.value()},
          .questions = sample.size(),
          .se = inference.se.value_or(0),
          .is_rate = estimand.metric.is_rate(),
          .df = std::max(1.0, inference.df.value_or(1)),
          .padding = inference.padding};
}

std::optional<Estimate> mean_with_error(const PublishedTotal& figure) {
  const double value = figure.values.front();
  if (figure.has_reruns()) {
    if (all_equal(figure.values, largest_magnitude(figure.values))) return std::nullopt;
    return mean_estimate(moments_of(figure.values));
  }
  if (figure.se && *figure.se + figure.padding > 0) return Estimate{value, *figure.se, figure.df};
  if (!figure.count()) return std::nullopt;
  const double df = std::max(1.0, *figure.questions - 1);
  return Estimate{value, std::sqrt(value * (1 - value) / df), df};
}

Maybe<Inference> infer_total(const PublishedTotal& figure, double alpha) {
  const auto estimate = mean_with_error(figure);
  if (!estimate) return why_no_error(figure);
  if (figure.count()) {
    const double n = *figure.questions;
    const double passed = figure.is_whole() ? figure.count()->passed : estimate->value * n;
    return Inference{.se = n > 1 ? std::optional(estimate->se) : std::nullopt,
                     .df = {},
                     .interval = wilson_interval({passed, n}, alpha),
                     .units = n};
  }
  return Inference{
      .se = estimate->se,
      .df =
          estimate->df < PublishedTotal::known_spread ? std::optional(estimate->df) : std::nullopt,
      .interval = within_scale(t_interval(padded_of(figure), alpha, method_for(figure)), figure),
      .units = figure.has_reruns() ? static_cast<double>(figure.values.size())
                                   : figure.questions.value_or(0)};
}

RunEstimate estimate_of(const PublishedTotal& figure, double alpha) {
  if (figure.is_whole()) return estimate_of(*figure.count(), alpha);
  return {figure.questions, std::nullopt, average_of(figure.values),
          infer_total(figure, alpha).and_then([](const Inference& it) { return it.interval; }),
          figure.questions.value_or(0) * static_cast<double>(figure.values.size())};
}

Maybe<Inference> infer_totals(const PublishedTotal& a, const PublishedTotal& b,
                              std::optional<double> alpha) {
  Inference inference{
      {}, {}, unavailable("totals_only", "Totals do not say which questions each run passed.")};
  if (a.count() && b.count()) {
    inference.test = {Test::fisher_exact, fisher_p(*a.count(), *b.count())};
    return inference;
  }
  VarianceSum plain;
  VarianceParts padded(difference_of(average_of(a.values), average_of(b.values)));
  for (const PublishedTotal* figure : {&a, &b}) {
    const auto estimate = mean_with_error(*figure);
    if (!estimate) return why_no_error(*figure);
    plain.add(estimate->se * estimate->se, estimate->df);
    add_noise(*figure, padded);
  }
  if (const auto lent = with_lent_spread(a, b, padded)) {
    padded = *lent;
    plain.variance = std::pow(lent->estimate().se, 2);
  }
  const Estimate gap = padded.estimate();
  const bool is_normal = gap.df >= PublishedTotal::known_spread / 2 && !padded.is_banerjees();
  inference.se = std::sqrt(plain.variance);
  if (!is_normal) inference.df = gap.df;
  const Test by_t = padded.is_banerjees() ? Test::banerjee : Test::welch_t;
  inference.test = {is_normal ? Test::normal : by_t, padded.p()};
  inference.units = static_cast<double>(a.values.size() + b.values.size());
  if (!alpha) return inference;
  const Interval interval =
      padded.interval(*alpha, is_normal ? IntervalMethod::normal : IntervalMethod::t);
  inference.interval = a.is_rate && b.is_rate ? clip(interval, {-1, 1}) : interval;
  return inference;
}

Scope scope_of_totals(const Scores& scores, std::span<const PublishedTotal> figures) {
  if (std::ranges::all_of(figures, [](const PublishedTotal& it) { return it.seeds > 1; }))
    return Scope::seeds;
  if (!std::ranges::all_of(figures, &PublishedTotal::has_reruns)) return Scope::questions;
  return scores.has_seeds ? Scope::seeds : Scope::reruns;
}

Range paired_p_range(Count a, Count b) {
  const double gap = std::abs(a.passed - b.passed);
  const double most = std::min(a.passed + b.passed, (2 * a.total) - a.passed - b.passed);
  return {mcnemar_p({0, 0, gap, 0}), mcnemar_p({0, (most - gap) / 2, (most + gap) / 2, 0})};
}

std::optional<Range> paired_p_range(const PublishedTotal& a, const PublishedTotal& b) {
  if (!a.is_whole() || !b.is_whole() || a.questions != b.questions) return std::nullopt;
  return paired_p_range(*a.count(), *b.count());
}

std::optional<double> most_rerun_p(const PublishedTotal& a, const PublishedTotal& b) {
  if (!a.count() || !b.count() || std::min(a.repeats, b.repeats) < 2 || a.questions != b.questions)
    return std::nullopt;
  double variance = 0;
  for (const PublishedTotal* it : {&a, &b})
    variance += it->values.front() * (1 - it->values.front()) / (*it->questions * it->repeats);
  if (variance == 0) return std::nullopt;
  return t_test_p(
      {b.values.front() - a.values.front(), std::sqrt(variance), PublishedTotal::known_spread});
}

PublishedTotal average_of(std::span<const PublishedTotal> figures,
                          std::span<const double> weights) {
  const std::size_t reruns = figures.front().values.size();
  const bool are_whole = std::ranges::all_of(
      figures, [&](const PublishedTotal& it) { return it.values.size() == reruns; });
  PublishedTotal average{.benchmark = "",
                         .values = std::vector<double>(are_whole ? reruns : 1),
                         .questions = 0,
                         .is_rate = std::ranges::all_of(figures, &PublishedTotal::is_rate)};
  std::vector<StratumMean> strata;
  for (std::size_t at = 0; at < figures.size(); ++at) {
    const PublishedTotal& figure = figures[at];
    // One seed moves all its benchmarks together, so each is averaged before they are compared.
    for (std::size_t rerun = 0; rerun < average.values.size(); ++rerun)
      average.values[rerun] +=
          weights[at] * (are_whole ? figure.values[rerun] : average_of(figure.values));
    average.questions = average.questions && figure.questions
                            ? std::optional(*average.questions + *figure.questions)
                            : std::nullopt;
    if (const auto estimate = mean_with_error(figure))
      strata.push_back(
          {weights[at], figure.questions.value_or(PublishedTotal::known_spread), *estimate});
  }
  if (average.has_reruns()) return average;
  if (strata.size() < figures.size()) {
    average.questions.reset();
    return average;
  }
  if (std::ranges::all_of(figures, [](const PublishedTotal& it) { return it.seeds > 1; })) {
    // At worst, a seed moves all of its benchmarks the same way.
    average.se = 0;
    for (std::size_t at = 0; at < figures.size(); ++at)
      *average.se += weights[at] * figures[at].se.value_or(0);
    average.seeds = std::ranges::min(figures, {}, &PublishedTotal::seeds).seeds;
    average.df = average.seeds - 1;
    return average;
  }
  const bool pads = std::ranges::any_of(
      figures, [](const PublishedTotal& it) { return it.count() || it.padding > 0; });
  const Estimate plain = stratified_estimate(strata);
  const Estimate padded = stratified_estimate(strata, pads ? pass_fail_padding : 0);
  average.se = plain.se;
  average.df = padded.df;
  average.padding = (padded.se * padded.se) - (plain.se * plain.se);
  return average;
}

}  // namespace noisefloor
