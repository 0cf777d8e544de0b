#pragma once

#include "analysis/comparison.hpp"
#include "report/view.hpp"

namespace noisefloor {

View comparison_view(const Estimand& estimand, const Comparison& comparison);

}  // namespace noisefloor
