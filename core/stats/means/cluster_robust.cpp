#include "stats/means/cluster_robust.hpp"

#include <cmath>

namespace noisefloor {

Moments pooled(std::span<const Moments> groups) {
  Moments all;
  for (const Moments& group : groups) {
    all.count += group.count;
    all.mean += group.count * group.mean;
  }
  all.mean /= all.count;
  for (const Moments& group : groups) {
    all.squares +=
        group.squares + (group.count * (group.mean - all.mean) * (group.mean - all.mean));
  }
  return all;
}

Estimate cr2_estimate(std::span<const Moments> clusters) {
  const Moments all = pooled(clusters);
  const double n = all.count;
  double residuals = 0;
  double squared_sizes = 0;
  double weights = 0;
  double cross_weights = 0;  // (Σ w)² − Σ w², summed pair by pair so that nothing cancels
  for (const Moments& cluster : clusters) {
    const double u = cluster.count * (cluster.mean - all.mean);
    const double outside = (n - cluster.count) / n;
    const double w = cluster.count * cluster.count / outside;
    residuals += u * u / outside;
    squared_sizes += cluster.count * cluster.count;
    cross_weights += 2 * w * weights;
    weights += w;
  }
  return {all.mean, std::sqrt(residuals) / n, n * n / (squared_sizes + (cross_weights / (n * n)))};
}

Estimate cr1_estimate(std::span<const Moments> clusters) {
  const Moments all = pooled(clusters);
  const auto g = static_cast<double>(clusters.size());
  double residuals = 0;
  for (const Moments& cluster : clusters) {
    const double u = cluster.count * (cluster.mean - all.mean);
    residuals += u * u;
  }
  return {all.mean, std::sqrt(residuals * g / (g - 1)) / all.count, g - 1};
}

}  // namespace noisefloor
