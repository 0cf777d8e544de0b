// Runs by questions, with every choice made: all that an analysis sees.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "scores/recording.hpp"
#include "stats/numeric/interval.hpp"
#include "stats/numeric/moments.hpp"

namespace noisefloor {

/// The measure of one file that a run's answers come from.
struct Part {
  std::shared_ptr<const Recording> recording;
  const Measure* measure;
};

struct Answer {
  double score;
  Index row;  ///< in its part's measure; `none` if no row stands behind it
  std::uint16_t part;
  Status status;
};

/// How we know which questions a run attempted.
enum class Attempted : std::uint8_t {
  recorded,  ///< its file has the failures too
  listed,    ///< the user gave a list for this run
  assumed,   ///< a list of passes, taken to have run the whole benchmark
  unknown,   ///< a list of passes, and nothing gives the total
};

/// What was read, for the user to check.
struct Account {
  std::string format;
  std::vector<std::string> files;
  std::string metric;  ///< empty where the format has only one
  Attempted attempted = Attempted::recorded;
  std::size_t questions = 0;
  std::size_t answers = 0;
  std::size_t errored = 0;    ///< answers
  std::size_t timed_out = 0;  ///< answers
  std::size_t left_out = 0;   ///< answers with no score
  std::size_t missing = 0;    ///< questions
  std::optional<double> stated_score;
  bool complete = true;
  Notes notes;
};

struct Run {
  std::string name;
  Account account;
  std::optional<Count> count;  ///< a bare count, which has no answers
  std::vector<Part> parts;
  std::vector<Answer> answers;  ///< by question
  std::vector<Index> starts;    ///< each question's first answer, and the end of the last

  [[nodiscard]] std::span<const Answer> answers_to(Index question) const {
    return std::span(answers).subspan(starts[question], starts[question + 1] - starts[question]);
  }
  [[nodiscard]] bool has(Index question) const { return starts[question + 1] > starts[question]; }
  [[nodiscard]] const Recording& recording_of(const Answer& answer) const {
    return *parts[answer.part].recording;
  }
  [[nodiscard]] RowDetail detail_of(const Answer& answer) const {
    return parts[answer.part].measure->detail(answer.row);
  }
  /// The file and line that an answer came from. The line is 0 if there is none.
  [[nodiscard]] std::string_view file_of(const Answer& answer) const;
  [[nodiscard]] std::uint32_t line_of(const Answer& answer) const;
};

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
  bool lower_is_better = false;
  std::optional<Range> range;  ///< of a score
  Notes notes;

  /// The score of an answer that failed outright.
  [[nodiscard]] std::optional<double> failing_score() const;
};

/// Placeholders' ids start with this.
constexpr std::string_view placeholder_prefix = "(unnamed ";

Moments moments_of(std::span<const Answer> answers);
bool is_pass_fail(const Run& run);

/// The run with a failure for each question that it lacks.
Run with_missing_as(const Run& run, double failing_score);

/// The run as if the answers that errored had never been attempted.
Run without_errors(const Run& run);

}  // namespace noisefloor
