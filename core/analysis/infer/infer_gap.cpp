// The test and the interval of a gap. The scope gives one method. Where that is known to be too
// sure of data of some shape, a second must agree.
#include <algorithm>
#include <cmath>

#include "analysis/infer/infer_quantile.hpp"
#include "analysis/infer/infer_unpaired.hpp"
#include "analysis/infer/spread.hpp"
#include "stats/means/dealt.hpp"
#include "stats/means/sign_flip.hpp"
#include "stats/means/stratified.hpp"
#include "stats/means/zero_variance.hpp"
#include "stats/rates/melded.hpp"

namespace noisefloor {
namespace {

TestResult less_sure(TestResult first, std::optional<TestResult> second) {
  return second && second->p > first.p ? *second : first;
}

double count_differing(std::span<const double> differences) {
  return static_cast<double>(std::ssize(differences) - std::ranges::count(differences, 0));
}

TestResult sign_flip_test(const PairedInfluences& pair) {
  return {Test::exact_sign_flip, sign_flip_p(pair.a.weighed(pair.differences))};
}

/// With unequal numbers of answers, the differences of equal runs are not symmetric: one answer is
/// usually a little above the mean of ten, and now and then far below it.
std::optional<TestResult> dealt_test(const Estimand& estimand, const PairedInfluences& pair) {
  if (estimand.metric.kind != MetricKind::pass_fail || pair.binary() ||
      (!pair.a.has_repeats() && !pair.b.has_repeats()))
    return std::nullopt;
  bool are_equal = true;
  for (std::size_t at = 0; are_equal && at < pair.differences.size(); ++at)
    are_equal = pair.a.answers_at(at).count == pair.b.answers_at(at).count;
  if (are_equal) return std::nullopt;
  return TestResult{Test::exact_dealt, dealt_p_of(pair)};
}

/// The sign-flip takes the runs to be equal on every benchmark. They may instead differ on a small
/// one, unseen, by enough to cancel a gap on the others.
bool could_gaps_cancel(const PairedInfluences& pair) {
  if (!pair.a.is_weighted() || !pair.pass_fail()) return false;
  const Stratum& heaviest = *std::ranges::max_element(
      pair.a.strata, {}, [&](const Stratum& it) { return pair.a.weight(it.members.front()); });
  return count_differing(mapped(heaviest.members, [&](Index at) { return pair.differences[at]; })) <
         few_differences_in_a_benchmark;
}

/// t takes a tie for evidence of a small spread, so that adding one can make a few wins look sure.
bool are_few_for_t(const Estimand& estimand, const PairedInfluences& pair) {
  return estimand.is_mean() && (pair.a.size() < few_graded_questions ||
                                count_differing(pair.differences) < few_graded_differences);
}

/// CR2 takes a few, rare disagreements for a small spread, as plain t does.
bool disagree_rarely(const PairedInfluences& pair) {
  constexpr double rare_share = 0.2;
  return pair.pass_fail() && count_differing(pair.differences) <
                                 std::min<double>(few_disagreements, rare_share * pair.a.size());
}

Inference gap_by_t(const Estimand& estimand, Estimate estimate, Test test, IntervalMethod method,
                   std::optional<double> alpha) {
  Inference inference{estimate.se, estimate.df, unavailable("no_interval", ""),
                      TestResult{test, t_test_p(estimate)}};
  if (alpha)
    inference.interval =
        clipped(t_interval(estimate, *alpha, method), estimand.metric.possible_gaps());
  return inference;
}

/// By t, or by the zero-variance bound, on the scope's own spread.
Inference gap_from(const Estimand& estimand, const PairedInfluences& pair, const Spread& spread,
                   Scope scope, std::optional<double> alpha) {
  Inference inference = inference_of(spread, pair.pass_fail());
  const auto gaps = estimand.metric.possible_gaps();
  if (spread.is_constant && !gaps) return inference;
  if (spread.is_constant) {
    const Constant constant{spread.plain.value, spread.fewest_units, *gaps};
    inference.test = {Test::zero_variance, zero_variance_p(constant)};
    if (alpha) inference.interval = zero_variance_interval(constant, *alpha);
    return inference;
  }
  const bool pads = inference.padding > 0;
  constexpr std::array tests{Test::paired_t, Test::cr2, Test::reruns_t};
  const auto plain = scope == Scope::clusters ? IntervalMethod::cr2 : IntervalMethod::t;
  const Inference by_t =
      gap_by_t(estimand, pads ? spread.padded : spread.plain,
               pair.allowance && scope == Scope::questions ? Test::padded_paired_t
                                                           : tests.at(std::to_underlying(scope)),
               pads || pair.allowance ? IntervalMethod::padded_t : plain, alpha);
  inference.test = by_t.test;
  if (alpha) inference.interval = by_t.interval;
  return inference;
}

/// Gives the scope's reading the exact tests that its shape calls for, and an interval that agrees.
void add_exact_tests(const Estimand& estimand, const PairedInfluences& pair, const Spread& spread,
                     Scope scope, std::optional<double> alpha, Inference& inference) {
  const bool is_by_question = scope == Scope::questions;
  if (is_by_question && pair.pass_fail()) {
    inference.test = pass_fail_test(estimand, pair);
  } else if (inference.test) {
    const double before = inference.test->p;
    inference.test = less_sure(*inference.test, dealt_test(estimand, pair));
    if (is_by_question && are_few_for_t(estimand, pair))
      inference.test = less_sure(*inference.test, sign_flip_test(pair));
    if (inference.test->p == before || inference.test->p <= alpha) return;
  }
  if (alpha && inference.interval)
    inference.interval =
        agreeing_with(inference.test->p, *alpha, spread.plain, *inference.interval);
}

Inference gap_at_scope(const Estimand& estimand, const PairedInfluences& pair, Spread spread,
                       Scope scope, std::optional<double> alpha) {
  if (scope == Scope::reruns && pair.a.has_repeats() != pair.b.has_repeats() &&
      estimand.metric.kind == MetricKind::pass_fail) {
    // With one answer, a run's own noise is unknown, and only dealing is exact.
    spread.plain.value = spread.padded.value = pair.gap();
    Inference inference = gap_from(estimand, pair, spread, scope, alpha);
    inference.test = {Test::exact_dealt, dealt_p_of(pair)};
    if (alpha)
      inference.interval =
          agreeing_with(inference.test->p, *alpha, spread.plain, *inference.interval);
    return inference;
  }
  if (scope == Scope::questions && pair.binary()) {
    Inference inference = inference_of(spread, true);
    inference.df.reset();
    const PairedTable table = pair.table();
    inference.test = {Test::exact_mcnemar, mcnemar_p(table)};
    if (alpha) inference.interval = melded_interval(table, *alpha);
    return inference;
  }
  spread.plain.value = spread.padded.value = pair.gap();
  Inference inference = gap_from(estimand, pair, spread, scope, alpha);
  add_exact_tests(estimand, pair, spread, scope, alpha, inference);
  // Passes have been dealt, and labels have a variance of their own.
  if (estimand.metric.kind == MetricKind::pass_fail || estimand.scores.has_labels) return inference;
  if (const auto floor = rerun_floor(pair))
    inference =
        both_of(inference, gap_by_t(estimand, *floor, Test::reruns_t, IntervalMethod::t, alpha));
  return inference;
}

}  // namespace

double dealt_p_of(const PairedInfluences& pair) {
  const auto passes_of = [](const Moments& it) {
    return Count{std::round(it.mean * it.count), it.count};
  };
  std::vector<DealtQuestion> questions(pair.differences.size());
  for (std::size_t at = 0; at < questions.size(); ++at)
    questions[at] = {passes_of(pair.a.answers_at(at)), passes_of(pair.b.answers_at(at)),
                     pair.a.weight(at)};
  return dealt_p(questions);
}

std::optional<Estimate> rerun_floor(const PairedInfluences& pair) {
  const auto [fewer, more] = std::minmax({pair.a.answer_count, pair.b.answer_count});
  return more < lopsided_answers * fewer ? std::nullopt : pooled_rerun_noise(pair);
}

std::optional<Estimate> pooled_rerun_noise(const PairedInfluences& pair) {
  VarianceSum sum;
  for (std::size_t at = 0; at < pair.differences.size(); ++at) {
    const Moments a = pair.a.answers_at(at);
    const Moments b = pair.b.answers_at(at);
    const double df = a.count + b.count - 2;
    if (df > 0)
      sum.add(std::pow(pair.a.weight(at) / pair.a.size(), 2) * (a.squares + b.squares) / df *
                  ((1 / a.count) + (1 / b.count)),
              df);
  }
  const Estimate floor = sum.estimate(pair.gap());
  return is_rounding(floor.se, pair.scale()) ? std::nullopt : std::optional(floor);
}

TestResult pass_fail_test(const Estimand& estimand, const PairedInfluences& pair) {
  const TestResult test = less_sure(sign_flip_test(pair), dealt_test(estimand, pair));
  // Values that come from unequal numbers of tries are not symmetric, and have no passes to deal.
  const bool are_tries_unequal =
      estimand.scores.as<OverTries>() != nullptr && pair.a.answer_count != pair.b.answer_count;
  if (test.p > p_far_from_any_verdict || (!could_gaps_cancel(pair) && !are_tries_unequal))
    return test;
  Estimate padded = padded_estimate(estimand, pair.a, pair.differences, pass_fail_padding);
  padded.value = pair.gap();
  return less_sure(test, TestResult{Test::padded_paired_t, t_test_p(padded)});
}

std::optional<Note> some_benchmark_note(const PairedInfluences& pair, TestResult test,
                                        double alpha) {
  if (test.test != Test::padded_paired_t || test.p <= alpha || !could_gaps_cancel(pair) ||
      sign_flip_test(pair).p > alpha)
    return std::nullopt;
  return Note{"some_benchmark_differs",
              "The run that is ahead is surely better on some benchmark, but a gap on a small one "
              "could go unseen and cancel that in the average."};
}

Maybe<Inference> infer_gap(const Estimand& estimand, const PairedInfluences& pair, Scope scope,
                           std::optional<double> alpha) {
  if (pair.wins_minus_losses) return infer_gap(estimand, *pair.wins_minus_losses, scope, alpha);
  if (const auto why = why_repeats_are_spent(estimand, scope)) return std::unexpected(*why);
  if (const auto& counts = pair.a.misclassified) {
    if (scope != Scope::questions) return why_only_by_question();
    const Misclassified& other = *pair.b.misclassified;
    Inference inference{{},
                        {},
                        unavailable("no_interval", ""),
                        TestResult{Test::rogan_gladen, rogan_gladen_p(*counts, other)},
                        pair.allowance->units};
    if (alpha) inference.interval = rogan_gladen_gap(*counts, other, *alpha);
    return inference;
  }
  if (!pair.a.quantiles.empty() && (!pair.is_unpaired || scope != Scope::reruns))
    return infer_quantile_gap(estimand, pair, scope, alpha);
  if (scope == Scope::seeds) {
    return infer_seeds(estimand, {&pair.a, &pair.b}, pair.gap(), alpha,
                       [&](Scope within) { return infer_gap(estimand, pair, within, alpha); });
  }
  if (pair.is_unpaired) return infer_unpaired(estimand, pair, scope, alpha);
  const auto samples = {&pair.a, &pair.b};
  const Observed observed{samples, pair.differences, pair.allowance};
  return spread_of(estimand, observed, scope).transform([&](const Spread& spread) {
    Inference inference = gap_at_scope(estimand, pair, spread, scope, alpha);
    if (auto by_id =
            scope == Scope::reruns ? std::nullopt : spread_by_shared_id(estimand, observed)) {
      by_id->plain.value = pair.gap();
      inference = both_of(inference,
                          gap_by_t(estimand, by_id->plain, Test::cr2, IntervalMethod::cr2, alpha));
    }
    if (scope == Scope::clusters && disagree_rarely(pair)) {
      Inference by_question = *infer_gap(estimand, pair, Scope::questions, alpha);
      by_question.se = inference.se;
      by_question.df = inference.df;
      if (alpha && by_question.interval && inference.interval)
        by_question.interval->method = inference.interval->method;
      inference = both_of(inference, by_question);
    }
    return unless_in_doubt(estimand, inference);
  });
}

}  // namespace noisefloor
