// The one table of which estimands, rules, scopes and options go together. Two features work
// together unless a `Limit` names both. The refusals, the manual's table and a test come from it.
#pragma once

#include <span>

#include "scores/scores.hpp"

namespace noisefloor {

enum class Feature : std::uint8_t {
  // Of what is estimated.
  totals,
  published_scores,
  ratings,
  win_rate,
  head_to_head,
  labels,
  labels_by_judge,
  labels_by_label,
  class_score,
  ratio,
  weights,
  lower_is_better,
  pass_fail,
  graded,
  lists,
  plain_mean,
  quantile,
  over_tries,
  unpaired,
  // Rules.
  minimum,
  minimum_until_decided,
  margin,
  no_regressions,
  early_stopping,
  share_kept,
  bound,
  each_question,
  alarm,
  // Scopes.
  clusters,
  reruns,
  seeds,
  // Options that add to a rule, or that settle a check.
  cost_limit,
  history,
  every_benchmark,
  average_only,
  common,
  missing_fail,
  order,
  several_rules,
  several_metrics,
  scan,
  earlier,
};

using Features = std::vector<Feature>;

struct FeatureName {
  std::string_view id;
  std::string_view words;
  std::string_view option;  ///< that asks for it
};

/// In the order of `Feature`.
std::span<const FeatureName> feature_names();

struct Limit {
  Feature asked;
  std::initializer_list<Feature> with;
  std::string_view why;
  Code code = "bad_option";
};

std::span<const Limit> all_limits();

/// Those that the scores themselves have.
Features features_of(const Scores& scores);

/// Why these do not work together, in words that name both things; or nothing if they do.
std::optional<Problem> conflict_among(const Features& features);

void require_working(const Features& features);

/// For a refusal of runs that cannot be paired.
inline Choice unpaired_choice() { return {"unpaired", "", "They answered different questions"}; }

/// That choice, unless these scores would refuse it.
std::vector<Choice> unpaired_choices(const Scores& scores);

}  // namespace noisefloor
