// The fields of results that say where they changed, and when.
#pragma once

#include "analysis/board/factors.hpp"
#include "analysis/board/progress.hpp"
#include "analysis/compare/comparison.hpp"
#include "analysis/extras/where.hpp"
#include "api/json.hpp"

namespace noisefloor {

void to_json(Json& json, const SliceContrast& slice);
void to_json(Json& json, const Factor& factor);
void to_json(Json& json, const Progress& progress);

/// Null unless the runs are paired by question.
Json flips_json(const Comparison& comparison);

}  // namespace noisefloor
