// What is inferred of a score or a gap, for each source of noise. The data's shape picks each one's
// method, never its result.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>

#include "analysis/infer/test.hpp"
#include "estimate/estimand.hpp"

namespace noisefloor {

enum class Scope : std::uint8_t { questions, clusters, reruns, seeds };
constexpr std::array all_scopes{Scope::questions, Scope::clusters, Scope::reruns, Scope::seeds};

struct TestResult {
  Test test;
  double p;
};

struct Inference {
  std::optional<double> se;  ///< never padded; one question has none
  std::optional<double> df;  ///< exact methods have none
  Maybe<Interval> interval;
  std::optional<TestResult> test{};      ///< of a gap
  double units = 0;                      ///< questions, clusters, answers or seeds
  double padding = 0;                    ///< what the interval adds to se², for pass/fail repeats
  std::optional<Interval> for_margin{};  ///< the interval, widened for failures not yet seen
};

struct Inferences {
  std::array<Maybe<Inference>, all_scopes.size()> by_scope;

  const Maybe<Inference>& operator[](Scope scope) const {
    return by_scope.at(std::to_underlying(scope));
  }
  Maybe<Inference>& operator[](Scope scope) { return by_scope.at(std::to_underlying(scope)); }
  /// The reading at an available scope or, for seeds, the one that it widens.
  [[nodiscard]] const Inference& within(Scope scope) const {
    return *(*this)[scope == Scope::seeds ? Scope::questions : scope];
  }
};

enum class IntervalChoice : std::uint8_t { automatic, wilson, t, normal, bootstrap };

struct IntervalOptions {
  double alpha = 0.05;
  IntervalChoice choice = IntervalChoice::automatic;
  std::uint64_t seed = 0;
};

/// From an interval of wins less losses.
inline Interval win_rates_of(Interval gap) {
  return {(1 + gap.low) / 2, (1 + gap.high) / 2, gap.method};
}

/// Where either of two methods can be too sure: the larger p and the outer ends. The rest comes
/// from the one that is less sure, but for the units, which are the first's.
Inference both_of(const Inference& first, const Inference& second);

/// Where each question's answers give one value together, they show neither reruns nor seeds.
std::optional<Note> why_repeats_are_spent(const Estimand& estimand, Scope scope);

inline std::unexpected<Note> why_only_by_question() {
  return unavailable("scope_unavailable",
                     "Labels drawn by their own value allow only for the choice of questions.");
}

/// Of one run's mean. The sample must not be empty.
Maybe<Inference> infer_mean(const Estimand& estimand, const Influences& sample, Scope scope,
                            const IntervalOptions& options);

/// Of B − A. Without an `alpha` only the test is run, which is far quicker for pass/fail scores.
Maybe<Inference> infer_gap(const Estimand& estimand, const PairedInfluences& pair, Scope scope,
                           std::optional<double> alpha);

/// Graded scores take the sign-flip test beside t if they are so few, or if so few of them differ.
constexpr double few_graded_questions = 30;
constexpr double few_graded_differences = 10;
/// Runs are lopsided if one has so many times the other's answers.
constexpr double lopsided_answers = 1.5;
/// The heaviest benchmark of an average may hide a gap if the runs differ on fewer of its
/// questions.
constexpr double few_differences_in_a_benchmark = 10;

/// An average whose exact p is above this keeps it, as a second test could change no verdict.
constexpr double p_far_from_any_verdict = 0.25;

/// The dealt test, of pass/fail runs.
double dealt_p_of(const PairedInfluences& pair);

/// The gap with the noise that both runs' repeats show together, if they show any.
std::optional<Estimate> pooled_rerun_noise(const PairedInfluences& pair);

/// Of lopsided runs: the gap with the noise that their pooled repeats show. The run with fewer
/// answers has that noise too, though it may not have shown it yet.
std::optional<Estimate> rerun_floor(const PairedInfluences& pair);

/// The test by question of pass/fail runs with repeats or weights, unless benchmarks share ids.
TestResult pass_fail_test(const Estimand& estimand, const PairedInfluences& pair);

/// Of an average that is undecided, though the runs surely differ on some benchmark.
std::optional<Note> some_benchmark_note(const PairedInfluences& pair, TestResult test,
                                        double alpha);

/// Of a mean or a gap, whose `value` it is. It widens what `read` gives by question or by cluster.
Maybe<Inference> infer_seeds(const Estimand& estimand,
                             std::initializer_list<const Influences*> samples, double value,
                             std::optional<double> alpha,
                             const std::function<Maybe<Inference>(Scope)>& read);
/// If the headline leaves out a difference between whole repeats, and the user did not ask for
/// that.
std::optional<Note> seeds_note(const Estimand& estimand,
                               std::span<const std::optional<SeedSpread>> runs, Scope headline,
                               std::optional<Scope> wanted);

/// Whole repeats are taken to differ at this p, which is low as that casts doubt on the whole
/// result.
constexpr double repeats_alpha = 0.01;
/// Files of repeats are so often seeds that weak evidence of it is enough to try them as seeds.
constexpr double repeated_files_alpha = 0.25;

/// The ways to say what whole repeats are.
std::vector<Choice> repeats_choices(bool can_be_seeds);

/// Of B − A, with `for_margin` if there is an interval.
Maybe<Inference> infer_for_margin(const Estimand& estimand, const PairedInfluences& pair,
                                  Scope scope, double alpha);

/// A gap's interval, which the `inference` must have, widened for failures not yet seen.
Interval margin_interval(const Estimand& estimand, const PairedInfluences& pair, Scope scope,
                         const Inference& inference, double alpha);

/// The most that one question can lose: the scores' range or, failing that, as much as A's span.
double failure_size(const Estimand& estimand, const PairedInfluences& pair);

/// The effective number of the groups whose questions could all fail together, if the scope has
/// any: clusters, or one question in several benchmarks.
std::optional<double> groups_that_could_fail(const Estimand& estimand, const Influences& sample,
                                             Scope scope);

/// For a margin that the usual interval would have decided.
Note unseen_failures_note(const Estimand& estimand, const Influences& sample, Scope scope,
                          double units);

/// What a scope takes as its unit: "question", "repository", "answer".
std::string unit_of(const Estimand& estimand, Scope scope);

/// The scope of the headline: the one asked for, which must be available; else declared seeds or
/// clusters, if there are two; else questions.
Scope headline_scope(const Estimand& estimand, const Inferences& inferences,
                     std::optional<Scope> wanted);

/// Warnings that the readings call for.
void add_inference_notes(const Estimand& estimand, const Inferences& inferences, Scope headline,
                         Notes& notes);

/// With fewer, how often two runs disagree is itself too unsure to lean on.
constexpr std::ptrdiff_t few_disagreements = 20;

/// Warns of values too few for their shape.
/// `values` are one sample's scores or two samples' differences, and `interval` is of their mean.
std::optional<Note> skew_note(const Estimand& estimand,
                              std::initializer_list<const Influences*> samples,
                              std::span<const double> values, const Maybe<Interval>& interval);

}  // namespace noisefloor
