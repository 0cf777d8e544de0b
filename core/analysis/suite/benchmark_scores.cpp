#include <algorithm>

#include "analysis/suite/suite.hpp"

namespace noisefloor {

BenchmarkScores scores_on(const Scores& all, const Benchmark& benchmark) {
  BenchmarkScores part;
  Scores& scores = part.scores;
  for (const Index question : benchmark.questions) scores.questions.intern(all.questions[question]);
  scores.named = scores.questions.size();
  scores.metric = benchmark.metric;
  scores.has_seeds = all.has_seeds;
  scores.spec = all.spec;
  scores.are_unpaired = all.are_unpaired;
  scores.has_labels = all.has_labels;
  scores.labels_are_random = all.labels_are_random;
  scores.label_design = all.label_design;
  scores.classes = all.classes;
  const auto has_cluster = [&](Index question) { return all.clusters.of[question] != none; };
  if (all.clusters.declared && std::ranges::any_of(benchmark.questions, has_cluster)) {
    scores.clusters = {all.clusters.names,
                       mapped(benchmark.questions, [&](Index it) { return all.clusters.of[it]; }),
                       true, all.clusters.noun};
  }
  for (const Run& run : all.runs) {
    Run own{run.name};
    if (const auto* totals = std::get_if<Totals>(&run.results)) {
      const auto figure =
          std::ranges::find(totals->figures, benchmark.name, &PublishedTotal::benchmark);
      if (figure == totals->figures.end()) continue;
      own.results = Totals{{*figure}};
    } else {
      own.account.questions = std::ranges::count_if(
          benchmark.questions, [&](Index it) { return run.answers().has(it); });
      if (own.account.questions == 0) continue;
      own.results = run.answers().renumbered(benchmark.questions);
    }
    scores.runs.push_back(std::move(own));
    part.origins.push_back(&run);
  }
  return part;
}

}  // namespace noisefloor
