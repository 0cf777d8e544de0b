// From files to scores: which are read, which belong together, and how they are laid out.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "read/assemble/options.hpp"
#include "read/recording_cache.hpp"
#include "scores/scores.hpp"

namespace noisefloor {

/// One file's share of a run.
struct Piece {
  RecordingPtr recording;
  const RecordedRun* run;
  std::size_t repeat = 0;   ///< which of the input's repeats it came with
  std::string benchmark{};  ///< that its file stands for, if only the file's name says

  [[nodiscard]] std::string_view task() const {
    return benchmark.empty() ? recording->task : benchmark;
  }
};

struct FoundRun {
  std::string name;
  std::vector<Piece> pieces;
  Notes notes{};
  SourcePtr attempted{};        ///< the user's list of the tasks that it ran
  std::string numbered_name{};  ///< by which it can also be picked, if it has a namesake
  std::map<std::string, std::string> facets{};            ///< its own metric, filter and so on
  bool files_are_seeds = false;                           ///< its pieces' repeats are named so
  std::optional<std::vector<std::string>> labelled_as{};  ///< as its input says

  [[nodiscard]] bool is_opponent() const { return pieces.front().run->is_opponent; }
};

/// Folder by folder, with numbers by their value: step900 comes before step1000.
bool path_less(std::string_view a, std::string_view b);

/// The files of a bundle that hold answers. A zip archive stands for a folder, whose files are put
/// in order. Refuses a damaged file that would have counted.
Bundle files_to_read(RecordingCache& recordings, const Bundle& given, const Columns& columns,
                     Notes& notes);

/// With a number added to any name that stands twice.
std::vector<FoundRun> with_distinct_names(std::vector<FoundRun> runs);

/// The runs in one input, each under its own name.
std::vector<FoundRun> gather(RecordingCache& recordings, const Input& input,
                             const Columns& for_all);

/// The runs in several inputs, where one run may be spread over several of them.
std::vector<FoundRun> gather_all(RecordingCache& recordings, std::span<const Input> inputs,
                                 const Columns& columns);

/// Of one run to be picked: its name in the files, a new name, and the tasks that it attempted.
struct Pick {
  std::string model;
  std::string name;
  SourcePtr attempted{};
};

/// One run, runs A and B, or with no `picks` all. Of two inputs the first gives A and the second B,
/// unless they are pooled. Asks where the picks leave a choice.
std::vector<FoundRun> pick_runs(RecordingCache& recordings, std::span<const Input> inputs,
                                const ReadOptions& options, std::span<const Pick> picks,
                                bool is_pooled);

/// Puts the runs in the order of their steps if the options ask, or else offers to.
void find_series(Scores& scores, const ReadOptions& options);

/// Lays the runs out by question, and applies the options.
Scores assemble(RecordingCache& recordings, std::span<const FoundRun> found,
                const ReadOptions& options);

}  // namespace noisefloor
