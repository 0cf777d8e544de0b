// Which of a series' benchmarks are too noisy to watch.
#include <algorithm>

#include "analysis/suite/suite.hpp"
#include "stats/means/signal_to_noise.hpp"

namespace noisefloor {

std::vector<BenchmarkSignal> signals_of(const Suite& suite) {
  const double alpha = suite.options.board.alpha;
  const std::vector<const SuiteRow*> rows = suite.rows_as_shown();
  std::map<std::size_t, double> by_noise_alone;
  std::vector<BenchmarkSignal> signals;
  for (std::size_t at = 0; at < suite.benchmarks().size(); ++at) {
    std::vector<double> series;
    for (const SuiteRow* row : rows) {
      if (const auto& cell = row->cells[at]) series.push_back(*cell->estimate.mean);
    }
    // The last five must be the end of the series, and not all of it.
    if (series.size() <= steps_of_noise) continue;
    if (!by_noise_alone.contains(series.size()))
      by_noise_alone[series.size()] = ratio_of_pure_noise(series.size(), alpha / 2);
    const double ratio = signal_to_noise(series);
    signals.push_back(
        {at, ratio, ratio <= by_noise_alone[series.size()] && p_of_no_trend(series) > alpha / 2});
  }
  std::ranges::stable_sort(signals, {}, [](const BenchmarkSignal& it) {
    return std::pair(!it.is_too_noisy, static_cast<float>(it.ratio));
  });
  return signals;
}

}  // namespace noisefloor
