#include "estimate/choose.hpp"

#include <utility>

#include "base/text.hpp"
#include "estimate/class_score.hpp"
#include "estimate/judged.hpp"
#include "estimate/judged_by_design.hpp"
#include "estimate/mean.hpp"
#include "estimate/over_tries.hpp"
#include "estimate/quantile.hpp"
#include "estimate/ratio.hpp"
#include "estimate/weighted_mean.hpp"
#include "estimate/wins.hpp"
#include "scores/statistic.hpp"

namespace noisefloor {
namespace {

using Made = std::unique_ptr<Estimand>;

Made named(Made estimand, Nouns nouns) {
  if (estimand->metric.kind == MetricKind::derived) nouns.score = estimand->metric.name;
  estimand->nouns = std::move(nouns);
  return estimand;
}

Made weighed_by_answer(const Scores& scores, const Metric& metric, Ratio::Form form) {
  const auto terms = [](const Answers& answers, Index position) {
    const double weight = answers.extras.at(AnswerColumn::weight, position);
    return Ratio::Terms{weight * answers.scores[position], weight};
  };
  return std::make_unique<Ratio>(scores, metric, terms, form, Ratio::Repeats::pooled);
}

Made estimand_for(const Scores& scores, MeanScore /*spec*/) {
  return std::make_unique<Mean>(scores);
}

Made estimand_for(const Scores& scores, const WinRate& games) {
  return named(games.is_pooled
                   ? weighed_by_answer(scores, win_rate_metric(false), Ratio::Form::plain)
                   : std::make_unique<Wins>(scores),
               {.id = "win_rate",
                .of = games.opponent.empty() ? "" : " against " + shortened(games.opponent, 60)});
}

Made ratio_of_columns(const Scores& scores) {
  const auto terms = [](const Answers& answers, Index position) {
    const double bottom = answers.extras.at(AnswerColumn::weight, position);
    return Ratio::Terms{(bottom == 0 ? 1 : bottom) * answers.scores[position], bottom};
  };
  const std::string& columns = scores.metric.name;
  const Metric metric{.name = "pooled " + (columns.empty() ? "ratio" : shortened(columns, 60)),
                      .kind = MetricKind::derived,
                      .range = scores.metric.range,
                      .lower_is_better = scores.metric.lower_is_better,
                      .has_failures = false};
  return named(
      std::make_unique<Ratio>(scores, metric, terms, Ratio::Form::plain, Ratio::Repeats::pooled),
      {"ratio"});
}

Made estimand_for(const Scores& scores, RatioOfSums ratio) {
  if (ratio.is_of_columns) return ratio_of_columns(scores);
  const bool is_power = ratio.is_perplexity;
  const Metric metric{.name = is_power ? "perplexity" : "weighted mean",
                      .kind = MetricKind::derived,
                      .range = is_power ? std::nullopt : scores.metric.range,
                      .lower_is_better = scores.metric.lower_is_better,
                      .has_failures = false,
                      .least = is_power ? std::optional(1.0) : std::nullopt};
  return named(
      weighed_by_answer(scores, metric, is_power ? Ratio::Form::exponential : Ratio::Form::plain),
      {is_power ? "perplexity" : "ratio"});
}

Made estimand_for(const Scores& scores, ClassMetric kind) {
  const auto& [names, targets, positive] = scores.classes;
  return named(std::make_unique<ClassScore>(scores, kind, positive),
               {.id = std::string(class_metric_names.at(std::to_underlying(kind))),
                .of = kind == ClassMetric::macro_f1 ? "" : " for " + quote(names[positive])});
}

Made estimand_for(const Scores& scores, const Quantile& quantile) {
  return named(std::make_unique<QuantileOf>(scores, quantile), {quantile.name});
}

Made estimand_for(const Scores& scores, OverTries tries) {
  return named(std::make_unique<MeanOverTries>(scores, tries), {name_of(tries)});
}

/// Ratings are fitted to all the battles at once, so this gives only their scale and their nouns.
Made estimand_for(const Scores& scores, const Battles& /*spec*/) {
  return named(std::make_unique<Mean>(scores), {.id = "rating", .evidence = "battles"});
}

}  // namespace

std::unique_ptr<const Estimand> make_estimand(const Scores& scores, std::vector<double> weights,
                                              bool are_chosen) {
  Made each = std::visit([&](const auto& spec) { return estimand_for(scores, spec); }, scores.spec);
  if (scores.has_labels) {
    each = named(scores.has_random_labels() ? Made(std::make_unique<Judged>(scores))
                                            : std::make_unique<JudgedByDesign>(scores),
                 {each->nouns.id, "", each->nouns.of, "labels", ", by the judge"});
    each->doubt = labels_doubt(scores, !weights.empty());
  }
  if (!weights.empty()) each = std::make_unique<WeightedMean>(std::move(each), std::move(weights));
  each->has_chosen_weights = are_chosen;
  return each;
}

std::unique_ptr<const Estimand> pooled_over_answers(const Estimand& mean) {
  const auto terms = [](const Answers& answers, Index position) {
    return Ratio::Terms{answers.scores[position], 1};
  };
  Metric metric = mean.metric;
  metric.kind = MetricKind::derived;
  return weighed_like(mean, std::make_unique<Ratio>(mean.scores, metric, terms, Ratio::Form::plain,
                                                    Ratio::Repeats::pooled));
}

std::unique_ptr<const Estimand> weighed_like(const Estimand& estimand,
                                             std::unique_ptr<const Estimand> other) {
  if (!estimand.is_weighted()) return other;
  return std::make_unique<WeightedMean>(std::move(other), weights_of(estimand));
}

}  // namespace noisefloor
