#include "analysis/gate/history.hpp"

#include <algorithm>
#include <cmath>

#include "stats/rates/fisher.hpp"

namespace noisefloor {
namespace {

constexpr double most_for_fisher = 100'000;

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

Drift test_split(std::span<const HistoryEntry> entries, std::size_t latest) {
  const Pooled before = pool(entries.first(entries.size() - latest));
  const Pooled after = pool(entries.last(latest));
  if (before.count && after.count && before.count->total + after.count->total <= most_for_fisher)
    return {latest, before.count->rate(), after.count->rate(),
            fisher_p(*before.count, *after.count)};
  const double se = std::sqrt(before.variance + after.variance);
  const double z = se > 0 ? std::abs(after.mean - before.mean) / se : 0;
  return {latest, before.mean, after.mean, bounded_p(2 * normal_cdf(-z))};
}

}  // namespace

std::vector<HistoryEntry> comparable(std::span<const HistoryEntry> entries) {
  std::vector<HistoryEntry> alike;
  for (const HistoryEntry& entry : entries) {
    const HistoryEntry& last = entries.back();
    if (entry.rule == last.rule && entry.alpha == last.alpha && entry.metric == last.metric &&
        entry.is_percent == last.is_percent) {
      alike.push_back(entry);
    }
  }
  return alike;
}

std::optional<Drift> drift_of(std::span<const HistoryEntry> entries) {
  const auto is_measured = [](const HistoryEntry& entry) { return entry.mean && entry.interval; };
  if (entries.empty() || !is_measured(entries.back())) return std::nullopt;
  std::vector<HistoryEntry> measured;
  std::ranges::copy_if(entries, std::back_inserter(measured), is_measured);
  std::vector<Drift> splits;
  for (const std::size_t latest : {1, 3, 10}) {
    if (2 * latest <= measured.size()) splits.push_back(test_split(measured, latest));
  }
  if (splits.empty()) return std::nullopt;
  Drift clearest = std::ranges::min(splits, {}, &Drift::p);
  clearest.p *= static_cast<double>(splits.size());
  return clearest.p <= entries.back().alpha ? std::optional(clearest) : std::nullopt;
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
