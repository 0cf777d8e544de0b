// What is said of a fixed benchmark: its next run, an alarm, and the whole from a part.
#pragma once

#include "analysis/fixed/whole.hpp"
#include "analysis/gate/alarm.hpp"
#include "analysis/summary/summary.hpp"
#include "report/view.hpp"
#include "report/words.hpp"

namespace noisefloor {

/// "110 of 200", or a score that is rounded so as to be no stricter than the true one.
std::string threshold_text(const NextRun& next, const Metric& metric, Units units);

/// The threshold for a CI job, what it catches, and how the user's own would do.
std::string next_run_advice(const Estimand& estimand, const Summary& summary);

View alarm_view(const Estimand& estimand, const Alarm& alarm, std::span<const Section> history);

/// Puts the whole benchmark's score, or its gap, in front of what the view says of the part.
void tell_whole(const Estimand& estimand, const Whole& found, double alpha, View& view);

View part_plan_view(const PartPlan& plan, Units units, double half_width, double alpha);

}  // namespace noisefloor
