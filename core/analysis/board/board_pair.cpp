#include "analysis/board/board_pair.hpp"

namespace noisefloor {

BoardPair take_pair(const Board& board, const std::string& name_a, const std::string& name_b) {
  const Scores& all = board.estimand->scores;
  BoardPair pair{{all.questions,
                  all.named,
                  all.total,
                  all.clusters,
                  all.tags,
                  {},
                  all.metric,
                  all.notes,
                  all.benchmarks,
                  all.is_stated_by_question,
                  all.unlike_scales,
                  all.has_seeds,
                  all.spec,
                  all.has_labels,
                  all.labels_are_random,
                  all.label_design,
                  all.classes,
                  all.cost,
                  all.cost_name,
                  all.other_metrics},
                 {}};
  pair.scores.shared_ids = all.shared_ids;
  pair.scores.are_unpaired = all.are_unpaired;
  pair.scores.tags_differ = all.tags_differ;
  pair.scores.is_scanned = all.is_scanned;
  std::erase_if(pair.scores.notes, [](const Note& note) { return note.code == "total_needed"; });
  std::vector<std::size_t> places;
  for (const std::string& name : {name_a, name_b}) {
    const auto entry =
        std::ranges::find(board.entries, name, [](const Entry& it) { return it.run->name; });
    if (entry == board.entries.end())
      refuse({"unknown_run", formatted("The board has no run {}.", quote(name))});
    places.push_back(entry - board.entries.begin());
    Run& run = pair.scores.runs.emplace_back(*entry->run);
    if (run.is_total()) continue;
    // The board takes a list of passes to have run all of its questions.
    if (run.is<PassList>()) run.account.attempted = Attempted::assumed;
    run.results = run.answers().only(board.questions);
    std::get<Answers>(run.results).other_labels = entry->run->answers().other_labels;
  }
  if (const PairTest& test = board.pair_of(places[0], places[1]); test.test)
    pair.correction = {test.p_holm, board.pairs.size() - board.untested.size()};
  if (board.options.common) {
    pair.scores.notes.push_back(
        {"common_questions",
         formatted("As on the board, only the {} common to all its runs are used.",
                   counted(board.questions.size(), "question"))});
  }
  return pair;
}

}  // namespace noisefloor
