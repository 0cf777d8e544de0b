#include "stats/power/mcnemar_power.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

#include "stats/numeric/search.hpp"
#include "stats/rates/mcnemar.hpp"

namespace noisefloor {
namespace {

/// P(X ≤ k) for X ~ Binomial(m, θ), kept up to date in a few multiplications as m and k step up.
class BinomialWalk {
 public:
  BinomialWalk(double m, double k, double theta)
      : m_(m),
        k_(k),
        theta_(theta),
        mass_(pdf(Binomial{m, theta}, k)),
        tail_(cdf(Binomial{m, theta}, k)) {}

  void add_trial() {
    tail_ -= theta_ * mass_;
    m_ += 1;
    mass_ *= (1 - theta_) * m_ / (m_ - k_);
  }

  void add_success() {
    mass_ = next_mass();
    tail_ += mass_;
    k_ += 1;
  }

  [[nodiscard]] double k() const { return k_; }
  [[nodiscard]] double tail() const { return tail_; }
  [[nodiscard]] double next_mass() const {
    return mass_ * (m_ - k_) / (k_ + 1) * theta_ / (1 - theta_);
  }

 private:
  double m_;
  double k_;
  double theta_;
  double mass_;
  double tail_;
};

/// The chance of rejecting at each number of disagreements from `first` on.
struct Rejections {
  std::int64_t first;
  std::vector<double> chances;
};

Rejections rejections(std::int64_t first, std::int64_t last, Discordance chances, double alpha) {
  Rejections result{first, std::vector<double>(static_cast<std::size_t>(last - first + 1))};
  const auto rejects = [&](double wins, double m) { return sign_test_tail(wins, m) <= alpha / 2; };
  std::int64_t start = first;
  while (start <= last && !rejects(0, static_cast<double>(start))) ++start;
  if (start > last) return result;

  const auto trials = static_cast<double>(start);
  const auto too_many = [&](std::int64_t k) { return !rejects(static_cast<double>(k), trials); };
  const auto critical = static_cast<double>(first_true(0, start, too_many) - 1);
  const double theta = std::min(chances.a_only, chances.b_only) / (chances.a_only + chances.b_only);
  BinomialWalk null(trials, critical, 0.5);
  BinomialWalk truth(trials, critical, theta);
  for (std::int64_t m = start; m <= last; ++m) {
    result.chances[static_cast<std::size_t>(m - first)] = truth.tail();
    null.add_trial();
    truth.add_trial();
    // Where the walk's rounding could decide, ask the test itself.
    const double excess = ((null.tail() + null.next_mass()) / (alpha / 2)) - 1;
    if (std::abs(excess) < 1e-9 ? rejects(null.k() + 1, static_cast<double>(m + 1)) : excess < 0) {
      null.add_success();
      truth.add_success();
    }
  }
  return result;
}

/// Rejection chances from `deviations` standard deviations below the expected disagreements to
/// where no mass is left above.
Rejections rejections_around(std::int64_t n, Discordance chances, double alpha, double deviations) {
  const double mean = static_cast<double>(n) * (chances.a_only + chances.b_only);
  const auto first = static_cast<std::int64_t>(mean - (deviations * std::sqrt(mean)) - 40);
  const auto last = static_cast<std::int64_t>(mean + (9 * std::sqrt(mean)) + 40);
  return rejections(std::max<std::int64_t>(0, first), std::min(n, last), chances, alpha);
}

/// The mean chance of rejecting over M ~ Binomial(n, d), summed outwards from M's mode.
double expected(const Rejections& table, std::int64_t n, double d) {
  const std::int64_t last = std::min(n, table.first + std::ssize(table.chances) - 1);
  const auto trials = static_cast<double>(n);
  const auto mode = std::clamp(static_cast<std::int64_t>((trials + 1) * d), table.first, last);
  const auto at = [&](std::int64_t m) {
    return table.chances[static_cast<std::size_t>(m - table.first)];
  };
  constexpr double negligible = 1e-18;
  double sum = at(mode);
  double mass = 1;
  double weight = 1;
  for (std::int64_t m = mode + 1; m <= last && weight > negligible; ++m) {
    weight *= static_cast<double>(n - m + 1) * d / (static_cast<double>(m) * (1 - d));
    sum += weight * at(m);
    mass += weight;
  }
  weight = 1;
  for (std::int64_t m = mode - 1; m >= table.first && weight > negligible; --m) {
    weight *= static_cast<double>(m + 1) * (1 - d) / (static_cast<double>(n - m) * d);
    sum += weight * at(m);
    mass += weight;
  }
  return std::clamp(sum / mass, 0.0, 1.0);
}

double disagreement(Discordance chances) { return std::min(1.0, chances.a_only + chances.b_only); }

}  // namespace

double mcnemar_power(std::int64_t questions, Discordance chances, double alpha) {
  if (disagreement(chances) == 0) return 0;
  return expected(rejections_around(questions, chances, alpha, 9), questions,
                  disagreement(chances));
}

std::optional<std::int64_t> mcnemar_questions(Discordance chances, double alpha, double power,
                                              std::int64_t most) {
  const auto crossing = first_true_upwards(
      1, most, [&](std::int64_t n) { return mcnemar_power(n, chances, alpha) >= power; });
  if (!crossing) return std::nullopt;

  // Power is saw-toothed, so an earlier n may reach it too. The running maximum of the rejection
  // chances gives a bound that only rises with n: once that falls short, every smaller n does.
  const Rejections table = rejections_around(*crossing, chances, alpha, 40);
  Rejections bound = table;
  double highest = 0;
  for (double& chance : bound.chances) chance = highest = std::max(highest, chance);
  const double d = disagreement(chances);
  std::int64_t smallest = *crossing;
  for (std::int64_t n = smallest - 1; n > table.first && expected(bound, n, d) >= power; --n) {
    if (expected(table, n, d) >= power) smallest = n;
  }
  return smallest;
}

}  // namespace noisefloor
