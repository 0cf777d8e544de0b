// How a group averages its tasks. A results file does not record `weight_by_size`, so this finds
// the weights that give the group's stated scores.
#include <algorithm>
#include <map>

#include "read/formats/lm_eval/results.hpp"

namespace noisefloor::lm_eval {
namespace {

using TaskWeights = std::map<std::string, double>;
constexpr int deepest_group = 6;

struct Groups {
  const JsonValue& scores;
  const JsonValue& subtasks;
  const JsonValue& sizes;

  [[nodiscard]] const std::vector<JsonValue>& parts_of(const std::string& name) const {
    return subtasks[name].children;
  }

  /// Each level shares its weight equally if `is_nested`, and otherwise every task has the same.
  void share(const std::string& name, double weight, bool is_nested, int depth,
             TaskWeights& weights) const {
    const auto& parts = parts_of(name);
    if (parts.empty() || depth > deepest_group || weights.size() > sizes.children.size())
      weights[name] += weight;
    else
      for (const JsonValue& part : parts)
        share(part.text, is_nested ? weight / static_cast<double>(parts.size()) : weight, is_nested,
              depth + 1, weights);
  }

  /// Whether the weights give every score that the group states and its tasks all have.
  [[nodiscard]] bool explain(const std::string& group, const TaskWeights& weights) const {
    bool is_checked = false;
    for (const JsonValue& stated : scores[group].children) {
      if (!stated.key.contains(',') || stated.key.contains("_stderr") || !stated.number()) continue;
      double sum = 0;
      double mass = 0;
      for (const auto& [task, weight] : weights) {
        sum += weight * scores[task][stated.key].number().value_or(std::nan(""));
        mass += weight;
      }
      if (std::isnan(sum)) continue;
      if (std::abs((sum / mass) - *stated.number()) > 1e-6 * std::max(1.0, std::abs(sum / mass)))
        return false;
      is_checked = true;
    }
    return is_checked;
  }
};

}  // namespace

std::optional<StatedWeight> weight_in_group(const std::string& task, const JsonValue& scores,
                                            const JsonValue& subtasks, const JsonValue& sizes) {
  const Groups groups{scores, subtasks, sizes};
  std::string top = task;
  for (int depth = 0; depth < deepest_group; ++depth) {
    const auto holds_it = [&](const JsonValue& it) {
      return std::ranges::contains(it.children, top, &JsonValue::text);
    };
    const auto parent = std::ranges::find_if(subtasks.children, holds_it);
    if (parent == subtasks.children.end()) break;
    top = parent->key;
  }
  TaskWeights equal;
  TaskWeights nested;
  groups.share(top, 1, false, 0, equal);
  groups.share(top, 1, true, 0, nested);
  TaskWeights by_size = equal;
  for (auto& [name, weight] : by_size)
    weight = sizes[name]["effective"].number().value_or(std::nan(""));
  if (top == task || !equal.contains(task)) return std::nullopt;
  const bool is_equal = groups.explain(top, equal);
  // Where both fit, this run says nothing, and another may.
  if (groups.explain(top, by_size))
    return is_equal ? std::nullopt : std::optional(StatedWeight{top, std::nullopt});
  if (is_equal) return StatedWeight{top, 1};
  return groups.explain(top, nested) ? std::optional(StatedWeight{top, nested[task]})
                                     : std::nullopt;
}

}  // namespace noisefloor::lm_eval
