#include "read/formats/stated_figures.hpp"

#include <algorithm>
#include <cmath>

#include "read/formats/card/grid.hpp"
#include "read/formats/find_figures.hpp"
#include "read/formats/json_summary.hpp"
#include "read/table/column_names.hpp"
#include "read/table/vocabulary.hpp"
#include "read/totals/table.hpp"

namespace noisefloor {
namespace {

constexpr std::size_t most_figures_offered = 16;
/// A text that fails so early was never meant as a table or a list.
constexpr std::uint32_t lines_of_a_heading = 2;

std::vector<Choice> choices_of_figures(std::span<const StatedFigure> figures) {
  return mapped(figures.first(std::min(figures.size(), most_figures_offered)),
                [](const StatedFigure& it) {
                  return Choice{"records",
                                stated_total,
                                formatted("{}, on line {}", it.name, it.line),
                                {{"score_col", it.name}}};
                });
}

/// As "Accuracy" and "Overall" are, and as no question's id is.
bool is_plainly_a_result(const StatedFigure& figure) {
  const std::string key = label_key(figure.name);
  const KnownName known = known_name(key).value_or(KnownName{});
  return (known.is_strong && !known.is_lower_better &&
          (!has_digit(key) || key.contains('@') || key == "f1")) ||
         vocabulary::headline_openings.has(key);
}

struct ReadTotal {
  double mean;
  std::optional<double> answers;
};

/// None unless the recording is of one run, with one score.
std::optional<ReadTotal> total_read(const Recording& recording) {
  if (recording.runs.size() != 1) return std::nullopt;
  const RecordedRun& run = recording.runs.front();
  if (run.totals.size() == 1) return ReadTotal{run.totals[0].values.front(), std::nullopt};
  if (run.measures.size() != 1 || run.measures[0].rows.empty()) return std::nullopt;
  const Measure& measure = run.measures.front();
  double sum = 0;
  for (const Row& row : measure.rows) sum += row.score;
  const auto rows = static_cast<double>(measure.rows.size());
  return ReadTotal{sum / rows, rows};
}

bool bears_out(const ReadTotal& read, const StatedFigure& figure) {
  const PublishedTotal stated =
      parse_total(figure.text).value_or(PublishedTotal{.benchmark = "", .values = {0}});
  const std::optional<double> size = stated.questions ? stated.questions : parse_size(figure.size);
  const auto agrees = [&](double scale) {
    return std::abs((scale * read.mean) - stated.values.front()) <= (2 * stated.rounding) + 1e-9;
  };
  return (agrees(1) || agrees(100) || agrees(0.01)) &&
         (!size || !read.answers || size == read.answers);
}

}  // namespace

bool is_figure_chosen(const FileHead& head, const Columns& columns) {
  return columns.records == stated_total && may_be_prose(head);
}

void read_chosen_figure(const FileHead& head, const Columns& columns, Recording& recording) {
  const std::vector<StatedFigure> figures = results_stated_in(head);
  const auto figure = std::ranges::find(figures, columns.score, &StatedFigure::name);
  if (figure == figures.end()) {
    const std::string lack = columns.score.empty()
                                 ? "No total is named."
                                 : formatted("It states no total {}.", quote(columns.score));
    refuse({.code = "does_not_fit",
            .message = figures.empty()
                           ? "It states no total."
                           : formatted("{} It has {}.", lack,
                                       quote_some(mapped(figures, &StatedFigure::name))),
            .file = recording.file});
  }
  Preview table{{figure->name}, {{figure->text}}};
  if (!figure->size.empty()) table = {{figure->name, "n"}, {{figure->text, figure->size}}};
  Columns named = columns;
  named.shape = Shape::totals;
  named.model = named.benchmark = no_column;
  TotalsLayout layout = *find_totals_layout(table, named, true);
  layout.values_are_metrics = true;
  layout.values_are_runs = false;
  read_totals(table, std::array{figure->line}, layout, named, recording);
  recording.options_used.emplace_back("records");
  recording.columns.pinned = {{"records", stated_total}, {"score_col", figure->name}};
}

Problem with_stated_figures(Problem problem, const FileHead& head) {
  // A report's first lines may pass for a table.
  const bool has_second_table = problem.code == "choose_table";
  const bool is_unread =
      problem.choices.empty() &&
      is_one_of(problem.code.name(), {"ragged_row", "unclosed_quote", "ambiguous_list", "not_an_id",
                                      "not_scored", "bad_score", "bad_count", "truncated"});
  const bool asks_of_table = problem.code == "choose_column" && !problem.choices.empty();
  if (!is_unread && !has_second_table && !asks_of_table) return problem;
  std::vector<StatedFigure> figures = results_stated_in(head);
  if (asks_of_table) std::erase_if(figures, std::not_fn(is_plainly_a_result));
  std::vector<Choice> choices = choices_of_figures(figures);
  if (choices.empty()) return problem;
  if (!is_unread) {
    // To choose among the table's columns is to choose the table.
    for (Choice& choice : problem.choices) {
      if (asks_of_table) choice.more.push_back({"records", whole_table});
    }
    problem.message = "It has a table, and states totals in its text. Which is wanted?";
    problem.choices.insert(problem.choices.begin() + 1, choices.begin(), choices.end());
    return problem;
  }
  std::string message = "It states totals in its text. Which is wanted?";
  // A table or a list with a fault in it may have a total above or below it.
  if (problem.line > lines_of_a_heading)
    message += formatted(" It cannot be read by question, because of line {}: {}", problem.line,
                         problem.message);
  return {.code = "choose_records",
          .message = std::move(message),
          .file = problem.file,
          .field = "records",
          .choices = std::move(choices)};
}

void doubt_by_stated_figures(const Recording& recording, const FileHead& head) {
  if (!may_be_prose(head)) return;
  const auto read = total_read(recording);
  const std::vector<StatedFigure> figures =
      read ? results_stated_in(head) : std::vector<StatedFigure>{};
  const auto plain = std::ranges::find_if(figures, is_plainly_a_result);
  if (plain == figures.end() ||
      std::ranges::any_of(figures, [&](const StatedFigure& it) { return bears_out(*read, it); }))
    return;
  std::vector<Choice> choices = choices_of_figures(figures);
  choices.push_back({"records", whole_table, "Its rows"});
  refuse({.code = "choose_records",
          .message = formatted("It states {} as {}, which its rows do not give. Which is wanted?",
                               quote(plain->name), plain->text),
          .file = recording.file,
          .line = plain->line,
          .field = "records",
          .choices = std::move(choices)});
}

}  // namespace noisefloor
