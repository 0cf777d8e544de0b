// How far a series moves beside how much its end still wobbles: the range of its scores over the
// standard deviation of the last five (after Heineman et al. 2025, Signal and Noise).
#pragma once

#include <optional>
#include <span>

namespace noisefloor {

constexpr std::size_t steps_of_noise = 5;

/// Of five or more scores. It is infinite if only the last five are equal, and 0 if all are.
double signal_to_noise(std::span<const double> series);

/// The ratio that so many independent, normal scores exceed with the chance α. It is simulated.
double ratio_of_pure_noise(std::size_t steps, double alpha);

/// The p-value of the scores' correlation with their places. A steady climb has a low ratio too, as
/// its last five differ.
double p_of_no_trend(std::span<const double> series);

}  // namespace noisefloor
