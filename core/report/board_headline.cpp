// Who leads a board, or where one chosen run stands on it.
#include "report/change/views.hpp"
#include "report/extras/views.hpp"
#include "report/views.hpp"
#include "report/words.hpp"

namespace noisefloor {
namespace {

/// "396 of 500 (79.2%)"
std::string score_text(const Board& board, const RunEstimate& level) {
  const Units units = units_of(*board.estimand);
  const std::string mean = units.level(*level.mean);
  if (board.is_of_ratings())
    return formatted("a rating of {} from {}", mean, counted(level.answers, "battle"));
  if (board.estimand->metric.lower_is_better || !level.passed ||
      !board.estimand->nouns.score.empty()) {
    return formatted("{}{}{}{}", mean, in_statistic(*board.estimand),
                     on_text(*board.estimand, level.questions),
                     board.estimand->metric.lower_is_better ? " (lower is better)" : "");
  }
  return formatted("{} ({})", count_text(level, units), mean);
}

std::string board_basis(const Board& board, const Entry& entry) {
  const std::string interval =
      entry.estimate.interval
          ? formatted("{} of its {} {}. ", interval_label(board.options.alpha),
                      board.estimand->nouns.score_or(),
                      units_of(*board.estimand).levels(*entry.estimate.interval))
          : "";
  return formatted("{}{}, {} of {} {} after Holm's correction.", interval,
                   allowance_of(*board.estimand, board.scope), whole(board.significant_pairs),
                   counted(board.pairs.size() - board.untested.size(), "tested pair"),
                   board.significant_pairs == 1 || board.pairs.size() == 1 ? "differs" : "differ");
}

/// "x and y", or "5 of the 9 others".
std::string others_text(const Board& board, std::span<const std::uint32_t> places) {
  if (places.size() > 3)
    return formatted("{} of the {} others", whole(places.size()), whole(board.entries.size() - 1));
  return in_words(mapped(places, [&](auto at) { return board.name(at); }));
}

View leader_headline(const Board& board, std::string& seen) {
  const Entry& leader = board.entries.front();
  const std::size_t others = board.entries.size() - 1;
  const auto close = board.places_where(0, Relation::alike);
  const auto untested = board.places_where(0, Relation::untested);
  const auto tied = std::ranges::count(board.entries, 1, &Entry::rank) - 1;
  const std::string name = leader.run->called(leader.run->name);
  View view{.title = name + (board.unrated.empty() ? " leads" : " leads the rated runs"),
            .tone = "neutral",
            .sentence = "",
            .advice = "You can name it the winner.",
            .basis = board.untested.size() == board.pairs.size() ? "" : board_basis(board, leader)};
  std::string standing = others == 1 ? "and is ahead of " + board.name(1)
                                     : formatted("and is ahead of {} others",
                                                 others == 2 ? "both" : "all " + whole(others));
  if (leader.best_rank > 1) {
    view.title = "The order depends on the questions run";
    standing = formatted("but is behind {} on the questions that they share",
                         counted(leader.best_rank - 1, "run"));
    view.advice = "Do not name a winner until the runs are ranked on the same questions.";
  } else if (!close.empty()) {
    view.title = "No clear leader";
    standing =
        "but is too close to call against " + others_text(board, close) +
        (untested.empty() ? "" : ", and is not tested against " + others_text(board, untested));
    view.advice = tie_advice(board.notes, close.size() + 1,
                             ", or add " + evidence_of(*board.estimand, board.scope));
  } else if (!untested.empty()) {
    view.title = "Not tested";
    standing = "but is not tested against " + others_text(board, untested);
    view.advice = untested_advice(board.notes);
  }
  seen = formatted("{}{} comes first with {}{}",
                   board.unrated.empty() ? "" : "Of the runs that can be rated, ", name,
                   score_text(board, leader.estimate),
                   tied > 0 ? formatted(", level with {}", counted(tied, "other")) : "");
  view.sentence = formatted("{}, {}.", seen, standing);
  return view;
}

/// "behind 2, ahead of 40 and too close to call against 91"
std::string standing_text(const RelationCounts& standing) {
  std::vector<std::string> parts;
  for (const auto& [words, count] :
       {std::pair("behind", standing.better), std::pair("ahead of", standing.worse),
        std::pair("too close to call against", standing.too_close),
        std::pair("not tested against", standing.untested)}) {
    if (count > 0)
      parts.push_back(
          formatted("{} {}", words, parts.empty() ? counted(count, "run") : whole(count)));
  }
  return in_words(parts);
}

View against_headline(const Board& board, const Against& against) {
  const Entry& entry = board.entries[against.place];
  const std::string name = entry.run->called(entry.run->name);
  std::string_view verb = board.is_of_ratings() ? "has" : "scored";
  if (entry.rank == 1 && board.entries[1].rank > 1) verb = "comes first with";
  const bool do_agree = against.on_board == against.on_own;
  return {
      .title = formatted("{} ranks {} of {}", name, entry.rank, whole(board.entries.size())),
      .tone = "neutral",
      .sentence =
          formatted("{} {} {}. Corrected for every pair on the board, it is {}. Corrected for its "
                    "own comparisons alone, {}.",
                    name, verb, score_text(board, entry.estimate), standing_text(against.on_board),
                    do_agree ? "that stays the same" : "it is " + standing_text(against.on_own)),
      .advice =
          (entry.best_rank == entry.worst_rank
               ? formatted("You can report its rank as {}.", entry.best_rank)
               : formatted("Report its rank as between {} and {}.", entry.best_rank,
                           entry.worst_rank)) +
          (do_agree ? ""
                    : " Go by its own comparisons only if you chose it before you saw the board."),
      .basis = board_basis(board, entry)};
}

/// Empty unless the leader's score is likely to owe much to its having been picked.
std::string flattery_text(const BoardFindings& findings) {
  const Board& board = findings.board;
  const Entry& leader = board.entries.front();
  const auto expected =
      findings.stability != nullptr ? findings.stability->leader_expected() : std::nullopt;
  if (!expected || !board.decision.doubts.empty() ||
      board.estimand->scores.as<Quantile>() != nullptr ||
      std::abs(*leader.estimate.mean - *expected) <= leader.se.value_or(0) / 4)
    return "";
  return formatted("Picking the best flatters it: expect about {} from it afresh.",
                   units_of(*board.estimand).level(*expected));
}

}  // namespace

View board_headline(const BoardFindings& findings) {
  const Board& board = findings.board;
  std::string seen;
  View view =
      findings.against ? against_headline(board, *findings.against) : leader_headline(board, seen);
  // The checks are of the lead, so they bear only on the run that has it.
  if (findings.against && findings.against->place > 0) return view;
  if (!findings.against) view.sentence += frontier_sentence(board);
  view.afterword = flattery_text(findings);
  add_decision(view, board.decision, seen.empty() ? "" : seen + ".", "Do not name a winner yet.");
  if (findings.against) return view;
  if (!board.factors.all.empty()) view.sentence += " " + factors_sentence(board, board.factors);
  if (const auto progress = findings.progress())
    tell_progress(*board.estimand, *progress, board.decision, view);
  return view;
}

}  // namespace noisefloor
