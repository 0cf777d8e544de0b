#pragma once

#include "read/assemble/question_set.hpp"

namespace noisefloor {

/// A run's answers by question, with its account. Refuses an answer that stands twice, and an
/// unfinished run unless the options allow it.
Run build_run(RecordingCache& recordings, const FoundRun& found, const QuestionSet& set,
              const Scores& scores, const ReadOptions& options);

}  // namespace noisefloor
