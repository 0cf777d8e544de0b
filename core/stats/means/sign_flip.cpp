#include "stats/means/sign_flip.hpp"

#include <ankerl/unordered_dense.h>

#include <algorithm>
#include <cmath>
#include <complex>
#include <numbers>
#include <utility>
#include <vector>

#include "base/mapped.hpp"
#include "stats/numeric/distributions.hpp"

namespace noisefloor {
namespace {

/// The differences of one size.
struct Term {
  double size;
  double count;
  double behind;  ///< how many of them are on the side that lost
};

/// The tail is the chance that a random half of the terms adds up to no more than the `limit`.
struct Lattice {
  std::vector<Term> terms;  ///< of whole sizes, ascending
  double limit = 0;
  double count = 0;
};

std::vector<Term> terms_of(std::vector<DifferencesOfSize> sorted) {
  std::ranges::sort(sorted, {}, &DifferencesOfSize::size);
  double sum = 0;
  for (const auto& [size, count, negative] : sorted) sum += size * (count - (2 * negative));
  std::vector<Term> terms;
  for (const auto& [size, count, negative] : sorted) {
    if (terms.empty() || size - terms.back().size > 1e-11 * size) terms.push_back({size, 0, 0});
    terms.back().count += count;
    terms.back().behind += sum >= 0 ? negative : count - negative;
  }
  return terms;
}

/// The largest step of which every size is a multiple, by Euclid's algorithm, or else the `finest`.
double step_of(const std::vector<Term>& terms, double finest) {
  const double largest = terms.back().size;
  double step = largest;
  for (const Term& term : terms) {
    for (double other = term.size; other > finest / 100;)
      step = std::exchange(other, std::abs(std::remainder(step, other)));
    if (step < finest) return finest;
    step = largest / std::round(largest / step);
  }
  return step;
}

Lattice lattice_of(const std::vector<Term>& terms, double step) {
  Lattice lattice;
  double rounding = 0;
  for (const auto& [size, count, behind] : terms) {
    const double steps = std::round(size / step);
    lattice.terms.push_back({steps, count, behind});
    lattice.limit += steps * behind;
    lattice.count += count;
    rounding += count * (steps - (size / step)) * (steps - (size / step));
  }
  // Sums that tie with the observed one must still count once their terms are rounded.
  if (rounding > 1e-6) lattice.limit += std::ceil(std::sqrt(rounding));
  return lattice;
}

// Not inlined, as an engine optimises a function only between calls.
[[gnu::noinline]] double convolved_tail(const Lattice& lattice) {
  const auto cells = static_cast<std::size_t>(lattice.limit) + 1;
  // Subsets are counted, and the counts scaled down only when they grow, so that none underflows.
  std::vector<double> ways(cells);
  std::vector<double> next(cells);
  ways[0] = 1;
  std::size_t reach = 1;
  int halvings = 0;
  int unscaled = 0;
  for (const Term& term : lattice.terms) {
    const auto size = static_cast<std::size_t>(term.size);
    halvings += static_cast<int>(term.count);
    for (int i = 0; i < static_cast<int>(term.count) && size < cells; ++i) {
      reach = std::min(cells, reach + size);
      std::copy_n(ways.begin(), size, next.begin());
      for (std::size_t sum = size; sum < reach; ++sum) next[sum] = ways[sum] + ways[sum - size];
      ways.swap(next);
      if (++unscaled % 256 != 0) continue;
      const int exponent = std::ilogb(std::ranges::max(ways));
      for (double& count : ways) count = std::ldexp(count, -exponent);
      halvings -= exponent;
    }
  }
  double total = 0;
  for (const double count : ways) total += count;
  return std::ldexp(total, -halvings);
}

/// The sum when each term is taken with the chance 1/(1 + e^(θ·size)) in place of a half.
struct Tilted {
  double theta = 0;
  double mean = 0;
  double variance = 0;
  double log_bound = 0;   ///< of the tail, by Chernoff
  double free_terms = 0;  ///< Σ 4·chance·(1 − chance)
  std::vector<double> chances;

  Tilted(const Lattice& lattice, double tilt) : theta(tilt), log_bound(tilt * lattice.limit) {
    for (const auto& [size, count, behind] : lattice.terms) {
      const double chance = chances.emplace_back(1 / (1 + std::exp(theta * size)));
      mean += count * size * chance;
      variance += count * size * size * chance * (1 - chance);
      log_bound -= count * std::log(2 * (1 - chance));
      free_terms += 4 * count * chance * (1 - chance);
    }
  }
};

/// Near the saddlepoint, where the mean is the limit, by Newton's steps. It is two standard
/// deviations or more from the centre, to keep clear of the pole there.
Tilted tilted_to_limit(const Lattice& lattice) {
  Tilted tilted(lattice, 2 / std::sqrt(Tilted(lattice, 0).variance));
  while (tilted.mean - lattice.limit > 0.1 * std::sqrt(tilted.variance))
    tilted = Tilted(lattice, tilted.theta + ((tilted.mean - lattice.limit) / tilted.variance));
  return tilted;
}

/// Cauchy's formula for a coefficient of G(z)/(1 − z), G the sum's generating function, by the
/// trapezoidal rule on the circle through the saddlepoint (Abate and Whitt 1992, Operations
/// Research Letters 12). Unlike the saddlepoint's own formula, it sees a sum that comes in lumps.
[[gnu::noinline]] double inverted_tail(const Lattice& lattice, const Tilted& tilted) {
  const auto& terms = lattice.terms;
  const double sd = std::sqrt(tilted.variance);
  const double half = std::ceil((8 * sd) + (2 * terms.back().size));
  const double points = (2 * half) + 1;
  const auto on_circle = [&](double steps) {
    return std::polar(1.0, 2 * std::numbers::pi * ((steps / points) - std::rint(steps / points)));
  };
  // A point's term is at most e^−Σ weight·x², x the fraction of a turn, as sin²(πx) ≥ 4x² for |x| ≤
  // ½.
  std::vector<std::pair<double, double>> weights_and_turns;
  weights_and_turns.reserve(terms.size());
  for (std::size_t i = 0; i < terms.size(); ++i)
    weights_and_turns.emplace_back(8 * terms[i].count * tilted.chances[i] * (1 - tilted.chances[i]),
                                   terms[i].size / points);
  std::ranges::sort(weights_and_turns, std::greater{});
  // Unless the sum shows lumps, all the points past these add less than 1%.
  double last = 1000 * tilted.theta * sd;
  const double negligible = half <= last ? 28 : 10;
  double sum = 0;
  for (int point = 0; point <= std::min({half, last, 1e6}); ++point) {
    double decay = 0;
    for (const auto& [weight, turns] : weights_and_turns) {
      const double x = (turns * point) - std::rint(turns * point);
      decay += weight * x * x;
      if (decay >= negligible) break;
    }
    if (decay >= negligible) continue;
    std::complex<double> value = on_circle(-lattice.limit * point);
    for (std::size_t i = 0; i < terms.size(); ++i) {
      auto factor = 1 - tilted.chances[i] + (tilted.chances[i] * on_circle(terms[i].size * point));
      for (auto power = static_cast<unsigned>(terms[i].count); power > 0; power /= 2) {
        if (power % 2 == 1) value *= factor;
        factor *= factor;
      }
    }
    if (std::norm(value) > 1e-6) last = std::max(last, 8.0 * point);
    sum +=
        (point == 0 ? 1 : 2) * (value / (1.0 - std::exp(-tilted.theta) * on_circle(point))).real();
  }
  return std::exp(tilted.log_bound) * sum / points;
}

}  // namespace

[[gnu::noinline]] double sign_flip_p(std::span<const double> differences) {
  // Few sizes are usual, so equal ones are counted before they are sorted.
  ankerl::unordered_dense::map<double, DifferencesOfSize> by_size;
  DifferencesOfSize* last = nullptr;
  for (const double difference : differences) {
    if (difference == 0) continue;
    const double size = std::abs(difference);
    if (last == nullptr || last->size != size)
      last = &by_size.try_emplace(size, DifferencesOfSize{size, 0, 0}).first->second;
    last->count += 1;
    last->negative += difference < 0 ? 1 : 0;
  }
  return sign_flip_p(mapped(by_size, [](const auto& it) { return it.second; }));
}

double sign_flip_p(std::vector<DifferencesOfSize> sizes) {
  const std::vector<Term> terms = terms_of(std::move(sizes));
  if (terms.empty()) return 1;
  const double step = step_of(terms, terms.back().size / 65'536);
  const Lattice lattice = lattice_of(terms, step);
  double total = 0;
  for (const Term& term : lattice.terms) total += term.size * term.count;
  if ((2 * lattice.limit) + 1 >= total) return 1;
  const double work = lattice.count * lattice.limit;
  if (work <= 1e5) return bounded_p(2 * convolved_tail(lattice));
  const Tilted tilted = tilted_to_limit(lattice);
  if (2 * std::exp(tilted.log_bound) < smallest_p) return smallest_p;
  if (tilted.free_terms >= 70) return bounded_p(2 * inverted_tail(lattice, tilted));
  // Few terms are free, so the limit is a few dozen terms long, and can be cut more coarsely.
  constexpr double most_cells = 20'000;
  const double coarser = step * lattice.limit / most_cells;
  return bounded_p(
      2 * convolved_tail(coarser > step && work > 1e6 ? lattice_of(terms, coarser) : lattice));
}

Interval agreeing_with(double p, double alpha, Estimate gap, Interval interval) {
  const double sign = gap.value < 0 ? -1 : 1;
  double& nearest = gap.value < 0 ? interval.high : interval.low;
  if (p > alpha) {
    if (sign * nearest > 0) nearest = 0;
    return interval;
  }
  const double size = std::abs(gap.value);
  double half = size * normal_upper_quantile(alpha / 2) / normal_upper_quantile(p / 2);
  if (p < 1e-9) half = std::max(half, t_upper_quantile(alpha / 2, gap.df) * gap.se);
  nearest = sign * std::max({sign * nearest, size - half, size * 1e-9});
  return interval;
}

}  // namespace noisefloor
