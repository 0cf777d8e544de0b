// What tables usually call their columns.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace noisefloor {

enum class Role : std::uint8_t {
  question,
  model,
  score,
  successes,
  trials,
  cluster,
  inferred_cluster,
  sample,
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
};

enum class Fit : std::uint8_t {
  no,
  weak,  ///< counts only where no column fits better, as "id" does beside "task_id"
  strong,
};

/// "metadata.Task ID" and "taskId" are both "task_id".
std::string plain_column_name(std::string_view name);

Fit fit(std::string_view plain_name, Role role);

bool names_questions(std::string_view name);
bool names_scores(std::string_view name);

/// Whether a row or column so labelled is one that a spreadsheet works out from the others.
bool is_summary_label(std::string_view label);

}  // namespace noisefloor
