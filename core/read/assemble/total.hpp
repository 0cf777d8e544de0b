// How many questions there were. A list of resolved tasks does not say, and the union of two lists
// is not the total.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "read/assemble/gather.hpp"
#include "scores/scores.hpp"

namespace noisefloor {

/// Questions that are known to exist, though nothing names them.
struct Unnamed {
  std::string repository;  ///< empty if unknown
  std::size_t count;
};

struct Extent {
  Total total;
  bool is_known = true;
  std::vector<Unnamed> unnamed{};
  Notes notes{};
};

/// Takes the total from the options, the files or a benchmark that the `ids` fit. Refuses ids that
/// cannot belong to it.
Extent find_extent(const Names& ids, std::span<const FoundRun> runs, const ReadOptions& options);

/// Whether the run is a list of passes with nothing to say what else it attempted.
bool needs_total(const FoundRun& run);

/// Refuses, at the file and line where one of the runs first names that id.
[[noreturn]] void refuse_id(std::span<const FoundRun> runs, std::string_view id, Code code,
                            std::string message);

}  // namespace noisefloor
