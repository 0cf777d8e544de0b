#pragma once

#include "analysis/gate/behaviour.hpp"
#include "report/view.hpp"

namespace noisefloor {

/// The chances of each outcome against the truth, charted and at a few landmarks.
Section behaviour_section(const Estimand& estimand, const Gate& gate,
                          const Maybe<Behaviour>& behaviour);

}  // namespace noisefloor
