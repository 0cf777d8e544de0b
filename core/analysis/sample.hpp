// Runs reduced to one mean for each question, which is what every reading starts from.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "scores/scores.hpp"
#include "stats/rates/mcnemar.hpp"

namespace noisefloor {

struct Sample {
  std::vector<Index> questions;
  std::vector<Moments> answers;  ///< to each of them
  std::vector<double> means;
  bool pass_fail = true;  ///< every answer is 0 or 1
  bool binary = true;     ///< every mean is 0 or 1
  double answer_count = 0;

  [[nodiscard]] double size() const { return static_cast<double>(means.size()); }
  [[nodiscard]] bool has_repeats() const { return answer_count > size(); }
  [[nodiscard]] double sum() const;
};

/// Two runs on the questions that they share.
struct PairedSample {
  Sample a;
  Sample b;
  std::vector<double> differences;  ///< B − A, and exactly 0 where they differ only by rounding

  [[nodiscard]] bool binary() const { return a.binary && b.binary; }
  [[nodiscard]] bool pass_fail() const { return a.pass_fail && b.pass_fail; }
  [[nodiscard]] const std::vector<Index>& questions() const { return a.questions; }
  /// The mean difference, exactly 0 if it is only rounding.
  [[nodiscard]] double gap() const;
  /// The size of the scores, against which rounding is judged.
  [[nodiscard]] double scale() const;
  /// Of a binary pair.
  [[nodiscard]] PairedTable table() const;
};

std::vector<Index> all_questions(const Scores& scores);

/// Of those among the `questions` that the run has.
Sample sample_of(const Run& run, std::span<const Index> questions);

/// Of those among the `questions` that both runs have.
PairedSample pair_up(const Run& a, const Run& b, std::span<const Index> questions);

/// B − A, and exactly 0 where they differ only by rounding.
inline double difference_of(double a, double b) {
  return is_rounding(b - a, std::max(std::abs(a), std::abs(b))) ? 0 : b - a;
}

/// Positions in a sample, by cluster.
struct ClusterGroups {
  std::vector<Index> clusters;  ///< `none` for a question that is a cluster of its own
  std::vector<std::vector<Index>> members;

  [[nodiscard]] std::vector<Moments> moments(std::span<const double> values) const;
};

/// Unavailable with fewer than two clusters.
Maybe<ClusterGroups> group_by_cluster(const Scores& scores, std::span<const Index> questions);

}  // namespace noisefloor
