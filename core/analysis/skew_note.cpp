// The warning for an interval on values that are too few for their shape.
#include <cmath>

#include "analysis/readings.hpp"

namespace noisefloor {
namespace {

constexpr std::size_t fewest_to_judge = 10;

/// What each cluster adds to the estimate's error.
std::vector<double> cluster_totals(const Scores& scores, std::span<const Index> questions,
                                   std::span<const double> values) {
  const double mean = moments_of(values).mean;
  return mapped(group_by_cluster(scores, questions)->moments(values),
                [&](const Moments& cluster) { return cluster.count * (cluster.mean - mean); });
}

std::optional<Note> note_on(std::span<const double> units, const std::string& noun) {
  // Cochran's rule: t wants about 25 times the squared skewness in units.
  const double skew = skewness(units);
  if (std::abs(skew) < 0.5 || static_cast<double>(units.size()) >= 28 + (25 * skew * skew))
    return std::nullopt;
  return Note{"skewed_scores",
              formatted("These {} are skewed (skewness {}), and few for that. The interval may "
                        "be too narrow, so do not lean on a close call.",
                        counted(units.size(), noun), fixed(skew, 1))};
}

}  // namespace

std::optional<Note> skew_note(const Scores& scores, std::span<const Index> questions,
                              std::span<const double> values, const Maybe<Interval>& interval) {
  if (!interval) return std::nullopt;
  if (interval->method == IntervalMethod::cr2 || interval->method == IntervalMethod::korn_graubard)
    return note_on(cluster_totals(scores, questions, values), scores.clusters.noun);
  if (interval->method != IntervalMethod::t || values.size() < 2) return std::nullopt;
  if (auto note = note_on(values, "value"); note || values.size() >= fewest_to_judge) return note;
  return Note{"few_scores",
              formatted("Only {} values cannot show whether such scores are skewed. If they are, "
                        "the interval is too narrow.",
                        values.size())};
}

}  // namespace noisefloor
