#include "estimate/choose.hpp"

#include <array>
#include <utility>

#include "estimate/class_score.hpp"
#include "estimate/judged.hpp"
#include "estimate/mean.hpp"
#include "estimate/ratio.hpp"
#include "estimate/weighted_mean.hpp"
#include "estimate/wins.hpp"

namespace noisefloor {
namespace {

Ratio::Terms weighted_score(const Answers& answers, Index position) {
  const double weight = answers.asides.at(Aside::weight, position);
  return {weight * answers.columns.front()[position], weight};
}

std::unique_ptr<Estimand> by_question(const Scores& scores) {
  const Makeup& makeup = scores.makeup;
  if (makeup.has_labels) return std::make_unique<Judged>(scores);
  if (makeup.class_metric != ClassMetric::accuracy)
    return std::make_unique<ClassScore>(scores, makeup.class_metric, makeup.positive);
  if (makeup.formula == Formula::mean || !scores.battles.empty())
    return std::make_unique<Mean>(scores);
  if (makeup.formula == Formula::wins) return std::make_unique<Wins>(scores);

  Metric metric = win_rate_metric(false);
  if (makeup.formula != Formula::pooled_wins) {
    metric = {.name = makeup.formula == Formula::perplexity ? "perplexity" : "weighted mean",
              .kind = MetricKind::derived,
              .lower_is_better = scores.metrics.front().lower_is_better,
              .has_failures = false};
  }
  if (makeup.formula == Formula::perplexity) metric.least = 1;
  return std::make_unique<Ratio>(
      scores, metric, weighted_score,
      makeup.formula == Formula::perplexity ? Ratio::Form::exponential : Ratio::Form::plain,
      Ratio::Repeats::pooled);
}

}  // namespace

std::unique_ptr<const Estimand> make_estimand(const Scores& scores, std::vector<double> weights) {
  std::unique_ptr<Estimand> estimand = by_question(scores);
  if (scores.makeup.has_labels) estimand->doubt = labels_doubt(scores, !weights.empty());
  if (weights.empty()) return estimand;
  auto average = std::make_unique<WeightedMean>(std::move(estimand), std::move(weights));
  average->doubt = average->unweighted().doubt;
  return average;
}

std::unique_ptr<const Estimand> weighed_like(const Estimand& estimand,
                                             std::unique_ptr<const Estimand> other) {
  if (!estimand.is_weighted()) return other;
  return std::make_unique<WeightedMean>(std::move(other), weights_of(estimand));
}

std::string_view estimand_id(const Scores& scores) {
  const Makeup& makeup = scores.makeup;
  if (!scores.battles.empty()) return "rating";
  if (makeup.class_metric != ClassMetric::accuracy)
    return class_metric_names.at(std::to_underlying(makeup.class_metric));
  return is_of_games(makeup.formula) ? "win_rate"
                                     : formula_names.at(std::to_underlying(makeup.formula));
}

}  // namespace noisefloor
