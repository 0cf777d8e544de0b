// From files to a panel of judges and people.
#pragma once

#include "read/assemble/options.hpp"
#include "read/recording_cache.hpp"
#include "scores/panel.hpp"

namespace noisefloor {

struct PanelOptions {
  Columns columns;                  ///< of ids, runs and ratings, and the words that mean a pass
  std::vector<std::string> judges;  ///< columns, or raters of a long table
  std::vector<std::string> people;
  std::string rater_column;
  SourcePtr labels;  ///< a file of people's ratings
  std::optional<RatingScale> scale;
  std::optional<double> pass_at;
  std::optional<LabelDesign> design;
};

/// Asks who is a judge and who a person, unless their names or their files say.
Panel read_panel(RecordingCache& recordings, std::span<const Input> inputs,
                 const PanelOptions& options);

}  // namespace noisefloor
