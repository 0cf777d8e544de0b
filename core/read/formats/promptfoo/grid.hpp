// promptfoo's results as a grid, with a test in each row and a provider and prompt in each column.
#pragma once

#include "read/formats/promptfoo/test_cases.hpp"
#include "scores/recording.hpp"

namespace noisefloor::promptfoo {

struct Cell {
  Index test;
  std::uint32_t line;
  std::uint64_t place;
  Status status;
  bool was_run;
  std::map<std::string, double> scores;
  Index extras;
};

struct Column {
  std::string provider;
  std::string prompt;
  std::vector<Cell> cells{};
  std::size_t unchecked_passes = 0;
};

struct Grid {
  TestCases tests;
  Names test_keys;
  std::map<std::size_t, Column> columns;
};

void add_cell(Recording& recording, Column& column, Index test, const JsonValue& cell,
              std::string_view verdict_key, std::uint64_t place);

/// promptfoo pools a named metric over its assertions, so a test with more of them weighs more.
void note_named_figure(Measure& measure, const JsonValue& metrics);

}  // namespace noisefloor::promptfoo
