// How a plan's figures are put, whatever its goal.
#pragma once

#include <string>
#include <vector>

#include "analysis/plan/plan.hpp"
#include "report/words.hpp"

namespace noisefloor {

inline Units units_of(const Plan& plan) { return {plan.design.is_pass_fail()}; }

/// What a number of questions buys, which the plan's goal decides.
Unknown budget_figure_of(const Plan& plan);

/// "Detectable gap"
std::string figure_name(const Plan& plan, Unknown figure);
std::string figure_text(const Plan& plan, Unknown figure, const Maybe<double>& value);

/// An empty chart of that figure against the number of questions.
Curve figure_curve(const Plan& plan, Unknown figure);
double figure_scale(const Plan& plan, Unknown figure);

std::vector<std::string> assumptions_of(const Plan& plan);

}  // namespace noisefloor
