#include "stats/rates/confidence_sequence.hpp"

namespace noisefloor {
namespace {

/// The left-hand side of the inequality is a beta density.
double density(Count count, double p) {
  return pdf(Beta{count.passed + 1, count.total - count.passed + 1}, p);
}

}  // namespace

Interval sequence_interval(Count count, double alpha) {
  const auto excess = [&](double p) { return density(count, p) - alpha; };
  return {count.passed == 0 ? 0 : find_root(excess, 0, count.rate()),
          count.passed == count.total ? 1 : find_root(excess, count.rate(), 1),
          IntervalMethod::sequence};
}

Outcome sequence_outcome(Count count, double minimum, double alpha) {
  if (density(count, minimum) > alpha) return Outcome::undecided;
  return count.rate() > minimum ? Outcome::pass : Outcome::fail;
}

SequentialTrial::SequentialTrial(std::int64_t most_trials, double minimum, double alpha) {
  Band band{0, 0};
  for (std::int64_t n = 1; n <= most_trials; ++n) {
    const auto is_decided = [&](std::size_t passed) {
      const Count count{static_cast<double>(passed), static_cast<double>(n)};
      return sequence_outcome(count, minimum, alpha) != Outcome::undecided;
    };
    // One more trial reaches one more count, and only the two at the ends can be newly decided.
    ++band.most;
    while (band.most > band.fewest && is_decided(band.most)) --band.most;
    while (band.most > band.fewest && is_decided(band.fewest)) ++band.fewest;
    bands_.push_back(band);
  }
}

SequentialTrial::Prospect SequentialTrial::at(double rate) const {
  std::vector<double> mass(bands_.size() + 1);
  mass[0] = 1;
  Prospect prospect{{0, 0}, 0};
  Band before{0, 0};
  for (const Band band : bands_) {
    // What is left after this would only slow the sums down, as it underflows.
    if (prospect.chances.undecided() < 1e-15) break;
    prospect.expected_trials += prospect.chances.undecided();
    for (std::size_t k = before.most + 1; k > before.fewest; --k) {
      mass[k] = (mass[k] * (1 - rate)) + (mass[k - 1] * rate);
    }
    mass[before.fewest] *= 1 - rate;
    for (std::size_t k = before.fewest; k < band.fewest; ++k) prospect.chances.fail += mass[k];
    for (std::size_t k = band.most + 1; k <= before.most + 1; ++k) {
      prospect.chances.pass += mass[k];
      mass[k] = 0;
    }
    before = band;
  }
  return prospect;
}

}  // namespace noisefloor
