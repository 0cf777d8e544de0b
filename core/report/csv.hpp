// CSV in which a user's text is never taken for a formula.
#pragma once

#include <span>
#include <string>

#include "analysis/summary/ledger.hpp"

namespace noisefloor {

/// Quoted if it must be, and guarded.
std::string text_cell(std::string_view text);

enum class CsvExtras : std::uint8_t {
  nothing,
  text,     ///< of the questions and answers, where a table has it
  origins,  ///< each answer's file and line
};

/// A long table of every answer (a bare count has none), which reads back to the same results.
std::string scores_csv(const Scores& scores, CsvExtras extras);

/// A row for each run and question, with its passes and tries. The scores must be passes and
/// failures.
std::string counts_csv(const Scores& scores);

/// One tag, or several as a JSON list.
std::string tags_cell(std::vector<std::string> tags);

/// A row for each of these questions.
std::string ledger_csv(const Ledger& ledger, std::span<const Index> questions);

/// Of scores that are rated.
std::string battles_csv(const Scores& scores);

/// Of runs that are all `Totals`. It has no room for how a ± was meant, or for a direction.
std::string totals_csv(const Scores& scores);

}  // namespace noisefloor
