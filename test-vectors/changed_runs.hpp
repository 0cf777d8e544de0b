// Synthetic runs that differ in one place, by a setting, or over time. They are made by arithmetic,
// so that a reference library can be given the same numbers.
#pragma once

#include <array>
#include <functional>

#include "synthetic.hpp"

namespace noisefloor::testing {

/// Of 800 questions, the first 400 are "large", and then 100 each are "m", "n", "o" and "z". Run a
/// passes four in five, and b passes those of them that are not lost. Every 20 share a shelf.
inline Json sliced_table(const std::function<bool(int id)>& is_lost) {
  const char* header = "model,id,category,shelf,prompt_length,reply_size,score";
  return file("sliced.csv", lines_for(header, 1600, [&](int at) {
                constexpr std::array small{"m", "n", "o", "z"};
                const int id = at / 2;
                const bool is_b = at % 2 == 1;
                const bool passes = id % 5 < 4 && !(is_b && is_lost(id));
                return formatted("{},q{},{},p{},{},{},{:d}", is_b ? "b" : "a", id,
                                 id < 400 ? "large" : small.at((id / 100) - 4), id / 20,
                                 100 + (id * 37 % 800), (passes ? 200 : 20) + (id % 7), passes);
              }));
}

/// A third of the fifth with the longest prompts, which are 740 to 899.
inline bool is_long_and_lost(int id) { return id * 37 % 800 >= 640 && id % 3 == 0; }

/// A checkpoint every 500 steps. Each passes so many of the first of 200 questions.
inline Json checkpoints_table(const std::vector<int>& passes) {
  return file("checkpoints.csv",
              lines_for("step,id,score", 200 * static_cast<int>(passes.size()), [&](int at) {
                return formatted("{},q{},{:d}", 500 * (1 + (at / 200)), at % 200,
                                 at % 200 < passes[at / 200]);
              }));
}

/// The settings are small/terse, small/wordy, large/terse and large/wordy, or the first of those.
/// Each passes so many of the first of 100 questions.
inline Json settings_table(const std::vector<int>& passes) {
  return file(
      "settings.csv",
      lines_for("model,prompt,id,score", 100 * static_cast<int>(passes.size()), [&](int at) {
        return formatted("{},{},q{},{:d}", at < 200 ? "small" : "large",
                         at / 100 % 2 == 0 ? "terse" : "wordy", at % 100,
                         at % 100 < passes[at / 100]);
      }));
}

/// Totals at eight steps, on a benchmark that climbs and on one that only wobbles.
inline Json training_totals() {
  return file("training.csv", lines_for("model,step,benchmark,score,n", 16, [](int at) {
                constexpr std::array climbing{.1, .3, .42, .5, .48, .53, .51, .55};
                constexpr std::array wobbling{.26, .24, .27, .23, .27, .24, .26, .25};
                return formatted("mine,{},{},{},1000", 1000 * (1 + (at / 2)),
                                 at % 2 == 0 ? "climbing" : "wobbling",
                                 (at % 2 == 0 ? climbing : wobbling).at(at / 2));
              }));
}

}  // namespace noisefloor::testing
