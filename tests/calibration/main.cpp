// `calibrate EVERY FIRST MOST_QUESTIONS [REAL_RUNS]` measures one cell in every so many, and prints
// a line of JSON for each method. A cell's seed is its place in the grid.
#include <algorithm>
#include <cstdio>

#include "base/text.hpp"
#include "cell.hpp"

namespace noisefloor::calibration {

std::vector<Errors> simulate(const std::vector<Tally>& tallies, double work_of_a_draw,
                             const std::function<void()>& draw) {
  constexpr int batch = 1000;
  const double most_draws = std::min(40'000.0, 6e6 / work_of_a_draw);
  int draws = 0;
  do {
    for (int i = 0; i < batch; ++i) draw();
    draws += batch;
  } while (draws < most_draws && !std::ranges::all_of(tallies, &Tally::is_settled));
  std::vector<Errors> errors;
  for (const Tally& tally : tallies) {
    if (!tally.is_empty()) errors.push_back(tally.errors());
  }
  return errors;
}

double share_of(double work_of_a_draw, const std::function<bool()>& draw) {
  const int draws = work_of_a_draw > 500 ? 250 : 1000;
  double successes = 0;
  for (int i = 0; i < draws; ++i) successes += draw() ? 1 : 0;
  return successes / draws;
}

namespace {

std::string or_null(std::optional<double> value) {
  return value ? formatted("{}", *value) : "null";
}

void run(const std::vector<std::string>& arguments) {
  Cells cells;
  for (const auto add : {add_exact_cells, add_simulated_cells, add_board_cells, add_plan_cells,
                         add_gate_cells, add_projection_cells, add_pilot_cells, add_suite_cells,
                         add_seed_cells, add_judge_cells, add_game_cells, add_ratio_cells})
    add(cells);
  if (arguments.size() > 4) add_real_cells(cells, arguments[4]);
  const std::size_t every = std::stoul(arguments.at(1));
  for (std::size_t place = std::stoul(arguments.at(2)); place < cells.size(); place += every) {
    const Cell& cell = cells[place];
    if (cell.questions > std::stod(arguments.at(3))) continue;
    Random random(place);
    for (const Errors& found : cell.measure(random)) {
      std::puts(
          formatted(
              R"({{"method": "{}", "setting": "{}", "questions": {}, "limit": {}, )"
              R"("ours": {}, "unwarned": {}, "textbook": {}, "se": {}, "power": {}, "warned": {}}})",
              found.method, cell.setting, cell.questions, found.limit, found.ours,
              or_null(found.unwarned), or_null(found.textbook), found.se, or_null(found.power),
              found.warned)
              .c_str());
    }
  }
}

}  // namespace
}  // namespace noisefloor::calibration

int main(int count, char** given) try {
  noisefloor::calibration::run({given, std::next(given, count)});
  return 0;
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 2;
}
