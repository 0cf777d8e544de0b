// What one run shows.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/extras/class_table.hpp"
#include "analysis/extras/costs.hpp"
#include "analysis/extras/judge_check.hpp"
#include "analysis/extras/where.hpp"
#include "analysis/extras/win_record.hpp"
#include "analysis/fixed/next_run.hpp"
#include "analysis/infer/inference.hpp"
#include "analysis/infer/run_estimate.hpp"
#include "stats/means/anova.hpp"

namespace noisefloor {

struct SummaryOptions {
  IntervalOptions interval;
  std::optional<Scope> scope;
  std::size_t min_slice = none;  ///< the fewest questions for a tag to get an interval
  std::optional<double> threshold{};
};

struct Slice {
  std::string name;
  RunEstimate estimate;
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
  RunEstimate estimate{};
  Scope scope = Scope::questions;
  Inferences inferences{};
  std::vector<Index> failures{};  ///< every answer has the worst possible score
  std::vector<Index> flaky{};     ///< the answers differ
  std::vector<Slice> slices{};
  Where where{};
  std::vector<Slice> clusters{};  ///< without intervals
  std::optional<double> icc{};
  std::optional<double> design_effect{};
  std::optional<VarianceSplit> variance{};  ///< between and within questions
  std::vector<PassAtK> pass_at_k{};
  std::optional<double> seed_sd{};  ///< of the true score, between whole repeats
  std::optional<Moments> totals{};  ///< of reruns, if only those are known
  std::optional<NextRun> next_run{};
  std::optional<double> own_threshold{};  ///< that the user holds runs to now
  std::optional<JudgeCheck> judge{};
  std::optional<WinRecord> wins{};
  std::optional<Cost> cost{};
  std::vector<ClassFigure> classes{};
  Notes notes{};
};

Summary summarize(const Estimand& estimand, const Run& run, const SummaryOptions& options);

}  // namespace noisefloor
