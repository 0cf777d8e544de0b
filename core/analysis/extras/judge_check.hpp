// How a judge stands beside people's labels, on one run's score or on a gap.
#pragma once

#include <optional>
#include <span>

#include "analysis/infer/inference.hpp"

namespace noisefloor {

struct JudgeCheck {
  double uncorrected;  ///< by the judge alone
  double labelled;     ///< questions; for a gap, those of the run with fewer
  double agreement;    ///< the share of labelled answers that have the judge's very score
  double lean;         ///< the uncorrected value less the corrected one
  bool leans;          ///< by more than luck
  std::optional<double> correlation{};    ///< of judge and label
  std::optional<double> slope{};          ///< unless there are several, for runs or benchmarks
  std::optional<double> labels_saved{};   ///< that the same precision would have taken besides
  std::optional<PairedTable> verdicts{};  ///< of passes and failures, with people as A
};

JudgeCheck check_judge(const Estimand& estimand, const Answers& run, const Influences& sample,
                       double alpha);

struct PairJudgeCheck {
  JudgeCheck gap;
  JudgeCheck a;
  JudgeCheck b;
};

/// Notes any labels that the gap cannot use.
PairJudgeCheck check_judge(const Estimand& estimand, const Answers& a, const Answers& b,
                           const PairedInfluences& pair, double alpha, Notes& notes);

}  // namespace noisefloor
