// What the user gives, and how they want it read.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "read/format.hpp"
#include "scores/label_design.hpp"
#include "scores/run.hpp"
#include "stats/numeric/interval.hpp"

namespace noisefloor {

/// One path or one drop.
struct Bundle {
  std::vector<SourcePtr> sources;
  bool is_folder = false;  ///< so that files which hold no results are passed over
};

/// One argument, or one box of the page. It may hold several runs.
struct Input {
  std::string name;                  ///< the user's, if any
  std::vector<Bundle> repeats;       ///< several are repeats of one run
  SourcePtr attempted{};             ///< the user's list of the tasks that its one run attempted
  std::optional<Columns> columns{};  ///< its own, in place of those given for all
  /// Whether a file in a folder is a benchmark of the folder's run even if it could be a run of its
  /// own, as it shares ids with the others.
  bool has_benchmark_files = false;
  bool is_alone = false;              ///< no other input came with it
  std::vector<std::string> picked{};  ///< the names of runs that the user asked for
  /// The columns, metric, filter and so on that the user named for this input alone.
  std::map<std::string, std::string> stated{};
  /// What a file of labels may call its one run, if not by its present name. With no names at all,
  /// the labels are not for it.
  std::optional<std::vector<std::string>> labelled_as{};
};

/// Whether a question that passed only on a retry has passed.
enum class Retries : std::uint8_t { keep, fail };

struct ReadOptions {
  Columns columns;
  std::map<std::string, std::string> facets;  ///< the chosen metric, filter and so on
  std::string benchmark;
  std::optional<std::size_t> total;
  SourcePtr tasks;
  std::optional<Missing> missing;
  bool skips_errors = false;
  std::optional<LabelDesign> label_design{};
  bool timeouts_fail = false;
  std::optional<Retries> retries{};
  std::optional<bool> lower_is_better;
  std::optional<Range> range;
  bool allow_incomplete = false;
  bool ignore_conflicts = false;
  std::string benchmarks;  ///< the only ones to keep
  std::string rescale;     ///< NAME=WORST:BEST, …
  std::string sizes;       ///< NAME=N, …
  std::optional<bool> plus_minus_is_interval;
  bool is_suite = false;          ///< so that benchmarks may be unlike, as each is shown alone
  bool is_among_metrics = false;  ///< so that no score without a name can stand for this one
  bool rates_battles = false;
  bool can_go_by_counts = false;  ///< so that games which are only counted need not be listed
  std::string positive;
  SourcePtr labels;
  std::string label_column;  ///< of that file
  std::optional<Statistic> statistic{};
  bool are_unpaired = false;
  std::string step_column{};
  bool is_ordered = false;
};

}  // namespace noisefloor
