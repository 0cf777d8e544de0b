// A pilot as a request asks for it, and as a plan or a link keeps it.
#pragma once

#include "analysis/plan/pilot.hpp"
#include "api/workspace.hpp"

namespace noisefloor {

/// The option that a parameter supplies, or for `run_icc` its name in JSON.
const char* name_of(Parameter parameter);

/// Of the request's runs.
Pilot read_pilot(Workspace& workspace, Request& request);

Json pilot_json(const Pilot& pilot);

/// Refuses anything that `pilot_json` would not write.
Pilot pilot_from(Json json);

}  // namespace noisefloor
