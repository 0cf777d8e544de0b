// From what the files say of their questions to the benchmarks of all.
#include <algorithm>
#include <map>

#include "read/assemble/benchmarks.hpp"

namespace noisefloor {
namespace {

/// They count only if every benchmark is in the one group that the harness averages.
void take_stated_weights(const std::map<std::string, StatedWeight>& stated, Scores& scores) {
  const auto is_of_first = [&](const auto& it) {
    return it.second.group == stated.begin()->second.group;
  };
  if (stated.size() != scores.benchmarks.size() || !std::ranges::all_of(stated, is_of_first))
    return;
  for (Benchmark& benchmark : scores.benchmarks) {
    const StatedWeight& own = stated.at(benchmark.name);
    scores.is_stated_by_question = !own.weight;
    benchmark.stated_weight = own.weight;
  }
}

}  // namespace

bool do_ids_restart(std::span<const Member> members) {
  ankerl::unordered_dense::map<std::string_view, std::string_view> benchmark_of;
  for (const auto& [recording, task, own_task] : members) {
    for (Index question = 0;
         recording->ids_start_with_benchmark && question < recording->questions.size();
         ++question) {
      const std::string_view benchmark = recording->labels[recording->benchmark_of(question)];
      if (benchmark_of.try_emplace(recording->bare_id(question), benchmark).first->second !=
          benchmark)
        return true;
    }
  }
  return false;
}

void add_benchmarks(std::span<const Member> members, bool has_several_tasks, const QuestionSet& set,
                    Scores& scores) {
  Names names;
  std::vector<Index> of(scores.questions.size(), none);
  std::map<std::string, StatedWeight> stated;
  for (const auto& [recording, prefix, task] : members) {
    const std::vector<Index>& positions = set.positions.at(recording);
    const bool goes_by_task =
        has_several_tasks && !task.empty() && !recording->benchmarks_are_named;
    if (task.empty() && !recording->has_benchmarks) continue;
    for (Index question = 0; question < positions.size(); ++question) {
      const Index own = goes_by_task ? none : recording->benchmark_of(question);
      const std::string_view name = own == none ? task : recording->labels[own];
      if (name.empty()) continue;
      const Index before = names.size();
      of[positions[question]] = names.intern(name);
      if (names.size() == before && question > 0) continue;
      if (const auto weight = recording->stated_weights.find(own);
          weight != recording->stated_weights.end())
        stated.emplace(name, weight->second);
    }
  }
  if (names.size() == 0) return;
  if (std::ranges::contains(of, none)) std::ranges::replace(of, none, names.intern(no_benchmark));
  std::vector<Benchmark> found =
      mapped(names.all(), [](const std::string& name) { return Benchmark{name}; });
  for (Index question = 0; question < of.size(); ++question)
    found[of[question]].questions.push_back(question);
  std::erase_if(found, [](const Benchmark& it) { return it.questions.empty(); });
  std::ranges::sort(found, natural_less, &Benchmark::name);
  scores.benchmarks = std::move(found);
  take_stated_weights(stated, scores);
}

}  // namespace noisefloor
