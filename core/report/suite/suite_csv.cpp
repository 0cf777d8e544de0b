#include "report/csv.hpp"
#include "report/suite/views.hpp"

namespace noisefloor {
namespace {

/// To ten digits, on which every build agrees.
std::string figure_cell(double value) { return exact(to_digits(value, 10)); }

}  // namespace

std::string suite_csv(const Suite& suite) {
  std::string out =
      "run,benchmark,weight,questions,mean,se,low,high,best,difference,difference_low,difference_"
      "high,p_value,p_holm\n";
  const auto number = [](const auto& value) { return value ? figure_cell(*value) : ""; };
  const auto ends = [](const auto& interval) {
    return interval ? figure_cell(interval->low) + "," + figure_cell(interval->high) : ",";
  };
  const auto add = [&](const SuiteRow& row, std::string_view benchmark, double weight,
                       const auto& cell) {
    if (!cell) return;
    const auto& gap = cell->gap;
    out += formatted(
        "{},{},{},{},{},{},{},{},{}\n", text_cell(row.run->name), text_cell(benchmark),
        figure_cell(weight), number(cell->estimate.questions), number(cell->estimate.mean),
        number(cell->se), ends(cell->estimate.interval), cell->is_best,
        gap ? formatted("{},{},{},{}", figure_cell(gap->difference), ends(gap->interval),
                        gap->test ? figure_cell(gap->test->p) : "", number(gap->p_holm))
            : ",,,,");
  };
  for (const SuiteRow* shown : suite.rows_as_shown()) {
    const SuiteRow& row = *shown;
    if (shows_average(suite)) add(row, "", 1, row.average);
    for (std::size_t at = 0; at < row.cells.size(); ++at)
      add(row, suite.benchmarks()[at].name, suite.weights[at], row.cells[at]);
  }
  return out;
}

}  // namespace noisefloor
