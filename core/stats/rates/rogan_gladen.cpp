#include "stats/rates/rogan_gladen.hpp"

#include <algorithm>
#include <vector>

namespace noisefloor {
namespace {

struct AdjustedRate {
  AdjustedRate(Count count, double added)
      : rate((count.passed + added) / (count.total + (2 * added))),
        variance(rate * (1 - rate) / (count.total + (2 * added))) {}

  double rate;
  double variance;
};

/// The ends of the θ in [0, 1] for which aθ² + bθ + c ≤ 0, in no order.
std::vector<double> ends_below_zero(double a, double b, double c) {
  std::vector<double> ends;
  if (c <= 0) ends.push_back(0);
  if (a + b + c <= 0) ends.push_back(1);
  const double discriminant = (b * b) - (4 * a * c);
  if (discriminant < 0) return ends;
  const double q = -(b + std::copysign(std::sqrt(discriminant), b)) / 2;
  for (const double root : {q / a, c / q}) {
    if (root >= 0 && root <= 1) ends.push_back(root);
  }
  return ends;
}

}  // namespace

double Misclassified::rate() const {
  return std::clamp((judged.rate() + negatives().rate() - 1) / informedness(), 0.0, 1.0);
}

Interval rogan_gladen_interval(const Misclassified& run, double alpha) {
  const double z2 = std::pow(normal_upper_quantile(alpha / 2), 2);
  const AdjustedRate all(run.judged, z2 / 2);
  const AdjustedRate q1(run.positives(), 1);
  const AdjustedRate q0(run.negatives(), 1);
  const double slope = q1.rate + q0.rate - 1;
  const auto ends_at = [&](double excess) {
    return ends_below_zero((slope * slope) - (z2 * (q1.variance + q0.variance)),
                           2 * ((z2 * q0.variance) - (excess * slope)),
                           (excess * excess) - (z2 * (all.variance + q0.variance)));
  };
  const double excess = all.rate - (1 - q0.rate);
  std::vector<double> ends = ends_at(excess);
  // No true rate explains the judge's, so it is taken at the nearest that one does.
  if (ends.empty()) ends = ends_at(std::clamp(excess, std::min(0.0, slope), std::max(0.0, slope)));
  ends.push_back(run.rate());
  return {std::ranges::min(ends), std::ranges::max(ends), IntervalMethod::rogan_gladen};
}

Interval rogan_gladen_gap(const Misclassified& a, const Misclassified& b, double alpha) {
  const Interval of_a = rogan_gladen_interval(a, alpha);
  const Interval of_b = rogan_gladen_interval(b, alpha);
  const double gap = b.rate() - a.rate();
  return {gap - std::hypot(b.rate() - of_b.low, of_a.high - a.rate()),
          gap + std::hypot(of_b.high - b.rate(), a.rate() - of_a.low),
          IntervalMethod::rogan_gladen};
}

double rogan_gladen_p(const Misclassified& a, const Misclassified& b) {
  const auto room = [&](double log_alpha) {
    const Interval gaps = rogan_gladen_gap(a, b, std::exp(log_alpha));
    return std::max(gaps.low, -gaps.high);
  };
  constexpr Range log_alphas{-40, -1e-3};
  if (room(log_alphas.high) <= 0) return 1;
  return std::exp(room(log_alphas.low) >= 0 ? log_alphas.low
                                            : find_root(room, log_alphas.low, log_alphas.high));
}

}  // namespace noisefloor
