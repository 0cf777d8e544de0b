// Synthetic ratings by judges and by people.
#pragma once

#include "synthetic.hpp"

namespace noisefloor::testing {

/// How often people, by row, and a judge, by column, gave each pair of ratings.
using RatingCounts = std::vector<std::vector<int>>;

/// The header, and what `rows` makes of each answer's number, person's rating and judge's.
inline std::string lines_of_ratings(std::string header, const RatingCounts& counts,
                                    const auto& rows) {
  header += '\n';
  int id = 0;
  for (int person = 0; person < std::ssize(counts); ++person) {
    for (int judge = 0; judge < std::ssize(counts); ++judge) {
      for (int copy = 0; copy < counts[person][judge]; ++copy)
        header += rows(id++, person, judge) + '\n';
    }
  }
  return header;
}

/// With a column for each side. `words` are the ratings as they are written.
inline Json ratings_table(const RatingCounts& counts,
                          const std::vector<std::string>& words = {"0", "1"}) {
  return file("ratings.csv",
              lines_of_ratings("id,human,judge", counts, [&](int id, int person, int judge) {
                return formatted("q{},{},{}", id, words.at(person), words.at(judge));
              }));
}

/// Three people and two judges, who each err on answers of their own among 90.
inline Json panel_table() {
  const char* header = "id,human_1,human_2,human_3,judge_poor,judge_good";
  return file("panel.csv", lines_for(header, 90, [](int id) {
                const auto unless = [&](bool errs) { return (id % 3 > 0) != errs; };
                return formatted("q{},{:d},{:d},{:d},{:d},{:d}", id, unless(id % 7 == 0),
                                 unless(id % 11 == 1), unless(id % 13 == 2), unless(id % 4 == 0),
                                 unless(id % 45 == 3));
              }));
}

/// A judge passes 400 of 500 answers. People labelled 30 of its passes, of which they passed 27,
/// and 30 of its failures, of which they passed 6.
inline Json half_and_half_table() {
  return file("judged.csv", lines_for("id,judge,human", 500, [](int id) {
                const bool passes = id % 5 > 0;
                const int group = id / 5;
                const bool is_labelled = id % 5 < 2 && group % 10 % 3 == 1;
                const bool is_good = passes ? group % 30 != 14 : group % 20 == 1 || group == 54;
                return formatted("q{},{:d},{}", id, passes,
                                 is_labelled ? formatted("{:d}", is_good) : "");
              }));
}

}  // namespace noisefloor::testing
