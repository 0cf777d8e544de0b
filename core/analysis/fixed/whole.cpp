#include "analysis/fixed/whole.hpp"

#include <algorithm>

#include "base/numbers.hpp"
#include "base/text.hpp"
#include "stats/means/regression_estimate.hpp"
#include "stats/numeric/search.hpp"
#include "stats/resampling/random.hpp"

namespace noisefloor {
namespace {

constexpr double share_of_runs_planned_for = 0.8;

/// Where each of the scores' questions stands among the earlier runs'. Lists of passes leave some
/// unnamed, on either side, and those take the places that are left.
std::vector<Index> places_among(const Scores& scores, const Scores& earlier) {
  std::vector<Index> places(scores.questions.size(), none);
  std::vector<bool> is_taken(earlier.questions.size());
  Index unnamed = earlier.named;
  for (Index question = 0; question < scores.named; ++question) {
    Index& place = places[question] = earlier.questions.find(scores.questions[question]);
    if (place == none && unnamed == earlier.questions.size())
      refuse_option(
          "earlier",
          formatted("{} is not among the {} of the earlier runs, whose ids look like {}.",
                    quote(scores.questions[question]),
                    counted(earlier.questions.size(), "question"), quote(earlier.questions[0])),
          "unknown_task");
    if (place == none) place = unnamed++;
    is_taken[place] = true;
  }
  if (scores.questions.size() > earlier.questions.size())
    refuse_option(
        "earlier",
        formatted("The benchmark has {}, and the earlier runs only {}.",
                  counted(scores.questions.size(), "question"), whole(earlier.questions.size())),
        "unknown_task");
  Index free = 0;
  for (Index question = scores.named; question < places.size(); ++question) {
    while (is_taken[free]) ++free;
    places[question] = free++;
  }
  return places;
}

std::optional<Note> why_no_whole(const Scores& scores, const Run& part, const Influences& sample,
                                 const PartOptions& options) {
  if (part.account.names_only_passes() && scores.total.source != TotalSource::task_list)
    refuse({.code = "total_needed",
            .message = "A list of resolved tasks does not say which part was run. Give the tasks "
                       "that it attempted.",
            .file = part.account.files.front(),
            .options = {{"tasks"}}});
  if (sample.questions.size() < fewest_in_a_part)
    return Note{"part_not_random",
                formatted("The whole benchmark's score takes at least {} random questions.",
                          fewest_in_a_part)};
  if (options.skips_blanks || (part.account.left_out == 0 && part.account.why_cut() == nullptr))
    return std::nullopt;
  return Note{"part_not_random",
              "Some of the part has no score, and that may be its hardest tasks. So there is no "
              "score for the whole benchmark.",
              {{"missing", "skip", "They were lost at random"}}};
}

double range_width(const Metric& metric, std::span<const double> values) {
  const auto [least, most] = std::ranges::minmax(values);
  return metric.range ? metric.range->width() : most - least;
}

bool is_our_draw(const Scores& earlier, std::vector<Index> part, std::uint64_t seed) {
  if (earlier.named < earlier.questions.size()) return false;
  std::vector<Index> drawn = draw_part(earlier, part.size(), seed);
  std::ranges::sort(drawn);
  std::ranges::sort(part);
  return drawn == part;
}

/// By the earlier runs' questions. Refuses a baseline that lacks one.
std::vector<double> scores_of_baseline(const Run& baseline, std::span<const Index> places,
                                       std::size_t all) {
  std::vector<double> scores(all, std::nan(""));
  for (Index question = 0; question < places.size(); ++question) {
    if (baseline.answers().has(question))
      scores[places[question]] = baseline.answers().moments(question).mean;
  }
  const auto lacking = std::ranges::count_if(scores, [](double it) { return std::isnan(it); });
  if (lacking > 0)
    refuse_option("earlier",
                  formatted("The baseline, {}, lacks {} of the {}. The gap on the whole benchmark "
                            "needs a finished one as A.",
                            quote(baseline.name), whole(lacking), counted(all, "question")),
                  "option_does_not_apply");
  return scores;
}

}  // namespace

std::vector<double> earlier_means(const Scores& earlier) {
  std::vector<Count> sums(earlier.questions.size(), {0, 0});
  Count all{0, 0};
  for (const Run& run : earlier.runs) {
    for (Index question = 0; question < sums.size(); ++question) {
      if (!run.answers().has(question)) continue;
      const double mean = run.answers().moments(question).mean;
      for (Count* sum : {&sums[question], &all}) *sum = {sum->passed + mean, sum->total + 1};
    }
  }
  return mapped(sums, [&](Count sum) { return (sum.total > 0 ? sum : all).rate(); });
}

std::vector<Index> draw_part(const Scores& scores, std::size_t count, std::uint64_t seed) {
  std::vector<std::pair<std::uint64_t, Index>> lots;
  lots.reserve(scores.named);
  for (Index question = 0; question < scores.named; ++question)
    lots.emplace_back(lot_of(scores.questions[question], seed), question);
  std::ranges::sort(lots);
  lots.resize(std::min(count, lots.size()));
  return mapped(lots, &std::pair<std::uint64_t, Index>::second);
}

Whole whole_of(const Estimand& estimand, const Run& part, const Run* baseline,
               const Scores& earlier, const PartOptions& options) {
  const Influences sample = estimand.influences(part.answers(), all_questions(estimand.scores));
  const std::vector<Index> places = places_among(estimand.scores, earlier);
  const std::vector<Index> drawn = mapped(sample.questions, [&](Index it) { return places[it]; });
  std::vector<double> helper = earlier_means(earlier);
  const auto all = static_cast<double>(helper.size());
  const double n = sample.size();
  const std::vector<double> base = baseline != nullptr
                                       ? scores_of_baseline(*baseline, places, helper.size())
                                       : std::vector<double>(helper.size());
  Whole found{all, n, earlier.runs.size(), Interval{}};
  if (baseline != nullptr) found.baseline = average_of(base);

  std::optional<Note> doubt = why_no_whole(estimand.scores, part, sample, options);
  const auto unlike = doubt || n == all || is_our_draw(earlier, drawn, options.seed)
                          ? std::nullopt
                          : why_not_random(earlier, helper, drawn);
  if (unlike)
    doubt = Note{"part_not_random",
                 formatted("The {} run do not look like a random part of the {}: {}. So there is "
                           "no score for the whole benchmark. Draw a part, and run that.",
                           counted(n, "question"), whole(all), *unlike),
                 {},
                 {{"to_run"}}};
  if (doubt) {
    found.interval = std::unexpected(*doubt);
    return found;
  }

  // Against a baseline, each difference is helped by how far the earlier runs are from it.
  for (std::size_t at = 0; at < helper.size(); ++at) helper[at] -= base[at];
  std::vector<double> y = sample.contributions;
  for (std::size_t at = 0; at < y.size(); ++at) y[at] -= base[drawn[at]];
  const std::vector<double> x = mapped(drawn, [&](Index it) { return helper[it]; });
  const auto [slope, squares] = fit_line(x, y);
  const double padding =
      pass_fail_padding * std::pow(range_width(estimand.metric, sample.contributions), 2);
  if (squares + padding == 0 && n < all) {
    found.interval = unavailable(
        "range_needed",
        "Every score is the same, so only their range can bound the whole benchmark's. Give it.");
    return found;
  }
  Estimate estimate{average_of(y) + (slope * (average_of(helper) - average_of(x))),
                    regression_se(squares + padding, n, all), n - 2};
  Interval interval = t_interval(estimate, options.alpha, IntervalMethod::padded_t);
  if (const auto& range = estimand.metric.range) {
    const double known = (sample.value() * n / all) - found.baseline.value_or(0);
    const Range possible{known + (range->low * (1 - (n / all))),
                         known + (range->high * (1 - (n / all)))};
    estimate.value = std::clamp(estimate.value, possible.low, possible.high);
    interval = outer(clip(interval, possible), {estimate.value, estimate.value, {}});
  }
  found.value = estimate.value;
  found.interval = interval;
  const double alone = (moments_of(y).squares + padding) / (n - 1);
  found.worth =
      n == all ? all
               : std::max(n, std::round(1 / ((estimate.se * estimate.se / alone) + (1 / all))));
  return found;
}

PartPlan plan_part(const Scores& earlier, double half_width, double alpha) {
  const std::vector<double> means = earlier_means(earlier);
  const auto all = static_cast<double>(means.size());
  std::vector<double> having(means.size());
  for (const Run& run : earlier.runs) {
    for (Index question = 0; question < means.size(); ++question)
      having[question] += run.answers().has(question) ? 1 : 0;
  }
  std::array<std::vector<double>, 2> variances;
  double padding = 0;
  for (const Run& run : earlier.runs) {
    std::vector<double> x;
    std::vector<double> y;
    for (Index question = 0; question < means.size(); ++question) {
      if (!run.answers().has(question)) continue;
      y.push_back(run.answers().moments(question).mean);
      x.push_back(having[question] < 2
                      ? 0
                      : ((means[question] * having[question]) - y.back()) / (having[question] - 1));
    }
    if (y.size() < fewest_in_a_part) continue;
    variances[0].push_back(fit_line(x, y).squares / static_cast<double>(y.size() - 2));
    variances[1].push_back(moments_of(y).variance());
    padding = std::max(padding, pass_fail_padding * std::pow(range_width(earlier.metric, y), 2));
  }
  if (variances[0].empty())
    refuse_option(
        "earlier",
        formatted("A plan takes an earlier run of at least {} questions.", fewest_in_a_part),
        "too_few");
  const auto tasks_for = [&](std::vector<double> of_runs) {
    std::ranges::sort(of_runs);
    const double variance = of_runs[static_cast<std::size_t>(share_of_runs_planned_for *
                                                             static_cast<double>(of_runs.size()))];
    return first_true(fewest_in_a_part - 1, std::ssize(means), [&](std::int64_t count) {
      const auto n = static_cast<double>(count);
      return t_upper_quantile(alpha / 2, n - 2) *
                 regression_se(((n - 2) * variance) + padding, n, all) <=
             half_width;
    });
  };
  return {all, tasks_for(variances[0]), tasks_for(variances[1]), earlier.runs.size()};
}

}  // namespace noisefloor
