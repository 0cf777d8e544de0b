// Whether some of a benchmark's questions look like a random draw from them all.
#include <algorithm>

#include "analysis/fixed/whole.hpp"
#include "base/text.hpp"
#include "stats/means/surprise.hpp"

namespace noisefloor {
namespace {

/// Of each of the kinds of check below. It is low, as a failed one wastes what the part cost.
constexpr double random_part_alpha = 2e-4;
constexpr std::size_t most_groups_of_a_part = 200;

/// Of the part's mean, in its standard errors under a random draw.
double departure_of(std::span<const double> values, std::span<const Index> part) {
  if (all_equal(values, largest_magnitude(values))) return 0;
  const Moments all = moments_of(values);
  const auto n = static_cast<double>(part.size());
  return (average_of(mapped(part, [&](Index it) { return values[it]; })) - all.mean) /
         std::sqrt(all.variance() * ((1 / n) - (1 / all.count)));
}

/// Kolmogorov's bound on the chance that a random part lies so unevenly along an order.
double p_of_even_spread(std::span<const Index> order, const std::vector<bool>& is_drawn) {
  const auto all = static_cast<double>(order.size());
  const auto n =
      static_cast<double>(std::ranges::count_if(order, [&](Index it) { return is_drawn[it]; }));
  if (n == 0 || n == all) return 1;
  double excess = 0;
  double widest = 0;
  for (const Index question : order) {
    excess += (is_drawn[question] ? 1 / n : 0) - (1 / all);
    widest = std::max(widest, std::abs(excess));
  }
  return 2 * std::exp(-2 * widest * widest * n / (1 - (n / all)));
}

/// The named questions by their numbers, as the alphabet has them, and as the first file does.
std::vector<std::vector<Index>> usual_orders(const Scores& earlier) {
  std::vector<Index> named = all_questions(earlier);
  named.resize(earlier.named);
  std::vector orders(3, named);
  std::ranges::sort(orders[1], {}, [&](Index it) { return earlier.questions[it]; });
  const Answers& first = earlier.runs.front().answers();
  std::erase_if(orders[2],
                [&](Index it) { return !first.has(it) || first.to(it).front().row == none; });
  std::ranges::sort(orders[2], {}, [&](Index it) {
    return std::pair(first.to(it).front().part, first.to(it).front().row);
  });
  return orders;
}

std::vector<Tag> groups_of(const Scores& earlier) {
  std::vector<Tag> groups = earlier.tags;
  const std::size_t tags = groups.size();
  for (const std::string& name : earlier.clusters.names.all()) groups.push_back({name});
  for (Index question = 0; question < earlier.clusters.of.size(); ++question) {
    if (const Index cluster = earlier.clusters.of[question]; cluster != none)
      groups[tags + cluster].questions.push_back(question);
  }
  std::ranges::stable_sort(groups, std::greater{},
                           [](const Tag& it) { return it.questions.size(); });
  groups.resize(std::min(groups.size(), most_groups_of_a_part));
  return groups;
}

}  // namespace

std::optional<std::string> why_not_random(const Scores& earlier, std::span<const double> means,
                                          std::span<const Index> part) {
  std::vector<bool> is_drawn(means.size());
  for (const Index question : part) is_drawn[question] = true;
  for (const std::vector<Index>& order : usual_orders(earlier)) {
    if (p_of_even_spread(order, is_drawn) < random_part_alpha)
      return "their ids lie close together";
  }
  const double most = normal_upper_quantile(random_part_alpha / 2);
  if (const double departure = departure_of(means, part); std::abs(departure) > most)
    return formatted("earlier runs found them {} than the rest",
                     earlier.metric.is_gain(departure) ? "easier" : "harder");
  const double mean = average_of(means);
  if (const double departure =
          departure_of(mapped(means, [&](double it) { return std::abs(it - mean); }), part);
      std::abs(departure) > most)
    return formatted("they hold too {} of those that nearly all earlier runs pass or fail",
                     departure > 0 ? "many" : "few");
  const std::vector<Tag> groups = groups_of(earlier);
  for (const Tag& group : groups) {
    std::vector<double> is_member(means.size());
    for (const Index question : group.questions) is_member[question] = 1;
    Surprise surprise;
    surprise.add(is_member, mapped(part, [&](Index it) { return is_member[it]; }));
    if (surprise.p() * static_cast<double>(groups.size()) < random_part_alpha)
      return formatted("they hold too {} of {}", surprise.is_high() ? "many" : "few",
                       quote(group.name));
  }
  return std::nullopt;
}

}  // namespace noisefloor
