// What one run shows.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/class_table.hpp"
#include "analysis/costs.hpp"
#include "analysis/judge_check.hpp"
#include "analysis/readings.hpp"
#include "analysis/win_record.hpp"
#include "stats/means/anova.hpp"

namespace noisefloor {

/// A mean with what it rests on. A list with no total has only its passes.
struct RunEstimate {
  std::optional<double> questions;
  std::optional<double> passed;  ///< if every question was simply passed or failed
  std::optional<double> mean;
  Maybe<Interval> interval = unavailable("total_needed", "The total is unknown.");
  double answers = 0;
};

RunEstimate level_of(const Estimand& estimand, const Sample& sample, Scope scope,
                     const IntervalOptions& options);

RunEstimate level_of(const Sample& sample, const Maybe<Reading>& reading);
RunEstimate level_of(Count count, double alpha);
RunEstimate level_of(const PassList& list);

struct SummaryOptions {
  IntervalOptions interval;
  std::optional<Scope> scope;
  std::size_t min_slice = none;  ///< the fewest questions for a tag to get an interval
};

struct Slice {
  std::string name;
  RunEstimate level;
  Scope scope = Scope::questions;
};

struct PassAtK {
  int k;
  double questions;  ///< that have k answers
  double any;
  double all;
};

struct Summary {
  const Run* run;
  RunEstimate level{};
  Scope scope = Scope::questions;
  Readings readings{};
  std::vector<Index> failures{};  ///< every answer has the worst possible score
  std::vector<Index> flaky{};     ///< the answers differ
  std::vector<Slice> slices{};
  std::vector<Slice> clusters{};  ///< without intervals
  std::optional<double> icc{};
  std::optional<double> design_effect{};
  std::optional<VarianceSplit> variance{};  ///< between and within questions
  std::vector<PassAtK> pass_at_k{};
  std::optional<double> seed_sd{};  ///< of the true score, between whole repeats
  std::optional<Moments> totals{};  ///< of reruns, if only those are known
  std::optional<Interval> next_run{};
  std::optional<JudgeCheck> judge{};
  std::optional<WinRecord> wins{};
  std::optional<Cost> cost{};
  std::vector<ClassFigure> classes{};
  Notes notes{};
};

Summary summarize(const Estimand& estimand, const Run& run, const SummaryOptions& options);

/// The scope at which to read a slice: the headline's, unless the slice is too narrow for it.
Scope slice_scope(Scope headline, const auto& read) {
  return read(headline) ? headline : Scope::questions;
}

/// Why a slice below the minimum has no interval.
std::unexpected<Note> too_few(std::size_t min_slice);

/// The notes on how a run was read, each naming it.
void add_account_notes(const Run& run, std::string_view label, Notes& notes);

}  // namespace noisefloor
