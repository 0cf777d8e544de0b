// Intervals of sums and shares of two independent rates, from each one's distances to its own
// limits, added in squares (Zou and Donner 2008, Statistics in Medicine 27).
#pragma once

#include "stats/rates/wilson.hpp"

namespace noisefloor {

struct Bounded {
  double value;
  double below;  ///< how far its lower limit is
  double above;
};

/// A rate times a known weight, by Wilson's interval.
inline Bounded weighed_rate(double weight, Count count, double alpha) {
  const Interval ends = wilson_interval(count, alpha);
  return {weight * count.rate(), weight * (count.rate() - ends.low),
          weight * (ends.high - count.rate())};
}

/// Of x + y.
inline Interval sum_interval(Bounded x, Bounded y) {
  return {x.value + y.value - std::hypot(x.below, y.below),
          x.value + y.value + std::hypot(x.above, y.above), IntervalMethod::newcombe};
}

/// Of x/(x + y): the shares θ for which (1 − θ)x − θy could be 0.
inline Interval share_interval(Bounded x, Bounded y) {
  const auto lowest = [](Bounded top, Bounded rest) {
    const auto room = [&](double share) {
      return ((1 - share) * top.value) - (share * rest.value) -
             std::hypot((1 - share) * top.below, share * rest.above);
    };
    return room(0) <= 0 ? 0 : find_root(room, 0, 1);
  };
  return {lowest(x, y), 1 - lowest(y, x), IntervalMethod::newcombe};
}

}  // namespace noisefloor
