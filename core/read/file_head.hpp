#pragma once

#include "read/format.hpp"

namespace noisefloor {

/// Looks at a file's start. A code block, as copied from a chat, stands in for the text around it.
FileHead head_of(const SourcePtr& source);

}  // namespace noisefloor
