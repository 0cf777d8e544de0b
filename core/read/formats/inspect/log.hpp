// An Inspect log without its transcripts: the same whether it came as .json or as .eval.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "read/text/json_cursor.hpp"
#include "scores/recording.hpp"

namespace noisefloor::inspect {

struct Sample {
  Index question;
  std::size_t epoch;
  std::uint32_t line;  ///< 0 in an archive
  RowDetail detail;
  bool is_invalidated;
  JsonValue scores;  ///< each scorer's value; a version 1 log's only scorer has no name here
  JsonValue usage;   ///< by model, a grader's included
  double seconds;
};

/// One scorer's values once a reducer has combined each question's epochs.
struct Reduction {
  std::string scorer;
  std::string reducer;  ///< may be empty
  std::vector<JsonValue> samples;
};

struct Log {
  JsonValue header{.kind = JsonKind::object};
  std::vector<Sample> samples;
  std::vector<Reduction> reductions;

  [[nodiscard]] std::size_t epochs() const;

  /// As the task configures them; the mean if it does not.
  [[nodiscard]] std::vector<std::string> reducers() const;

  /// The metadata's key whose groups the first metric averages, or nothing.
  [[nodiscard]] std::string averaged_key() const;
  /// Takes the value at the cursor if `key` is part of the header, or the reductions.
  void read_member(JsonCursor& json, std::string_view key);
  void read_reductions(JsonCursor& json);
};

/// From what `read_sample` gives.
Sample make_sample(Recording& recording, const JsonValue& record, const std::string& content,
                   std::uint32_t line, std::uint64_t place);

/// Adds the log's run, with a measure for each scorer, named value and reducer.
void add_run(Log log, Recording& recording);

/// One for each scorer, named value and reducer. The samples must be in order of question.
std::vector<Measure> measures_of(const Log& log, Recording& recording);

}  // namespace noisefloor::inspect
