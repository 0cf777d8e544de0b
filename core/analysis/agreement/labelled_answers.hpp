// People's ratings by answer, and the intervals and tests of means over some of those answers.
#pragma once

#include "analysis/agreement/agreement.hpp"
#include "stats/agreement/kappa.hpp"

namespace noisefloor {

using AnswerValues = std::function<double(Index answer)>;

class LabelledAnswers {
 public:
  LabelledAnswers(const Panel& of, double level);

  /// Those that people and each of these judges rated.
  [[nodiscard]] std::vector<Index> rated_by(std::initializer_list<const Rater*> judges) const;
  /// The verdict of most of its people, unless they are evenly split.
  [[nodiscard]] std::optional<double> majority(Index answer) const;
  /// The share of its people who gave this rating.
  [[nodiscard]] double share_giving(Index answer, double rating) const;
  /// How often two of its people agree. It must have two.
  [[nodiscard]] double own_agreement(Index answer) const;
  /// With people as A, by most of them.
  [[nodiscard]] PairedTable verdict_table(const Rater& judge) const;

  /// Of values from 0 to 1.
  [[nodiscard]] Measured mean_of(std::span<const Index> answers, const AnswerValues& value) const;
  /// Of `b` less `a`, whose values lie in the range.
  [[nodiscard]] TestedGap gap_of(std::span<const Index> answers, const AnswerValues& a,
                                 const AnswerValues& b, Range range = {0, 1}) const;
  [[nodiscard]] Kappa kappa(const Rater& judge, std::span<const Index> answers,
                            const std::function<double(double)>& weight_of = {}) const;

  const Panel& panel;
  const double alpha;
  std::vector<std::vector<double>> labels;  ///< by answer
  std::vector<double> levels;               ///< every rating that was given, ascending
  bool has_clusters = false;

 private:
  /// Scores that stand for the answers, so that they get the methods that any run's would.
  [[nodiscard]] Scores scores_of(bool are_binary, Range range) const;
};

/// With fewer, nothing is said of a judge.
constexpr std::size_t fewest_rated_answers = 2;

/// Grades with more values are not tabulated.
constexpr std::size_t most_grades_tabulated = 11;

JudgeAgreement measure_judge(const LabelledAnswers& labelled, const Rater& judge,
                             double half_width);

}  // namespace noisefloor
