// What an export says of a run that the other columns of its rows cannot show.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "base/note.hpp"
#include "scores/label_design.hpp"

namespace noisefloor {

/// The column `run_facts` holds these as a JSON object, under the names of the members. It may also
/// have the `has_no_baseline` and `is_tally` of a `Recording`, the `undirected` of a `Measure`, and
/// `ids_are_rows`.
struct ExportFacts {
  std::optional<std::string> metric{};
  std::map<std::string, std::string> benchmark_metric{};  ///< a row has only its own benchmark's
  std::string class_metric{};
  std::string positive{};
  std::string cluster_noun{};
  std::string repeats{};  ///< one of `repeat_kinds`, or empty if the rows show what they are
  bool lists_passes = false;
  std::optional<LabelDesign> labelled{};
  std::optional<PairedTable> other_labels{};  ///< as its four cells
  Notes notes{};                              ///< on the run's first row alone

  /// From rows whose status is `missing` and whose score is blank: they stand for no answer.
  std::set<std::string, std::less<>> never_run{};
};

namespace repeat_kinds {

constexpr const char* seed_files = "seed files";
constexpr const char* files = "files";
constexpr const char* not_seeds = "not seeds";  ///< though the column is called `seed`
constexpr const char* alike = "alike";          ///< every question was to have them all

}  // namespace repeat_kinds
}  // namespace noisefloor
