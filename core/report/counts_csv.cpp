// A reference to commit: one row for each question, in an order that no rerun changes.
#include <algorithm>

#include "base/numbers.hpp"
#include "base/text.hpp"
#include "report/csv.hpp"
#include "report/export_facts.hpp"
#include "scores/csv_cell.hpp"

namespace noisefloor {
namespace {

/// A letter for each whole repeat, or nothing if the question's answers are not one of each.
std::string by_repeat_cell(const Answers& answers, Index question) {
  std::string cell(answers.whole_repeats, repeat_letters[2]);
  for (const Answer& answer : answers.to(question)) {
    if (answer.repeat == no_repeat || cell[answer.repeat] != repeat_letters[2]) return "";
    cell[answer.repeat] = repeat_letters[answers.score_of(answer) == 1 ? 1 : 0];
  }
  return cell;
}

struct CountsColumn {
  const char* name;
  std::function<std::string(const Run&, Index question)> cell;
};

std::vector<CountsColumn> counts_columns(const Scores& scores) {
  const auto label = [](Index RowDetail::* part) {
    return [part](const Run& run, Index question) {
      const Answers& answers = run.answers();
      const Answer& first = answers.to(question).front();
      return text_cell(answers.recording_of(first).labels[answers.detail_of(first).*part]);
    };
  };
  std::vector<std::string> benchmarks(scores.questions.size());
  for (const Benchmark& benchmark : scores.benchmarks) {
    for (const Index question : benchmark.questions)
      benchmarks[question] = text_cell(benchmark.name);
  }
  const auto cluster = [&scores](bool is_declared) {
    return [&scores, is_declared](const Run&, Index it) {
      return scores.clusters.declared == is_declared ? text_cell(scores.clusters.name_of(it)) : "";
    };
  };
  return {
      {"model", [](const Run& run, Index) { return text_cell(run.name); }},
      {"question_id", [&](const Run&, Index it) { return text_cell(scores.questions[it]); }},
      {"successes",
       [](const Run& run, Index it) {
         return formatted("{}", std::ranges::count(run.answers().values(it), 1));
       }},
      {"trials", [](const Run& run, Index it) { return formatted("{}", run.answers().count(it)); }},
      {"by_repeat", [](const Run& run, Index it) { return by_repeat_cell(run.answers(), it); }},
      {"benchmark", [benchmarks](const Run&, Index it) { return benchmarks[it]; }},
      {"cluster_id", cluster(true)},
      {"inferred_cluster", cluster(false)},
      {"tag",
       [ledger = Ledger(scores)](const Run&, Index it) { return tags_cell(ledger.tags(it)); }},
      {"higher_is_better",
       [&](const Run&, Index) {
         return std::string(scores.metric.lower_is_better ? "false" : "");
       }},
      {"question_hash", label(&RowDetail::content)},
      {"scorer", label(&RowDetail::scorer)},
      {"scorer_config", label(&RowDetail::settings)},
      {"noisefloor_csv", [](const Run&, Index) { return formatted("{}", newest_csv_version); }}};
}

}  // namespace

std::string counts_csv(const Scores& scores) {
  const std::vector<CountsColumn> columns = counts_columns(scores);
  std::vector<std::vector<std::string>> rows{
      mapped(columns, [](const CountsColumn& it) { return std::string(it.name); })};
  rows.front().emplace_back("run_facts");
  for (const Run& run : scores.runs) {
    std::string facts = text_cell(export_facts_json(scores, run, nullptr, true, true));
    for (const Index question : all_questions(scores)) {
      if (!run.answers().has(question)) continue;
      rows.push_back(
          mapped(columns, [&](const CountsColumn& it) { return it.cell(run, question); }));
      rows.back().push_back(std::exchange(facts, ""));
    }
  }
  for (std::size_t column = rows.front().size(); column-- > 0;) {
    if (std::ranges::any_of(std::span(rows).subspan(1),
                            [&](const auto& row) { return !row[column].empty(); }))
      continue;
    for (auto& row : rows) row.erase(row.begin() + static_cast<std::ptrdiff_t>(column));
  }
  return join(mapped(rows, [](const auto& row) { return join(row, ","); }), "\n") + "\n";
}

}  // namespace noisefloor
