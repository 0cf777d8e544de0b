#include "estimate/weighted_mean.hpp"

namespace noisefloor {

WeightedMean::WeightedMean(const Scores& of, std::vector<double> weights)
    : Estimand(of, of.metrics.front(), 2 * weights.size()),
      mean_(of),
      weights_(std::move(weights)),
      benchmark_of_(of.questions.size()) {
  for (Index benchmark = 0; benchmark < of.benchmarks.size(); ++benchmark) {
    for (const Index question : of.benchmarks[benchmark].questions)
      benchmark_of_[question] = benchmark;
  }
}

void WeightedMean::add(const Answers& answers, Index question, std::span<const Index> positions,
                       std::span<double> sums) const {
  mean_.add(answers, question, positions,
            sums.subspan(std::size_t{2} * benchmark_of_[question], 2));
}

double WeightedMean::value(std::span<const double> sums) const {
  double total = 0;
  double mass = 0;
  for (std::size_t benchmark = 0; benchmark < weights_.size(); ++benchmark) {
    if (sums[(2 * benchmark) + 1] == 0) continue;
    total += weights_[benchmark] * mean_.value(sums.subspan(2 * benchmark, 2));
    mass += weights_[benchmark];
  }
  return total / mass;
}

Sample WeightedMean::sample(const Answers& answers, std::span<const Index> questions) const {
  std::vector<Index> weighed(questions.size());
  std::vector<Index> counts(weights_.size());
  std::size_t kept = 0;
  for (const Index question : questions) {
    if (weights_[benchmark_of_[question]] == 0 || !answers.has(question)) continue;
    ++counts[benchmark_of_[question]];
    weighed[kept++] = question;
  }
  weighed.resize(kept);
  std::vector<Stratum> strata(weights_.size());
  for (std::size_t at = 0; at < strata.size(); ++at)
    strata[at] = {weights_[at], std::vector<Index>(std::exchange(counts[at], 0))};
  for (Index at = 0; at < kept; ++at) {
    const Index benchmark = benchmark_of_[weighed[at]];
    strata[benchmark].members[counts[benchmark]++] = at;
  }
  std::erase_if(strata, [](const Stratum& it) { return it.members.empty(); });
  Sample result = mean_.sample(answers, weighed);
  if (strata.size() < 2) return result;
  double mass = 0;
  for (const Stratum& stratum : strata) mass += stratum.weight;
  result.weights.resize(weighed.size());
  for (Stratum& stratum : strata) {
    stratum.weight /= mass;
    for (const Index member : stratum.members)
      result.weights[member] =
          stratum.weight * result.size() / static_cast<double>(stratum.members.size());
  }
  result.strata = std::move(strata);
  result.binary = false;
  result.seeds = seed_spread(answers, result);
  return result;
}

std::vector<double> weights_of(const Estimand& estimand) {
  if (estimand.is_weighted()) return {estimand.weights().begin(), estimand.weights().end()};
  const double all = estimand.scores.questions.size();
  return mapped(estimand.scores.benchmarks, [&](const Benchmark& it) {
    return all > 0 ? static_cast<double>(it.questions.size()) / all : 1;
  });
}

}  // namespace noisefloor
