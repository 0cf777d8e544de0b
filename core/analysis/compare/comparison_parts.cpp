#include "analysis/compare/comparison_parts.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/plan/forecast.hpp"
#include "estimate/mean.hpp"
#include "stats/multiple/holm.hpp"
#include "stats/rates/paired_rates.hpp"

namespace noisefloor {
namespace {

constexpr std::size_t clusters_retested = 15;

PartialGap gap_of(const Estimand& estimand, std::string_view name, const PairedInfluences& pair) {
  PartialGap gap{std::string(name), pair.a.size(), pair.a.value(), pair.b.value(), pair.gap()};
  if (pair.is_unpaired) {
    gap.questions += pair.b.size();
    return gap;
  }
  for (const double difference : pair.differences) {
    if (difference != 0) ++(estimand.metric.is_gain(difference) ? gap.fixes : gap.regressions);
  }
  return gap;
}

std::optional<double> p_without(const Estimand& estimand, const PairedInfluences& pair,
                                const Comparison& comparison, Index cluster) {
  std::vector<Index> rest = pair.questions();
  std::erase_if(rest,
                [&](Index question) { return estimand.scores.clusters.of[question] == cluster; });
  const auto inference = infer_gap(
      estimand, estimand.pair(comparison.run_a->answers(), comparison.run_b->answers(), rest),
      comparison.scope, std::nullopt);
  if (!inference || !inference->test) return std::nullopt;
  return inference->test->p;
}

/// To four digits, as they are to be shown in fields that a person edits.
double tidy(double value) { return to_digits(value, 4); }

/// The gap to plan for is the user's to name, never the one observed. Three points is a start.
PlanInputs plan_like(PairedTable table, const CompareOptions& options, bool lower_is_better) {
  PlanInputs inputs{.alpha = options.alpha};
  inputs.lower_is_better = lower_is_better;
  inputs.disagreement = tidy(table.disagreements() / table.total());
  inputs.delta = std::min(options.margin.value_or(0.03), *inputs.disagreement);
  inputs.baseline = tidy((table.both + table.a_only) / table.total());
  const Range gaps = gaps_at_disagreement(inputs.good_rate(), *inputs.disagreement);
  if (inputs.delta <= gaps.low || inputs.delta >= gaps.high) inputs.baseline.reset();
  return inputs;
}

}  // namespace

Pairing pairing_of(const PairedInfluences& pair) {
  if (pair.differences.size() < 2) return {};
  const Moments a = moments_of(pair.a.contributions);
  const Moments b = moments_of(pair.b.contributions);
  const double unpaired = a.variance() + b.variance();
  Pairing pairing{correlation(pair.a.contributions, a, pair.b.contributions, b),
                  std::sqrt(unpaired / pair.a.size()), std::nullopt};
  if (pairing.correlation)
    pairing.variance_saved = 1 - (moments_of(pair.differences).variance() / unpaired);
  return pairing;
}

std::vector<TestResult> diagnostics_of(const Estimand& estimand, const PairedInfluences& pair,
                                       const Comparison& comparison) {
  std::vector<TestResult> tests;
  const double scale = pair.scale();
  const auto add_t = [&](Test test, Estimate estimate) {
    if (!is_rounding(estimate.se, scale))
      tests.push_back({test, t_test_p({*comparison.difference, estimate.se, estimate.df})});
  };
  const double n = pair.a.size();
  if (n < 2) return tests;
  if (pair.pass_fail()) add_t(Test::paired_t, mean_estimate(moments_of(pair.differences)));
  if (!pair.binary()) {
    if (pair.pass_fail())
      add_t(Test::padded_paired_t, mean_estimate(moments_of(pair.differences), pass_fail_padding));
    PairedTable signs;
    for (const double d : pair.differences) {
      signs.a_only += static_cast<double>(d < 0);
      signs.b_only += static_cast<double>(d > 0);
    }
    tests.push_back({Test::sign, mcnemar_p(signs)});
  }
  add_t(Test::unpaired_t, {0, comparison.pairing.unpaired_se.value_or(0), (2 * n) - 2});
  if (comparison.inferences[Scope::clusters]) {
    add_t(Test::cr1,
          cr1_estimate(
              group_by_cluster(estimand.scores, pair.questions())->moments(pair.differences)));
  }
  return tests;
}

std::vector<SliceGap> slice_gaps(const Estimand& estimand, const Comparison& comparison) {
  const CompareOptions& options = comparison.options;
  std::vector<SliceGap> slices;
  std::vector<double> p_values;
  for (const Tag& tag : estimand.scores.tags) {
    if (tag.is_scanned) continue;
    const PairedInfluences pair =
        estimand.pair(comparison.run_a->answers(), comparison.run_b->answers(), tag.questions);
    if (pair.differences.empty()) continue;
    SliceGap& slice = slices.emplace_back(gap_of(estimand, tag.name, pair), Scope::questions,
                                          too_few(options.min_slice));
    if (!estimand.is_mean()) {
      const Mean plain(estimand.scores);
      const PartialGap counts = gap_of(
          plain, "",
          plain.pair(comparison.run_a->answers(), comparison.run_b->answers(), tag.questions));
      slice.gap.regressions = counts.regressions;
      slice.gap.fixes = counts.fixes;
    }
    if (std::min(pair.a.questions.size(), pair.b.questions.size()) < options.min_slice) continue;
    slice.scope = slice_scope(comparison.scope, [&](Scope scope) {
      return infer_gap(estimand, pair, scope, std::nullopt);
    });
    slice.inference = infer_gap(estimand, pair, slice.scope, options.alpha);
    if (const auto& test = slice.inference->test) p_values.push_back(test->p);
  }
  const std::vector<double> adjusted = holm_adjust(p_values);
  auto next = adjusted.begin();
  for (SliceGap& slice : slices) {
    if (slice.inference && slice.inference->test) slice.p_holm = *next++;
    slice.is_real = slice.p_holm && *slice.p_holm <= options.alpha;
  }
  return slices;
}

void add_flips(const Scores& scores, std::span<const Index> shared, Comparison& comparison) {
  comparison.flips = {"", shared.size(), comparison.regressions.size(), comparison.fixes.size()};
  if (scores.benchmarks.size() < 2) return;
  std::vector<Flips> flips =
      mapped(scores.benchmarks, [](const Benchmark& it) { return Flips{it.name}; });
  std::vector<Flips*> home(scores.questions.size());
  for (std::size_t at = 0; at < flips.size(); ++at) {
    for (const Index question : scores.benchmarks[at].questions) home[question] = &flips[at];
  }
  for (const Index question : shared) ++home[question]->questions;
  for (const Index question : comparison.regressions) ++home[question]->regressions;
  for (const Index question : comparison.fixes) ++home[question]->fixes;
  std::erase_if(flips, [](const Flips& it) { return it.questions == 0; });
  comparison.flips_by_benchmark = std::move(flips);
}

std::vector<ClusterGap> cluster_gaps(const Estimand& estimand, const PairedInfluences& pair,
                                     const Comparison& comparison) {
  std::vector<ClusterGap> gaps;
  const auto groups = group_by_cluster(estimand.scores, pair.questions());
  if (!groups || (pair.a.is_weighted() && !comparison.inferences[Scope::clusters])) return gaps;
  const double whole_gap = pair.gap();
  const std::array runs{&comparison.run_a->answers(), &comparison.run_b->answers()};
  const std::array whole_sums{estimand.sums(*runs[0], pair.questions()),
                              estimand.sums(*runs[1], pair.questions())};
  for (std::size_t i = 0; i < groups->members.size(); ++i) {
    if (groups->clusters[i] == none) continue;
    const auto questions =
        mapped(groups->members[i], [&](Index at) { return pair.questions()[at]; });
    PartialGap gap = gap_of(estimand, estimand.scores.clusters.names[groups->clusters[i]],
                            estimand.unweighted().pair(comparison.run_a->answers(),
                                                       comparison.run_b->answers(), questions));
    const auto without = [&](std::size_t run) {
      std::vector<double> sums = estimand.sums(*runs.at(run), questions);
      std::ranges::transform(whole_sums.at(run), sums, sums.begin(), std::minus{});
      return estimand.value(sums);
    };
    gaps.push_back({std::move(gap), difference_of(without(0), without(1))});
  }
  // In single precision, so that equal pulls tie however each was rounded.
  std::ranges::stable_sort(gaps, std::greater{}, [&](const ClusterGap& cluster) {
    return static_cast<float>(std::abs(difference_of(whole_gap, cluster.difference_without)));
  });
  for (ClusterGap& cluster : std::span(gaps).first(std::min(gaps.size(), clusters_retested))) {
    cluster.p_without = p_without(estimand, pair, comparison,
                                  estimand.scores.clusters.names.find(cluster.gap.name));
  }
  return gaps;
}

void add_extras(const Estimand& estimand, const PairedInfluences& pair, Comparison& comparison) {
  const Scores& scores = estimand.scores;
  const std::array runs{comparison.run_a, comparison.run_b};
  const Answers& a = runs[0]->answers();
  const Answers& b = runs[1]->answers();
  const double alpha = comparison.options.alpha;
  if (scores.has_labels)
    comparison.judge = check_judge(estimand, a, b, pair, alpha, comparison.notes);
  if (scores.is_of_games()) {
    comparison.wins_a =
        win_record(a, pair.a, infer_mean(estimand, pair.a, comparison.scope, {alpha}), alpha);
    comparison.wins_b =
        win_record(b, pair.b, infer_mean(estimand, pair.b, comparison.scope, {alpha}), alpha);
  }
  const Maybe<Inference>& headline = comparison.headline();
  if (!headline) return;
  if (pair.wins_minus_losses) {
    comparison.b.interval = comparison.wins_b->interval =
        headline->interval.transform(win_rates_of);
    comparison.wins_b->test = headline->test;
  }
  const std::vector<Index> all = pair.is_unpaired ? all_questions(scores) : std::vector<Index>{};
  const std::vector<Index>& questions = pair.is_unpaired ? all : pair.questions();
  comparison.cost =
      cost_with_notes(estimand, runs, questions, {comparison.scope, alpha}, comparison.notes);
  comparison.classes = class_figures(estimand, runs, questions, comparison.scope, alpha);
  if (const auto note = rare_classes_note(estimand, a, pair.questions()))
    comparison.notes.push_back(*note);
}

void add_detectable_gap(const Estimand& estimand, const PairedInfluences& pair,
                        Comparison& comparison) {
  const Inference& inference = *comparison.headline();
  const double alpha = comparison.options.alpha;
  comparison.detectable_gap = detectable_gap(estimand, pair, comparison.scope, inference, alpha);
  if (comparison.scope >= Scope::reruns || pair.a.is_weighted() || pair.differences.size() < 2 ||
      estimand.scores.shared_ids.are_alike)
    return;

  PlanInputs inputs{.delta = comparison.options.margin, .alpha = alpha};
  inputs.lower_is_better = estimand.metric.lower_is_better;
  if (pair.binary() && pair.table().disagreements() > 0) {
    inputs = plan_like(pair.table(), comparison.options, estimand.metric.lower_is_better);
  } else if (const auto rho = comparison.pairing.correlation; rho && std::abs(*rho) < 0.9999) {
    inputs.variance = tidy((moments_of(pair.a.contributions).variance() +
                            moments_of(pair.b.contributions).variance()) /
                           2);
    inputs.rho = tidy(comparison.pairing.variance_saved.value_or(0));
    if (!inputs.delta) inputs.questions = std::llround(2 * pair.a.size());
  } else {
    return;
  }
  if (comparison.scope == Scope::clusters) {
    const Design design = design_like(estimand, pair, comparison.scope, inference, alpha);
    inputs.cluster_sizes = design.inputs().cluster_sizes;
    inputs.icc = tidy(design.icc());
  }
  comparison.plan_inputs = inputs;
}

void add_detectable_gap(const Estimand& estimand, PairedTable table, Comparison& comparison) {
  const double n = table.total();
  const Design design = design_like(estimand.metric, table, comparison.options.alpha);
  const auto gap = design.gap_for(design.questions_in(std::llround(n)));
  // No run can be further from A than the far end of the scale.
  const double level = (table.both + table.a_only) / n;
  if (gap && *gap <= std::max(level, 1 - level)) comparison.detectable_gap = *gap;
  if (n > 1 && table.disagreements() > 0)
    comparison.plan_inputs = plan_like(table, comparison.options, false);
}

}  // namespace noisefloor
