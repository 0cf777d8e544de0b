#include "analysis/plan/design.hpp"

#include <algorithm>
#include <cmath>

#include "stats/means/anova.hpp"
#include "stats/numeric/search.hpp"
#include "stats/power/mcnemar_power.hpp"
#include "stats/power/melded_power.hpp"
#include "stats/rates/korn_graubard.hpp"
#include "stats/rates/melded.hpp"
#include "stats/rates/wilson.hpp"

namespace noisefloor {

Design::Design(const PlanInputs& inputs) : in_(inputs), sizes_(inputs.cluster_sizes) {
  if (sizes_.empty()) sizes_ = {{inputs.cluster_size.value_or(1), 1}};
}

// Repeats that always agree leave every question's mean at 0 or 1, so McNemar's test still applies.
bool Design::is_padded() const { return is_pass_fail() && averaged_away() > 0; }

bool Design::is_exact() const {
  return is_pass_fail() && !is_padded() && !has_clusters() && design_effect() == 1;
}

double Design::design_effect() const {
  return in_.cluster_deff.value_or(noisefloor::design_effect(weighted_size(sizes_), icc()));
}

std::int64_t Design::units_in(std::int64_t questions) const {
  return (((questions + 1) * cluster_count(sizes_)) - 1) / question_count(sizes_);
}

std::int64_t Design::questions_in(std::int64_t units) const {
  return units * question_count(sizes_) / cluster_count(sizes_);
}

/// The share of one answer's variance that averaging the repeats removes.
double Design::averaged_away() const {
  return (1 - in_.repeat_correlation.value_or(1)) *
         (1 - (1 / static_cast<double>(in_.answers_per_question)));
}

std::optional<Range> Design::possible_gaps() const {
  if (in_.disagreement) return gaps_at_disagreement(in_.baseline, *in_.disagreement);
  if (in_.baseline) return gaps_at_correlation(*in_.baseline, in_.rho.value_or(0));
  return std::nullopt;
}

bool Design::allows(double gap) const {
  constexpr double rounding = 1e-12;
  const auto gaps = possible_gaps();
  return !gaps || (gap >= gaps->low - rounding && gap <= gaps->high + rounding);
}

/// V_A + V_B. With only a disagreement rate it is unknown, and then unused.
double Design::single_variances(double gap) const {
  if (in_.variance) return 2 * *in_.variance;
  if (!in_.baseline) return 0;
  return bernoulli_variance(*in_.baseline) +
         bernoulli_variance(std::clamp(*in_.baseline + gap, 0.0, 1.0));
}

double Design::disagreement_for(double gap) const {
  if (in_.disagreement) return *in_.disagreement;
  const double p = in_.baseline.value_or(0);
  return disagreement_at(p, std::clamp(p + gap, 0.0, 1.0), in_.rho.value_or(0));
}

double Design::correlation_at(double gap) const {
  if (!in_.disagreement) return in_.rho.value_or(0);
  const double of_a = bernoulli_variance(in_.baseline.value_or(0));
  const double spread = std::sqrt(std::max(0.0, of_a * (single_variances(gap) - of_a)));
  return spread == 0 ? 0 : (single_variances(gap) - *in_.disagreement + (gap * gap)) / (2 * spread);
}

double Design::question_variance(double gap) const {
  if (in_.is_of_one_run()) return single_variances(0) / 2 * (1 - averaged_away());
  const double single = in_.variance ? single_variances(gap) * (1 - in_.rho.value_or(0))
                                     : disagreement_for(gap) - (gap * gap);
  constexpr double least = 1e-12;  // at the very edge of the possible gaps it can round to 0
  return std::max((least * single_variances(gap)) + (least * least),
                  single - (single_variances(gap) * averaged_away()));
}

double Design::distance(double gap) const {
  if (!in_.margin) return std::abs(gap);
  return *in_.margin + (in_.lower_is_better ? -gap : gap);
}

TDesign Design::t_design(std::int64_t units, double gap) const {
  return {static_cast<double>(questions_in(units)), static_cast<double>(units - 1), distance(gap),
          variance_at(gap), is_padded() ? pass_fail_padding : 0};
}

const ClusterPower& Design::simulated(std::int64_t units) const {
  if (!latest_simulation_ || latest_simulation_->first != units) {
    latest_simulation_.emplace(units,
                               ClusterPower(sizes_like(sizes_, units), icc(), alpha_per_pair()));
  }
  return latest_simulation_->second;
}

double Design::power(std::int64_t questions, double gap) const {
  if (is_exact()) {
    const Discordance chances =
        discordance(disagreement_for(gap), in_.lower_is_better ? -gap : gap);
    return in_.margin ? MeldedPower(questions, -*in_.margin, alpha_per_pair()).at(chances)
                      : mcnemar_power(questions, chances, alpha_per_pair());
  }
  const std::int64_t units = units_in(questions);
  if (units < 2) return 0;
  if (!has_unequal_clusters()) return t_power(t_design(units, gap), alpha_per_pair());
  return simulated(units).at(distance(gap) / std::sqrt(question_variance(gap)));
}

double Design::half_width(std::int64_t questions) const {
  const auto half = [](Interval interval) { return (interval.high - interval.low) / 2; };
  const auto n = static_cast<double>(questions);
  const double alpha = alpha_per_pair();
  const double rate = in_.baseline.value_or(0);
  if (is_exact() && in_.is_of_one_run()) return half(wilson_interval({rate * n, n}, alpha));
  if (is_exact()) {
    const double split = std::round(n * disagreement_for(0)) / 2;
    return -melded_lower_limit({n - (2 * split), split, split}, alpha);
  }
  const TDesign design = t_design(units_in(questions), 0);
  Estimate estimate{rate, std::sqrt(design.variance / n), design.df};
  if (has_unequal_clusters()) {
    const ClusterPower& clusters = simulated(units_in(questions));
    estimate = {rate, clusters.mean_se() * std::sqrt(question_variance(0)), clusters.df()};
  }
  if (in_.is_of_one_run() && is_pass_fail() && (has_clusters() || design_effect() > 1))
    return half(korn_graubard_interval(estimate, n, alpha));
  return has_unequal_clusters() ? half(t_interval(estimate, alpha, IntervalMethod::cr2))
                                : critical_t(design, alpha) * estimate.se;
}

Maybe<std::int64_t> Design::questions_for(double gap) const {
  constexpr auto most = static_cast<std::int64_t>(limits::planned_questions);
  const auto enough = [&](std::int64_t units) {
    return in_.half_width ? half_width(questions_in(units)) <= *in_.half_width
                          : power(questions_in(units), gap) >= in_.power;
  };
  auto units = is_exact() && in_.goal() == Goal::detect
                   ? mcnemar_questions(discordance(disagreement_for(gap), gap), alpha_per_pair(),
                                       in_.power, most)
                   : first_true_upwards(2, units_in(most), enough);
  if (!units) {
    return unavailable(
        "too_large",
        formatted("That needs more than {} questions, the most that can be planned.", whole(most)));
  }
  // The chance of passing is saw-toothed, so look back from the crossing for an earlier one.
  constexpr std::int64_t look_back = 30;
  if (is_exact() && in_.margin) {
    for (std::int64_t n = *units - 2; n >= std::max<std::int64_t>(2, *units - look_back); --n) {
      if (enough(n)) units = n;
    }
  }
  return questions_in(*units);
}

Maybe<double> Design::gap_for(std::int64_t questions) const {
  const auto shortfall = [&](double gap) { return power(questions, gap) - in_.power; };
  const double widest_graded = 1e12 * std::sqrt(in_.variance.value_or(0));
  const Range gaps = possible_gaps().value_or(Range{0, widest_graded});
  double low = std::max(0.0, gaps.low);
  if (gaps.high <= low || shortfall(gaps.high) < 0) {
    return unavailable("no_detectable_gap",
                       formatted("With {}, no improvement that these inputs allow is detected {} "
                                 "of the time.",
                                 counted(questions, "question"), plain_percent(in_.power)));
  }
  if (shortfall(low) >= 0) return low;
  // Bracket from the standard error upwards, so that the search stays near its answer.
  double high = low + std::sqrt(variance_at(low) / static_cast<double>(questions));
  while (high < gaps.high && shortfall(high) < 0) {
    low = high;
    high *= 2;
  }
  return find_root(shortfall, low, std::min(high, gaps.high));
}

Maybe<double> Design::figure_at(std::int64_t questions) const {
  if (in_.goal() == Goal::detect) return gap_for(questions);
  return in_.margin ? power(questions, in_.delta.value_or(0)) : half_width(questions);
}

Design Design::with_answers(std::int64_t answers_per_question) const {
  Design other(in_);
  other.in_.answers_per_question = answers_per_question;
  const double gap = in_.delta.value_or(0);
  if (in_.icc) {
    other.in_.icc = std::min(1.0, *in_.icc * question_variance(gap) / other.question_variance(gap));
  }
  return other;
}

}  // namespace noisefloor
