// A true rate from a judge's rate and its known errors (Rogan and Gladen 1978, American Journal of
// Epidemiology 107): θ = (p + q₀ − 1)/(q₀ + q₁ − 1), with q₁ and q₀ its true-positive and
// true-negative rates.
//
// The interval holds each θ with (p − θq₁ − (1 − θ)(1 − q₀))² ≤ z²(v_p + θ²v₁ + (1 − θ)²v₀). For
// it, each q gets one more pass and failure, and p gets z²/2 of each.
#pragma once

#include "stats/rates/mcnemar.hpp"
#include "stats/rates/wilson.hpp"

namespace noisefloor {

struct Misclassified {
  Count judged;          ///< the judge's passes among all the answers
  PairedTable labelled;  ///< with people as A and the judge as B

  [[nodiscard]] Count positives() const { return {labelled.both, labelled.both + labelled.a_only}; }
  [[nodiscard]] Count negatives() const {
    return {labelled.neither, labelled.neither + labelled.b_only};
  }
  /// q₀ + q₁ − 1, which must be above 0 for the judge to say anything.
  [[nodiscard]] double informedness() const { return positives().rate() + negatives().rate() - 1; }
  /// Clipped to [0, 1].
  [[nodiscard]] double rate() const;
};

Interval rogan_gladen_interval(const Misclassified& run, double alpha);

/// Of B − A, from each run's own distances to its limits, added in squares.
Interval rogan_gladen_gap(const Misclassified& a, const Misclassified& b, double alpha);
/// The α at which that interval touches 0.
double rogan_gladen_p(const Misclassified& a, const Misclassified& b);

}  // namespace noisefloor
