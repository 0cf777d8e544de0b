#include "analysis/board/resample.hpp"

#include <algorithm>
#include <cmath>

#include "stats/resampling/redraws.hpp"

namespace noisefloor {
namespace {

/// The rate in a redraw of independent passes and failures, by inverting the binomial.
class RateDraw {
 public:
  explicit RateDraw(Count count) : total_(count.total) {
    const double reach = (9 * std::sqrt(count.passed * (1 - count.rate()))) + 20;
    least_ = std::floor(std::max(0.0, count.passed - reach));
    const auto steps =
        static_cast<std::size_t>(std::min(count.total, count.passed + reach) - least_);
    for (std::size_t i = 0; i < steps; ++i) {
      below_.push_back(cdf(Binomial{count.total, count.rate()}, least_ + static_cast<double>(i)));
    }
  }

  double operator()(Random& random) const {
    return (least_ + static_cast<double>(std::ranges::upper_bound(below_, random.uniform()) -
                                         below_.begin())) /
           total_;
  }

 private:
  double total_;
  double least_;
  std::vector<double> below_;
};

/// Positions in the board's questions, by the unit that they are redrawn with.
std::vector<std::vector<Index>> units_of(const Board& board) {
  if (board.scope == Scope::clusters)
    return group_by_cluster(*board.scores, board.questions)->members;
  std::vector<std::vector<Index>> units;
  units.reserve(board.questions.size());
  for (Index position = 0; position < board.questions.size(); ++position)
    units.push_back({position});
  return units;
}

/// A run's sum of question means, and number of questions, in each unit.
std::vector<Count> totals_of(const Board& board, const Run& run,
                             const std::vector<std::vector<Index>>& units) {
  std::vector<Count> totals(units.size());
  for (std::size_t unit = 0; unit < units.size(); ++unit) {
    for (const Index position : units[unit]) {
      const auto answers = run.answers_to(board.questions[position]);
      totals[unit].passed += moments_of(answers).mean;
      totals[unit].total += answers.empty() ? 0 : 1;
    }
  }
  return totals;
}

/// How often each unit was drawn.
using Weights = std::vector<std::uint32_t>;

using RunDraw = std::function<Count(Random& random, const Weights& weights)>;

RunDraw draw_answers(const Board& board, const Run& run) {
  return [&run, questions = sample_of(run, board.questions).questions](Random& random,
                                                                       const Weights&) {
    double sum = 0;
    for (const Index question : questions) {
      const auto answers = run.answers_to(question);
      const auto count = static_cast<std::uint32_t>(answers.size());
      double drawn = 0;
      for (std::uint32_t i = 0; i < count; ++i) drawn += answers[random.below(count)].score;
      sum += drawn / count;
    }
    return Count{sum, static_cast<double>(questions.size())};
  };
}

RunDraw draw_own_units(std::vector<Count> totals) {
  std::erase_if(totals, [](Count unit) { return unit.total == 0; });
  return [totals](Random& random, const Weights&) {
    Count sum{0, 0};
    for (std::size_t i = 0; i < totals.size(); ++i) {
      const Count& unit = totals[random.below(static_cast<std::uint32_t>(totals.size()))];
      sum = {sum.passed + unit.passed, sum.total + unit.total};
    }
    return sum;
  };
}

RunDraw weigh_units(const std::vector<Count>& totals) {
  return [totals](Random&, const Weights& weights) {
    Count sum{0, 0};
    for (std::size_t unit = 0; unit < totals.size(); ++unit) {
      sum.passed += weights[unit] * totals[unit].passed;
      sum.total += weights[unit] * totals[unit].total;
    }
    return sum;
  };
}

RunDraw draw_for(const Board& board, const Entry& entry,
                 const std::vector<std::vector<Index>>& units, bool is_paired) {
  const bool is_bits = entry.outcomes && board.scope == Scope::questions;
  if (entry.run->count || (is_bits && !is_paired)) {
    return [draw = RateDraw({*entry.level.passed, *entry.level.questions})](
               Random& random, const Weights&) { return Count{draw(random), 1}; };
  }
  if (board.scope == Scope::reruns) return draw_answers(board, *entry.run);
  const std::vector<Count> totals = totals_of(board, *entry.run, units);
  return is_paired ? weigh_units(totals) : draw_own_units(totals);
}

/// What makes the best score the least.
int sign_of(const Board& board) { return board.scores->lower_is_better ? 1 : -1; }

/// For a board whose runs are all bits, which are redrawn together many times at once.
class BitResampler {
 public:
  explicit BitResampler(const Board& board)
      : board_(&board),
        redraws_(board.questions, sets_of(board)),
        counts_(board.entries.size()),
        rates_(board.entries.size()) {}

  void operator()(Random& random, Ranking& ranking) {
    if (lane_ == 0) sums_ = redraws_.next(random);
    if (sums_.size() == counts_.size()) {
      ranking.sort(counts());
    } else {
      ranking.sort(rates());
    }
    lane_ = (lane_ + 1) % Redraws::lanes;
  }

 private:
  /// If every run has every question, its passes rank it.
  std::span<const std::int32_t> counts() {
    std::ranges::transform(sums_, counts_.begin(),
                           [sign = sign_of(*board_), lane = lane_](const Redraws::Sums& passed) {
                             return sign * static_cast<std::int32_t>(passed[lane]);
                           });
    return counts_;
  }

  std::span<const double> rates() {
    const Redraws::Sums* sums = sums_.data();
    const auto all = static_cast<std::uint32_t>(board_->questions.size());
    std::ranges::transform(board_->entries, rates_.begin(), [&](const Entry& entry) {
      const double passed = (*sums++)[lane_];
      const double ran = entry.lacks == 0 ? all : (*sums++)[lane_];
      return sign_of(*board_) * (ran == 0 ? *entry.level.mean : passed / ran);
    });
    return rates_;
  }

  static std::vector<const Bitset*> sets_of(const Board& board) {
    std::vector<const Bitset*> sets;
    for (const Entry& entry : board.entries) {
      sets.push_back(&entry.outcomes->passed);
      if (entry.lacks > 0) sets.push_back(&entry.outcomes->ran);
    }
    return sets;
  }

  const Board* board_;
  Redraws redraws_;
  std::span<const Redraws::Sums> sums_;
  std::size_t lane_ = 0;
  std::vector<std::int32_t> counts_;
  std::vector<double> rates_;
};

}  // namespace

Resampler resampler_for(const Board& board, bool is_paired) {
  const auto is_bits = [](const Entry& entry) { return entry.outcomes.has_value(); };
  if (is_paired && board.scope == Scope::questions && std::ranges::all_of(board.entries, is_bits))
    return BitResampler(board);
  const auto units = units_of(board);
  std::vector<RunDraw> draws;
  draws.reserve(board.entries.size());
  for (const Entry& entry : board.entries)
    draws.push_back(draw_for(board, entry, units, is_paired));
  const bool shares_weights = is_paired && board.scope != Scope::reruns;
  return [&board, draws, weights = Weights(shares_weights ? units.size() : 0),
          scores = std::vector<double>(draws.size())](Random& random, Ranking& ranking) mutable {
    const auto count = static_cast<std::uint32_t>(weights.size());
    std::ranges::fill(weights, 0);
    for (std::uint32_t i = 0; i < count; ++i) ++weights[random.below(count)];
    for (std::size_t place = 0; place < draws.size(); ++place) {
      const Count drawn = draws[place](random, weights);
      scores[place] =
          sign_of(board) * (drawn.total == 0 ? *board.entries[place].level.mean : drawn.rate());
    }
    ranking.sort(scores);
  };
}

}  // namespace noisefloor
