#include "stats/power/cluster_sizes.hpp"

#include <algorithm>

namespace noisefloor {

std::int64_t cluster_count(const ClusterSizes& sizes) {
  std::int64_t sum = 0;
  for (const auto& [size, count] : sizes) sum += count;
  return sum;
}

std::int64_t question_count(const ClusterSizes& sizes) {
  std::int64_t sum = 0;
  for (const auto& [size, count] : sizes) sum += size * count;
  return sum;
}

double weighted_size(const ClusterSizes& sizes) {
  std::int64_t squares = 0;
  for (const auto& [size, count] : sizes) squares += size * size * count;
  return static_cast<double>(squares) / static_cast<double>(question_count(sizes));
}

ClusterSizes sizes_like(const ClusterSizes& sizes, std::int64_t clusters) {
  // Lay the old clusters in a row, each `clusters` long, and cut it into new ones each `span` long.
  // A new cluster's size is the mean of the sizes under it; remainders are carried to the next.
  const std::int64_t span = cluster_count(sizes);
  ClusterSizes result;
  std::int64_t filled = 0;
  std::int64_t carried = 0;
  for (const auto& [size, count] : sizes) {
    std::int64_t length = count * clusters;
    if (filled > 0) {
      const std::int64_t taken = std::min(length, span - filled);
      length -= taken;
      filled += taken;
      carried += taken * size;
      if (filled < span) continue;
      ++result[carried / span];
      carried %= span;
    }
    if (length >= span) result[size] += length / span;
    filled = length % span;
    carried += filled * size;
  }
  return result;
}

}  // namespace noisefloor
