#pragma once
// Synthetic tables of runs by benchmarks.

#include "base/text.hpp"
#include "support.hpp"

namespace noisefloor::testing {

constexpr const char* suite_header = "model,benchmark,question_id,score\n";

/// Rows for passes and failures written as digits. The ids start from 0.
inline std::string suite_rows(const std::string& model, const std::string& benchmark,
                              const std::string& digits) {
  std::string rows;
  for (std::size_t id = 0; id < digits.size(); ++id)
    rows += formatted("{},{},{},{}\n", model, benchmark, id, digits[id]);
  return rows;
}

/// So many passes, then so many failures.
inline std::string digits_of(int passed, int failed) {
  return std::string(passed, '1') + std::string(failed, '0');
}

/// B gains 20 of 400 on the large benchmark, and loses 12 of 40 on the small one.
inline Json opposed_suite() {
  return file("suite.csv", suite_header + suite_rows("a", "large", digits_of(280, 120)) +
                               suite_rows("a", "small", digits_of(36, 4)) +
                               suite_rows("b", "large", digits_of(300, 100)) +
                               suite_rows("b", "small", digits_of(24, 16)));
}

inline const Json& run_named(const Json& result, const std::string& name) {
  const Json& runs = result.at("runs");
  const auto found =
      std::ranges::find_if(runs, [&](const Json& run) { return run.at("run") == name; });
  REQUIRE(found != runs.end());
  return *found;
}

/// The options that a choice of a note or an error stands for.
inline Json chosen(const Json& problem, std::size_t at) {
  const Json& choice = problem.at("choices").at(at);
  return {{choice.at("option"),
           choice.at("value").get<std::string>().empty() ? Json(true) : choice.at("value")}};
}

inline const Json& note_of(const Json& result, const std::string& code) {
  const Json& notes = result.at("notes");
  const auto found =
      std::ranges::find_if(notes, [&](const Json& note) { return note.at("code") == code; });
  REQUIRE(found != notes.end());
  return *found;
}

}  // namespace noisefloor::testing
