#pragma once
// The products of many long vectors with each other, and normal draws that have them as their
// covariances.

#include <span>
#include <vector>

#include "stats/resampling/random.hpp"

namespace noisefloor {

class Gram {
 public:
  /// The vectors must be of one length.
  explicit Gram(std::span<const std::vector<double>> vectors);

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] double at(std::size_t a, std::size_t b) const {
    return products_[(std::max(a, b) * size_) + std::min(a, b)];
  }
  /// The sum of the squares of two vectors' differences.
  [[nodiscard]] double apart(std::size_t a, std::size_t b) const {
    return at(a, a) + at(b, b) - (2 * at(a, b));
  }

 private:
  std::size_t size_;
  std::vector<double> products_;
};

/// By Cholesky's factor. A vector that earlier ones account for adds no noise of its own.
class CorrelatedNormals {
 public:
  explicit CorrelatedNormals(const Gram& covariances);
  std::span<const double> operator()(Random& random);

 private:
  std::vector<std::vector<double>> factor_;  ///< the rows of its lower triangle
  std::vector<double> standard_;
  std::vector<double> drawn_;
};

}  // namespace noisefloor
