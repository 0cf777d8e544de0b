// How the answers that people labelled were drawn.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string_view>

#include "base/note.hpp"
#include "stats/rates/mcnemar.hpp"
#include "stats/rates/wilson.hpp"

namespace noisefloor {

enum class LabelDesign : std::uint8_t {
  random,
  by_judge,  ///< so many that the judge passed, and so many that it failed
  by_label,  ///< so many that people passed and failed; or answers of another set
};

constexpr std::array<std::string_view, 3> label_design_names{"random", "by-judge", "by-label"};

/// The column of our own sheet that holds one of those names.
constexpr std::string_view drawn_column = "drawn";

inline std::string_view name_of(LabelDesign design) {
  return label_design_names.at(static_cast<std::size_t>(design));
}
std::optional<LabelDesign> label_design_named(std::string_view name);

/// None unless the table is our own sheet of labels. One without that column was drawn at random.
std::optional<LabelDesign> design_of_sheet(const Preview& table);

/// Refuses what the user has `said`, if a file of ours has `recorded` otherwise.
std::optional<LabelDesign> agreed_design(std::optional<LabelDesign> said,
                                         std::optional<LabelDesign> recorded);

/// The question to ask if the labels, or the judge's verdicts on them, are half and half, and its
/// verdicts on all the answers plainly are not. In `labelled`, people are A and the judge is B.
std::optional<Problem> ask_how_drawn(PairedTable labelled, Count judged);

/// The share of a sample by the judge's verdict that goes to its passes. If it errs on as many
/// answers each way, the best share of a stratum goes with the root of its size.
inline double share_of_passes_to_label(double pass_rate) {
  return std::sqrt(pass_rate) / (std::sqrt(pass_rate) + std::sqrt(1 - pass_rate));
}

}  // namespace noisefloor
