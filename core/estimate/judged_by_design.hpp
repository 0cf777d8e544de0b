// A judge's pass rate, corrected by labels that were not drawn at random.
//
// By the judge's verdict h, with W its share of all N answers: Σ W_h·ȳ_h, whose variance is
// Σ W_h²(SS_h + 1)/(n_h(n_h − 1)) + (ȳ₁ − ȳ₀)²·s²_judge/N on n − 2 degrees of freedom.
// By the true label, or from another set: Rogan and Gladen's rate.
#pragma once

#include "estimate/judged.hpp"

namespace noisefloor {

/// Of each of the judge's verdicts or of people's, whichever the labels were drawn by.
constexpr double fewest_labels_of_a_kind = 5;

class JudgedByDesign final : public Estimand {
 public:
  explicit JudgedByDesign(const Scores& of);

  void add(const Answers& answers, Index question, std::span<const Index> positions,
           std::span<double> sums) const override;
  [[nodiscard]] double value(std::span<const double> sums) const override;
  [[nodiscard]] Influences influences(const Answers& answers,
                                      std::span<const Index> questions) const override;
  [[nodiscard]] PairedInfluences pair_shared(const Answers& a, const Answers& b,
                                             std::span<const Index> questions) const override;
  [[nodiscard]] std::optional<Note> why_undefined(const Answers& answers,
                                                  std::span<const Index> questions) const override;

 private:
  [[nodiscard]] double rate_of(const Misclassified& counts) const;

  bool is_by_judge_;
};

}  // namespace noisefloor
