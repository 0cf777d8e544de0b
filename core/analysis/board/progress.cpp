#include "analysis/board/progress.hpp"

#include <algorithm>
#include <ranges>

#include "analysis/board/board.hpp"

namespace noisefloor {
namespace {

/// A board's runs in the order of a series.
struct OrderedBoard {
  const Board& board;
  std::vector<std::size_t> places{};

  [[nodiscard]] std::optional<double> p_of_gain(std::size_t from, std::size_t to) const {
    const PairTest& pair = board.pair_of(places[from], places[to]);
    if (!pair.test) return std::nullopt;
    const double gap = board.gap(places[from], places[to]);
    return gap != 0 && board.estimand->metric.is_gain(gap) ? pair.p : 1;
  }

  [[nodiscard]] bool survives(std::size_t from, std::size_t to, double alpha, Notes& notes) const {
    const Standing standing{
        Relation::better, {board.entries[places[to]].run, board.entries[places[from]].run, alpha}};
    Notes own = notes;
    const Decision decision = decide_lead(
        *board.estimand, board.scope, {&standing, 1}, board.options,
        board.options.common ? board.questions : all_questions(board.estimand->scores), own);
    for (const Doubt& doubt : decision.doubts) {
      if (find_note(notes, {doubt.note.code}) == nullptr) notes.push_back(doubt.note);
    }
    return decision.doubts.empty();
  }

  /// The intervals hold together, as each is at the α of one test.
  [[nodiscard]] std::optional<double> most_gain_after(std::size_t from, double alpha) const {
    std::optional<double> most;
    for (std::size_t to = from + 1; to < places.size(); ++to) {
      const auto interval = interval_of_pair(board, places[from], places[to], alpha);
      if (!interval || !interval->is_bounded()) return std::nullopt;
      most = std::max(most.value_or(0),
                      board.estimand->metric.lower_is_better ? -interval->low : interval->high);
    }
    return most;
  }
};

}  // namespace

void find_records(Progress& progress, const Metric& metric, double alpha, const StepTest& test,
                  const std::function<bool(std::size_t, std::size_t)>& survives) {
  std::vector<Step>& steps = progress.steps;
  progress.alpha = alpha / static_cast<double>(std::max<std::size_t>(1, steps.size() - 1));
  std::size_t last_real = 0;
  for (std::size_t at = 1; at < steps.size(); ++at) {
    Step& step = steps[at];
    const double gain = difference_of(*steps[progress.best].estimate.mean, *step.estimate.mean);
    if (gain == 0 || !metric.is_gain(gain)) continue;
    progress.best = at;
    step.is_record = true;
    step.p = test(last_real, at);
    step.is_real = step.p && *step.p <= progress.alpha && (!survives || survives(last_real, at));
    if (step.is_real) last_real = at;
  }
}

std::optional<Progress> progress_of(const Board& board, const Series& series,
                                    std::span<const Run* const> runs, Notes& notes) {
  Progress progress{series.noun.empty() ? "run" : series.noun};
  OrderedBoard ordered{board};
  for (const std::size_t at : series.order) {
    const auto entry = std::ranges::find(board.entries, runs[at], &Entry::run);
    if (entry == board.entries.end()) continue;
    ordered.places.push_back(entry - board.entries.begin());
    progress.steps.push_back(
        {entry->run->name,
         series.numbers.empty() ? series.labels[at] : progress.noun + " " + series.labels[at],
         series.numbers.empty() ? std::nullopt : std::optional(series.numbers[at]),
         entry->estimate});
  }
  const std::size_t count = progress.steps.size();
  if (count < 2) return std::nullopt;
  const auto survives = [&](std::size_t from, std::size_t to) {
    const bool does = ordered.survives(from, to, progress.alpha, notes);
    progress.is_doubted |= !does;
    return does;
  };
  find_records(
      progress, board.estimand->metric, board.options.alpha,
      [&](std::size_t from, std::size_t to) { return ordered.p_of_gain(from, to); }, survives);
  progress.is_tested = board.untested.empty();
  const auto is_beaten = [&](std::size_t from) {
    return std::ranges::any_of(std::views::iota(from + 1, count), [&](std::size_t to) {
      return ordered.p_of_gain(from, to).value_or(1) <= progress.alpha && survives(from, to);
    });
  };
  for (std::size_t at = 0; at < count; ++at) {
    if (progress.steps[at].is_real) progress.plateau = at;
  }
  while (is_beaten(progress.plateau)) ++progress.plateau;
  progress.has_fallen =
      progress.best + 1 < count &&
      board.relation(ordered.places.back(), ordered.places[progress.best]) == Relation::worse &&
      survives(count - 1, progress.best);
  progress.is_doubted |= board.entries[ordered.places[progress.best]].run->account.left_out > 0;
  if (progress.is_tested && !progress.is_doubted)
    progress.hidden_gain = ordered.most_gain_after(progress.plateau, progress.alpha);
  return progress;
}

}  // namespace noisefloor
