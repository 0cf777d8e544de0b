// A gate's recent results, and whether they are moving.
//
// - `drift`: The last 1, 3 or 10 results differ from those before, corrected for the splits tried.
//   Four or more results on as many questions (within 2%) are judged by their own spread, with
//   Student's t, padded by what one question moves the score. A command's results, and histories
//   with under nine such results, are tested as independent samples: counts by Fisher's test, and
//   other scores from their intervals.
// - `losses_add_up`: The last result is further below an earlier baseline than the margin allows.
// - `width_rising`: The interval is the widest yet, and a quarter above the median.
#pragma once

#include <span>
#include <string>

#include "analysis/board/progress.hpp"
#include "analysis/gate/gate.hpp"

namespace noisefloor {

struct HistoryEntry {
  std::string time;
  Rule rule;
  Outcome outcome;
  double alpha;
  std::string run;
  std::string metric;
  bool is_percent;
  std::optional<Count>
      count;  ///< if its passes were independent, and their number fixed beforehand
  std::optional<double> mean;  ///< of the run, or of B
  std::optional<Range> interval;
  std::optional<double> width;          ///< of the interval that the gate judged
  std::optional<double> questions{};    ///< none for the runs of a command, which are all new
  std::optional<std::string> chosen{};  ///< the options that chose its scores, if they are recorded
  std::optional<double> difference{};   ///< from the baseline that it was gated against
  std::optional<double> margin{};
  bool lower_is_better = false;
};

/// Those that the last can be set against: the same rule, α and metric. It is the last of them.
/// An entry that names no metric is taken to be of the file's, as long as that has only one.
std::vector<HistoryEntry> comparable(std::span<const HistoryEntry> entries);

/// The latest results against those before them.
struct Drift {
  std::size_t latest;
  double before;
  double after;
  double p;  ///< corrected for the splits that were tried
};

/// Tries the last 1, 3 and 10 against all that came before, and gives the clearest if it is
/// significant. Results on as many questions as the last are judged by their own spread.
/// The entries are comparable.
std::optional<Drift> drift_of(std::span<const HistoryEntry> entries);

/// Passes that were each within the margin of their own baseline, and together are not.
struct Creep {
  std::size_t results;
  double from;  ///< the score of the first one's baseline
  double to;
};

/// The entries are comparable. None unless the loss is more than the noise of so many results.
std::optional<Creep> creep_of(std::span<const HistoryEntry> entries);

/// Of the entries that have a score and an interval, if there are any. Records are tested as
/// independent samples, as a history keeps no results by question.
std::optional<Progress> progress_of(std::span<const HistoryEntry> entries);

/// The median of the earlier widths, if the last is a quarter above that and the widest of all.
std::optional<double> width_outgrown(std::span<const HistoryEntry> entries);

}  // namespace noisefloor
