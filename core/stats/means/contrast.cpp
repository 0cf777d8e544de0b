#include "stats/means/contrast.hpp"

#include <algorithm>
#include <array>

#include "stats/means/variance_parts.hpp"

namespace noisefloor {

Moments without(const Moments& all, const Moments& part) {
  const double count = all.count - part.count;
  const double mean = ((all.count * all.mean) - (part.count * part.mean)) / count;
  const double between = part.count * count / all.count * std::pow(part.mean - mean, 2);
  return {count, mean, std::max(0.0, all.squares - part.squares - between)};
}

Estimate welch_contrast(const Moments& first, const Moments& second, double padding) {
  VarianceSum sum;
  for (const Moments& side : {first, second}) {
    const Estimate own = mean_estimate(side, padding);
    sum.add(own.se * own.se, own.df);
  }
  return sum.estimate(first.mean - second.mean);
}

std::optional<Estimate> cr2_contrast(std::span<const SideSum> part, std::span<const SideSum> all) {
  const auto sides_of = [&](std::size_t at) {
    return std::array{part[at],
                      SideSum{all[at].count - part[at].count, all[at].sum - part[at].sum}};
  };
  std::array<SideSum, 2> totals{};
  for (std::size_t at = 0; at < all.size(); ++at) {
    for (const std::size_t side : {0, 1}) {
      totals[side].count += sides_of(at)[side].count;
      totals[side].sum += sides_of(at)[side].sum;
    }
  }
  // Were the values independent, the clusters' terms would have the covariances D − vvᵀ − wwᵀ,
  // with v and w of one side each. The degrees of freedom are its trace squared over its norm.
  double variance = 0;
  double trace = 0;
  double norm = 0;
  std::array<double, 3> products{};
  for (std::size_t at = 0; at < all.size(); ++at) {
    double term = 0;
    double diagonal = 0;
    std::array<double, 2> squares{};
    for (const std::size_t side : {0, 1}) {
      const auto [count, sum] = sides_of(at)[side];
      const double n = totals[side].count;
      if (count == n) return std::nullopt;
      const double outside = 1 - (count / n);
      term +=
          (side == 0 ? 1 : -1) * (sum - (count * totals[side].sum / n)) / (n * std::sqrt(outside));
      diagonal += count / (n * n);
      squares[side] = count * count / (n * n * n * outside);
    }
    variance += term * term;
    trace += diagonal;
    norm += (diagonal * diagonal) - std::pow(squares[0] + squares[1], 2);
    products = {products[0] + squares[0], products[1] + squares[1],
                products[2] + std::sqrt(squares[0] * squares[1])};
  }
  norm += std::pow(products[0], 2) + std::pow(products[1], 2) + (2 * std::pow(products[2], 2));
  return Estimate{(totals[0].sum / totals[0].count) - (totals[1].sum / totals[1].count),
                  std::sqrt(variance), trace * trace / norm};
}

}  // namespace noisefloor
