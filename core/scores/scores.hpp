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

struct Benchmark {
  std::string name;
  std::vector<Index> questions{};  ///< ascending; none if only totals are known
  Metric metric{};
  std::optional<double> stated_weight{};  ///< by the harness; all have one, or none has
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

/// What is made of predictions and their targets.
enum class ClassMetric : std::uint8_t { accuracy, precision, recall, f1, macro_f1 };
constexpr std::array<std::string_view, 5> class_metric_names{"accuracy", "precision", "recall",
                                                             "f1", "macro_f1"};

/// What the answers hold besides their scores, and so what is estimated of them.
struct Makeup {
  Formula formula = Formula::mean;
  bool has_labels = false;

  std::optional<Aside> cost{};  ///< the kind that every run has
  std::string cost_name{};

  std::vector<std::string> classes{};  ///< the targets', and then any that were only predicted
  Index target_classes = 0;
  Index positive = none;
  ClassMetric class_metric = ClassMetric::accuracy;

  bool is_duel = false;    ///< the two runs' games are against each other
  bool is_tally = false;   ///< those are only counted
  std::string opponent{};  ///< otherwise, if all played one
};

/// A game among runs that are to be rated. Games of one question, or cluster, share a `unit`.
struct Battle {
  Index a;
  Index b;
  Index unit;
  double score;  ///< of b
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
  std::vector<Benchmark> benchmarks{};  ///< every question is in one, or there are none
  bool is_stated_by_question = false;   ///< the harness weighs every question the same
  std::optional<Note> unlike_scales{};  ///< why the benchmarks cannot be averaged as they stand
  bool has_seeds = false;               ///< some run's whole repeats are said to be seeds
  Makeup makeup{};
  std::vector<Battle> battles{};  ///< in place of its runs' answers
};

/// Placeholders' ids start with this.
constexpr std::string_view placeholder_prefix = "(unnamed ";

}  // namespace noisefloor
