#include "analysis/infer/spread.hpp"

#include <algorithm>

#include "base/interrupt.hpp"
#include "stats/means/cluster_robust.hpp"
#include "stats/means/reruns.hpp"
#include "stats/means/stratified.hpp"

namespace noisefloor {
namespace {

/// Below this, t's interval is hundreds of standard errors wide.
constexpr double least_usable_df = 0.5;

Spread spread_by_question(std::span<const double> values, double scale) {
  const Moments moments = moments_of(values);
  if (all_equal(values, scale)) {
    return {{moments.mean, 0, moments.count - 1}, {}, moments.count, true};
  }
  return {mean_estimate(moments), mean_estimate(moments, pass_fail_padding), moments.count, false};
}

Spread spread_of_clusters(std::vector<Moments> clusters, double scale) {
  const std::vector<double> means = mapped(clusters, &Moments::mean);
  Estimate estimate = cr2_estimate(clusters);
  const bool is_constant = all_equal(means, scale);
  if (is_constant) estimate.se = 0;
  return {estimate, estimate, static_cast<double>(means.size()), is_constant, std::move(clusters)};
}

Maybe<Spread> spread_by_cluster(const Estimand& estimand, std::span<const Index> questions,
                                std::span<const double> values, double scale) {
  return group_by_cluster(estimand.scores, questions).transform([&](const ClusterGroups& groups) {
    return spread_of_clusters(groups.moments(values), scale);
  });
}

/// A run of single answers is taken to be as noisy as a repeated one, or as noisy as the two
/// together if that is more.
std::optional<RerunVariance> lent_rerun_variance(const Influences& repeated,
                                                 const Influences& single) {
  const auto has_two = [](const Moments& it) { return it.count > 1; };
  if (2 * std::ranges::count_if(repeated.answers, has_two) <= std::ssize(repeated.questions))
    return std::nullopt;
  double own = 0;
  RerunVariance lent;
  double heaviest = 0;
  for (std::size_t at = 0; at < repeated.answers.size(); ++at) {
    const auto [count, mean, squares] = repeated.answers[at];
    const double weight = std::pow(repeated.weight(at), 2);
    const double apart = std::pow(single.contributions[at] - mean, 2) * count / (count + 1);
    const double term = weight * (squares + apart) / count;
    own += count > 1 ? weight * squares / (count - 1) : term;
    lent.variance += term;
    lent.uncertainty += term * term / count;
    heaviest = std::max(heaviest, weight);
  }
  if (own == 0) return RerunVariance{};
  return RerunVariance{std::max(own, lent.variance), lent.uncertainty, heaviest};
}

Maybe<Spread> spread_by_rerun(std::initializer_list<const Influences*> samples, double value,
                              double scale) {
  RerunVariance sum;
  double answers = 0;
  for (const Influences* sample : samples) {
    auto variance = rerun_variance_of(*sample);
    for (const Influences* other : samples) {
      if (!variance) variance = lent_rerun_variance(*other, *sample);
    }
    if (!variance) {
      return unavailable("no_repeats",
                         samples.size() == 1
                             ? "No question was answered twice."
                             : "A run would need repeated answers to most questions.");
    }
    sum = sum + *variance;
    answers += sample->answer_count;
  }
  if (is_rounding(std::sqrt(sum.variance), scale)) {
    return unavailable("identical_repeats",
                       "No repeat ever differs, so the answers may be cached. They say nothing "
                       "about running again.");
  }
  const double n = (*samples.begin())->size();
  return Spread{{value, std::sqrt(sum.variance) / n, sum.df()},
                {value, std::sqrt(sum.variance + sum.padding) / n, sum.df()},
                answers,
                false};
}

/// A lone question shows no spread, so it has the most that its scores allow.
Estimate estimate_within(const Estimand& estimand, std::span<const double> values, double scale) {
  if (values.size() == 1)
    return {values.front(), estimand.metric.range.value_or(Range{0, 2 * scale}).width() / 2, 1};
  const Estimate estimate = mean_estimate(moments_of(values));
  return {estimate.value, all_equal(values, scale) ? 0 : estimate.se, estimate.df};
}

/// Under `clusters`, each benchmark that declares some brings their variance.
Maybe<Spread> spread_by_benchmark(const Estimand& estimand, const Influences& sample,
                                  std::span<const double> values, double scale, Scope scope,
                                  double padding) {
  std::vector<StratumMean> strata;
  double units = 0;
  double fewest = sample.size();
  for (const auto& [weight, members] : sample.strata) {
    const auto own = mapped(members, [&](Index at) { return values[at]; });
    const auto count = static_cast<double>(own.size());
    Maybe<Spread> by_cluster = unavailable("no_clusters", "");
    if (scope == Scope::clusters)
      by_cluster = spread_by_cluster(
          estimand, mapped(members, [&](Index at) { return sample.questions[at]; }), own, scale);
    strata.push_back(
        {weight, count, by_cluster ? by_cluster->plain : estimate_within(estimand, own, scale)});
    units += by_cluster ? by_cluster->units : count;
    fewest = std::min(fewest, (by_cluster ? by_cluster->units : count) / weight);
  }
  if (scope == Scope::clusters && units == sample.size())
    return unavailable("no_clusters", "No benchmark has clusters within it.");
  const Estimate plain = stratified_estimate(strata);
  return Spread{plain, stratified_estimate(strata, padding), units, plain.se == 0, {}, fewest};
}

bool span_benchmarks(const ClusterGroups& groups, const Influences& sample) {
  std::vector<const Stratum*> home(sample.questions.size());
  for (const Stratum& stratum : sample.strata) {
    for (const Index member : stratum.members) home[member] = &stratum;
  }
  return std::ranges::any_of(groups.members, [&](const std::vector<Index>& members) {
    return std::ranges::any_of(members,
                               [&](Index it) { return home[it] != home[members.front()]; });
  });
}

/// A cluster that stands in several benchmarks moves them all. One that fills a benchmark shows no
/// spread about that benchmark's mean, so the benchmarks' own reading stands if it is wider.
Maybe<Spread> spread_by_weighed_cluster(const Estimand& estimand, const Influences& sample,
                                        std::span<const double> values, double scale) {
  Maybe<Spread> within =
      spread_by_benchmark(estimand, sample, values, scale, Scope::clusters, pass_fail_padding);
  const auto groups = group_by_cluster(estimand.scores, sample.questions);
  if (!groups || !span_benchmarks(*groups, sample)) return within;
  const Spread across = spread_of_clusters(weighed_groups(sample, values, *groups), scale);
  const auto reach = [](Estimate it) { return t_upper_quantile(0.025, it.df) * it.se; };
  return within && reach(within->plain) > reach(across.plain) ? within : across;
}

double scale_of(const Observed& observed) {
  double scale = 0;
  for (const Influences* sample : observed.samples)
    scale = std::max(scale, largest_magnitude(sample->contributions));
  return scale;
}

Maybe<Spread> spread_seen(const Estimand& estimand, const Observed& observed, Scope scope) {
  const Influences& first = **observed.samples.begin();
  const std::span<const double> values = observed.values;
  const double scale = scale_of(observed);
  if (scope == Scope::reruns)
    return spread_by_rerun(observed.samples, first.mean_of(values), scale);
  if (scope == Scope::clusters)
    return first.is_weighted() ? spread_by_weighed_cluster(estimand, first, values, scale)
                               : spread_by_cluster(estimand, first.questions, values, scale);
  return first.is_weighted()
             ? spread_by_benchmark(estimand, first, values, scale, scope, pass_fail_padding)
             : spread_by_question(values, scale);
}

void add_allowance(const Allowance& allowance, Spread& spread) {
  const auto [value, se, df] = spread.plain;
  spread.plain = {value, std::sqrt((se * se) + allowance.variance),
                  std::max(1.0, std::min(df, allowance.df))};
  spread.is_constant = false;
}

/// Of an estimate that has only so many pieces of evidence in effect.
void rest_on(double pieces, Estimate& estimate) {
  const double df = std::max(pieces - 1, least_usable_df / 2);
  estimate = {estimate.value, estimate.se * std::sqrt((df + 1) / df), std::min(estimate.df, df)};
}

/// Labels, or a class's members, that lie in L clusters in effect are only L pieces of evidence,
/// however many other clusters there are.
void rest_on_evidence(const Observed& observed, const ClusterGroups& groups, Estimate& estimate) {
  std::vector<double> held(groups.members.size());
  for (const Influences* sample : observed.samples) {
    if (sample->evidence.empty()) return;
    std::ranges::transform(held, groups.sums(sample->evidence), held.begin(), std::plus{});
  }
  rest_on(effective_count(held), estimate);
}

}  // namespace

std::optional<RerunVariance> rerun_variance_of(const Influences& sample) {
  if (!sample.is_weighted()) return rerun_variance(sample.answers);
  // A benchmark that was not repeated borrows the others' spread, which its weight then scales.
  Moments within;
  for (const Moments& answers : sample.answers)
    within = {within.count + answers.count - 1, 0, within.squares + answers.squares};
  if (within.count == 0) return std::nullopt;
  RerunVariance sum;
  for (const Stratum& stratum : sample.strata) {
    const double borrowed =
        within.squares / within.count * static_cast<double>(stratum.members.size());
    const RerunVariance own =
        rerun_variance(mapped(stratum.members, [&](Index at) {
          return sample.answers[at];
        })).value_or(RerunVariance{borrowed, borrowed * borrowed / within.count, 1});
    const double square = std::pow(sample.weight(stratum.members.front()), 2);
    sum = {sum.variance + (square * own.variance),
           sum.uncertainty + (square * square * own.uncertainty),
           std::max(sum.padding, square * own.padding)};
  }
  return sum;
}

Maybe<Spread> spread_of(const Estimand& estimand, const Observed& observed, Scope scope) {
  stop_if_interrupted();
  const std::optional<Allowance>& allowance = observed.allowance;
  if (allowance && allowance->is_of_labels && scope == Scope::reruns)
    return unavailable(
        "no_repeats",
        "Labels correct the judge on these answers, and say nothing of other answers.");
  Maybe<Spread> spread = spread_seen(estimand, observed, scope);
  const Influences& first = **observed.samples.begin();
  // A few long documents can make up most of a perplexity.
  if (const auto size = first.effective_size;
      spread && !allowance && scope == Scope::questions && size && 2 * *size < first.size())
    rest_on(std::max(2.0, *size), spread->plain);
  if (!spread || !allowance) return spread;
  add_allowance(*allowance, *spread);
  if (scope != Scope::clusters) return spread;
  if (const auto groups = group_by_cluster(estimand.scores, first.questions))
    rest_on_evidence(observed, *groups, spread->plain);
  return spread;
}

std::optional<Spread> spread_by_shared_id(const Estimand& estimand, const Observed& observed) {
  const Influences& first = **observed.samples.begin();
  const auto groups = group_by_shared_id(estimand.scores, first.questions);
  if (!groups) return std::nullopt;
  Spread spread =
      spread_of_clusters(weighed_groups(first, observed.values, *groups), scale_of(observed));
  if (spread.is_constant) return std::nullopt;
  if (observed.allowance) add_allowance(*observed.allowance, spread);
  return spread;
}

std::vector<Moments> weighed_groups(const Influences& sample, std::span<const double> values,
                                    const ClusterGroups& groups) {
  const double mean = sample.mean_of(values);
  const std::vector<double> centred = sample.centred(values);
  return mapped(groups.members, [&](const std::vector<Index>& members) {
    double weight = 0;
    double sum = 0;
    for (const Index at : members) {
      weight += sample.weight(at);
      sum += centred[at];
    }
    return Moments{weight, mean + (sum / weight), 0};
  });
}

Inference inference_of(const Spread& spread, bool is_pass_fail) {
  const bool has_spread = spread.units > 1;
  return {.se = has_spread ? std::optional(spread.plain.se) : std::nullopt,
          .df = has_spread ? std::optional(spread.plain.df) : std::nullopt,
          .interval = std::unexpected(
              Note{.code = "range_needed",
                   .message = "Every value is the same, so only the range of possible scores "
                              "can bound the result. Give it.",
                   .options = {{"score_range", "LOW:HIGH"}}}),
          .units = spread.units,
          .padding = is_pass_fail ? (spread.padded.se * spread.padded.se) -
                                        (spread.plain.se * spread.plain.se)
                                  : 0};
}

Inference unless_in_doubt(const Estimand& estimand, Inference inference) {
  std::optional<Note> doubt = estimand.doubt;
  if (!doubt && inference.df.value_or(1) < least_usable_df) {
    const std::string& noun = estimand.scores.clusters.noun;
    doubt = {"one_cluster",
             formatted("Nearly all the {} lie in one {}, which says nothing of other {}.",
                       estimand.scores.has_labels ? "labels" : "members of the class", noun,
                       plural(noun)),
             {{"scope", "questions", "Judge these very " + plural(noun)}}};
  }
  if (!doubt) return inference;
  inference.interval = std::unexpected(*doubt);
  inference.test.reset();
  return inference;
}

Estimate padded_estimate(const Estimand& estimand, const Influences& sample,
                         std::span<const double> values, double padding) {
  if (!sample.is_weighted()) return mean_estimate(moments_of(values), padding);
  return spread_by_benchmark(estimand, sample, values, largest_magnitude(sample.contributions),
                             Scope::questions, padding)
      ->padded;
}

}  // namespace noisefloor
