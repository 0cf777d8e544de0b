#include "read/assemble/gather.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace noisefloor {
namespace {

bool shares_a_task(const FoundRun& run, const FoundRun& other) {
  std::set<std::string_view> tasks;
  for (const Piece& piece : run.pieces) tasks.insert(piece.recording->task);
  return std::ranges::any_of(
      other.pieces, [&](const Piece& piece) { return tasks.contains(piece.recording->task); });
}

/// Gives each run to an earlier one of its name that it continues, if there is one.
class Merger {
 public:
  explicit Merger(bool within_input) : within_input_(within_input) {}

  void add(FoundRun added) {
    const Piece& piece = added.pieces.front();
    if (piece.run->name_is_stated && added.name == piece.run->name && !added.attempted) {
      std::vector<std::size_t>& namesakes = by_name_[added.name];
      for (const std::size_t index : namesakes) {
        if (absorbs(runs[index], added)) return;
      }
      namesakes.push_back(runs.size());
    }
    runs.push_back(std::move(added));
  }

  std::vector<FoundRun> runs;

 private:
  bool absorbs(FoundRun& run, const FoundRun& added) const {
    const Recording& recording = *added.pieces.front().recording;
    const Recording& earlier = *run.pieces.front().recording;
    if (earlier.same_name != recording.same_name) return false;
    if (recording.same_name == SameName::one_run && earlier.stamp != recording.stamp) return false;
    if (recording.same_name == SameName::one_run || !shares_a_task(run, added)) {
      run.pieces.insert(run.pieces.end(), added.pieces.begin(), added.pieces.end());
      run.notes.insert(run.notes.end(), added.notes.begin(), added.notes.end());
      return true;
    }
    if (recording.same_name != SameName::latest_wins || !within_input_) return false;
    Piece older = added.pieces.front();
    Piece& kept = *std::ranges::find(run.pieces, recording.task,
                                     [](const Piece& piece) { return piece.recording->task; });
    if (folder_of(kept.recording->file) != folder_of(recording.file)) return false;
    if (kept.recording->stamp < recording.stamp) std::swap(kept, older);
    run.notes.push_back(
        {"older_run_skipped", formatted("{} was left out for a later run of its task.",
                                        quote(file_name(older.recording->file)))});
    return true;
  }

  bool within_input_;
  std::map<std::string, std::vector<std::size_t>> by_name_;
};

/// A submission or a job has one file of results, and perhaps a report for each task as well.
void drop_summarised(std::vector<FoundRun>& runs) {
  const auto detail_of = [](const FoundRun& run) {
    return run.pieces.front().recording->swe_bench_file;
  };
  const auto home_of = [](const FoundRun& run) {
    const std::string_view folder = folder_of(run.pieces.front().recording->file);
    return std::string(file_name(folder) == "results" ? folder_of(folder) : folder) + "/";
  };
  const auto homes =
      mapped(runs, [&](auto& run) { return std::pair(home_of(run), detail_of(run)); });
  std::erase_if(runs, [&](const FoundRun& run) {
    return std::ranges::any_of(homes, [&](const auto& home) {
      return detail_of(run) > std::max(home.second, SweBenchFile::results) &&
             run.pieces.front().recording->file.starts_with(home.first);
    });
  });
}

/// A folder stands for a whole run, so a task that has lost its file must not go unseen.
void note_missing_tasks(FoundRun& run) {
  std::set<std::string> missing;
  for (const Piece& piece : run.pieces)
    missing.insert(piece.recording->tasks_run.begin(), piece.recording->tasks_run.end());
  for (const Piece& piece : run.pieces) missing.erase(piece.recording->task);
  if (missing.empty()) return;
  const std::vector<std::string> names(missing.begin(), missing.end());
  run.notes.push_back(
      {"tasks_missing",
       formatted("The score leaves out {} that was run, but has no file in the "
                 "folder: {}.",
                 names.size() == 1 ? "a task" : "each task", quote_some(names, 3))});
}

std::vector<FoundRun> runs_in(RecordingCache& recordings, const Bundle& bundle,
                              const Columns& columns) {
  Notes notes;
  Merger merger(true);
  for (const SourcePtr& source : files_to_read(recordings, bundle, notes)) {
    const RecordingPtr recording = recordings.recording(source, columns);
    if (recording->is_task_list && bundle.is_folder) continue;
    if (recording->is_task_list) {
      refuse(
          {.code = "task_list",
           .message =
               "This lists a benchmark's tasks, not a run's results. Give it as the list of tasks.",
           .file = recording->file,
           .options = {{"tasks"}}});
    }
    for (const RecordedRun& run : recording->runs) merger.add({run.name, {{recording, &run}}});
  }
  if (merger.runs.empty()) {
    refuse({.code = "no_results",
            .message = "There are no scores in it.",
            .file = bundle.sources.front()->name()});
  }
  if (bundle.is_folder) {
    drop_summarised(merger.runs);
    std::ranges::for_each(merger.runs, note_missing_tasks);
  }
  for (FoundRun& run : merger.runs) run.notes.insert(run.notes.end(), notes.begin(), notes.end());
  return std::move(merger.runs);
}

/// Each repeat holds the same runs, or one run under any name.
void add_repeat(std::vector<FoundRun>& runs, const std::vector<FoundRun>& again,
                std::size_t repeat) {
  for (const FoundRun& added : again) {
    const bool single = runs.size() == 1 && again.size() == 1;
    const auto run = single ? runs.begin() : std::ranges::find(runs, added.name, &FoundRun::name);
    const Recording& recording = *added.pieces.front().recording;
    if (run == runs.end()) {
      recording.refuse_at(
          0, "repeats_differ",
          formatted("It holds the run {}, which the first repeat does not.", quote(added.name)));
    }
    if (std::ranges::any_of(
            run->pieces, [&](const Piece& piece) { return piece.recording.get() == &recording; })) {
      recording.refuse_at(0, "duplicate_answer", "One file is given twice as its own repeat.");
    }
    for (const Piece& piece : added.pieces)
      run->pieces.push_back({piece.recording, piece.run, repeat});
    run->notes.insert(run->notes.end(), added.notes.begin(), added.notes.end());
  }
}

}  // namespace

std::vector<FoundRun> with_distinct_names(std::vector<FoundRun> runs) {
  if (runs.size() > limits::runs) {
    refuse(
        {"too_large", formatted("There are more than {} runs, the limit.", whole(limits::runs))});
  }
  std::set<std::string> taken;
  for (FoundRun& run : runs) {
    const std::string name = run.name;
    for (int number = 2; !taken.insert(run.name).second; ++number) {
      run.name = formatted("{} ({})", name, number);
    }
  }
  return runs;
}

std::vector<FoundRun> gather(RecordingCache& recordings, const Input& input,
                             const Columns& columns) {
  std::vector<FoundRun> runs =
      with_distinct_names(runs_in(recordings, input.repeats.front(), columns));
  for (std::size_t repeat = 1; repeat < input.repeats.size(); ++repeat) {
    add_repeat(runs, with_distinct_names(runs_in(recordings, input.repeats[repeat], columns)),
               repeat);
  }
  if (!input.name.empty() && runs.size() == 1) runs.front().name = input.name;
  if (input.attempted && runs.size() > 1) {
    refuse({.code = "bad_request",
            .message = formatted("A list of attempted tasks is for one run, and this has {}.",
                                 whole(runs.size())),
            .file = runs.front().pieces.front().recording->file});
  }
  runs.front().attempted = input.attempted;
  return runs;
}

std::vector<FoundRun> gather_all(RecordingCache& recordings, std::span<const Input> inputs,
                                 const Columns& columns) {
  Merger merger(false);
  for (const Input& input : inputs) {
    auto runs = gather(recordings, input, columns);
    for (FoundRun& run : runs) {
      if (!input.name.empty() && runs.size() > 1) run.name = input.name + "/" + run.name;
      merger.add(std::move(run));
    }
  }
  return with_distinct_names(std::move(merger.runs));
}

}  // namespace noisefloor
