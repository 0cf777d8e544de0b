// Synthetic tables with labels, games, costs and classes, made by arithmetic so that a reference
// library can be given the same numbers.
#pragma once

#include <string>

#include "base/text.hpp"
#include "requests.hpp"

namespace noisefloor::testing {

/// The header, and then what `row` gives for each number below the count.
inline std::string lines_for(std::string header, int count, const auto& row) {
  header += '\n';
  for (int at = 0; at < count; ++at) header += std::string(row(at)) + '\n';
  return header;
}

/// The judge errs on every 13th answer of a, and passes every third of b. People labelled every
/// seventh question: of a from the first, and of b from `first_of_b`.
inline Json judged_table(int first_of_b = 0) {
  return file("judged.csv", lines_for("model,id,judge,human", 1200, [&](int at) {
                const int id = at / 2;
                const bool is_b = at % 2 == 1;
                const bool is_good = (id % 5 < 3) != (is_b && id % 11 == 0);
                const bool passes = is_b ? is_good || id % 3 == 0 : is_good != (id % 13 == 0);
                return formatted(
                    "{},q{},{:d},{}", is_b ? "b" : "a", id, passes,
                    id % 7 == (is_b ? first_of_b : 0) ? formatted("{:d}", is_good) : "");
              }));
}

/// Three classes. Run a is wrong on every fourth question, and b says "c0" on every fifth.
inline Json predictions_table() {
  return file("predictions.csv", lines_for("model,id,target,prediction", 420, [](int at) {
                const int id = at / 2;
                const int target = id % 7 % 3;
                if (at % 2 == 0)
                  return formatted("a,{},c{},c{}", id, target,
                                   id % 4 == 0 ? (target + 1) % 3 : target);
                return formatted("b,{},c{},c{}", id, target, id % 5 == 0 ? 0 : target);
              }));
}

/// B's cost is left blank on so many of its first questions.
inline Json costs_table(int blanks = 0) {
  return file("costs.csv", lines_for("model,id,score,cost", 120, [&](int at) {
                const int id = at / 2;
                const double cost = 1 + (id % 7 * (id % 7) / 10.0);
                if (at % 2 == 0) return formatted("a,{},{:d},{}", id, id % 2 == 0, cost);
                return formatted("b,{},{:d},{}", id, id % 3 != 0,
                                 id < blanks ? "" : formatted("{}", (0.6 * cost) + (id % 3 / 4.0)));
              }));
}

/// Four runs, with three battles on each question.
inline Json battles_table() {
  return file("battles.csv", lines_for("question_id,model_a,model_b,winner", 240, [](int at) {
                const int a = at % 4;
                const int b = (a + 1 + (at / 4 % 3)) % 4;
                const int lot = ((at / 3 * 7) + (2 * b) - a + 10) % 10;
                return formatted("q{},m{},m{},{}", at / 3, a, b,
                                 lot < 4 ? "model_a" : (lot == 4 ? "tie" : "model_b"));
              }));
}

}  // namespace noisefloor::testing
