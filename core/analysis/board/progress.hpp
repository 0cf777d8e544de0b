// Runs in their order: which records were real, and whether there is more to gain.
//
// A record is a score above all before it. It is real if it beats the last real record, or the
// first run, at α/(T − 1) for T runs.
#pragma once

#include <functional>

#include "analysis/infer/run_estimate.hpp"

namespace noisefloor {

struct Step {
  std::string run;
  std::string label;             ///< "step 2000", or the run's name
  std::optional<double> number;  ///< if all the steps have one
  RunEstimate estimate;
  bool is_record = false;
  bool is_real = false;
  std::optional<double> p{};  ///< of a record, against the last real one
};

struct Progress {
  std::string noun;  ///< "step", "epoch" or "run"
  std::vector<Step> steps{};
  double alpha = 0;  ///< of each test
  bool is_tested = true;
  bool is_doubted = false;  ///< a check has undone a gap, so nothing is projected from the others
  std::size_t best = 0;
  std::size_t plateau = 0;              ///< the first step that no later one surely beats
  std::optional<double> hidden_gain{};  ///< the most by which a later one could still beat that
  bool has_fallen = false;              ///< the last is surely worse than the best
  std::optional<double> best_afresh{};  ///< what the best should score, now that it is picked
};

/// The p-value of a later step that is ahead of an earlier one; 1 if it is not, and none if the two
/// cannot be tested.
using StepTest = std::function<std::optional<double>(std::size_t earlier, std::size_t later)>;

/// Finds the records and the best step. A record is real only if it also `survives`.
void find_records(Progress& progress, const Metric& metric, double alpha, const StepTest& test,
                  const std::function<bool(std::size_t earlier, std::size_t later)>& survives = {});

struct Board;

/// `runs` are those of the series' scores as the board knows them, and null where it has not got
/// one. Adds the doubts that keep a record from being real to the `notes`. None with under two
/// runs.
std::optional<Progress> progress_of(const Board& board, const Series& series,
                                    std::span<const Run* const> runs, Notes& notes);

}  // namespace noisefloor
