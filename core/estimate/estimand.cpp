#include "estimate/estimand.hpp"

#include <numeric>

namespace noisefloor {

PairedSample Estimand::pair(const Answers& a, const Answers& b,
                            std::span<const Index> questions) const {
  std::vector<Index> shared;
  for (const Index question : questions) {
    if (a.has(question) && b.has(question)) shared.push_back(question);
  }
  return pair_up(sample(a, shared), sample(b, shared));
}

std::vector<double> Estimand::sums(const Answers& answers, std::span<const Index> questions) const {
  std::vector<double> totals(sum_count);
  std::vector<Index> positions;
  for (const Index question : questions) {
    if (!answers.has(question)) continue;
    positions.resize(answers.count(question));
    std::iota(positions.begin(), positions.end(), answers.starts[question]);
    add(answers, question, positions, totals);
  }
  return totals;
}

}  // namespace noisefloor
