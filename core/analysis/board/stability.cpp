#include "analysis/board/stability.hpp"

#include <algorithm>

namespace noisefloor {

Stability::Stability(const Board& board, const StabilityOptions& options)
    : options_(options),
      runs_(board.entries.size()),
      resample_(resampler_for(board, options.is_paired)),
      random_(options.seed),
      ranking_(runs_),
      landings_(runs_ * runs_) {}

// Not inlined, as an engine optimises a function only between calls.
[[gnu::noinline]] void Stability::draw() {
  resample_(random_, ranking_);
  if (!options_.ties_as_published) ranking_.shuffle_ties(random_);
  const auto order = ranking_.order();
  std::uint32_t* const landings = landings_.data();
  for (std::size_t redrawn = 0; redrawn < order.size(); ++redrawn)
    ++landings[(order[redrawn] * order.size()) + redrawn];
  same_order_ += std::ranges::is_sorted(order) ? 1 : 0;
  const auto is_top = [&](std::uint32_t place) { return place < options_.top; };
  same_top_ += std::ranges::all_of(order.first(options_.top), is_top) ? 1 : 0;
}

void Stability::run_until(std::uint32_t draws) {
  for (; draws_ < draws; ++draws_) draw();
}

std::optional<Note> overstatement_note(const Board& board, const Stability& stability) {
  const double alpha = board.options.alpha;
  if (board.scope != Scope::questions || stability.chance(0, 0) <= 1 - (alpha / 2))
    return std::nullopt;
  for (std::size_t other = 1; other < board.entries.size(); ++other) {
    const PairTest& pair = board.pair(0, other);
    if (!pair.test || pair.p <= alpha) continue;
    return Note{
        "few_disagreements",
        formatted(
            "{} comes first in nearly every resample, yet its lead over {} could be luck ({}). "
            "Resamples overstate a lead that rests on few questions, so go by the test.",
            board.name(0), board.name(other), p_equals(pair.p, alpha))};
  }
  return std::nullopt;
}

}  // namespace noisefloor
