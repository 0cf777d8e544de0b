// About how much more would decide an undecided gate: the interval is carried forward by its own
// method, as if the results went on as they have.
#pragma once

#include "analysis/gate/gate.hpp"

namespace noisefloor {

UnitsToDecide more_for_run(const Gate& gate, std::optional<Range> range);
UnitsToDecide more_for_margin(const Gate& gate, const Estimand& estimand);

}  // namespace noisefloor
