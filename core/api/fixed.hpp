// Requests about a fixed benchmark: an alarm, a reference to commit, and the whole from a part.
#pragma once

#include "analysis/fixed/next_run.hpp"
#include "analysis/fixed/whole.hpp"
#include "api/workspace.hpp"

namespace noisefloor {

Json answer_alarm(Workspace& workspace, Request& request);
/// How many tasks a precision needs, given `earlier` runs.
Json answer_part_plan(Workspace& workspace, Request& request);
/// The ids of a random part, for `to_run`.
Json answer_part(Workspace& workspace, Request& request);

/// Refuses runs of which counts would lose something that bears on a verdict.
void require_countable(Request& request, const Scores& scores);

/// Of the last of the runs that are loaded, if the request gives `earlier` ones.
std::optional<Whole> whole_option(Workspace& workspace, Request& request);

/// From `threshold`, which may be a count.
std::optional<double> threshold_option(Request& request, const Estimand& estimand);

void to_json(Json& json, const Whole& whole);
Json next_run_json(const NextRun& next, const Metric& metric);

}  // namespace noisefloor
