// Which files add up to one run, as its shards, its tasks or its benchmarks.
#include <algorithm>
#include <set>
#include <utility>

#include "read/assemble/gather_steps.hpp"
#include "read/assemble/named_repeats.hpp"
#include "read/assemble/test_reports.hpp"

namespace noisefloor {
namespace {

/// The signature of the first question's content, or nothing.
std::string_view first_content(const Piece& piece) {
  const auto& measures = piece.run->measures;
  return measures.empty() ? "" : piece.recording->labels[measures.front().detail(0).content];
}

/// Other arguments make another task only if they give other questions.
bool is_same_task(const Piece& a, const Piece& b) {
  return a.task() == b.task() &&
         (a.recording->arguments == b.recording->arguments || first_content(a) == first_content(b));
}

bool shares_a_task(const FoundRun& run, const FoundRun& other) {
  return std::ranges::find_first_of(run.pieces, other.pieces, is_same_task) != run.pieces.end();
}

/// As lm-eval's samples are, without their results file.
bool is_nameless_task(const Piece& piece) {
  const Recording& file = *piece.recording;
  return !piece.run->name_is_stated && !file.task.empty() && !file.stamp.empty() &&
         file.home.empty();
}

/// Gives each run to an earlier one of its name that it continues, if there is one.
class Merger {
 public:
  explicit Merger(bool within_input) : within_input_(within_input) {}

  void add(FoundRun added) {
    const Piece& piece = added.pieces.front();
    const bool is_named =
        (piece.run->name_is_stated && added.name == piece.run->name) ||
        !piece.recording->home.empty() ||
        (within_input_ && is_nameless_task(piece) && added.name != piece.run->name);
    if ((is_named || !piece.benchmark.empty()) && !added.attempted) {
      std::vector<std::size_t>& namesakes = by_name_[added.name];
      for (const std::size_t index : namesakes) {
        if (absorbs(runs[index], added)) return;
      }
      namesakes.push_back(runs.size());
    }
    if (runs.size() == limits::runs) {
      refuse(
          {"too_large", formatted("There are more than {} runs, the limit.", whole(limits::runs))});
    }
    runs.push_back(std::move(added));
  }

  std::vector<FoundRun> runs;

 private:
  bool absorbs(FoundRun& run, const FoundRun& added) const {
    const Recording& recording = *added.pieces.front().recording;
    const Recording& earlier = *run.pieces.front().recording;
    if (run.facets != added.facets || earlier.home != recording.home) return false;
    const auto join_it = [&] {
      run.pieces.insert(run.pieces.end(), added.pieces.begin(), added.pieces.end());
      run.notes.insert(run.notes.end(), added.notes.begin(), added.notes.end());
      return true;
    };
    if (!added.pieces.front().benchmark.empty()) return !shares_a_task(run, added) && join_it();
    if (earlier.same_name != recording.same_name || earlier.setup != recording.setup) return false;
    if (recording.same_name == SameName::one_run && earlier.stamp != recording.stamp) return false;
    if (recording.same_name == SameName::one_run || !shares_a_task(run, added)) return join_it();
    if (recording.same_name != SameName::latest_wins || !within_input_) return false;
    Piece older = added.pieces.front();
    Piece& kept = *std::ranges::find(run.pieces, recording.task,
                                     [](const Piece& piece) { return piece.recording->task; });
    if (folder_of(kept.recording->file) != folder_of(recording.file)) return false;
    const auto standing = [](const Recording& it) { return std::pair(!it.is_limited, it.stamp); };
    if (standing(*kept.recording) < standing(recording)) std::swap(kept, older);
    run.notes.push_back(
        {"older_run_skipped",
         formatted("{} was left out for a {} run of its task.",
                   quote(file_name(older.recording->file)),
                   older.recording->stamp < kept.recording->stamp ? "later" : "whole")});
    return true;
  }

  bool within_input_;
  std::map<std::string, std::vector<std::size_t>> by_name_;
};

/// A file that names no model takes the name that the others in its run's folder agree on.
std::string name_at_home(const Recording& file, const RecordedRun& run,
                         std::span<const RecordingPtr> files) {
  if (file.home.empty() || run.name_is_stated) return run.name;
  std::set<std::string> names;
  for (const RecordingPtr& other : files) {
    if (other->home == file.home && other->runs.front().name_is_stated)
      names.insert(other->runs.front().name);
  }
  return names.size() == 1 ? *names.begin() : run.name;
}

/// Tasks in one folder that have one timestamp were run together, and go by the folder's name.
std::string name_of_tasks(const Piece& piece, std::span<const RecordingPtr> files) {
  const Recording& own = *piece.recording;
  std::size_t together = 0;
  bool has_other_runs = false;
  for (const RecordingPtr& other : files) {
    if (folder_of(other->file) != folder_of(own.file) || other->task.empty()) continue;
    together += other->stamp == own.stamp ? 1 : 0;
    has_other_runs |= other->stamp != own.stamp;
  }
  if (together < 2) return piece.run->name;
  return has_other_runs ? "run of " + own.stamp
                        : run_name_from_path(formatted("{}/results", folder_of(own.file)));
}

}  // namespace

FoundRun as_benchmark_file(FoundRun found, const std::string& path, bool is_in_folder) {
  Piece& piece = found.pieces.front();
  const Recording& recording = *piece.recording;
  const bool is_one_question = recording.questions.size() == 1 && !recording.stamp.empty();
  if (recording.has_benchmarks || !recording.task.empty() || is_one_question ||
      recording.swe_bench_file == SweBenchFile::task_report ||
      (!is_in_folder && recording.runs.size() == 1))
    return found;
  const std::string own = run_name_from_path(path);
  const std::string_view folder = folder_of(path);
  const auto& totals = piece.run->totals;
  if (!totals.empty() && !totals.front().benchmark.empty() &&
      (recording.runs.size() > 1 || !own.contains(totals.front().benchmark)))
    return found;
  if (piece.run->name_is_stated && own == piece.run->name) return found;
  piece.benchmark = own;
  if (!piece.run->name_is_stated)
    found.name = run_name_from_path(
        formatted("{}/results", own == file_stem(path) ? folder : folder_of(folder)));
  return found;
}

bool share_no_question(std::span<const RecordingPtr> files, const Input& input) {
  Names ids;
  for (const RecordingPtr& file : files) {
    const RecordedRun* run = file->runs.size() == 1 ? file->runs.data() : nullptr;
    if (run == nullptr || run->name_is_stated || run->is_total() || run->unlisted_failures > 0 ||
        file->is_test_report || file->questions.size() < 2 ||
        std::ranges::contains(input.picked, run->name))
      return false;
    for (const std::string& id : file->questions.all()) {
      if (const Index known = ids.size(); ids.intern(id) < known) return false;
    }
  }
  return files.size() > 1;
}

std::vector<FoundRun> merged_runs(std::span<const RecordingPtr> files, bool is_folder,
                                  bool are_benchmarks, bool drops_seeds) {
  if (auto joined = are_benchmarks ? std::vector<FoundRun>{} : joined_test_reports(files);
      !joined.empty())
    return joined;
  Merger merger(true);
  for (const RecordingPtr& recording : files) {
    if (recording->is_task_list && is_folder) continue;
    if (recording->is_task_list) {
      refuse(
          {.code = "task_list",
           .message =
               "This lists a benchmark's tasks, not a run's results. Give it as the list of tasks.",
           .file = recording->file,
           .options = {{"tasks"}}});
    }
    const std::string path = drops_seeds ? seed_in_path(recording->file).rest : recording->file;
    for (const RecordedRun& run : recording->runs) {
      const Piece piece{recording, &run};
      const FoundRun found{is_nameless_task(piece) ? name_of_tasks(piece, files)
                                                   : name_at_home(*recording, run, files),
                           {piece}};
      merger.add(are_benchmarks ? as_benchmark_file(found, path, is_folder) : found);
    }
  }
  return std::move(merger.runs);
}

std::vector<FoundRun> merged_across_inputs(std::vector<FoundRun> runs) {
  Merger merger(false);
  for (FoundRun& run : runs) merger.add(std::move(run));
  return std::move(merger.runs);
}

}  // namespace noisefloor
