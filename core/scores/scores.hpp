// Runs by questions, with every choice made: all that an analysis sees.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "scores/metric.hpp"
#include "scores/run.hpp"

namespace noisefloor {

struct Clusters {
  Names names;
  std::vector<Index> of;  ///< each question's, or `none`; empty if there are no clusters
  bool declared = false;  ///< by the user's data, so that they set the headline
  std::string noun = "cluster";

  [[nodiscard]] std::string_view name_of(Index question) const {
    return of.empty() ? std::string_view{} : names[of[question]];
  }
};

struct Tag {
  std::string name;
  std::vector<Index> questions;  ///< ascending
};

/// Where the number of questions in the benchmark came from.
enum class TotalSource : std::uint8_t {
  runs,
  option,
  task_list,
  benchmark,
  assumed_benchmark,
  file
};

struct Total {
  TotalSource source = TotalSource::runs;
  std::string benchmark{};  ///< its name, if one was named or assumed
};

struct Scores {
  /// Named questions in natural order, then placeholders for those that only a total vouches for.
  Names questions;
  Index named = 0;
  Total total;
  Clusters clusters;
  std::vector<Tag> tags;
  std::vector<Run> runs;
  std::vector<Metric> metrics{{}};  ///< the chosen score, then any others that every answer has
  Notes notes;
};

/// Placeholders' ids start with this.
constexpr std::string_view placeholder_prefix = "(unnamed ";

}  // namespace noisefloor
