#include "analysis/plan/labels.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/mapped.hpp"
#include "base/numbers.hpp"
#include "estimate/judged.hpp"
#include "estimate/judged_by_design.hpp"
#include "stats/means/t_test.hpp"
#include "stats/numeric/search.hpp"
#include "stats/numeric/spacing.hpp"

namespace noisefloor {

namespace {

/// A judge of answers that pass at some rate.
struct PlannedJudge {
  double rate;
  double passes_bad;
  double fails_good;

  [[nodiscard]] double passes() const {
    return (rate * (1 - fails_good)) + ((1 - rate) * passes_bad);
  }

  /// What n labels that are drawn by its verdict add to the variance of one run's score.
  [[nodiscard]] double variance_by_verdict(double n) const {
    const double of_passes = std::clamp(n * share_of_passes_to_label(passes()),
                                        fewest_labels_of_a_kind, n - fewest_labels_of_a_kind);
    double variance = 0;
    for (const auto& [share, wrong, labels] :
         {std::array{passes(), (1 - rate) * passes_bad, of_passes},
          std::array{1 - passes(), rate * fails_good, n - of_passes}})
      variance += (wrong * (share - wrong) / labels) + (share * share / (labels * (labels - 1)));
    return variance;
  }

  /// Of one run's score, with half of n labels on answers that people pass.
  [[nodiscard]] double half_width_by_label(double n, double judged, double alpha) const {
    if (passes_bad + fails_good >= 1) return 1;
    const Interval interval =
        rogan_gladen_interval({{judged * passes(), judged},
                               {n / 2 * (1 - fails_good), n / 2 * fails_good, n / 2 * passes_bad,
                                n / 2 * (1 - passes_bad)}},
                              alpha);
    return (interval.high - interval.low) / 2;
  }
};

}  // namespace

double half_width_with_labels(const Design& design, std::int64_t labels, LabelDesign drawn) {
  constexpr int splits = 40;
  const PlanInputs& in = design.inputs();
  const double rate = *in.baseline;
  const double errors = 1 - *in.judge_agreement;
  const double of_labels = in.is_of_one_run() ? rate * (1 - rate) : design.question_variance(0);
  const auto n = static_cast<double>(labels);
  const Range false_passes{std::max(0.0, errors - rate), std::min(errors, 1 - rate)};
  const double t = t_upper_quantile(design.alpha_per_pair() / 2, n - 2);
  double worst = 0;
  for (int split = 0; split <= splits; ++split) {
    const double share = false_passes.low + (false_passes.width() * split / splits);
    const double passes_bad = share / (1 - rate);
    const double fails_good = (errors - share) / rate;
    // The judge's score is a constant, plus this multiple of the label, plus noise.
    const double follows = 1 - passes_bad - fails_good;
    const double noise =
        ((1 - rate) * passes_bad * (1 - passes_bad)) + (rate * fails_good * (1 - fails_good));
    const double of_judge =
        (follows * follows * of_labels) + ((in.is_of_one_run() ? 1 : 2) * noise);
    const double slope =
        of_judge > 1e-12 ? std::clamp(follows * of_labels / of_judge, 0.0, 1.0) : 0;
    const double residual =
        of_labels - (2 * slope * follows * of_labels) + (slope * slope * of_judge);
    const PlannedJudge judge{rate, passes_bad, fails_good};
    const double runs = in.is_of_one_run() ? 1 : 2;
    const auto judged = static_cast<double>(*in.judged);
    const double variance = drawn == LabelDesign::random
                                ? (residual / n) + (pass_fail_padding / (n * (n - 2))) +
                                      (slope * slope * of_judge / judged)
                                : (runs * judge.variance_by_verdict(n)) +
                                      (std::min(of_judge, runs * rate * (1 - rate)) / judged);
    worst = std::max(
        worst, drawn == LabelDesign::by_label
                   ? std::sqrt(runs) * judge.half_width_by_label(n, judged, design.alpha_per_pair())
                   : t * std::sqrt(variance));
  }
  return worst;
}

LabelPlan plan_labels(const Design& design, std::int64_t unaided) {
  const PlanInputs& in = design.inputs();
  const std::int64_t judged = *in.judged;
  const auto fewest = static_cast<std::int64_t>(fewest_labels);
  const auto is_enough = [&](std::int64_t labels) {
    return half_width_with_labels(design, labels) <= *in.half_width;
  };
  if (!is_enough(judged)) {
    // To a tenth of a point, upwards.
    const double reachable =
        std::ceil(1000 * half_width_with_labels(design, std::max(fewest, judged / 2))) / 1000;
    const std::int64_t enough = 2 * std::max(unaided, judged);
    refuse({.code = "impossible_plan",
            .message =
                formatted("{} are too few for that precision, even if people label them all. The "
                          "judge must score well over {}.",
                          counted(judged, "question"), whole(unaided)),
            .field = "judged",
            .choices = {
                {"half_width", rounded(reachable, 4), "Aim for ±" + plain_points(reachable)},
                {"judged", formatted("{}", enough), "Have the judge score " + whole(enough)}}});
  }
  LabelPlan plan{first_true(fewest - 1, judged, is_enough)};
  for (const auto& [drawn, count] :
       {std::pair(LabelDesign::by_judge, &plan.by_judge), {LabelDesign::by_label, &plan.by_label}})
    *count = first_true_upwards(fewest, judged, [&](std::int64_t labels) {
      return half_width_with_labels(design, labels, drawn) <= *in.half_width;
    });
  std::set sizes{plan.labels};
  for (const double size :
       round_values({0, static_cast<double>(std::min(judged, 3 * plan.labels))}, 30)) {
    if (std::llround(size) >= std::max(fewest, plan.labels / 5)) sizes.insert(std::llround(size));
  }
  plan.curve = mapped(sizes, [&](std::int64_t labels) {
    return LabelPlan::Point{labels, half_width_with_labels(design, labels)};
  });
  return plan;
}

}  // namespace noisefloor
