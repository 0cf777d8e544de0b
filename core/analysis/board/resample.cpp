// One redraw of a benchmark, and the order in which it puts the runs of a board.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "analysis/board/stability.hpp"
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

/// The board's questions, by the unit that they are redrawn with.
std::vector<std::vector<Index>> units_of(const Board& board) {
  std::vector<std::vector<Index>> units;
  if (board.scope == Scope::clusters) {
    units = group_by_cluster(board.estimand->scores, board.questions)->members;
    for (auto& unit : units) {
      for (Index& position : unit) position = board.questions[position];
    }
  } else {
    for (const Index question : board.questions) units.push_back({question});
  }
  return units;
}

/// How often each unit was drawn.
using Weights = std::vector<std::uint32_t>;
/// The estimand's value in a redraw, or NaN.
using RunDraw = std::function<double(Random& random, const Weights& weights)>;

RunDraw draw_answers(const Board& board, const Answers& run) {
  return [&board, &run, drawn = std::vector<Index>()](Random& random, const Weights&) mutable {
    std::vector<double> sums(board.estimand->sum_count);
    for (const Index question : board.questions) {
      drawn.resize(run.count(question));
      for (Index& at : drawn) at = run.starts[question] + random.below(run.count(question));
      if (!drawn.empty()) board.estimand->add(run, question, drawn, sums);
    }
    return board.estimand->value(sums);
  };
}

/// By the weights if it is paired, and otherwise among the units that the run has.
RunDraw draw_units(const Estimand& estimand, const Answers& run,
                   const std::vector<std::vector<Index>>& units, bool is_paired) {
  std::vector<std::vector<double>> by_unit(estimand.sum_count);
  for (const auto& unit : units) {
    if (!is_paired && std::ranges::none_of(unit, [&](Index it) { return run.has(it); })) continue;
    const std::vector<double> sums = estimand.sums(run, unit);
    for (std::size_t i = 0; i < sums.size(); ++i) by_unit[i].push_back(sums[i]);
  }
  return [&estimand, by_unit, is_paired, sums = std::vector<double>(by_unit.size()),
          drawn = Weights(is_paired ? 0 : by_unit.front().size())](Random& random,
                                                                   const Weights& weights) mutable {
    for (std::uint32_t& unit : drawn) unit = random.below(static_cast<std::uint32_t>(drawn.size()));
    std::ranges::transform(by_unit, sums.begin(), [&](const std::vector<double>& parts) {
      if (is_paired) return std::inner_product(parts.begin(), parts.end(), weights.begin(), 0.0);
      return std::accumulate(drawn.begin(), drawn.end(), 0.0,
                             [&](double sum, std::uint32_t unit) { return sum + parts[unit]; });
    });
    return estimand.value(sums);
  };
}

RunDraw draw_for(const Board& board, const Entry& entry,
                 const std::vector<std::vector<Index>>& units, bool is_paired) {
  const bool is_bits = entry.outcomes && board.scope == Scope::questions;
  if (entry.run->is<Count>() || (is_bits && !is_paired)) {
    return [draw = RateDraw({*entry.level.passed, *entry.level.questions})](
               Random& random, const Weights&) { return draw(random); };
  }
  if (board.scope == Scope::reruns) return draw_answers(board, entry.run->answers());
  return draw_units(*board.estimand, entry.run->answers(), units, is_paired);
}

/// What makes the best score the least.
int sign_of(const Board& board) { return board.estimand->metric.lower_is_better ? 1 : -1; }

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
  const auto draws =
      mapped(board.entries, [&](const Entry& it) { return draw_for(board, it, units, is_paired); });
  const bool shares_weights = is_paired && board.scope != Scope::reruns;
  return [&board, draws, weights = Weights(shares_weights ? units.size() : 0),
          values = std::vector<double>(draws.size())](Random& random, Ranking& ranking) mutable {
    const auto count = static_cast<std::uint32_t>(weights.size());
    std::ranges::fill(weights, 0);
    for (std::uint32_t i = 0; i < count; ++i) ++weights[random.below(count)];
    for (std::size_t place = 0; place < draws.size(); ++place) {
      const double drawn = draws[place](random, weights);
      values[place] =
          sign_of(board) * (std::isnan(drawn) ? *board.entries[place].level.mean : drawn);
    }
    ranking.sort(values);
  };
}

}  // namespace noisefloor
