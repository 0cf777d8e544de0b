// An estimand on some questions, in the form that every test and interval starts from.
#pragma once

#include <algorithm>
#include <functional>
#include <limits>
#include <memory>
#include <span>
#include <vector>

#include "scores/scores.hpp"
#include "stats/means/seeds.hpp"
#include "stats/rates/mcnemar.hpp"
#include "stats/rates/rogan_gladen.hpp"

namespace noisefloor {

/// One benchmark's part of a sample.
struct Stratum {
  double weight = 0;
  std::vector<Index> members{};  ///< positions in the sample
};

/// Noise that the contributions do not show, as that of errors too rare to have come up.
struct Allowance {
  double variance;
  double units;  ///< that the value really rests on: labels, or members of a class
  double df = std::numeric_limits<double>::infinity();
  bool is_of_labels = false;
};

/// An answer's contribution, from its position among its run's answers.
using AnswerValue = std::function<double(Index position)>;

struct PairedInfluences;
struct SortedAnswers;

/// A quantile, or one benchmark's in an average of them.
struct QuantilePart {
  double weight;
  double value;
  std::shared_ptr<const SortedAnswers> answers;
};

struct Influences {
  std::vector<Index> questions{};
  /// For each question, the estimand's value plus that question's influence on it, so that their
  /// mean is the value. Of a plain mean, they are the questions' own means.
  std::vector<double> contributions{};
  /// Of the contributions of each question's answers. Without repeats it may be empty.
  std::vector<Moments> answers{};
  bool pass_fail = true;  ///< the estimand is a plain pass rate
  bool binary = true;     ///< and each question's answers all passed or all failed
  double answer_count = 0;
  std::vector<Stratum> strata{};  ///< of a weighted average, whose contributions are then weighed
  std::vector<double> weights{};  ///< each question's, with a mean of 1; none without strata
  std::optional<SeedSpread> seeds{};       ///< of its whole repeats
  std::optional<double> effective_size{};  ///< Kish's, where questions weigh by their length
  AnswerValue value_of{};  ///< unless that is the score; it refers to the run and the estimand
  std::optional<Allowance> allowance{};
  /// How much of what the value rests on each question holds, where few hold any: labels, or
  /// members of a class.
  std::vector<double> evidence{};
  /// Each whole repeat's value as corrected by its own labels; NaN where it has none.
  std::vector<double> corrected_seeds{};
  std::shared_ptr<const PairedInfluences>
      wins_minus_losses{};  ///< of a win rate: its losses as A and its wins as B
  /// Of a quantile, whose value and interval come from these. Its contributions only approximate
  /// it.
  std::vector<QuantilePart> quantiles{};
  /// Of a rate that is corrected by a judge's known errors, whose interval comes from these.
  std::optional<Misclassified> misclassified{};

  void add(Index question, const Moments& of_answers) {
    questions.push_back(question);
    contributions.push_back(of_answers.mean);
    answers.push_back(of_answers);
    answer_count += of_answers.count;
    binary = binary && pass_fail && (of_answers.mean == 0 || of_answers.mean == 1);
  }
  /// Of those among the questions that were answered. The sample must be empty.
  void add_means(const Answers& given, std::span<const Index> among);
  [[nodiscard]] Moments answers_at(std::size_t at) const {
    return answers.empty() ? Moments{1, contributions[at], 0} : answers[at];
  }
  [[nodiscard]] bool is_weighted() const { return !strata.empty(); }
  [[nodiscard]] double weight(std::size_t at) const { return weights.empty() ? 1 : weights[at]; }
  /// `values` holds one for each question, here and in `weighed` and `centred`.
  [[nodiscard]] double mean_of(std::span<const double> values) const;
  [[nodiscard]] std::vector<double> weighed(std::span<const double> values) const;
  /// Each weighed, less the mean of its stratum.
  [[nodiscard]] std::vector<double> centred(std::span<const double> values) const;
  /// As many equal questions as would each weigh what its heaviest does.
  [[nodiscard]] double fewest_questions() const {
    return size() / (weights.empty() ? 1 : largest_magnitude(weights));
  }
  [[nodiscard]] double value() const;
  [[nodiscard]] double size() const { return static_cast<double>(questions.size()); }
  [[nodiscard]] bool has_repeats() const { return answer_count > size(); }
  /// Of a binary sample.
  [[nodiscard]] Count count() const;
};

/// None unless the run has two whole repeats of the sample's questions.
std::optional<SeedSpread> seed_spread(const Answers& answers, const Influences& sample,
                                      const AnswerValue& value_of = {});

/// Of those among the questions that were answered.
Influences influences_of(const Answers& answers, std::span<const Index> questions,
                         const AnswerValue& value_of);

/// Two runs on the questions that they share or, if they are unpaired, each on its own.
struct PairedInfluences {
  Influences a;
  Influences b;
  std::vector<double> differences;  ///< B − A, and exactly 0 where they differ only by rounding
  std::optional<Allowance> allowance{};
  std::shared_ptr<const PairedInfluences>
      wins_minus_losses{};   ///< of two runs that played each other: what is tested
  bool is_unpaired = false;  ///< so that the only difference is that of the two values

  [[nodiscard]] const PairedInfluences& tested() const {
    return wins_minus_losses ? *wins_minus_losses : *this;
  }
  [[nodiscard]] bool binary() const { return a.binary && b.binary; }
  [[nodiscard]] bool pass_fail() const { return a.pass_fail && b.pass_fail; }
  [[nodiscard]] const std::vector<Index>& questions() const { return a.questions; }
  /// The mean difference, exactly 0 if it is only rounding.
  [[nodiscard]] double gap() const;
  /// The size of the scores, against which rounding is judged.
  [[nodiscard]] double scale() const;
  /// The standard deviation of a run's true score between whole repeats, if a run has some.
  [[nodiscard]] std::optional<double> seed_sd() const {
    if (!a.seeds || !b.seeds) return (a.seeds ? a.seeds : b.seeds).transform(&SeedSpread::sd);
    return std::hypot(a.seeds->sd(), b.seeds->sd()) / std::sqrt(2.0);
  }
  /// Of a binary pair.
  [[nodiscard]] PairedTable table() const;
};

/// Of two samples of the same questions.
PairedInfluences pair_up(Influences a, Influences b);
/// Of two samples that have different questions. It is empty if either is.
PairedInfluences set_apart(Influences a, Influences b);

/// B − A, and exactly 0 where they differ only by rounding.
inline double difference_of(double a, double b) {
  return is_rounding(b - a, std::max(std::abs(a), std::abs(b))) ? 0 : b - a;
}

/// Positions in a sample, by cluster.
struct ClusterGroups {
  std::vector<Index> clusters;  ///< `none` for a question that is a cluster of its own
  std::vector<std::vector<Index>> members;

  [[nodiscard]] std::vector<Moments> moments(std::span<const double> values) const;
  [[nodiscard]] std::vector<double> sums(std::span<const double> values) const;
};

/// As many equal groups as would give the sample's mean as surely as these do.
inline double effective_groups(const Influences& sample, const ClusterGroups& groups) {
  return effective_count(groups.sums(sample.weighed(std::vector(sample.questions.size(), 1.0))));
}

/// Unavailable with fewer than two clusters.
Maybe<ClusterGroups> group_by_cluster(const Scores& scores, std::span<const Index> questions);

/// By the id that benchmarks share. None unless two of the questions share one, and two do not.
std::optional<ClusterGroups> group_by_shared_id(const Scores& scores,
                                                std::span<const Index> questions);

}  // namespace noisefloor
