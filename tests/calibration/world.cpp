#include "world.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "base/text.hpp"

namespace noisefloor::calibration {
namespace {

constexpr std::array star_cuts{-2.0, -1.6, -1.2, -0.6};
constexpr double credit_cut = 1.2816;

double graded_score(Kind kind, double z) {
  if (kind == Kind::lognormal) return std::exp(z);
  if (kind == Kind::stars)
    return 1.0 + std::ranges::count_if(star_cuts, [&](double cut) { return z > cut; });
  if (kind == Kind::rare_credit) return z > credit_cut ? -std::expm1(credit_cut - z) : 0;
  return z;
}

using Levels = std::array<double, 2>;

/// By Marsaglia's polar method.
Levels correlated(double correlation, Random& random) {
  for (;;) {
    const double x = (2 * random.uniform()) - 1;
    const double y = (2 * random.uniform()) - 1;
    const double square = (x * x) + (y * y);
    if (square >= 1 || square == 0) continue;
    const double scale = std::sqrt(-2 * std::log(square) / square);
    return {scale * x,
            scale * ((correlation * x) + (std::sqrt(1 - (correlation * correlation)) * y))};
  }
}

/// Adds one question's answers, and gives the mean of endlessly many.
double answer(const World& world, double centre, Random& random, Sample& sample) {
  const int count = world.fewest_answers +
                    static_cast<int>(random.below(world.most_answers - world.fewest_answers + 1));
  const double noise = std::sqrt(1 - world.between_repeats);
  const bool is_pass_fail = world.kind == Kind::pass_fail;
  const double chance = noise == 0 ? (centre > 0 ? 1 : 0) : normal_cdf(centre / noise);
  std::array<double, 10> scores{};
  for (int i = 0; i < count; ++i) {
    scores.at(i) = is_pass_fail ? (random.uniform() < chance ? 1 : 0)
                                : graded_score(world.kind,
                                               centre + (noise == 0 ? 0 : noise * random.normal()));
  }
  sample.pass_fail = is_pass_fail;
  sample.add(static_cast<Index>(sample.questions.size()),
             moments_of(std::span(scores).first(count)));
  return is_pass_fail ? chance : centre;
}

}  // namespace

std::string World::setting() const {
  constexpr std::array names{"", "normal", "lognormal", "stars", "rare credit"};
  std::string text = kind == Kind::pass_fail ? formatted("rate {}", rate)
                                             : names.at(static_cast<std::size_t>(kind));
  if (lead != 0) text += formatted(", B {} sd ahead", lead);
  text += formatted(", pairing {}", between_runs);
  if (most_answers > 1) {
    const std::string from =
        fewest_answers < most_answers ? formatted("{} to ", fewest_answers) : "";
    text += formatted(", {}{} answers at r {}", from, most_answers, between_repeats);
  }
  if (cluster_sizes.front() > 1) {
    text += formatted(", {} {} clusters at ICC {}", cluster_sizes.size(),
                      cluster_sizes.front() == cluster_sizes.back() ? "equal" : "unequal",
                      within_cluster);
  }
  return text;
}

int World::questions() const { return std::reduce(cluster_sizes.begin(), cluster_sizes.end()); }

double World::mean_at(double run_lead) const {
  if (kind == Kind::pass_fail) return normal_cdf(run_lead - normal_upper_quantile(rate));
  if (kind == Kind::lognormal) return std::exp(run_lead + 0.5);
  if (kind == Kind::normal) return run_lead;
  if (kind == Kind::rare_credit) {
    const double above = run_lead - credit_cut;
    return normal_cdf(above) - (std::exp(0.5 - above) * normal_cdf(above - 1));
  }
  double mean = 1;
  for (const double cut : star_cuts) mean += normal_cdf(run_lead - cut);
  return mean;
}

Scores World::scores() const {
  Scores made;
  if (kind == Kind::pass_fail || kind == Kind::rare_credit)
    made.metrics.front().range = Range{0, 1};
  if (kind == Kind::stars) made.metrics.front().range = Range{1, 5};
  made.clusters.declared = cluster_sizes.front() > 1;
  for (Index cluster = 0; made.clusters.declared && cluster < cluster_sizes.size(); ++cluster)
    made.clusters.of.insert(made.clusters.of.end(), cluster_sizes[cluster], cluster);
  return made;
}

Drawn draw(const World& world, Random& random) {
  Drawn drawn;
  PairedSample& pair = drawn.pair;
  const double n = world.questions();
  const double offset = world.kind == Kind::pass_fail ? -normal_upper_quantile(world.rate) : 0;
  const double of_cluster = std::sqrt(world.between_repeats * world.within_cluster);
  const double of_question = std::sqrt(world.between_repeats * (1 - world.within_cluster));
  for (Sample* sample : {&pair.a, &pair.b}) sample->answers.reserve(world.questions());
  for (const int size : world.cluster_sizes) {
    const Levels common = of_cluster > 0 ? correlated(world.between_runs, random) : Levels{};
    for (int i = 0; i < size; ++i) {
      const Levels own = correlated(world.between_runs, random);
      const auto centre = [&](std::size_t run) {
        return offset + (of_cluster * common.at(run)) + (of_question * own.at(run));
      };
      const double a = answer(world, centre(0), random, pair.a);
      const double b = answer(world, centre(1) + world.lead, random, pair.b);
      pair.differences.push_back(
          difference_of(pair.a.contributions.back(), pair.b.contributions.back()));
      drawn.rerun_mean += a / n;
      drawn.rerun_gap += (b - a) / n;
    }
  }
  return drawn;
}

}  // namespace noisefloor::calibration
