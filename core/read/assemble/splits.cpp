#include "read/assemble/splits.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"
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

}  // namespace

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
    for (const Benchmark& known : benchmarks) {
      if (!splits.contains(std::string(known.id))) continue;
      problem.choices.push_back({"benchmark", std::string(known.id), std::string(known.name)});
    }
    refuse(problem);
  }
  std::erase_if(runs, [&](const FoundRun& run) {
    return !is_one_of(split_of(run), {"", benchmark});
  });
  // A submission to two splits was numbered to tell them apart.
  for (FoundRun& run : runs) {
    const std::string& own = run.pieces.front().run->name;
    if (run.name.starts_with(own + " (")) run.name = own;
  }
  return with_distinct_names(std::move(runs));
}

}  // namespace noisefloor
