// Which of the runs that the inputs hold are wanted.
#include <algorithm>
#include <set>

#include "read/assemble/gather.hpp"
#include "read/assemble/swe_bench.hpp"

namespace noisefloor {
namespace {

/// Named as benchmarks are, or empty.
std::string split_of(const FoundRun& run) {
  const Recording& recording = *run.pieces.front().recording;
  if (recording.swe_bench_file == SweBenchFile::other) return "";
  const auto folders = split(folder_of(recording.file), '/');
  const auto found =
      std::ranges::find_if(folders.rbegin(), folders.rend(), [](std::string_view folder) {
        return is_one_of(folder,
                         {"verified", "lite", "test", "multimodal", "multilingual", "bash-only"});
      });
  return found == folders.rend() ? "" : formatted("swe-bench-{}", *found);
}

/// A checkout of SWE-bench/experiments has a folder under evaluation/ for each split. Of runs from
/// several splits this keeps those of the `benchmark`, and asks for one if it is empty.
std::vector<FoundRun> of_one_split(std::vector<FoundRun> runs, const std::string& benchmark) {
  std::set<std::string> splits;
  for (const FoundRun& run : runs) splits.insert(split_of(run));
  splits.erase("");
  if (splits.size() < 2) return runs;
  if (!splits.contains(benchmark)) {
    Problem problem{.code = "choose_benchmark",
                    .message =
                        "These runs are of several SWE-bench splits. Which is wanted? For "
                        "another than these, give its own folder.",
                    .field = "benchmark"};
    for (const KnownBenchmark& known : known_benchmarks) {
      if (!splits.contains(std::string(known.id))) continue;
      problem.choices.push_back({"benchmark", std::string(known.id), std::string(known.name)});
    }
    refuse(problem);
  }
  std::erase_if(runs,
                [&](const FoundRun& run) { return !is_one_of(split_of(run), {"", benchmark}); });
  // A submission to two splits was numbered to tell them apart.
  for (FoundRun& run : runs) {
    const std::string& own = run.pieces.front().run->name;
    if (run.name.starts_with(own + " (")) run.name = own;
  }
  return with_distinct_names(std::move(runs));
}

FoundRun pick_run(const std::vector<FoundRun>& runs, const std::string& name,
                  const std::string& option) {
  if (name.empty() && runs.size() == 1) return runs.front();
  const auto found = std::ranges::find(runs, name, &FoundRun::name);
  if (found != runs.end()) return *found;
  const auto numbered = std::ranges::find(runs, name, &FoundRun::numbered_name);
  if (numbered != runs.end() && !name.empty()) return *numbered;
  Problem problem{.code = name.empty() ? Code("choose_run") : Code("unknown_run"),
                  .message = "",
                  .field = option};
  std::vector<std::string> names;
  for (const FoundRun& run : runs) {
    names.push_back(run.name);
    problem.choices.push_back({option, run.name, run.name});
  }
  const std::string_view near = nearest(name, names);
  const std::string_view role = option == "model_a" ? "is A, the baseline" : "is B, the candidate";
  problem.message = name.empty()
                        ? formatted("There are {} runs. Which {}?", whole(runs.size()),
                                    option == "model" ? "should be summarised" : role)
                        : formatted("There is no run {}.{}", quote(name),
                                    near.empty() ? "" : " Did you mean " + quote(near) + "?");
  refuse(problem);
}

/// Of exactly two, A is the first.
std::vector<FoundRun> pick_pair(const std::vector<FoundRun>& runs, const std::string& name_a,
                                const std::string& name_b) {
  if (runs.size() == 1) {
    refuse({.code = "one_run",
            .message = formatted("There is only one run, {}. Give a second to compare it with.",
                                 quote(runs.front().name)),
            .file = runs.front().pieces.front().recording->file});
  }
  if (runs.size() == 2 && name_a.empty() && name_b.empty()) return runs;
  if (name_a == name_b && !name_a.empty()) {
    refuse_option("model_b", "A and B are the same run. Choose another for B.");
  }
  // Each is picked from the runs that the other has not taken.
  const auto other_than = [&](const std::string& name) {
    std::vector<FoundRun> rest = runs;
    std::erase_if(rest, [&](const FoundRun& run) { return run.name == name; });
    return rest;
  };
  FoundRun a = pick_run(other_than(name_b), name_a, "model_a");
  FoundRun b = pick_run(other_than(a.name), name_b, "model_b");
  return {std::move(a), std::move(b)};
}

/// The first input gives A and the second B, unless A is named and only the second has it.
std::vector<FoundRun> pick_from_each(RecordingCache& recordings, std::span<const Input> inputs,
                                     const ReadOptions& options, std::span<const Pick> picks) {
  const auto runs =
      mapped(inputs, [&](const Input& it) { return gather(recordings, it, options.columns); });
  const auto has_a = [&](std::size_t at) {
    return std::ranges::contains(runs[at], picks[0].model, &FoundRun::name);
  };
  // Of two lone runs with one name, the second is shown with a number.
  const bool is_namesake = runs[1].size() == 1 && picks[0].model == runs[1].front().name + " (2)";
  const bool are_swapped =
      !has_a(0) && (has_a(1) || is_namesake) && picks[0].model != picks[0].name;
  std::vector<FoundRun> found;
  for (const std::size_t side : {0, 1}) {
    const std::size_t from = are_swapped ? 1 - side : side;
    const std::string& wanted = picks[side].model;
    const bool is_lone =
        runs[from].size() == 1 && (wanted == picks[side].name || (are_swapped && side == 0));
    found.push_back(pick_run(runs[from], is_lone ? "" : wanted, side == 0 ? "model_a" : "model_b"));
    if (!inputs[from].name.empty()) found.back().name = inputs[from].name;
  }
  return found;
}

}  // namespace

std::vector<FoundRun> pick_runs(RecordingCache& recordings, std::span<const Input> inputs,
                                const ReadOptions& options, std::span<const Pick> picks,
                                bool is_pooled) try {
  std::vector<FoundRun> found;
  if (picks.size() == 2 && inputs.size() == 2 && !is_pooled) {
    found = pick_from_each(recordings, inputs, options, picks);
  } else {
    found = of_one_split(gather_all(recordings, inputs, options.columns), options.benchmark);
    if (picks.size() == 2) found = pick_pair(found, picks[0].model, picks[1].model);
    if (picks.size() == 1 && picks[0].model.empty())
      std::erase_if(found, std::mem_fn(&FoundRun::is_opponent));
    if (picks.size() == 1) found = {pick_run(found, picks[0].model, "model")};
  }
  for (std::size_t i = 0; i < picks.size(); ++i) {
    if (picks[i].attempted) found[i].attempted = picks[i].attempted;
    if (!trim(picks[i].name).empty()) found[i].name = trim(picks[i].name);
  }
  return with_distinct_names(std::move(found));
} catch (const InputError& error) {
  // Another file may have the column that this one lacks, so a choice here must keep that name too.
  Problem problem = error.problem();
  const Input& first = inputs.front();
  if (problem.code != "unknown_column" || problem.preview.columns.empty() || first.columns ||
      (inputs.size() == 1 && first.repeats.size() == 1 &&
       first.repeats.front().sources.size() == 1))
    throw;
  for (Choice& choice : problem.choices) {
    const auto named = std::ranges::find(column_options, choice.option, &ColumnOption::name);
    choice.value = formatted("{}|{}", options.columns.*named->column, choice.value);
  }
  refuse(problem);
}

}  // namespace noisefloor
