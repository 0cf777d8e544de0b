// What an answer may have besides its score.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <utility>
#include <vector>

#include "scores/names.hpp"

namespace noisefloor {

enum class AnswerColumn : std::uint8_t {
  label,  ///< a person's, on the scale of the score
  cost,   ///< in money, or whatever the user names
  tokens,
  time,
  weight,       ///< in a ratio of sums
  target,       ///< an index of a class
  prediction,   ///< an index of a class
  shown_first,  ///< 1 or 0, in a game
};

/// A column for each kind, which takes no room until it has a value. What is not known is NaN.
class AnswerColumns {
 public:
  [[nodiscard]] bool has(AnswerColumn kind) const {
    return !columns_[std::to_underlying(kind)].empty();
  }

  [[nodiscard]] double at(AnswerColumn kind, std::size_t place) const {
    const std::vector<double>& column = columns_[std::to_underlying(kind)];
    return place < column.size() ? column[place] : std::nan("");
  }

  void set(AnswerColumn kind, std::size_t place, double value) {
    if (std::isnan(value)) return;
    std::vector<double>& column = columns_[std::to_underlying(kind)];
    if (place >= column.size()) column.resize(place + 1, std::nan(""));
    column[place] = value;
    is_empty_ = false;
  }

  void copy(const AnswerColumns& from, std::size_t there, std::size_t here) {
    for (std::size_t kind = 0; kind < columns_.size() && !from.is_empty_; ++kind)
      set(static_cast<AnswerColumn>(kind), here, from.at(static_cast<AnswerColumn>(kind), there));
  }

  /// Whether some value is above 0.
  [[nodiscard]] bool has_spent(AnswerColumn kind) const {
    return std::ranges::any_of(columns_[std::to_underlying(kind)],
                               [](double it) { return it > 0; });
  }
  void forget_zeros(AnswerColumn kind) {
    std::ranges::replace(columns_[std::to_underlying(kind)], 0.0, std::nan(""));
  }

  [[nodiscard]] bool empty() const { return is_empty_; }

 private:
  std::array<std::vector<double>, std::to_underlying(AnswerColumn::shown_first) + 1> columns_{};
  bool is_empty_ = true;
};

/// How a file says that a run's score follows from its answers.
enum class Formula : std::uint8_t {
  mean,
  wins,         ///< each score is a game's: 1 for a win and ½ for a tie
  pooled_wins,  ///< games that each count by their weight
  ratio,        ///< the weighted mean
  perplexity,   ///< e to the power of the weighted mean
  quotient,     ///< each score is a top over its weight, or the top itself where the weight is 0
};

constexpr std::array<std::string_view, 6> formula_names{"mean",  "wins",       "pooled_wins",
                                                        "ratio", "perplexity", "quotient"};

/// A game's settings start with one of these, so that win rates against different opponents
/// conflict.
constexpr std::string_view against_prefix = "games:against ";
constexpr std::string_view duel_prefix = "games:between ";
/// The settings of an answer that is the worst of its parts start with this, and end in their
/// number.
constexpr std::string_view parts_prefix = "parts:";

}  // namespace noisefloor
