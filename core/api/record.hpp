// What lets someone else check a result: its methods, and the record of how it was had.
#pragma once

#include "api/workspace.hpp"
#include "report/methods.hpp"

namespace noisefloor {

/// Those behind the figures that a result leads with. None if it has no α, and so no statistics.
std::optional<MethodsUsed> methods_in(const Json& result);

/// The version, the options, each source's reading, and every file that the request names. A file
/// has its `id` or its `text`, for the host to replace by its `sha256`.
Json record_of(Workspace& workspace, const Request& request);

}  // namespace noisefloor
