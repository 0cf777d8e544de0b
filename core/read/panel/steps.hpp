// The steps of `read_panel`: each file's ratings as text, who gave them, and their scale.
#pragma once

#include "read/panel/panel.hpp"
#include "read/propose/raters.hpp"

namespace noisefloor {

struct RatedAnswer {
  std::string question;
  std::string run{};
  std::string repeat{};
  Evidence text{};
  std::uint32_t line = 0;
  std::string cluster{};
  Index place = none;  ///< among the answers of all the files
};

struct FoundRater {
  std::string name;
  RaterSide side = RaterSide::unknown;
  bool is_surely_a_rater = false;  ///< and not merely a column with few values
  bool is_in_each_file = false;    ///< so that its namesakes in other files are the same rater
  bool is_named = false;           ///< by the user
  std::string column{};            ///< what its own file calls it
  std::vector<std::pair<Index, std::string>> cells{};  ///< each with its place among the answers
};

struct RaterFile {
  std::string name;
  std::vector<RatedAnswer> answers{};
  std::vector<FoundRater> raters{};
  RaterSide side = RaterSide::unknown;  ///< of those that it holds, if something says
  std::string given_name{};             ///< by the user
  bool has_more = false;                ///< columns of which nothing is known
  bool has_ids = true;
  bool has_runs = false;
  bool has_repeats = false;
  bool is_export = false;
  std::optional<LabelDesign> design{};  ///< of our own sheet
  Preview first_rows{};
};

RaterFile read_rater_file(RecordingCache& recordings, const SourcePtr& source,
                          const PanelOptions& options);

/// Several files are mostly several raters of the same answers. They are runs, each with answers of
/// its own, if the labels name them as runs, or if each has labels and those differ.
void find_runs_among(std::span<RaterFile> files, bool has_labels_last);

/// Gives each rater its side, and drops those that have none.
void choose_sides(std::span<RaterFile> files, const PanelOptions& options);

/// Gives the panel its raters, whose cells are by the panel's answers, and its scale.
void add_raters(std::span<const RaterFile> files, const PanelOptions& options, Panel& panel);

}  // namespace noisefloor
