#include "stats/numeric/gram.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

namespace noisefloor {
namespace {

using Two = double __attribute__((vector_size(16)));

/// So many of each vector's values fit the processor's cache, for a few hundred vectors.
constexpr std::size_t stretch = 256;

Two two_at(const double* values) {
  Two two;
  std::memcpy(&two, values, sizeof two);
  return two;
}

double dot(const double* a, const double* b, std::size_t count) {
  std::array<Two, 4> sums{};
  std::size_t at = 0;
  for (; at + 8 <= count; at += 8) {
    for (std::size_t lane = 0; lane < 4; ++lane)
      sums[lane] += two_at(a + at + (2 * lane)) * two_at(b + at + (2 * lane));
  }
  const Two all = (sums[0] + sums[1]) + (sums[2] + sums[3]);
  double sum = all[0] + all[1];
  for (; at < count; ++at) sum += a[at] * b[at];
  return sum;
}

// Not inlined, as an engine optimises a function only between calls.
[[gnu::noinline]] void add_row(std::span<const std::vector<double>> vectors, std::size_t first,
                               std::span<double> row) {
  const std::vector<double>& own = vectors[row.size() - 1];
  const std::size_t count = std::min(stretch, own.size() - first);
  for (std::size_t other = 0; other < row.size(); ++other)
    row[other] += dot(&own[first], &vectors[other][first], count);
}

}  // namespace

Gram::Gram(std::span<const std::vector<double>> vectors) : products_(vectors.size()) {
  for (std::size_t first = 0; first < vectors.front().size(); first += stretch) {
    for (std::size_t a = 0; a < size(); ++a) add_row(vectors, first, products_[a].first(a + 1));
  }
}

CorrelatedNormals::CorrelatedNormals(const Gram& covariances)
    : factor_(covariances.lower_triangle()),
      standard_(covariances.size()),
      drawn_(covariances.size()) {}

std::span<const double> CorrelatedNormals::operator()(Random& random) {
  // Marsaglia's polar method, which is several times quicker than inverting the distribution.
  for (std::size_t at = 0; at < standard_.size();) {
    const double x = (2 * random.uniform()) - 1;
    const double y = (2 * random.uniform()) - 1;
    const double radius = (x * x) + (y * y);
    if (radius >= 1 || radius == 0) continue;
    const double scale = std::sqrt(-2 * std::log(radius) / radius);
    standard_[at++] = x * scale;
    if (at < standard_.size()) standard_[at++] = y * scale;
  }
  for (std::size_t a = 0; a < drawn_.size(); ++a)
    drawn_[a] = dot(factor_.row(a).data(), standard_.data(), a + 1);
  return drawn_;
}

}  // namespace noisefloor
