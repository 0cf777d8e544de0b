// The results of a candidate that a host runs question by question.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "analysis/gate/lookout.hpp"
#include "read/source.hpp"

namespace noisefloor {

/// A line of JSON for each result, with its `question_id` and its `score`.
class ProgressFile {
 public:
  /// Of a candidate against the first of the scores' runs. They must outlive it.
  ProgressFile(const Scores& scores, std::string file);

  void read(const Source& lines);
  /// One further line, which is not kept if it is refused.
  const Row& add(std::string_view line);

  [[nodiscard]] Run run() const;
  [[nodiscard]] std::span<const Row> rows() const { return rows_; }
  /// Whether the last line was left out for being cut short, as a full disk leaves it.
  [[nodiscard]] bool is_cut() const { return is_cut_; }

 private:
  const Scores* scores_;
  std::string file_;
  std::vector<Row> rows_;
  std::vector<Index> row_of_;  ///< each question's, or `none`
  std::uint32_t lines_ = 0;
  bool is_cut_ = false;
};

/// What is kept from one result to the next.
struct GateInProgress {
  SequentialOptions options;
  ProgressFile progress;
  Lookout lookout;
  Decision decision;  ///< as it was last judged
  bool allows_undecided;
};

}  // namespace noisefloor
