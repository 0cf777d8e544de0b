#include "analysis/fixed/next_run.hpp"

#include <algorithm>
#include <numeric>

#include "analysis/infer/totals.hpp"
#include "stats/means/variance_parts.hpp"
#include "stats/rates/beta_binomial.hpp"

namespace noisefloor {
namespace {

constexpr std::size_t fewest_totals_for_t = 5;
constexpr double overdispersion_alpha = 0.05;
constexpr double most_answers_counted = 1e6;
constexpr double chance_of_catching = 0.8;
/// A count that is off a whole number by less is that number.
constexpr double count_slack = 1e-7;

/// It takes strong evidence even for files, as their spread makes an alarm easier to pass.
bool do_repeats_differ(const Answers& run, const Influences& sample, std::optional<Scope> scope) {
  if (!sample.seeds) return false;
  if (scope) return scope == Scope::seeds;
  return run.are_seeds || p_of_alike_repeats(std::array{sample.seeds}) < repeats_alpha;
}

/// Whether some totals vary more than those of a binomial would.
bool are_overdispersed(const PublishedTotal& figure) {
  const Moments totals = moments_of(figure.values);
  const double binomial = totals.mean * (1 - totals.mean) / (*figure.questions * figure.repeats);
  if (totals.count < 2 || binomial == 0) return false;
  // χ², as the limit of F.
  constexpr double endless_df = 1e7;
  return cdf(Beta{endless_df / 2, (totals.count - 1) / 2},
             endless_df / (endless_df + (totals.squares / binomial))) < overdispersion_alpha;
}

NextRun by_beta_binomial(const PublishedTotal& figure, const NextRunOptions& options) {
  const double seen =
      *figure.questions * figure.repeats * static_cast<double>(figure.values.size());
  const double rate = average_of(figure.values);
  const double answers = std::round(*figure.questions * options.answers_per_question);
  const double shrunk = ((rate * seen) + 0.5) / (seen + 1);
  NextRun next{{rate, std::sqrt(shrunk * (1 - shrunk) * ((1 / seen) + (1 / answers))),
                PublishedTotal::known_spread},
               {},
               figure.questions,
               answers,
               1};
  next.interval = clip(normal_interval(next.centre, options.alpha), {0, 1});
  if (answers > most_answers_counted) return next;
  next.chances = beta_binomial_chances({rate * seen, seen}, static_cast<std::size_t>(answers));
  const auto beyond = [&](auto from) {
    double count = 0;
    double tail = *from;
    while (tail <= options.alpha / 2) {
      tail += *++from;
      ++count;
    }
    return count / answers;
  };
  next.interval = {beyond(next.chances.begin()), 1 - beyond(next.chances.rbegin()),
                   IntervalMethod::beta_binomial};
  return next;
}

std::optional<NextRun> by_spread_of_totals(const PublishedTotal& figure,
                                           const NextRunOptions& options) {
  auto centre = mean_with_error(figure);
  if (!centre) return std::nullopt;
  // More answers do not average away what moves a whole run, but fewer do add noise.
  const double totals = std::max(figure.seeds, static_cast<double>(figure.values.size()));
  centre->se *=
      std::sqrt(1 + (totals * std::max(1.0, figure.repeats / options.answers_per_question)));
  const Interval interval = t_interval(*centre, options.alpha, IntervalMethod::t);
  return NextRun{*centre, figure.is_rate ? clip(interval, {0, 1}) : interval, figure.questions};
}

}  // namespace

double NextRun::threshold(const Metric& metric) const {
  const double end = metric.lower_is_better ? interval.high : interval.low;
  if (answers == 0) return end;
  return (metric.lower_is_better ? std::floor((end * answers) + count_slack)
                                 : std::ceil((end * answers) - count_slack)) /
         answers;
}

double NextRun::chance_worse_than(double score, const Metric& metric) const {
  const double sign = metric.lower_is_better ? -1 : 1;
  // Between two counts, where the one that just passes is the better.
  const double edge =
      answers == 0 ? score
                   : sign * (std::ceil((sign * score * answers) - count_slack) - 0.5) / answers;
  if (answers > 0 && (metric.lower_is_better ? edge > 1 : edge < 0)) return 0;
  if (chances.empty()) return t_upper_tail(sign * (centre.value - edge) / centre.se, centre.df);
  const auto split = chances.begin() + static_cast<std::ptrdiff_t>(
                                           std::clamp(std::ceil(edge * answers), 0.0, answers + 1));
  return metric.lower_is_better ? std::accumulate(split, chances.end(), 0.0)
                                : std::accumulate(chances.begin(), split, 0.0);
}

std::optional<double> NextRun::drop_caught(const Metric& metric) const {
  const double step = answers > 0 ? 1 / answers : width / questions.value_or(1);
  const double drop = noisefloor::drop_caught(
      std::abs(centre.value - threshold(metric)) + (answers > 0 ? step / 2 : 0), centre, step);
  const auto worst =
      answers > 0 ? std::optional(metric.lower_is_better ? 1.0 : 0.0) : metric.failing_score();
  if (!worst) return drop;
  if (threshold(metric) == *worst) return std::nullopt;
  return std::min(drop, std::abs(centre.value - *worst));
}

double drop_caught(double reach, Estimate noise, double step) {
  // Solves  drop = reach + t·√(se² + drop·step).
  const double t = t_upper_quantile(1 - chance_of_catching, noise.df);
  const double half = t * t * step / 2;
  return reach + half +
         std::sqrt((half * half) + (t * t * ((noise.se * noise.se) + (reach * step))));
}

std::optional<NextRun> next_run_of(const Estimand& estimand, const Answers& run,
                                   const Influences& sample, const NextRunOptions& options) {
  Moments within;
  double repeated = 0;
  for (const Moments& answers : sample.answers) {
    within = {within.count + answers.count - 1, 0, within.squares + answers.squares};
    repeated += answers.count > 1 ? 1 : 0;
  }
  if (2 * repeated <= sample.size()) return std::nullopt;
  const double n = sample.size();
  VarianceSum noise;
  double widest = sample.pass_fail ? 1 : 0;
  double heaviest = 0;
  for (std::size_t at = 0; at < sample.answers.size(); ++at) {
    const Moments& answers = sample.answers[at];
    const double factor = std::pow(sample.weight(at) / n, 2) *
                          ((1 / options.answers_per_question) + (1 / answers.count));
    const bool is_repeated = answers.count > 1;
    noise.add(factor * (is_repeated ? answers.variance() : within.squares / within.count),
              is_repeated ? answers.count - 1 : 1);
    const auto [least, most] = std::ranges::minmax(run.values(sample.questions[at]));
    widest = std::max(widest, most - least);
    heaviest = std::max(heaviest, factor);
  }
  if (widest == 0) return std::nullopt;
  VarianceParts parts(sample.value());
  const Estimate seen = noise.estimate(0);
  parts.add((seen.se * seen.se) + (heaviest * widest * widest),
            sample.pass_fail ? PublishedTotal::known_spread : seen.df);
  const bool differ = do_repeats_differ(run, sample, options.scope);
  if (differ)
    parts.add(std::pow(sample.seeds->sd(), 2) * (1 + (1 / sample.seeds->seeds)),
              sample.seeds->seeds - 1);
  const double answers =
      sample.pass_fail && !sample.is_weighted() ? std::round(n * options.answers_per_question) : 0;
  const double half = parts.half_width(options.alpha) +
                      (sample.pass_fail ? 0.5 / (n * options.answers_per_question) : 0);
  const Interval interval{sample.value() - half, sample.value() + half,
                          differ ? IntervalMethod::seeds_t : IntervalMethod::padded_t};
  const auto& range = estimand.metric.range;
  return NextRun{parts.estimate(),
                 range ? clip(interval, *range) : interval,
                 n,
                 answers,
                 range ? range->width() : widest,
                 {},
                 differ};
}

std::optional<NextRun> next_run_of(const PublishedTotal& figure, const NextRunOptions& options) {
  std::optional<NextRun> by_t = by_spread_of_totals(figure, options);
  const bool are_counts =
      figure.questions && figure.is_rate && !figure.se && average_of(figure.values) >= 0;
  const bool are_seeds = options.scope == Scope::seeds && figure.has_reruns();
  if (!are_counts || (by_t && (are_seeds || figure.values.size() >= fewest_totals_for_t)))
    return by_t;
  return are_overdispersed(figure) ? by_t : by_beta_binomial(figure, options);
}

}  // namespace noisefloor
