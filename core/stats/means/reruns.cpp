#include "stats/means/reruns.hpp"

#include <algorithm>
#include <vector>

namespace noisefloor {

std::optional<RerunVariance> rerun_variance(std::span<const Moments> questions) {
  double singles = 0;
  double pooled_df = 0;
  for (const Moments& question : questions) {
    singles += question.count == 1 ? 1 : 0;
    pooled_df += question.count - 1;
  }
  if (pooled_df == 0) return std::nullopt;

  RerunVariance result;
  std::vector<double> counts;
  for (const Moments& question : questions) {
    counts.push_back(question.count);
    if (question.count == 1) continue;
    // The pooled s² is made of these same terms, so it adds weight to them and no freedom.
    const double df = question.count - 1;
    const double term = question.variance() * ((1 / question.count) + (singles * df / pooled_df));
    result.variance += term;
    result.uncertainty += term * term / df;
  }
  std::ranges::sort(counts);
  const double median = (counts[(counts.size() - 1) / 2] + counts[counts.size() / 2]) / 2;
  result.padding = 1 / (median * median);
  return result;
}

}  // namespace noisefloor
