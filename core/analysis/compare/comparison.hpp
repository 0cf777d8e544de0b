// Whether B really beats A. A is the baseline, and a difference is B − A.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "analysis/decide/decision.hpp"
#include "analysis/extras/where.hpp"
#include "analysis/plan/design.hpp"
#include "analysis/summary/summary.hpp"
#include "scores/signatures.hpp"

namespace noisefloor {

/// What a leaderboard makes of one of its pairs.
struct BoardCorrection {
  double p_holm;
  std::size_t pairs;
};

struct CompareOptions {
  double alpha = 0.05;
  std::optional<double> margin;
  std::optional<Scope> scope;
  std::size_t min_slice = none;  ///< the fewest questions for a tag to get an interval
  bool ignore_conflicts = false;

  std::optional<BoardCorrection> on_board{};
  Said said{};
};

/// Both runs on some of the shared questions.
struct PartialGap {
  std::string name;
  double questions = 0;
  double a = 0;
  double b = 0;
  double difference = 0;
  std::size_t regressions = 0;
  std::size_t fixes = 0;
};

struct SliceGap {
  PartialGap gap;
  Scope scope = Scope::questions;
  Maybe<Inference> inference;
  std::optional<double> p_holm{};
  bool is_real = false;  ///< by that p
};

struct ClusterGap {
  PartialGap gap;
  double difference_without = 0;      ///< the whole gap, were this cluster left out
  std::optional<double> p_without{};  ///< only for those that move the gap most
};

/// How many of the shared questions changed, whichever way.
struct Flips {
  std::string benchmark{};
  std::size_t questions = 0;
  std::size_t regressions = 0;
  std::size_t fixes = 0;

  [[nodiscard]] double share() const {
    return static_cast<double>(regressions + fixes) / static_cast<double>(questions);
  }
};

/// What pairing by question bought.
struct Pairing {
  std::optional<double> correlation;
  std::optional<double> unpaired_se;
  std::optional<double> variance_saved;  ///< a fraction of the unpaired variance
};

struct Comparison {
  const Run* run_a;
  const Run* run_b;
  CompareOptions options;
  RunEstimate a{};
  RunEstimate b{};
  bool is_paired = true;
  std::optional<double> questions{};  ///< shared; unknown for two lists with no total
  std::size_t only_in_a = 0;
  std::size_t only_in_b = 0;
  std::optional<double> difference{};
  std::optional<PairedTable> table{};  ///< its `neither` counts only if `questions` is known
  Scope scope = Scope::questions;
  Inferences inferences{};
  /// What each scope shows, before any check.
  std::array<Verdict, all_scopes.size()> shown{Verdict::undecided, Verdict::undecided,
                                               Verdict::undecided, Verdict::undecided};
  Decision decision{};
  std::optional<bool> within_margin{};
  std::optional<Interval> plausible_gaps{};  ///< for unpaired totals, and approximate
  std::optional<Range> paired_p{};  ///< of two counts: what results by question could make of p
  std::optional<double> seed_sd{};  ///< of a run's true score, between whole repeats
  Pairing pairing{};
  std::optional<double> icc{};  ///< of the differences
  std::vector<TestResult> diagnostics{};
  std::vector<Index> regressions{};
  std::vector<Index> fixes{};
  std::optional<Flips> flips{};
  std::vector<Flips> flips_by_benchmark{};  ///< if there are several
  std::vector<SliceGap> slices{};
  Where where{};
  std::vector<ClusterGap> clusters{};  ///< those that move the gap most come first
  SignatureChecks signatures{};
  std::optional<double> detectable_gap{};   ///< at 80% power, if the verdict is undecided
  std::optional<PlanInputs> plan_inputs{};  ///< to plan a larger run like these
  std::optional<PairJudgeCheck> judge{};
  std::optional<WinRecord> wins_a{};
  std::optional<WinRecord> wins_b{};  ///< against A, if they played each other
  std::optional<Cost> cost{};
  std::vector<ClassFigure> classes{};
  Notes notes{};

  /// As a sentence calls the runs.
  [[nodiscard]] std::string name_a() const { return run_a->called("A"); }
  [[nodiscard]] std::string name_b() const { return run_b->called("B"); }

  [[nodiscard]] bool has_total() const { return run_a->is_total() || run_b->is_total(); }

  /// "tuned is better", "undecided"
  [[nodiscard]] std::string phrase(Verdict found) const;

  [[nodiscard]] Verdict provisional() const { return shown.at(std::to_underlying(scope)); }
  [[nodiscard]] const Maybe<Inference>& headline() const { return inferences[scope]; }
};

/// All but the decision, for a caller with a rule of its own.
Comparison measure_gap(const Estimand& estimand, const Run& a, const Run& b,
                       const CompareOptions& options);

/// Gives a measured gap its decision. A winner has to hold at `alpha`, which is the comparison's
/// own unless it is one of several; with none, it is too weak beside those to count.
void decide_gap(const Estimand& estimand, Comparison& result, std::optional<double> alpha);

Comparison compare(const Estimand& estimand, const Run& a, const Run& b,
                   const CompareOptions& options);

}  // namespace noisefloor
