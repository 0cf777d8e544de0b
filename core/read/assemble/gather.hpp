// From files to the runs that they hold: which are read, and which belong together.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "read/assemble/options.hpp"
#include "read/recording_cache.hpp"

namespace noisefloor {

/// One file's share of a run.
struct Piece {
  RecordingPtr recording;
  const RecordedRun* run;
  std::size_t repeat = 0;  ///< which of the input's repeats it came with
};

struct FoundRun {
  std::string name;
  std::vector<Piece> pieces;
  Notes notes{};
  SourcePtr attempted{};  ///< the user's list of the tasks that it ran
};

/// With a number added to any name that stands twice.
std::vector<FoundRun> with_distinct_names(std::vector<FoundRun> runs);

/// The runs in one input, each under its own name.
std::vector<FoundRun> gather(RecordingCache& recordings, const Input& input,
                             const Columns& columns);

/// The runs in several inputs, where one run may be spread over several of them.
std::vector<FoundRun> gather_all(RecordingCache& recordings, std::span<const Input> inputs,
                                 const Columns& columns);

/// The run of that name, or the only one if `name` is empty. Otherwise asks, by `option`.
FoundRun pick_run(const std::vector<FoundRun>& runs, const std::string& name,
                  const std::string& option);

/// The same among one input's runs, under the name that the user gave the input.
FoundRun pick_from(RecordingCache& recordings, const Input& input, const Columns& columns,
                   const std::string& name, const std::string& option);

/// Runs A and B. Of exactly two, A is the first.
std::vector<FoundRun> pick_pair(const std::vector<FoundRun>& runs, const std::string& name_a,
                                const std::string& name_b);

}  // namespace noisefloor
