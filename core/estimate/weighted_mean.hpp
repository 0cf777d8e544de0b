#pragma once
// The average of the benchmarks' means, each with its weight.

#include "estimate/mean.hpp"

namespace noisefloor {

class WeightedMean final : public Estimand {
 public:
  /// There is a weight for each benchmark, and they add up to 1. Where a sample lacks a benchmark,
  /// the others share its weight.
  WeightedMean(const Scores& of, std::vector<double> weights);

  void add(const Answers& answers, Index question, std::span<const Index> positions,
           std::span<double> sums) const override;
  [[nodiscard]] double value(std::span<const double> sums) const override;
  [[nodiscard]] Sample sample(const Answers& answers,
                              std::span<const Index> questions) const override;
  [[nodiscard]] std::span<const double> weights() const override { return weights_; }
  [[nodiscard]] const Estimand& unweighted() const override { return mean_; }

 private:
  Mean mean_;
  std::vector<double> weights_;
  std::vector<Index> benchmark_of_;
};

/// Each benchmark's share of the estimand.
std::vector<double> weights_of(const Estimand& estimand);
inline std::vector<double> equal_weights(const Scores& scores) {
  return mapped(scores.benchmarks, [&](const Benchmark&) {
    return 1 / static_cast<double>(scores.benchmarks.size());
  });
}

}  // namespace noisefloor
