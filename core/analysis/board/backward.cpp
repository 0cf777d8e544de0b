// Questions that weaker runs pass more often than stronger ones, as one with a wrong key would be.
// Each question's scores are correlated with the runs' ranks, and the test is one-sided, on the
// variance that shuffling the runs would give.
#include <algorithm>

#include "analysis/board/audit.hpp"
#include "stats/multiple/holm.hpp"

namespace noisefloor {
namespace {

/// By question, over the runs that have it.
struct RankSums {
  double runs = 0;
  double ranks = 0;
  double ranks_squared = 0;
  double scores = 0;
  double scores_squared = 0;
  double products = 0;
};

[[gnu::noinline]] void add_ranked_run(const Entry& entry, std::span<const Index> questions,
                                      double offset, std::span<RankSums> sums) {
  const auto rank = static_cast<double>(entry.rank);
  const Answers& run = entry.run->answers();
  for (std::size_t at = 0; at < questions.size(); ++at) {
    const auto answers = run.values(questions[at]);
    if (answers.empty()) continue;
    const double score = (answers.size() == 1 ? answers.front() : average_of(answers)) - offset;
    RankSums& sum = sums[at];
    sum = {sum.runs + 1,
           sum.ranks + rank,
           sum.ranks_squared + (rank * rank),
           sum.scores + score,
           sum.scores_squared + (score * score),
           sum.products + (rank * score)};
  }
}

}  // namespace

std::vector<BackwardQuestion> backward_questions(const Board& board) {
  const auto count = static_cast<double>(board.questions.size());
  const double alpha = board.options.alpha;
  // No correlation can pass with fewer runs.
  if (!board.estimand->is_mean() || board.is_of_ratings() ||
      normal_cdf(-std::sqrt(static_cast<double>(board.entries.size() - 1))) > alpha / count)
    return {};
  std::vector<RankSums> sums(board.questions.size());
  for (const Entry& entry : board.entries) {
    if (!entry.run->is_total())
      add_ranked_run(entry, board.questions, std::round(*board.entries.front().estimate.mean),
                     sums);
  }
  const double sign = board.estimand->metric.lower_is_better ? -1 : 1;
  const auto correlations = mapped(sums, [&](const RankSums& it) {
    const double of_ranks = (it.runs * it.ranks_squared) - (it.ranks * it.ranks);
    const double of_scores = (it.runs * it.scores_squared) - (it.scores * it.scores);
    if (of_ranks <= 0 || is_rounding(std::max(0.0, of_scores), it.runs * it.scores_squared))
      return 0.0;
    return sign * ((it.runs * it.products) - (it.ranks * it.scores)) /
           std::sqrt(of_ranks * of_scores);
  });
  std::vector<double> p_values(sums.size(), 1);
  for (std::size_t at = 0; at < sums.size(); ++at) {
    if (correlations[at] > 0)
      p_values[at] = bounded_p(normal_cdf(-correlations[at] * std::sqrt(sums[at].runs - 1)));
  }
  const std::vector<double> adjusted = holm_adjust(p_values);
  std::vector<BackwardQuestion> found;
  for (std::size_t at = 0; at < sums.size(); ++at) {
    if (adjusted[at] <= alpha)
      found.push_back({board.questions[at], -correlations[at], adjusted[at]});
  }
  std::ranges::stable_sort(
      found, {}, [](const BackwardQuestion& it) { return static_cast<float>(it.correlation); });
  return found;
}

}  // namespace noisefloor
