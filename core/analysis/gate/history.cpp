#include "analysis/gate/history.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "stats/means/t_test.hpp"
#include "stats/rates/fisher.hpp"

namespace noisefloor {
namespace {

constexpr double most_for_fisher = 100'000;
/// Between these numbers of results their spread is too rough to be the only test.
constexpr std::size_t fewest_for_spread = 4;
constexpr std::size_t enough_for_spread = 9;

bool is_measured(const HistoryEntry& entry) { return entry.mean && entry.interval; }

/// A few questions may go unscored in any one result.
bool has_as_many_questions(const HistoryEntry& entry, const HistoryEntry& last) {
  constexpr double slack = 0.02;
  const double questions = last.questions.value_or(0);
  return entry.questions.value_or(0) >= 1 &&
         std::abs(*entry.questions - questions) <= slack * questions;
}

/// The plain mean of some results, with its variance from their intervals; and their counts added.
struct Pooled {
  double mean = 0;
  double variance = 0;
  std::optional<Count> count = Count{0, 0};
};

Pooled pool(std::span<const HistoryEntry> entries) {
  Pooled sum;
  const auto size = static_cast<double>(entries.size());
  for (const HistoryEntry& entry : entries) {
    sum.mean += *entry.mean / size;
    sum.variance +=
        std::pow(entry.interval->width() / 2 / normal_upper_quantile(entry.alpha / 2) / size, 2);
    sum.count = sum.count && entry.count
                    ? std::optional(Count{sum.count->passed + entry.count->passed,
                                          sum.count->total + entry.count->total})
                    : std::nullopt;
  }
  return sum;
}

/// As if each result were of new questions.
Drift test_as_samples(std::span<const HistoryEntry> entries, std::size_t latest) {
  const Pooled before = pool(entries.first(entries.size() - latest));
  const Pooled after = pool(entries.last(latest));
  if (before.count && after.count && before.count->total + after.count->total <= most_for_fisher)
    return {latest, before.count->rate(), after.count->rate(),
            fisher_p(*before.count, *after.count)};
  const double se = std::sqrt(before.variance + after.variance);
  const double z = se > 0 ? std::abs(after.mean - before.mean) / se : 0;
  return {latest, before.mean, after.mean, bounded_p(2 * normal_cdf(-z))};
}

/// Student's t on the results themselves. On fixed questions they vary far less than their
/// intervals suggest, and on new ones just as much, so it holds for both.
Drift test_by_spread(std::span<const HistoryEntry> entries, std::size_t latest) {
  const auto means = mapped(entries, [](const HistoryEntry& entry) { return *entry.mean; });
  const Moments before = moments_of(std::span(means).first(means.size() - latest));
  const Moments after = moments_of(std::span(means).last(latest));
  // Padded by what one question moves the score, so that equal results do not make any change sure.
  const HistoryEntry& last = entries.back();
  const double step = last.count
                          ? 1 / last.count->total
                          : last.interval->width() / 2 / normal_upper_quantile(last.alpha / 2) /
                                std::sqrt(*last.questions);
  const double df = before.count + after.count - 2;
  const double variance = (before.squares + after.squares + (pass_fail_padding * step * step)) / df;
  const double se = std::sqrt(variance * ((1 / before.count) + (1 / after.count)));
  return {latest, before.mean, after.mean,
          se > 0 ? t_test_p({after.mean - before.mean, se, df}) : 1};
}

}  // namespace

std::vector<HistoryEntry> comparable(std::span<const HistoryEntry> entries) {
  const bool has_one_metric = std::ranges::all_of(entries, [&](const HistoryEntry& it) {
    return it.metric.empty() || it.metric == entries.back().metric;
  });
  std::vector<HistoryEntry> alike;
  for (const HistoryEntry& entry : entries) {
    const HistoryEntry& last = entries.back();
    if (entry.rule == last.rule && entry.alpha == last.alpha &&
        (has_one_metric || entry.metric == last.metric) && entry.is_percent == last.is_percent &&
        (!entry.chosen || entry.chosen == last.chosen)) {
      alike.push_back(entry);
    }
  }
  return alike;
}

std::optional<Drift> drift_of(std::span<const HistoryEntry> entries) {
  if (entries.empty() || !is_measured(entries.back())) return std::nullopt;
  std::vector<HistoryEntry> measured;
  std::ranges::copy_if(entries, std::back_inserter(measured), is_measured);
  std::vector<HistoryEntry> repeated = measured;
  std::erase_if(repeated,
                [&](const HistoryEntry& it) { return !has_as_many_questions(it, entries.back()); });

  std::vector<Drift> splits;
  for (const std::size_t latest : {1, 3, 10}) {
    if (repeated.size() >= std::max(fewest_for_spread, 2 * latest))
      splits.push_back(test_by_spread(repeated, latest));
    if (repeated.size() < enough_for_spread && 2 * latest <= measured.size())
      splits.push_back(test_as_samples(measured, latest));
  }
  if (splits.empty()) return std::nullopt;
  Drift clearest = std::ranges::min(splits, {}, &Drift::p);
  clearest.p *= static_cast<double>(splits.size());
  return clearest.p <= entries.back().alpha ? std::optional(clearest) : std::nullopt;
}

std::optional<Creep> creep_of(std::span<const HistoryEntry> entries) {
  const HistoryEntry& last = entries.back();
  if (last.outcome != Outcome::pass || !last.margin || !last.mean || !last.width)
    return std::nullopt;
  // The worst of many baselines is picked, so the loss must clear the noise of them all.
  const double se = *last.width / 2 / normal_upper_quantile(last.alpha / 2);
  double worst = std::max(
      *last.margin, se * normal_upper_quantile(last.alpha / static_cast<double>(entries.size())));
  std::optional<Creep> creep;
  std::size_t passes = 0;
  for (const HistoryEntry& entry : std::views::reverse(entries)) {
    if (entry.outcome != Outcome::pass || !entry.mean || !entry.difference) continue;
    if (!has_as_many_questions(entry, last)) break;
    ++passes;
    const double baseline = *entry.mean - *entry.difference;
    const double loss = (baseline - *last.mean) * (last.lower_is_better ? -1 : 1);
    if (passes < 2 || loss <= worst || is_rounding(loss - worst, worst)) continue;
    worst = loss;
    creep = {passes, baseline, *last.mean};
  }
  return creep;
}

std::optional<Progress> progress_of(std::span<const HistoryEntry> entries) {
  std::vector<HistoryEntry> measured;
  std::ranges::copy_if(entries, std::back_inserter(measured), is_measured);
  if (measured.empty()) return std::nullopt;
  Progress progress{"result", mapped(measured, [](const HistoryEntry& it) {
                      return Step{it.run,
                                  it.time,
                                  std::nullopt,
                                  {it.questions, std::nullopt, it.mean,
                                   Interval{it.interval->low, it.interval->high, {}}}};
                    })};
  find_records(progress, {.lower_is_better = entries.back().lower_is_better}, entries.back().alpha,
               [&](std::size_t from, std::size_t to) {
                 return test_as_samples(std::array{measured[from], measured[to]}, 1).p;
               });
  return progress;
}

std::optional<double> width_outgrown(std::span<const HistoryEntry> entries) {
  std::vector<double> widths;
  for (const HistoryEntry& entry : entries) {
    if (entry.width) widths.push_back(*entry.width);
  }
  if (widths.size() < 2 || !entries.back().width) return std::nullopt;
  const double last = widths.back();
  widths.pop_back();
  std::ranges::sort(widths);
  const double median = (widths[(widths.size() - 1) / 2] + widths[widths.size() / 2]) / 2;
  return last > 1.25 * median && last > widths.back() ? std::optional(median) : std::nullopt;
}

}  // namespace noisefloor
