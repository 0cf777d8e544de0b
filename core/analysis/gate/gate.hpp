// Whether to ship: pass, fail, or undecided with what would decide it.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "analysis/compare/comparison.hpp"
#include "analysis/decide/rules.hpp"
#include "stats/numeric/outcome.hpp"

namespace noisefloor {

enum class Rule : std::uint8_t {
  rate,
  until_decided,
  margin,
  no_regressions,
  min,
  max,
  each,
  alarm
};

inline Feature feature_of(Rule rule) {
  constexpr std::array features{Feature::minimum,       Feature::minimum_until_decided,
                                Feature::margin,        Feature::no_regressions,
                                Feature::bound,         Feature::bound,
                                Feature::each_question, Feature::alarm};
  return features.at(std::to_underlying(rule));
}

/// What a margin asks of each benchmark, besides the average.
enum class BenchmarkRule : std::uint8_t { average_only, none_fails, all_pass };

/// On the mean cost of a question, or on B's as a multiple of A's.
struct CostLimit {
  double most;
  bool is_ratio;
};

struct GateOptions {
  Rule rule = Rule::rate;
  double alpha = 0.05;
  double min_rate = 0;
  double max_width = 0;
  std::int64_t runs = 0;  ///< of a command, or the most that `until_decided` may use
  double margin = 0;
  std::optional<Scope> scope{};
  bool ignore_conflicts = false;
  BenchmarkRule benchmark_rule = BenchmarkRule::none_fails;
  std::optional<CostLimit> cost_limit{};
  Said said{};
  double limit = 0;              ///< of the rules `min`, `max` and `each`
  std::optional<double> keep{};  ///< the share of A's score from which the margin follows
  std::vector<double> benchmark_margins{};  ///< if each has its own
  /// In its policy. A failure that could be luck has to hold at α over so many.
  std::size_t rules = 1;

  [[nodiscard]] bool is_bound() const { return rule == Rule::min || rule == Rule::max; }
  /// What one run's score is held to.
  [[nodiscard]] double threshold() const { return rule >= Rule::min ? limit : min_rate; }
};

/// How the runs of a command have ended so far.
struct Tally {
  std::int64_t passed = 0;
  std::int64_t failed = 0;  ///< by their exit status
  std::int64_t timed_out = 0;
  std::int64_t signalled = 0;
  bool interrupted = false;

  [[nodiscard]] std::int64_t total() const { return passed + failed + timed_out + signalled; }
};

constexpr double even_chance = 0.5;

/// How many more units would decide a gate, with an even chance or better.
struct UnitsToDecide {
  enum class Assuming : std::uint8_t {
    same_results,
    best_case,  ///< as the results so far lie on the threshold: all pass, or the runs are equal
    nothing,    ///< they are simply missing
  };

  std::optional<std::int64_t> units;  ///< none if past the most that can be planned
  Assuming assuming = Assuming::same_results;
  std::optional<std::int64_t> to_be_likely{};  ///< for a margin, with a chance of 80%
};

/// What two runs that differ only by their flaky questions would show, with as many answers as
/// these.
struct FalseAlarms {
  double regressions;  ///< expected
  double chance;       ///< of at least one
  double size;         ///< of a typical change in one question's score
};

struct BenchmarkVerdict {
  const Benchmark* benchmark;
  double questions;  ///< that both runs have
  std::optional<double> difference{};
  Maybe<Interval> interval = unavailable("no_shared_questions", "");  ///< not corrected
  Outcome outcome = Outcome::undecided;  ///< a failure is corrected for the number of benchmarks
  double margin = 0;
};

struct CostVerdict {
  CostLimit limit;
  Cost cost;  ///< its interval is the one that was judged
  Outcome outcome;
};

/// What a rule gives as each of its parts is added, before any check.
struct Ruling {
  Outcome on_average = Outcome::undecided;  ///< the score of all the questions together
  Outcome on_score = on_average;            ///< and of each benchmark
  Outcome outcome = on_score;               ///< and the cost
  std::vector<BenchmarkVerdict> benchmarks{};
  std::optional<CostVerdict> cost{};

  [[nodiscard]] std::vector<std::string> benchmarks_that(Outcome found) const;
};

/// What luck alone does to a rule for each question.
struct Flakiness {
  std::vector<Index> broken{};  ///< questions that are surely below the share
  double rate = 1;              ///< at which the others passed
  double chance = 0;            ///< that some of those would fall short, if all passed at that rate
};

struct Gate {
  GateOptions options;
  Ruling ruling{};
  Decision decision{};
  RunEstimate estimate{};  ///< of the run, or of B
  Scope scope = Scope::questions;
  /// Of the mean or, with two runs, of the gap. Its interval is the one that was judged.
  Inference inference{std::nullopt, std::nullopt, unavailable("no_runs", "No run has ended yet.")};
  std::optional<Tally> tally{};
  const Run* run = nullptr;  ///< that is judged, unless it is a command
  std::optional<Comparison> comparison{};
  std::vector<Index> failures{};
  std::vector<Index> lacking{};  ///< that A passed and B did not run

  std::optional<FalseAlarms> false_alarms{};
  std::optional<Flakiness> flakiness{};
  std::optional<UnitsToDecide> more{};
  /// Whether the best possible run would pass on these questions, if that can be known.
  std::optional<bool> can_pass{};
  bool fails_alone = false;  ///< but not once the other rules of its policy are allowed for
  Notes notes{};

  /// Whether a command should be run again.
  [[nodiscard]] bool wants_another_run() const;
  /// The mean or the gap.
  [[nodiscard]] std::optional<double> judged_value() const {
    return comparison ? comparison->difference : estimate.mean;
  }
};

Gate gate_command(const Tally& tally, const GateOptions& options);
Gate gate_run(const Estimand& estimand, const Run& run, const GateOptions& options);
Gate gate_pair(const Estimand& estimand, const Run& a, const Run& b, const GateOptions& options);

Gate gate_each_question(const Estimand& estimand, const Run& run, const GateOptions& options);
/// Of two runs of which one at least is a bare total, and whose gap has been measured.
void judge_totals(const Estimand& estimand, Gate& gate);

/// The chance that every one of the run's questions would meet the share, if each truly passed at
/// that rate. Those that are `left_out` are in ascending order.
double chance_that_each_holds(const Answers& run, double share, double rate,
                              std::span<const Index> left_out = {});

/// Of a list of resolved tasks that may still be growing. `option` takes those that it has
/// finished.
[[noreturn]] void ask_what_was_attempted(const Run& list, const std::string& option);

/// Each benchmark against its margin, if there are several.
std::vector<BenchmarkVerdict> judge_benchmarks(const Trial& trial, const GateOptions& options);

/// That some benchmarks are surely worse, for a rule that does not fail on that.
std::optional<Note> worse_benchmarks_note(const Ruling& ruling, const Run& run);

/// Adds the benchmarks and the cost to what the average gives.
Ruling complete_rule(Outcome on_average, const Trial& trial, const GateOptions& options);

/// Gives a gate its ruling and its decision. `on_average` is the rule for the average, which gave
/// the ruling's first part.
void conclude(Gate& gate, const Trial& trial, const Judge& on_average);

/// It passes if the whole interval clears the limit, and fails if none of it does.
Outcome bound_outcome(const Interval& interval, const GateOptions& options);

/// Failing comes before undecided.
Outcome rate_outcome(double mean, const Interval& interval, const GateOptions& options);

UnitsToDecide more_for_run(const Gate& gate, std::optional<Range> range);
/// A few seeds, or the few questions of a heavy benchmark, say too little of their own spread; and
/// the clusters of a weighted average are of no one kind.
inline bool can_forecast(const Estimand& estimand, Scope scope, const PairedInfluences& pair) {
  return scope != Scope::seeds && !pair.is_unpaired && !estimand.scores.shared_ids.are_alike &&
         (!pair.a.is_weighted() || (scope != Scope::clusters && pair.a.fewest_questions() >= 30));
}
UnitsToDecide more_for_margin(const Gate& gate, const Estimand& estimand,
                              const PairedInfluences& pair);

/// How often a gate of this size passes, fails and is undecided, whatever the truth may be.
struct Behaviour {
  struct Point {
    double truth;  ///< a rate or mean; with two runs, B − A
    Chances chances;
    std::optional<double> expected_runs{};  ///< until a sequence decides
    bool is_landmark = false;               ///< one of the few to tabulate
  };

  double threshold;
  bool is_exact;
  std::vector<Point> points{};  ///< a quantile has none, as its chances hang on more than its value
  /// Of a run that is truly as good as the baseline or, with none, as this one seems.
  std::optional<Point> unchanged{};
};

Maybe<Behaviour> behaviour_of(const Estimand& estimand, const Gate& gate);

}  // namespace noisefloor
