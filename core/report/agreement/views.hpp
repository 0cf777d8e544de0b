// Whether a judge can be trusted.
#pragma once

#include "analysis/agreement/agreement.hpp"
#include "report/view.hpp"

namespace noisefloor {

/// "pass", "spam" or "4"
std::string rating_text(const Panel& panel, double rating);

/// A view with no sections yet.
View agreement_headline(const Agreement& agreement);
View agreement_view(const Agreement& agreement);

/// "better", "worse" or "undecided": how a judge does beside one of the people.
const char* standing_among_people(const TestedGap& gap, double alpha);

/// Whether it differs from 0 by more than luck.
bool is_sure(const TestedGap& gap, double alpha);

/// The share of the other outcome.
Measured complement_of(const Measured& rate);

}  // namespace noisefloor
