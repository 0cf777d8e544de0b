#pragma once

#include "analysis/summary.hpp"
#include "report/view.hpp"

namespace noisefloor {

View summary_view(const Estimand& estimand, const Summary& summary, double alpha);

}  // namespace noisefloor
