#include "estimate/judged.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <limits>
#include <numeric>
#include <ranges>

#include "base/mapped.hpp"
#include "base/numbers.hpp"
#include "estimate/mean.hpp"
#include "stats/means/t_test.hpp"

namespace noisefloor {
namespace {

/// With a smaller share of the labels in common, too many would go unused.
constexpr double least_shared_labels = 0.8;

struct LabelledMeans {
  double count = 0;
  double judge = 0;
  double label = 0;
};

LabelledMeans labelled_means(const Answers& answers, const auto& positions) {
  LabelledMeans sum;
  for (const Index position : positions) {
    const double label = answers.extras.at(AnswerColumn::label, position);
    if (!std::isnan(label))
      sum = {sum.count + 1, sum.judge + answers.scores[position], sum.label + label};
  }
  return {sum.count, sum.judge / sum.count, sum.label / sum.count};
}

Metric corrected_metric(const Scores& scores) {
  Metric metric = scores.metric;
  metric.name = scores.is_of_games() ? "corrected win rate" : "corrected score";
  metric.kind = MetricKind::derived;
  metric.has_failures = false;
  return metric;
}

double within(double value, const Metric& metric) {
  return metric.range ? std::clamp(value, metric.range->low, metric.range->high) : value;
}

/// Each whole repeat's mean on the questions, corrected by its own labels.
std::vector<double> corrected_seeds(const Answers& answers, std::span<const Index> questions,
                                    const Labelled& labelled, double slope) {
  if (answers.whole_repeats < 2) return {};
  std::vector<Count> by_judge(answers.whole_repeats, {0, 0});
  std::vector<Count> residuals = by_judge;
  const auto add = [](Count& sum, double value) { sum = {sum.passed + value, sum.total + 1}; };
  for (const Index question : questions) {
    const bool counts = std::ranges::binary_search(labelled.questions, question);
    for (Index at = answers.starts[question]; at < answers.starts[question + 1]; ++at) {
      const std::uint8_t seed = answers.all[at].repeat;
      if (seed == no_repeat) continue;
      add(by_judge[seed], answers.scores[at]);
      if (const double label = answers.extras.at(AnswerColumn::label, at);
          counts && !std::isnan(label))
        add(residuals[seed], label - (slope * answers.scores[at]));
    }
  }
  std::vector<double> seeds(by_judge.size(), std::nan(""));
  for (std::size_t seed = 0; seed < seeds.size(); ++seed) {
    if (residuals[seed].total > 0)
      seeds[seed] = residuals[seed].rate() + (slope * by_judge[seed].rate());
  }
  return seeds;
}

}  // namespace

double Labelled::slope() const {
  if (all_equal(judge, largest_magnitude(judge))) return 0;
  const Moments of_judge = moments_of(judge);
  const double mean = average_of(label);
  double products = 0;
  for (std::size_t at = 0; at < judge.size(); ++at)
    products += (judge[at] - of_judge.mean) * (label[at] - mean);
  return std::clamp(products / of_judge.squares, 0.0, 1.0);
}

Labelled labelled_among(const Answers& answers, std::span<const Index> questions) {
  Labelled found;
  for (const Index question : questions) {
    if (!answers.has(question)) continue;
    const auto [count, judge, label] = labelled_means(
        answers, std::views::iota(answers.starts[question], answers.starts[question + 1]));
    if (count == 0) continue;
    found.questions.push_back(question);
    found.judge.push_back(judge);
    found.label.push_back(label);
  }
  return found;
}

PairedTable verdict_table(const Answers& answers, std::span<const Index> questions) {
  if (answers.other_labels) return *answers.other_labels;
  PairedTable table;
  for (const Index question : questions) {
    for (Index at = answers.starts[question]; at < answers.starts[question + 1]; ++at) {
      const double label = answers.extras.at(AnswerColumn::label, at);
      if (!std::isnan(label)) table.add(label, answers.scores[at]);
    }
  }
  return table;
}

PairedInfluences with_allowances_added(PairedInfluences pair) {
  if (pair.allowance)
    pair.allowance->variance = pair.a.allowance->variance + pair.b.allowance->variance;
  return pair;
}

std::optional<LabelledPair> labelled_in_both(const Answers& a, const Answers& b,
                                             std::span<const Index> questions) {
  const Labelled of_a = labelled_among(a, questions);
  const Labelled of_b = labelled_among(b, questions);
  Labelled gap;
  std::ranges::set_intersection(of_a.questions, of_b.questions, std::back_inserter(gap.questions));
  if (gap.questions.size() < fewest_labels ||
      gap.size() < least_shared_labels * std::max(of_a.size(), of_b.size()))
    return std::nullopt;
  LabelledPair pair{labelled_among(a, gap.questions), labelled_among(b, gap.questions), gap};
  std::ranges::transform(pair.a.judge, pair.b.judge, std::back_inserter(pair.gap.judge),
                         difference_of);
  std::ranges::transform(pair.a.label, pair.b.label, std::back_inserter(pair.gap.label),
                         difference_of);
  return pair;
}

double label_width(const Scores& scores) {
  if (const auto& range = scores.metric.range) return range->width();
  Range seen{std::numeric_limits<double>::infinity(), -std::numeric_limits<double>::infinity()};
  for (const Run& run : scores.runs) {
    const Answers& answers = run.answers();
    for (std::size_t at = 0; at < answers.all.size(); ++at) {
      for (const double value : {answers.scores[at], answers.extras.at(AnswerColumn::label, at)})
        seen = {std::fmin(seen.low, value), std::fmax(seen.high, value)};
    }
  }
  return seen.width();
}

Judged::Judged(const Scores& of) : Estimand(of, corrected_metric(of), 7), width_(label_width(of)) {}

void Judged::add(const Answers& answers, Index question, std::span<const Index> positions,
                 std::span<double> sums) const {
  Mean(scores).add(answers, question, positions, sums);
  const auto [count, judge, label] = labelled_means(answers, positions);
  if (count == 0) return;
  std::size_t at = 2;
  for (const double term : {1.0, judge, label, judge * judge, judge * label}) sums[at++] += term;
}

double Judged::value(std::span<const double> sums) const {
  const double n = sums[2];
  const double judge = sums[3] / n;
  const double label = sums[4] / n;
  const double variance = (sums[5] / n) - (judge * judge);
  const double slope = is_rounding(variance, judge * judge)
                           ? 0
                           : std::clamp(((sums[6] / n) - (judge * label)) / variance, 0.0, 1.0);
  return within(label + (slope * ((sums[0] / sums[1]) - judge)), metric);
}

Influences Judged::corrected(const Answers& answers, std::span<const Index> questions,
                             const Labelled& labelled, double slope) const {
  Influences result = Mean(scores).influences(answers, questions);
  result.pass_fail = result.binary = false;
  const double all = result.size();
  const double n = labelled.size();
  const double of_all = result.value();
  const double judge = average_of(labelled.judge);
  const double label = average_of(labelled.label);
  const double level = within(label + (slope * (of_all - judge)), metric);
  // So that the variance of a plain mean over all the questions gives the residuals their due.
  const double stretch = std::sqrt(all * (all - 1) / (n * (n - 2)));
  result.evidence.resize(result.questions.size());
  result.corrected_seeds = corrected_seeds(answers, result.questions, labelled, slope);
  std::size_t next = 0;
  for (std::size_t at = 0; at < result.questions.size(); ++at) {
    double& contribution = result.contributions[at];
    contribution = level + (slope * (contribution - of_all));
    if (next == labelled.questions.size() || labelled.questions[next] != result.questions[at])
      continue;
    contribution +=
        stretch * (labelled.label[next] - label - (slope * (labelled.judge[next] - judge)));
    result.evidence[at] = 1;
    ++next;
  }
  if (width_ > 0)
    result.allowance = {pass_fail_padding * width_ * width_ / (n * (n - 2)), n, n - 2, true};
  return result;
}

Influences Judged::influences(const Answers& answers, std::span<const Index> questions) const {
  const Labelled labelled = labelled_among(answers, questions);
  return labelled.questions.size() < fewest_labels
             ? Influences{}
             : corrected(answers, questions, labelled, labelled.slope());
}

PairedInfluences Judged::pair_shared(const Answers& a, const Answers& b,
                                     std::span<const Index> questions) const {
  if (const auto both = labelled_in_both(a, b, questions)) {
    const double slope = both->gap.slope();
    return pair_up(corrected(a, questions, both->a, slope),
                   corrected(b, questions, both->b, slope));
  }
  return with_allowances_added(Estimand::pair_shared(a, b, questions));
}

std::optional<Note> Judged::why_undefined(const Answers& answers,
                                          std::span<const Index> questions) const {
  const std::size_t count = labelled_among(answers, questions).questions.size();
  if (count >= fewest_labels) return std::nullopt;
  return Note{
      "too_few_labels",
      formatted("It has {}, and correcting a judge takes at least {}. Label a random sample.",
                count == 0 ? "no labels" : "labels on only " + counted(count, "question"),
                fewest_labels),
      {{"label_col", "(none)", "Take the judge at its word"}},
      {{"to_label"}}};
}

}  // namespace noisefloor
