// How unlike a random draw some members of a pool are. It is Bernstein's bound on the chance of so
// large a departure of their sum, which holds without replacement too (Hoeffding 1963, JASA 58,
// Theorem 4).
#pragma once

#include <algorithm>
#include <cmath>
#include <span>

#include "stats/numeric/moments.hpp"

namespace noisefloor {

class Surprise {
 public:
  /// Each pool is drawn from apart. `drawn` are some of its values.
  void add(std::span<const double> pool, std::span<const double> drawn) {
    if (drawn.empty() || drawn.size() == pool.size() || all_equal(pool, largest_magnitude(pool)))
      return;
    const Moments moments = moments_of(pool);
    for (const double value : drawn) departure_ += value - moments.mean;
    variance_ += static_cast<double>(std::min(drawn.size(), pool.size() - drawn.size())) *
                 moments.squares / moments.count;
    const auto [least, most] = std::ranges::minmax(pool);
    reach_ = std::max({reach_, most - moments.mean, moments.mean - least});
  }

  [[nodiscard]] double p() const {
    return variance_ == 0 ? 1
                          : 2 * std::exp(-departure_ * departure_ /
                                         (2 * (variance_ + (reach_ * std::abs(departure_) / 3))));
  }
  [[nodiscard]] bool is_high() const { return departure_ > 0; }

 private:
  double departure_ = 0;
  double variance_ = 0;
  double reach_ = 0;
};

}  // namespace noisefloor
