// The mean of N values from a random n of them, helped by an x that is known for all N (Cochran
// 1977, Sampling Techniques, chapter 7). With b the slope of y on x, clipped to [0, 1.5]:
//
//   estimate = ȳ + b·(x's mean over all − over the n)
//   variance = (1 − n/N)(Σ residual² + padding)/(n(n − 2)),  on n − 2 degrees of freedom.
#pragma once

#include <algorithm>
#include <span>

#include "stats/means/t_test.hpp"

namespace noisefloor {

constexpr double steepest_slope = 1.5;

struct Fitted {
  double slope;
  double squares;  ///< of the residuals
};

inline Fitted fit_line(std::span<const double> x, std::span<const double> y) {
  const Moments of_x = moments_of(x);
  const Moments of_y = moments_of(y);
  double products = 0;
  for (std::size_t at = 0; at < x.size(); ++at)
    products += (x[at] - of_x.mean) * (y[at] - of_y.mean);
  const double slope = all_equal(x, largest_magnitude(x))
                           ? 0
                           : std::clamp(products / of_x.squares, 0.0, steepest_slope);
  return {slope,
          std::max(0.0, of_y.squares - (2 * slope * products) + (slope * slope * of_x.squares))};
}

/// `squares` includes the padding.
inline double regression_se(double squares, double n, double all) {
  return std::sqrt((1 - (n / all)) * squares / (n * (n - 2)));
}

}  // namespace noisefloor
