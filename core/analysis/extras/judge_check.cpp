#include "analysis/extras/judge_check.hpp"

#include <algorithm>
#include <cmath>
#include <memory>

#include "base/numbers.hpp"
#include "estimate/choose.hpp"
#include "estimate/judged.hpp"
#include "estimate/mean.hpp"
#include "stats/means/t_test.hpp"

namespace noisefloor {
namespace {

/// Of the labelled answers, those on which the two agree.
Count agreement_of(const Answers& run, std::span<const Index> questions) {
  Count count{0, 0};
  for (const Index question : questions) {
    for (Index at = run.starts[question]; at < run.starts[question + 1]; ++at) {
      const double label = run.extras.at(AnswerColumn::label, at);
      if (!std::isnan(label))
        count = {count.passed + (difference_of(label, run.scores[at]) == 0 ? 1 : 0),
                 count.total + 1};
    }
  }
  return count;
}

/// None unless the judge and the people gave only passes and failures.
std::optional<PairedTable> verdicts_on(const Scores& scores, const Answers& run,
                                       std::span<const Index> questions) {
  if (scores.metric.kind != MetricKind::pass_fail || scores.is_of_games()) return std::nullopt;
  const PairedTable table = verdict_table(run, questions);
  const auto is_whole = [](double count) { return count == std::floor(count); };
  return is_whole(table.both) && is_whole(table.neither) ? std::optional(table) : std::nullopt;
}

bool lies_outside(double value, const Maybe<Inference>& inference) {
  return inference && inference->interval &&
         (value < inference->interval->low || value > inference->interval->high);
}

/// The mean of the judge's score less the label.
Estimate excess_of(const Labelled& labelled, double width) {
  std::vector<double> excess(labelled.judge.size());
  std::ranges::transform(labelled.label, labelled.judge, excess.begin(), difference_of);
  return mean_estimate(moments_of(excess), pass_fail_padding * width * width);
}

/// Labels alone have the variance v/m + padding/m², which this solves for m.
std::optional<double> labels_saved(const Maybe<Inference>& inference, double label_variance,
                                   double padding, double labelled, double questions) {
  if (!inference || !inference->interval || inference->se.value_or(0) == 0) return std::nullopt;
  const double variance = *inference->se * *inference->se;
  const double alone =
      (label_variance + std::sqrt((label_variance * label_variance) + (4 * variance * padding))) /
      (2 * variance);
  return std::max(0.0, std::round(std::min(alone, questions) - labelled));
}

}  // namespace

JudgeCheck check_judge(const Estimand& estimand, const Answers& run, const Influences& sample,
                       double alpha) {
  const Labelled labelled = labelled_among(run, sample.questions);
  const double width = label_width(estimand.scores);
  const double uncorrected = weighed_like(estimand, std::make_unique<Mean>(estimand.scores))
                                 ->influences(run, sample.questions)
                                 .value();
  const std::optional<PairedTable> verdicts = verdicts_on(estimand.scores, run, sample.questions);
  if (!estimand.scores.has_random_labels()) {
    const PairedTable table = verdict_table(run, sample.questions);
    return {
        .uncorrected = uncorrected,
        .labelled = table.total(),
        .agreement = 1 - (table.disagreements() / table.total()),
        .lean = difference_of(sample.value(), uncorrected),
        .leans = lies_outside(uncorrected, infer_mean(estimand, sample, Scope::questions, {alpha})),
        .verdicts = table};
  }
  const Estimate excess = excess_of(labelled, width);
  JudgeCheck check{uncorrected,
                   labelled.size(),
                   agreement_of(run, labelled.questions).rate(),
                   difference_of(sample.value(), uncorrected),
                   excess.value * (uncorrected - sample.value()) > 0 && t_test_p(excess) <= alpha,
                   correlation(labelled.judge, labelled.label)};
  check.verdicts = verdicts;
  if (sample.is_weighted()) return check;
  check.slope = labelled.slope();
  check.labels_saved =
      labels_saved(infer_mean(estimand, sample, Scope::questions, {alpha}),
                   moments_of(labelled.label).variance(), pass_fail_padding * width * width,
                   labelled.size(), sample.size());
  return check;
}

PairJudgeCheck check_judge(const Estimand& estimand, const Answers& a, const Answers& b,
                           const PairedInfluences& pair, double alpha, Notes& notes) {
  const JudgeCheck of_a = check_judge(estimand, a, pair.a, alpha);
  const JudgeCheck of_b = check_judge(estimand, b, pair.b, alpha);
  std::optional<PairedTable> verdicts;
  if (const auto &x = of_a.verdicts, &y = of_b.verdicts; x && y)
    verdicts = {x->both + y->both, x->a_only + y->a_only, x->b_only + y->b_only,
                x->neither + y->neither};
  const double uncorrected = difference_of(of_a.uncorrected, of_b.uncorrected);
  if (!estimand.scores.has_random_labels()) {
    return {{.uncorrected = uncorrected,
             .labelled = std::min(of_a.labelled, of_b.labelled),
             .agreement = 1 - (verdicts->disagreements() / verdicts->total()),
             .lean = difference_of(pair.gap(), uncorrected),
             .leans = lies_outside(uncorrected, infer_gap(estimand, pair, Scope::questions, alpha)),
             .verdicts = verdicts},
            of_a,
            of_b};
  }
  const double width = label_width(estimand.scores);
  const Labelled in_a = labelled_among(a, pair.questions());
  const Labelled in_b = labelled_among(b, pair.questions());
  const auto both = labelled_in_both(a, b, pair.questions());
  const Count agreed_a = agreement_of(a, in_a.questions);
  const Count agreed_b = agreement_of(b, in_b.questions);
  Estimate excess = excess_of(both ? both->gap : in_b, width);
  if (!both) {
    const Estimate other = excess_of(in_a, width);
    excess = {excess.value - other.value, std::hypot(excess.se, other.se),
              std::min(excess.df, other.df)};
  }
  JudgeCheck gap{uncorrected, both ? both->gap.size() : std::min(in_a.size(), in_b.size()),
                 (agreed_a.passed + agreed_b.passed) / (agreed_a.total + agreed_b.total),
                 difference_of(pair.gap(), uncorrected),
                 excess.value * (uncorrected - pair.gap()) > 0 && t_test_p(excess) <= alpha};
  gap.verdicts = verdicts;
  if (pair.a.is_weighted() || !both) return {gap, of_a, of_b};

  gap.correlation = correlation(both->gap.judge, both->gap.label);
  gap.slope = both->gap.slope();
  gap.labels_saved =
      estimand.scores.is_duel()
          ? of_b.labels_saved
          : labels_saved(infer_gap(estimand, pair, Scope::questions, alpha),
                         moments_of(both->gap.label).variance(), pass_fail_padding * width * width,
                         gap.labelled, pair.a.size());
  if (const double unused = in_a.size() + in_b.size() - (2 * gap.labelled); unused > 0) {
    notes.push_back(
        {"labels_unpaired", formatted("The gap is corrected on the {} labelled in both "
                                      "runs, leaving out {} labelled in only one.",
                                      counted(gap.labelled, "question"), whole(unused))});
  }
  return {gap, of_a, of_b};
}

}  // namespace noisefloor
