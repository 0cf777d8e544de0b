#include "analysis/comparison.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/comparison_checks.hpp"
#include "analysis/comparison_parts.hpp"
#include "analysis/skew_note.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "stats/rates/fisher.hpp"
#include "stats/rates/newcombe.hpp"

namespace noisefloor {
namespace {

bool lies_within(const Interval& interval, double margin) {
  return interval.low >= -margin && interval.high <= margin;
}

Count count_of(const Scores& scores, const Run& run) {
  if (run.count) return *run.count;
  if (run.account.attempted == Attempted::unknown) {
    refuse_option("total",
                  formatted("To compare {} with a count, give its total.", quote(run.name)),
                  "total_needed");
  }
  const Sample sample = sample_of(run, all_questions(scores));
  if (!sample.binary) {
    refuse({.code = "count_against_scores",
            .message = "Its scores are not one pass or fail a question, so they cannot be compared "
                       "with a count. Give the other run's scores too.",
            .file = run.account.files.front()});
  }
  return {sample.sum(), sample.size()};
}

void compare_totals(const Scores& scores, Comparison& result) {
  const Count a = count_of(scores, *result.run_a);
  const Count b = count_of(scores, *result.run_b);
  const double alpha = result.options.alpha;
  const auto level = [&](Count count) {
    return RunEstimate{count.total, count.passed, count.rate(), wilson_interval(count, alpha),
                       count.total};
  };
  const Note note{"totals_only",
                  "With only totals the runs cannot be paired, so Fisher's exact test is used and "
                  "has no matching interval. Lists of resolved tasks would allow a paired test, "
                  "which is usually far sharper, and would show what broke and what was fixed."};
  result.a = level(a);
  result.b = level(b);
  result.is_paired = false;
  if (a.total == b.total) result.questions = a.total;
  result.difference = difference_of(a.rate(), b.rate());
  result.plausible_gaps = newcombe_interval(a, b, alpha);
  result.readings.by_scope.fill(std::unexpected(note));
  result.readings.by_scope.front() =
      Reading{.se = std::nullopt,
              .df = std::nullopt,
              .interval = std::unexpected(note),
              .test = TestResult{Test::fisher_exact, fisher_p(a, b)}};
  headline_scope(scores, result.readings, result.options.scope);
  result.verdict = verdict_of(scores, result.headline(), *result.difference, result.options);
  result.notes.push_back(note);
  if (result.verdict != Verdict::undecided) return;
  PlanInputs inputs{.baseline = std::clamp(a.rate(), 0.01, 0.99), .alpha = alpha};
  inputs.questions = std::max<std::int64_t>(2, std::llround(std::min({a.total, b.total, 1e7})));
  result.plan_inputs = inputs;
  if (const auto gap = Design(inputs).gap_for(*inputs.questions)) result.detectable_gap = *gap;
}

/// The disagreements, and so the p-value, do not depend on how many tasks both runs failed.
void compare_without_total(const Scores& scores, const PairedSample& pair, Comparison& result) {
  if (!pair.binary()) {
    refuse_option("total", "To compare lists that are repeats, give the total.", "total_needed");
  }
  const auto reason = unavailable("total_needed", "The total is unknown.");
  const PairedTable table = pair.table();
  result.a = level_of_totals(*result.run_a, result.options.alpha);
  result.b = level_of_totals(*result.run_b, result.options.alpha);
  result.table = table;
  result.readings.by_scope.fill(reason);
  result.readings.by_scope.front() =
      Reading{.se = std::nullopt,
              .df = std::nullopt,
              .interval = reason,
              .test = TestResult{Test::exact_mcnemar, mcnemar_p(table)}};
  result.verdict =
      verdict_of(scores, result.headline(), table.b_only - table.a_only, result.options);
}

[[noreturn]] void refuse_disjoint(const Scores& scores, const Run& a, const Run& b) {
  const auto example = [&](const Run& run) {
    const Sample sample = sample_of(run, all_questions(scores));
    return sample.questions.empty() ? "none" : quote(scores.questions[sample.questions.front()]);
  };
  refuse({"no_shared_questions",
          formatted("The runs have no question in common. A's ids look like {}, and B's like {}.",
                    example(a), example(b))});
}

void test_pair(const Scores& scores, const PairedSample& pair, Comparison& result) {
  const CompareOptions& options = result.options;
  for (const Scope scope : all_scopes) {
    result.readings.by_scope.at(static_cast<std::size_t>(scope)) =
        read_gap(scores, pair, scope, options.alpha);
  }
  result.scope = headline_scope(scores, result.readings, options.scope);
  result.verdict = verdict_of(scores, result.headline(), pair.gap(), options);
  const Reading& headline = *result.headline();
  if (options.margin && headline.interval)
    result.within_margin = lies_within(*headline.interval, *options.margin);
  result.pairing = pairing_of(pair);
  result.diagnostics = diagnostics_of(scores, pair, result.readings);
  result.slices = slice_gaps(scores, result);
  result.clusters = cluster_gaps(scores, pair, result);
  if (result.verdict == Verdict::undecided) add_detectable_gap(scores, pair, result);
  add_reading_notes(scores, result.readings, result.scope, result.notes);
  if (const auto note = skew_note(scores, pair.questions(), pair.differences, headline.interval))
    result.notes.push_back(*note);
}

void compare_pair(const Scores& scores, const PairedSample& pair, Comparison& result) {
  const Run& a = *result.run_a;
  const Run& b = *result.run_b;
  if (pair.differences.empty()) refuse_disjoint(scores, a, b);
  result.questions = pair.a.size();
  result.difference = pair.gap();
  if (pair.binary()) result.table = pair.table();
  for (Index question = 0; question < scores.questions.size(); ++question) {
    if (a.has(question) != b.has(question))
      ++(a.has(question) ? result.only_in_a : result.only_in_b);
  }
  result.signatures = check_signatures(a, b, pair.questions());
  const auto conflict = conflict_note(scores, result.signatures, result.options.ignore_conflicts);
  if (conflict) result.notes.push_back(*conflict);
  if (conflict && !result.options.ignore_conflicts) {
    result.readings.by_scope.fill(std::unexpected(*conflict));
    result.regressions.clear();
    result.fixes.clear();
  } else {
    test_pair(scores, pair, result);
    add_sensitivity_notes(scores, result);
  }
  result.a = level_of(scores, pair.a, result.scope, {result.options.alpha});
  result.b = level_of(scores, pair.b, result.scope, {result.options.alpha});
  // A run whose repeats never differ has no interval for reruns; other questions still bound it.
  if (!result.a.interval)
    result.a = level_of(scores, pair.a, Scope::questions, {result.options.alpha});
  if (!result.b.interval)
    result.b = level_of(scores, pair.b, Scope::questions, {result.options.alpha});
}

}  // namespace

Verdict verdict_of(const Scores& scores, const Maybe<Reading>& reading, double difference,
                   const CompareOptions& options) {
  if (!reading || !reading->test) return Verdict::undecided;
  if (reading->test->p <= options.alpha) {
    return (difference > 0) != scores.lower_is_better ? Verdict::b_better : Verdict::a_better;
  }
  const bool is_close =
      options.margin && reading->interval && lies_within(*reading->interval, *options.margin);
  return is_close ? Verdict::equivalent : Verdict::undecided;
}

std::string_view verdict_phrase(Verdict verdict) {
  constexpr std::array<std::string_view, 4> phrases{"B is better", "A is better", "equivalent",
                                                    "undecided"};
  return phrases.at(static_cast<std::size_t>(verdict));
}

Comparison compare(const Scores& scores, const Run& a, const Run& b,
                   const CompareOptions& options) {
  Comparison result{.run_a = &a, .run_b = &b, .options = options, .notes = scores.notes};
  if (a.count || b.count) {
    compare_totals(scores, result);
  } else {
    const PairedSample pair = pair_up(a, b, all_questions(scores));
    for (std::size_t i = 0; i < pair.differences.size(); ++i) {
      if (pair.differences[i] == 0) continue;
      const bool is_fix = (pair.differences[i] > 0) != scores.lower_is_better;
      (is_fix ? result.fixes : result.regressions).push_back(pair.questions()[i]);
    }
    if (a.account.attempted == Attempted::unknown && b.account.attempted == Attempted::unknown) {
      compare_without_total(scores, pair, result);
    } else {
      // The other run names its questions, so nothing hangs on the total.
      std::erase_if(result.notes, [](const Note& note) { return note.code == "total_needed"; });
      compare_pair(scores, pair, result);
    }
    add_list_notes(pair, result);
  }
  if (result.headline() && result.headline()->test.value_or(TestResult{{}, 1}).p <= smallest_p) {
    result.notes.push_back({"p_floor", "The p-value is below 1e-300, and is reported as that."});
  }
  add_account_notes(a, "A", result.notes);
  add_account_notes(b, "B", result.notes);
  return result;
}

}  // namespace noisefloor
