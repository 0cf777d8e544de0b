#include "stats/resampling/ranking.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>
#include <utility>

#include "stats/numeric/moments.hpp"

namespace noisefloor {
namespace {

/// `std::minmax_element` branches, and so is not vectorised.
template <typename Value>
std::pair<Value, Value> bounds_of(std::span<const Value> values) {
  Value least = values.front();
  Value greatest = least;
  for (const Value value : values) {
    least = std::min(least, value);
    greatest = std::max(greatest, value);
  }
  return {least, greatest};
}

}  // namespace

void Ranking::deal(std::size_t bucket_count) {
  const std::span buckets(buckets_);
  const std::span ends = std::span(ends_).first(bucket_count + 1);
  const std::span order(order_);
  std::memset(ends.data(), 0, ends.size_bytes());
  for (const std::uint32_t bucket : buckets) ++ends[bucket + 1];
  // Each bucket's start, which dealing moves on to its end.
  std::partial_sum(ends.begin(), ends.end(), ends.begin());
  for (std::uint32_t i = 0; i < buckets.size(); ++i) order[ends[buckets[i]]++] = i;
}

void Ranking::sort(std::span<const double> values) {
  const std::span buckets(buckets_);
  const std::span order(order_);
  const auto [least, greatest] = bounds_of(values);
  const std::size_t bucket_count = 3 * values.size();
  const double scale =
      greatest > least ? static_cast<double>(bucket_count - 1) / (greatest - least) : 0;
  for (std::size_t i = 0; i < values.size(); ++i)
    buckets[i] = static_cast<std::int32_t>((values[i] - least) * scale);
  deal(bucket_count);
  for (std::size_t i = 1; i < order.size(); ++i) {
    if (values[order[i - 1]] <= values[order[i]]) continue;
    const std::uint32_t bucket = buckets[order[i]];
    std::sort(order.begin() + (bucket == 0 ? 0 : ends_[bucket - 1]), order.begin() + ends_[bucket],
              [&](std::uint32_t a, std::uint32_t b) {
                return values[a] < values[b] || (values[a] == values[b] && a < b);
              });
  }
  double previous = least;
  std::uint32_t tie = 0;
  for (const std::uint32_t position : order) {
    const double value = values[position];
    tie += is_rounding(value - previous, std::abs(value)) ? 0 : 1;
    buckets[position] = tie;
    previous = value;
  }
}

void Ranking::sort(std::span<const std::int32_t> values) {
  const auto [least, greatest] = bounds_of(values);
  const auto bucket_count = static_cast<std::size_t>(greatest - least) + 1;
  if (bucket_count >= ends_.size()) {
    sort(std::vector<double>(values.begin(), values.end()));
    return;
  }
  std::ranges::transform(values, buckets_.begin(),
                         [=](std::int32_t value) { return value - least; });
  deal(bucket_count);
}

void Ranking::shuffle_ties(Random& random) {
  const std::span buckets(buckets_);
  const std::span order(order_);
  Random local = random;
  std::uint32_t previous = buckets[order.front()];
  std::uint32_t tied = 1;
  for (std::uint32_t i = 1; i < order.size(); ++i) {
    const std::uint32_t bucket = buckets[order[i]];
    // Without a branch, which could not be predicted.
    tied = 1 + (tied * static_cast<std::uint32_t>(bucket == previous));
    previous = bucket;
    std::swap(order[i], order[i - local.below(tied)]);
  }
  random = local;
}

}  // namespace noisefloor
