// The views of findings about runs.
#pragma once

#include <span>

#include "analysis/board/against.hpp"
#include "analysis/board/audit.hpp"
#include "analysis/board/stability.hpp"
#include "analysis/compare/comparison.hpp"
#include "analysis/summary/summary.hpp"
#include "report/words.hpp"
#include "scores/scores.hpp"

namespace noisefloor {

/// A view with no sections or notes yet.
View summary_headline(const Estimand& estimand, const Summary& summary, double alpha);
View summary_view(const Estimand& estimand, const Summary& summary, double alpha);

/// A view with no sections or notes yet.
View comparison_headline(const Estimand& estimand, const Comparison& comparison);

View comparison_view(const Estimand& estimand, const Comparison& comparison);

/// Adds the account of what was read. Notes that a reader must weigh go beside the answer, and the
/// routine ones into the account.
void add_account(View& view, const Scores& scores, std::span<const Run* const> runs,
                 const Notes& notes);

/// Adds the account of many runs, with a row for each, and places their notes.
void add_accounts(View& view, std::span<const Run* const> runs, const Notes& notes);
/// "500 questions, 2,500 answers, 3 errored"
std::string account_line(const Run& run);

struct BoardFindings {
  const Board& board;
  const Audit& audit;
  const Stability* stability;  ///< null with no draws
  bool all_pairs;
  std::optional<Against> against;

  /// The board's, with what the draws say of its best run.
  [[nodiscard]] std::optional<Progress> progress() const {
    std::optional<Progress> found = board.progress;
    if (found && !found->is_doubted && stability != nullptr &&
        board.estimand->scores.as<Quantile>() == nullptr)
      found->best_afresh = stability->leader_expected();
    return found;
  }
};

/// A view with no sections or notes yet.
View board_headline(const BoardFindings& findings);
View board_view(const BoardFindings& findings);

Section audit_section(const BoardFindings& findings);
Section stability_section(const Board& board, const Stability& stability);

}  // namespace noisefloor
