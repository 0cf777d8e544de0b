#include "stats/agreement/kappa.hpp"

#include <algorithm>
#include <numeric>

namespace noisefloor {
namespace {

constexpr double answers_of_padding = 4;

/// One rater's ratings, whoever else rated the same answers.
class Margin {
 public:
  Margin(std::span<const RatedPair> pairs, double RatedPair::* side, const RatingLevels& levels)
      : shares_(levels.are_grades ? 0 : levels.values.size()) {
    for (const RatedPair& pair : pairs) total += pair.weight;
    for (const RatedPair& pair : pairs) {
      mean_ += pair.weight * pair.*side / total;
      if (!shares_.empty()) shares_[static_cast<std::size_t>(pair.*side)] += pair.weight / total;
    }
    for (const RatedPair& pair : pairs)
      variance_ += pair.weight * std::pow(pair.*side - mean_, 2) / total;
  }

  /// How far one of them, drawn at random, is from this rating on average.
  [[nodiscard]] double distance_from(double rating) const {
    return shares_.empty() ? variance_ + std::pow(rating - mean_, 2)
                           : 1 - shares_[static_cast<std::size_t>(rating)];
  }

  double total = 0;

 private:
  std::vector<double> shares_;
  double mean_ = 0;
  double variance_ = 0;
};

struct KappaTable {
  KappaTable(std::span<const RatedPair> pairs, const RatingLevels& levels)
      : first(pairs, &RatedPair::first, levels),
        second(pairs, &RatedPair::second, levels),
        are_grades(levels.are_grades) {
    for (const RatedPair& pair : pairs) {
      seen += pair.weight * distance(pair) / first.total;
      by_chance += pair.weight * second.distance_from(pair.first) / first.total;
    }
  }

  [[nodiscard]] double distance(const RatedPair& pair) const {
    return are_grades ? std::pow(pair.first - pair.second, 2)
                      : static_cast<double>(pair.first != pair.second);
  }
  [[nodiscard]] double kappa() const { return difference_from_one(seen / by_chance); }
  /// Of one more such pair, of weight 1.
  [[nodiscard]] double influence(const RatedPair& pair) const {
    const double chance = second.distance_from(pair.first) + first.distance_from(pair.second);
    return ((seen * (chance - by_chance) / by_chance) - distance(pair)) / by_chance / first.total;
  }
  static double difference_from_one(double ratio) {
    return is_rounding(1 - ratio, 1) ? 0 : 1 - ratio;
  }

  Margin first;
  Margin second;
  bool are_grades;
  double seen = 0;
  double by_chance = 0;
};

double padding_of(double first, double second, const RatingLevels& levels) {
  const auto count = static_cast<double>(levels.values.size());
  if (levels.are_grades) return answers_of_padding / (count * count);
  // Spread evenly over many classes, nearly all would disagree, and drag a good judge down.
  return answers_of_padding / 2 / (first == second ? count : count * (count - 1));
}

}  // namespace

Kappa kappa_of(std::span<const RatedPair> pairs, std::size_t units, const RatingLevels& levels) {
  std::vector<RatedPair> padded(pairs.begin(), pairs.end());
  for (const double first : levels.values) {
    for (const double second : levels.values)
      padded.push_back(
          {first, second,
           padding_of(first, second, levels) * (levels.weight_of ? levels.weight_of(first) : 1),
           0});
  }
  const KappaTable plain(pairs, levels);
  const KappaTable table(padded, levels);
  Kappa kappa{
      is_rounding(plain.by_chance, table.by_chance) ? std::nullopt : std::optional(plain.kappa()),
      table.kappa(), std::vector<double>(units), 0, 0};
  std::vector<bool> is_rated(units);
  for (const RatedPair& pair : pairs) {
    kappa.influences[pair.unit] += pair.weight * table.influence(pair);
    is_rated[pair.unit] = true;
  }
  for (const RatedPair& cell : std::span(padded).subspan(pairs.size()))
    kappa.padding_variance += std::pow(cell.weight * table.influence(cell), 2) /
                              padding_of(cell.first, cell.second, levels);
  kappa.units = static_cast<double>(std::count(is_rated.begin(), is_rated.end(), true));
  return kappa;
}

Interval kappa_interval(const Kappa& kappa, double alpha) {
  const double variance = std::inner_product(kappa.influences.begin(), kappa.influences.end(),
                                             kappa.influences.begin(), kappa.padding_variance);
  const double value = kappa.value.value_or(kappa.padded);
  return clip(outer(t_interval({kappa.padded, std::sqrt(variance), kappa.units - 1}, alpha,
                               IntervalMethod::padded_t),
                    {value, value, {}}),
              {-1, 1});
}

double p_of_equal_kappas(const Kappa& a, const Kappa& b) {
  const double gap = b.padded - a.padded;
  if (gap * (b.value.value_or(0) - a.value.value_or(0)) <= 0) return 1;
  double variance = a.padding_variance + b.padding_variance;
  for (std::size_t unit = 0; unit < a.influences.size(); ++unit)
    variance += std::pow(b.influences[unit] - a.influences[unit], 2);
  return t_test_p({gap, std::sqrt(variance), a.units - 1});
}

}  // namespace noisefloor
