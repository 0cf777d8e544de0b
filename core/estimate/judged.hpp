// A judge's mean score, corrected by people's labels on a random few of its questions
// (prediction-powered inference: Angelopoulos et al. 2023, Science 382). With n of N labelled, and
// λ the slope of label on judge among them, clipped to [0, 1]:
//
//   estimate = the labels' mean + λ·(the judge's mean over all − over the labelled)
//   variance = (Σ residual² + 2R²)/(n(n − 2)) + λ²·s²_judge/N,  on n − 2 degrees of freedom.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "estimate/estimand.hpp"

namespace noisefloor {

constexpr std::size_t fewest_labels = 10;

/// The labelled questions, each with the means over its labelled answers.
struct Labelled {
  std::vector<Index> questions{};
  std::vector<double> judge{};
  std::vector<double> label{};

  [[nodiscard]] double size() const { return static_cast<double>(questions.size()); }
  /// λ
  [[nodiscard]] double slope() const;
};

/// The `questions` are in ascending order.
Labelled labelled_among(const Answers& answers, std::span<const Index> questions);

/// People's verdicts (A) and the judge's (B) on those questions, or else on another set.
PairedTable verdict_table(const Answers& answers, std::span<const Index> questions);

/// For runs that are each corrected by labels of their own.
PairedInfluences with_allowances_added(PairedInfluences pair);

/// The questions that are labelled in both runs.
struct LabelledPair {
  Labelled a;
  Labelled b;
  Labelled gap;
};

/// None unless nearly all the labels are on such questions. Each run is then corrected alone.
std::optional<LabelledPair> labelled_in_both(const Answers& a, const Answers& b,
                                             std::span<const Index> questions);

class Judged final : public Estimand {
 public:
  explicit Judged(const Scores& of);

  void add(const Answers& answers, Index question, std::span<const Index> positions,
           std::span<double> sums) const override;
  [[nodiscard]] double value(std::span<const double> sums) const override;
  [[nodiscard]] Influences influences(const Answers& answers,
                                      std::span<const Index> questions) const override;
  /// On shared labels both runs take the slope of the differences, so that their gap is the
  /// corrected gap.
  [[nodiscard]] PairedInfluences pair_shared(const Answers& a, const Answers& b,
                                             std::span<const Index> questions) const override;
  [[nodiscard]] std::optional<Note> why_undefined(const Answers& answers,
                                                  std::span<const Index> questions) const override;

 private:
  [[nodiscard]] Influences corrected(const Answers& answers, std::span<const Index> questions,
                                     const Labelled& labelled, double slope) const;

  double width_;
};

/// R: the scores' range or, failing that, the span of all the scores and labels.
double label_width(const Scores& scores);

/// If the labelled questions differ from the rest by more than a random draw would. Where each
/// benchmark is corrected alone, each may have its own share of labels.
std::optional<Note> labels_doubt(const Scores& scores, bool by_benchmark);

/// If the labels lie in one stretch, or leave out a seed.
std::optional<Note> label_pattern_note(const Scores& scores);

/// Asks how labels were drawn that look balanced on purpose. Refuses labels that stand only where
/// people overrule the judge. A score corrected by those is far off, and not merely unsure.
void require_usable_labels(const Scores& scores);

}  // namespace noisefloor
