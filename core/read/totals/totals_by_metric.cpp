// Totals with a column for each metric, such as a summary that states accuracy, recall and latency.
#include <algorithm>

#include "read/table/column_names.hpp"
#include "read/totals/table.hpp"

namespace noisefloor {
namespace {

std::vector<std::string> metric_columns_wanted(const Preview& table, const TotalsLayout& layout,
                                               const Columns& named) {
  if (named.metrics.empty() || !layout.values_are_metrics || layout.metric || layout.misfit)
    return {};
  if (named.metrics.front() == all_metrics)
    return mapped(layout.values,
                  [&](const auto& it) { return totals_column_name(table, it.column); });
  std::vector<std::string> names = named.metrics;
  std::erase_if(names, [&](const auto& it) { return !std::ranges::contains(table.columns, it); });
  return names;
}

void add_totals_of(const Recording& other, Recording& recording) {
  for (const RecordedRun& run : other.runs) {
    const auto known = std::ranges::find(recording.runs, run.name, &RecordedRun::name);
    if (known == recording.runs.end()) {
      recording.runs.push_back(run);
    } else {
      known->totals.insert(known->totals.end(), run.totals.begin(), run.totals.end());
    }
  }
}

}  // namespace

bool read_totals_by_metric(const Preview& table, std::span<const std::uint32_t> lines,
                           const TotalsLayout& layout, const Columns& named, Recording& recording,
                           std::span<const RowSetting> settings) {
  const std::vector<std::string> names = metric_columns_wanted(table, layout, named);
  if (names.empty()) return false;
  const Recording unread = recording;
  const auto read_alone = [&](const std::string& name) {
    Columns own = named;
    own.metrics.clear();
    own.score = name;
    own.shape = Shape::totals;
    TotalsLayout alone = find_totals_layout(table, own, true).value_or(layout);
    alone.values_are_metrics = true;
    alone.values_are_runs = alone.values_are_reruns = false;
    alone.skipped.clear();
    // Among several metrics, one whose size is in doubt goes without.
    if (!alone.size) alone.question.reset();
    Recording read = unread;
    read_totals(table, lines, alone, own, read, settings);
    const std::optional<KnownName> known = known_name(name);
    for (RecordedRun& run : read.runs) {
      for (PublishedTotal& total : run.totals) {
        total.metric = name;
        if (read.totals_are_costs) total.lower_is_better = true;
        if (!total.lower_is_better && known) total.lower_is_better = known->is_lower_better;
      }
    }
    return read;
  };
  recording = read_alone(names.front());
  recording.metrics_are_columns = true;
  recording.options_used.emplace_back("metric");
  if (names.size() == 1) return true;
  for (const std::string& name : std::span(names).subspan(1))
    add_totals_of(read_alone(name), recording);
  // No one column is the score.
  recording.totals_are_costs = false;
  std::erase_if(recording.columns.pinned, [](const auto& it) { return it.option == "score_col"; });
  std::erase_if(recording.columns.unused,
                [&](const auto& it) { return std::ranges::contains(names, it); });
  for (auto& [role, columns] : recording.columns.roles) {
    if (role == "score") columns = join(names, ",");
  }
  return true;
}

}  // namespace noisefloor
