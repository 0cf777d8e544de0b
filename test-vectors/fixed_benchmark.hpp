// Synthetic runs of a fixed benchmark: a reference with repeats, and parts of a whole. They are
// made by arithmetic, so that a reference library can be given the same numbers.
#pragma once

#include <functional>

#include "synthetic.hpp"

namespace noisefloor::testing {

/// Of a question's four answers. Half of the 120 questions always pass.
inline int reference_passes(int id) { return id < 60 ? 4 : id % 5; }

/// It passes 90 questions on average.
inline Json reference_run() {
  return file("reference.csv", lines_for("id,sample,score", 480, [](int at) {
                const int id = at / 4;
                return formatted("q{},{},{:d}", id, at % 4, (at + id) % 4 < reference_passes(id));
              }));
}

/// One answer each, with 90 passes but for so many of the first questions, which fail.
inline Json new_run(int broken) {
  return file("new.csv", lines_for("id,score", 120, [&](int id) {
                return formatted("q{},{:d}", id,
                                 id >= broken && reference_passes(id) > (id % 2 == 0 ? 1 : 2));
              }));
}

/// From 0 to 99, for each of 300 tasks.
inline int hardness_of(int id) { return id * 37 % 100; }

inline bool earlier_run_passes(int run, int id) {
  return hardness_of(id) + (id * (run + 3) % 21) < 45 + (10 * run);
}

/// A source with four runs on all 300 tasks.
inline Json earlier_runs() {
  return source("earlier.csv", lines_for("model,id,score", 1200, [](int at) {
                  return formatted("old{},t{},{:d}", at / 300, at % 300,
                                   earlier_run_passes(at / 300, at % 300));
                }));
}

/// The first of those.
inline Json finished_baseline() {
  return file("baseline.csv", lines_for("id,score", 300, [](int id) {
                return formatted("t{},{:d}", id, earlier_run_passes(0, id));
              }));
}

/// Some tasks of a run that would pass 178 of the 300.
inline Json part_of_run(const std::function<bool(int id)>& is_run) {
  std::string text = "id,score\n";
  for (int id = 0; id < 300; ++id) {
    if (is_run(id)) text += formatted("t{},{:d}\n", id, hardness_of(id) + (id * 5 % 23) < 70);
  }
  return file("part.csv", text);
}

inline bool is_every_fifth(int id) { return id % 5 == 2; }

}  // namespace noisefloor::testing
