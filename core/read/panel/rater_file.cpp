// One file's ratings, as they are written.
#include <algorithm>

#include "base/numbers.hpp"
#include "base/text.hpp"
#include "read/panel/steps.hpp"
#include "read/table/column_names.hpp"
#include "read/text/score_text.hpp"
#include "scores/csv_cell.hpp"

namespace noisefloor {
namespace {

class RaterList {
 public:
  explicit RaterList(RaterFile& file) : file_(file) {}

  FoundRater& called(std::string_view name) {
    const Index place = names_.intern(name);
    if (place >= limits::runs)
      refuse({"too_large", over_limit(limits::runs, "raters"), file_.name});
    if (place == file_.raters.size())
      file_.raters.push_back({std::string(name), side_by_name(name)});
    return file_.raters[place];
  }

 private:
  RaterFile& file_;
  Names names_;
};

void add_cell(FoundRater& rater, std::size_t answer, std::string_view cell) {
  if (!is_no_score(trim(cell))) rater.cells.emplace_back(static_cast<Index>(answer), trim(cell));
}

/// A harness's log, or a map of scores: each way of scoring each run is a rater.
void add_runs(const Recording& recording, RaterFile& file) {
  file.answers =
      mapped(recording.questions.all(), [](const std::string& id) { return RatedAnswer{id}; });
  RaterList raters(file);
  for (const RecordedRun& run : recording.runs) {
    for (const Measure& measure : run.measures) {
      const bool is_alone = run.measures.size() == 1;
      FoundRater& rater = raters.called(
          is_alone ? run.name : (recording.runs.size() > 1 ? run.name + " " : "") + measure.name());
      rater.is_surely_a_rater = is_alone;
      for (std::size_t at = 0; at < measure.rows.size(); ++at) {
        const Row& row = measure.rows[at];
        RatedAnswer& answer = file.answers[row.question];
        add_cell(rater, row.question, exact(row.score));
        if (answer.line == 0 && recording.evidence)
          answer.text = recording.evidence(measure.detail(at).place);
        answer.line = std::max(1U, row.line);
      }
    }
  }
  if (recording.runs.empty() || recording.runs.front().unlisted_failures > 0 ||
      file.answers.empty())
    recording.refuse_at(0, "no_raters", "It does not give a rating to each of its answers.");
}

void add_rows_of_raters(const Preview& table, RaterFile& file) {
  file.answers = mapped(std::span(table.columns).subspan(1),
                        [](const std::string& id) { return RatedAnswer{id}; });
  RaterList raters(file);
  for (const std::vector<std::string>& row : table.rows) {
    FoundRater& rater = raters.called(row.front());
    rater.is_surely_a_rater = true;
    for (std::size_t column = 1; column < row.size(); ++column)
      add_cell(rater, column - 1, row[column]);
  }
}

void add_rows_of_answers(const Recording& recording, const RaterLayout& layout, RaterFile& file) {
  const Preview& table = recording.cells;
  RaterList raters(file);
  for (const std::size_t column : layout.raters) {
    raters.called(table.columns[column]).is_surely_a_rater =
        layout.raters.size() == 1 && !layout.has_more;
  }
  for (std::size_t at = 0; at < table.rows.size(); ++at) {
    const std::vector<std::string>& row = table.rows[at];
    const auto text = [&](const ColumnIndexes& columns) {
      return join(mapped(columns,
                         [&](std::size_t it) {
                           return std::string(file.is_export ? unguarded(row[it]) : trim(row[it]));
                         }),
                  "/");
    };
    file.answers.push_back(
        {layout.question.empty() ? std::to_string(at + 1) : text(layout.question),
         text(layout.run),
         text(layout.repeat),
         {text(layout.question_text), "", text(layout.answer_text)},
         recording.cell_lines[at],
         text(layout.cluster)});
    if (at > 0 && at + 1 == table.rows.size() && is_summary_label(file.answers.back().question))
      recording.refuse_at(recording.cell_lines[at], "not_scored",
                          "Its last row seems to sum up the others. Remove it.");
    if (file.answers.back().question.empty())
      recording.refuse_at(recording.cell_lines[at], "missing_id", "A row has no id. Fill it in.");
    for (const std::size_t column : layout.raters)
      add_cell(raters.called(table.columns[column]), at, row[column]);
    if (!layout.rater) continue;
    if (row[*layout.rater].empty())
      recording.refuse_at(recording.cell_lines[at], "missing_id",
                          "A row names no rater. Fill it in.");
    FoundRater& rater = raters.called(row[*layout.rater]);
    rater.is_surely_a_rater = true;
    if (side_by_name(table.columns[*layout.rater]) == RaterSide::judge &&
        rater.side == RaterSide::unknown)
      rater.side = RaterSide::judge;
    if (layout.kind)
      rater.side = side_by_name(row[*layout.kind]) == RaterSide::person ? RaterSide::person
                                                                        : RaterSide::judge;
    add_cell(rater, at, row[*layout.rating]);
  }
}

}  // namespace

RaterFile read_rater_file(RecordingCache& recordings, const SourcePtr& source,
                          const PanelOptions& options) {
  RaterFile file{source->name()};
  const RecordingPtr recording = recordings.cells_of(source, options.columns);
  const Preview& table = recording->cells;
  if (table.columns.empty()) {
    add_runs(*recording, file);
    return file;
  }
  std::vector<std::string> named = options.judges;
  named.insert(named.end(), options.people.begin(), options.people.end());
  // The columns that the user names are those of the files to be judged.
  const RaterLayout layout = source == options.labels ? propose_raters(table, {}, "", named)
                                                      : propose_raters(table, options.columns,
                                                                       options.rater_column, named);
  file.first_rows = abridged(table);
  file.has_more = layout.has_more;
  file.has_runs = !layout.run.empty();
  file.has_repeats = !layout.repeat.empty();
  file.is_export = std::ranges::contains(table.columns, "noisefloor_csv");
  file.design = design_of_sheet(table);
  file.has_ids =
      layout.is_transposed || !layout.question.empty() || options.columns.question == row_numbers;
  if (layout.is_transposed) {
    add_rows_of_raters(table, file);
  } else {
    add_rows_of_answers(*recording, layout, file);
  }
  return file;
}

}  // namespace noisefloor
