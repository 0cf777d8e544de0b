#pragma once

#include "analysis/gate/behaviour.hpp"
#include "report/view.hpp"

namespace noisefloor {

/// Failures and the interval come first and the point estimate last, as a reader who meets the
/// estimate first stops there. `history` is a section on earlier results, if there are any.
View gate_view(const Estimand& estimand, const Gate& gate, const Maybe<Behaviour>& behaviour,
               const std::optional<Section>& history);

/// What the gate counts: "run", "question", "repository" or "answer".
std::string unit_of(const Estimand& estimand, const Gate& gate);

std::string_view name_of(Outcome outcome);

}  // namespace noisefloor
