// `calibrate EVERY FIRST MOST_QUESTIONS` measures one cell in every so many, and prints a line of
// JSON for each method. A cell's seed is its place in the grid.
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

namespace {

void run(std::size_t every, std::size_t first, double most_questions) {
  Cells cells;
  for (const auto add : {add_exact_cells, add_simulated_cells, add_board_cells, add_plan_cells})
    add(cells);
  for (std::size_t place = first; place < cells.size(); place += every) {
    const Cell& cell = cells[place];
    if (cell.questions > most_questions) continue;
    Random random(place);
    for (const auto& [method, limit, ours, unwarned, textbook, se] : cell.measure(random)) {
      std::puts(formatted(R"({{"method": "{}", "setting": "{}", "questions": {}, "limit": {}, )"
                          R"("ours": {}, "unwarned": {}, "textbook": {}, "se": {}}})",
                          method, cell.setting, cell.questions, limit, ours, unwarned, textbook, se)
                    .c_str());
    }
  }
}

}  // namespace
}  // namespace noisefloor::calibration

int main(int count, char** given) try {
  const std::vector<std::string> arguments(given, std::next(given, count));
  noisefloor::calibration::run(std::stoul(arguments.at(1)), std::stoul(arguments.at(2)),
                               std::stod(arguments.at(3)));
  return 0;
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 2;
}
