#include "estimate/judged_by_design.hpp"

#include "base/numbers.hpp"
#include "base/text.hpp"
#include "estimate/mean.hpp"

namespace noisefloor {
namespace {

/// The answers with one of the judge's verdicts.
struct VerdictStratum {
  double share;
  Count labels;  ///< those that people passed

  [[nodiscard]] double rate() const { return share == 0 ? 0 : labels.rate(); }
  /// What a squared residual adds to the variance.
  [[nodiscard]] double leverage() const {
    return share == 0 ? 0 : share * share / (labels.total * (labels.total - 1));
  }
};

/// Its failures, and then its passes.
std::array<VerdictStratum, 2> strata_of(const Misclassified& counts) {
  const PairedTable& table = counts.labelled;
  return {{{1 - counts.judged.rate(), {table.a_only, table.a_only + table.neither}},
           {counts.judged.rate(), {table.both, table.both + table.b_only}}}};
}

Note too_few_of_a_kind(double count, std::string_view kind) {
  return {"too_few_labels",
          formatted("It has {} {}, and labels drawn in that way take at least {} of each kind.",
                    counted(count, "labelled answer"), kind, fewest_labels_of_a_kind),
          {{"label_col", "(none)", "Take the judge at its word"}}};
}

}  // namespace

JudgedByDesign::JudgedByDesign(const Scores& of)
    : Estimand(of, Judged(of).metric, 6), is_by_judge_(of.label_design == LabelDesign::by_judge) {}

void JudgedByDesign::add(const Answers& answers, Index question, std::span<const Index> positions,
                         std::span<double> sums) const {
  Mean(scores).add(answers, question, positions, sums);
  // Only the table's rates are used, so one from another set can be added with every question.
  const PairedTable own = verdict_table(answers, {&question, 1});
  std::size_t at = 2;
  for (const double cell : {own.both, own.a_only, own.b_only, own.neither}) sums[at++] += cell;
}

double JudgedByDesign::rate_of(const Misclassified& counts) const {
  if (!is_by_judge_) return counts.rate();
  const auto [failures, passes] = strata_of(counts);
  return (failures.share * failures.rate()) + (passes.share * passes.rate());
}

double JudgedByDesign::value(std::span<const double> sums) const {
  return rate_of({{sums[0], sums[1]}, {sums[2], sums[3], sums[4], sums[5]}});
}

std::optional<Note> JudgedByDesign::why_undefined(const Answers& answers,
                                                  std::span<const Index> questions) const {
  const Influences judged = Mean(scores).influences(answers, questions);
  if (judged.questions.empty()) return Note{"too_few_labels", "It has no answers."};
  const Misclassified counts{judged.count(), verdict_table(answers, judged.questions)};
  if (judged.has_repeats())
    return Note{"option_does_not_apply",
                "Labels that were not drawn at random need one answer to each question."};
  for (const bool is_pass : {false, true}) {
    const VerdictStratum stratum = strata_of(counts)[is_pass ? 1 : 0];
    const double of_people = (is_pass ? counts.positives() : counts.negatives()).total;
    if (is_by_judge_ && stratum.share > 0 && stratum.labels.total < fewest_labels_of_a_kind)
      return too_few_of_a_kind(stratum.labels.total,
                               is_pass ? "that the judge passed" : "that the judge failed");
    if (!is_by_judge_ && of_people < fewest_labels_of_a_kind)
      return too_few_of_a_kind(of_people, is_pass ? "that people passed" : "that people failed");
  }
  if (is_by_judge_ || counts.informedness() > 0) return std::nullopt;
  return Note{"too_few_labels",
              "On these labels the judge does no better than chance, so its rate says nothing of "
              "the true one. Label a random sample."};
}

Influences JudgedByDesign::influences(const Answers& answers,
                                      std::span<const Index> questions) const {
  if (why_undefined(answers, questions)) return {};
  Influences result = Mean(scores).influences(answers, questions);
  const Misclassified counts{result.count(), verdict_table(answers, result.questions)};
  const auto strata = strata_of(counts);
  const double all = result.size();
  const double rate = rate_of(counts);
  const double labels = counts.labelled.total();
  result.pass_fail = result.binary = false;
  result.evidence.resize(result.questions.size());
  for (std::size_t at = 0; at < result.questions.size(); ++at) {
    const double verdict = result.contributions[at];
    const double label =
        answers.extras.at(AnswerColumn::label, answers.starts[result.questions[at]]);
    const VerdictStratum& own = strata[verdict == 1 ? 1 : 0];
    double& contribution = result.contributions[at];
    // The judge's own rate varies as a binomial's, whose variance is over all and not all − 1.
    contribution = is_by_judge_ ? rate + ((own.rate() - rate) * std::sqrt((all - 1) / all))
                                : rate + ((verdict - counts.judged.rate()) / counts.informedness());
    if (std::isnan(label) || answers.other_labels) continue;
    result.evidence[at] = 1;
    // Stretched, so that the variance of a plain mean over all the questions gives it its due.
    if (is_by_judge_) {
      contribution += std::sqrt(all * (all - 1) * own.leverage()) * (label - own.rate());
    } else {
      const Count positives = counts.positives();
      const Count negatives = counts.negatives();
      contribution -=
          all / counts.informedness() *
          ((rate * label * (verdict - positives.rate()) / positives.total) +
           ((1 - rate) * (1 - label) * (verdict - 1 + negatives.rate()) / negatives.total));
    }
  }
  result.allowance = {is_by_judge_ ? strata[0].leverage() + strata[1].leverage() : 0, labels,
                      labels - 2, true};
  if (!is_by_judge_) result.misclassified = counts;
  return result;
}

PairedInfluences JudgedByDesign::pair_shared(const Answers& a, const Answers& b,
                                             std::span<const Index> questions) const {
  return with_allowances_added(Estimand::pair_shared(a, b, questions));
}

}  // namespace noisefloor
