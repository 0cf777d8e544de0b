#include "report/csv.hpp"
#include "report/suite/views.hpp"

namespace noisefloor {

std::string suite_csv(const Suite& suite) {
  std::string out =
      "run,benchmark,weight,questions,mean,se,low,high,best,difference,difference_low,difference_"
      "high,p_value,p_holm\n";
  const auto number = [](const auto& value) { return value ? exact(*value) : ""; };
  const auto ends = [](const auto& interval) {
    return interval ? exact(interval->low) + "," + exact(interval->high) : ",";
  };
  const auto add = [&](const SuiteRow& row, std::string_view benchmark, double weight,
                       const auto& cell) {
    if (!cell) return;
    const auto& gap = cell->gap;
    out += formatted("{},{},{},{},{},{},{},{},{}\n", text_cell(row.run->name), text_cell(benchmark),
                     exact(weight), number(cell->level.questions), number(cell->level.mean),
                     number(cell->se), ends(cell->level.interval), cell->is_best,
                     gap ? formatted("{},{},{},{}", exact(gap->difference), ends(gap->interval),
                                     gap->test ? exact(gap->test->p) : "", number(gap->p_holm))
                         : ",,,,");
  };
  for (const SuiteRow& row : suite.rows) {
    if (shows_average(suite)) add(row, "", 1, row.average);
    for (std::size_t at = 0; at < row.cells.size(); ++at)
      add(row, suite.benchmarks()[at].name, suite.weights[at], row.cells[at]);
  }
  return out;
}

}  // namespace noisefloor
