// Which of a question's whole readings are shown, and in what order.
#pragma once

#include <algorithm>
#include <span>

#include "base/note.hpp"

namespace noisefloor {

/// With more runs than this, there is no choice for each.
constexpr std::size_t most_scored_runs = 40;

/// A choice that leaves nothing to ask.
struct WholeReading {
  Choice choice;
  std::size_t place = 0;  ///< the likeliest has 0
};
using WholeReadings = std::vector<WholeReading>;

/// A question's answer, and the whole readings that begin with it.
struct Completed {
  const Choice* answer;
  WholeReadings readings;

  /// Of its longest run.
  [[nodiscard]] double questions() const {
    double most = 0;
    for (const TrialScore& score : readings.front().choice.gives)
      most = std::max(most, score.questions.value_or(0));
    return most;
  }
};

/// Adds the readings that begin with a question's next answer, and moves `place` on past it.
void add_readings(WholeReadings& all, WholeReadings added, const Choice& answer,
                  std::size_t& place);

/// By their places. Two kinds come last: a reading that differs from a likelier one only in its
/// direction or in what it calls the rows, as it shows no new number, and a score of one question.
std::vector<Choice> best_first(std::span<const Completed> by_answer);

/// Where one run is wanted, a column, a list or a sheet is a choice of its own, and to offer them
/// together as runs too would show each score twice. Columns that are likelier runs than metrics
/// are offered as runs, in the place of the first. Otherwise each part stands alone.
std::vector<Choice> with_each_part_once(std::vector<Choice> choices);

}  // namespace noisefloor
