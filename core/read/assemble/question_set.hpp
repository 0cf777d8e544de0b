// The questions that a set of runs is about, with their clusters and tags.
#pragma once

#include <map>
#include <span>
#include <vector>

#include "read/assemble/gather.hpp"
#include "scores/scores.hpp"

namespace noisefloor {

struct QuestionSet {
  /// For each recording, where each of its questions stands among all of them.
  std::map<const Recording*, std::vector<Index>> positions;
  bool total_is_known = true;
};

/// Fills in the questions, total, clusters and tags of `scores`.
QuestionSet find_questions(RecordingCache& recordings, std::span<const FoundRun> runs,
                           const ReadOptions& options, Scores& scores);

/// A list of tasks, in any format that names them.
RecordingPtr read_task_list(RecordingCache& recordings, const SourcePtr& source);

/// Refuses ids that are not among the `tasks`, suggesting the nearest.
void check_among(const std::vector<std::string>& ids, const Recording& tasks,
                 std::span<const FoundRun> runs);

}  // namespace noisefloor
