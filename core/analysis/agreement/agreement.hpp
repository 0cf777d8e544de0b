// How far judges agree with people, and people with each other.
//
// With several people, an answer counts once, shared among those who labelled it. Whether it is a
// pass goes by most of them. Answers to one question are taken as a cluster.
#pragma once

#include "analysis/infer/inference.hpp"
#include "scores/panel.hpp"

namespace noisefloor {

struct AgreementOptions {
  double alpha = 0.05;
  double half_width = 0.1;  ///< at which a rate counts as settled
};

struct Measured {
  double value;
  Interval interval;
  std::optional<Count> count{};  ///< if it is a plain share
};

/// A mean difference, tested against 0.
struct TestedGap {
  double value;
  std::optional<Interval> interval;
  double p;
  double p_holm = p;
  bool is_fragile = false;  ///< one more disagreement than was seen would undo it
};

/// The judge's ratings less people's or, of classes, its share of one less theirs.
struct Lean {
  TestedGap gap;
  std::string of_class{};
};

struct JudgeAgreement {
  const Rater* judge;
  double answers = 0;  ///< that it and some person both rated
  double unrated = 0;  ///< that only people rated
  Measured agreement{};
  double by_chance = 0;
  std::optional<double> kappa{};
  Interval kappa_interval{};
  /// Of verdicts: its passes among people's, and its failures among theirs.
  std::optional<Measured> true_positives{};
  std::optional<Measured> true_negatives{};
  std::optional<double> only_rating{};  ///< if it always gives the same
  Lean lean{};
  /// How often people (by row) and the judge (by column) gave each pair of the `levels`.
  std::vector<std::vector<double>> table{};
  std::optional<TestedGap> against_people{};  ///< its agreement with them, less their own
  std::optional<double> p_against_best{};     ///< with Holm's correction over all pairs of judges
  std::optional<double> more_labels{};  ///< that would settle its first rate; 0 if none need to
};

struct PeopleAgreement {
  double answers;  ///< that two of them labelled
  Measured agreement;
  std::optional<double> alpha;  ///< Krippendorff's, by the ratings' scale
  std::optional<double> nominal_alpha;
};

struct Agreement {
  const Panel* panel;
  AgreementOptions options;
  std::vector<double> levels{};          ///< none for grades with too many values to tabulate
  std::vector<JudgeAgreement> judges{};  ///< the highest κ first
  std::optional<PeopleAgreement> people{};
  double labelled = 0;
  bool is_a_sample = false;  ///< the judges rated answers that nobody labelled
  bool has_clusters = false;
  std::vector<Index> disagreements{};  ///< answers, the widest first
  Notes notes{};

  /// The judges that cannot be told from the first, which is among them.
  [[nodiscard]] std::vector<const JudgeAgreement*> leaders() const;
};

/// It refers to the panel.
Agreement agreement_of(const Panel& panel, const AgreementOptions& options);

}  // namespace noisefloor
