#pragma once

#include <cstdint>

namespace noisefloor {

/// What a column of a table may hold.
enum class Role : std::uint8_t {
  question,
  model,
  score,
  successes,
  trials,
  cluster,
  inferred_cluster,
  repeat,
  tag,
  direction,
  score_range,
  question_hash,
  metric,
  scorer,
  scorer_config,
  status,
  incomplete,
  origin_file,
  origin_line,
  version,
  benchmark,
  benchmark_weight,
  seed,
  whole_repeat,
  by_repeat,  ///< of an export of counts: which whole repeats passed
  label,
  cost,
  target,
  prediction,
  cost_name,
  answer_weight,
  shown_first,
  formula,
  lacks,
  facts,
  judge,   ///< the name of whoever gave the score
  source,  ///< what a question was drawn from
  question_text,
  target_text,
  answer_text,
  error,
};

}  // namespace noisefloor
