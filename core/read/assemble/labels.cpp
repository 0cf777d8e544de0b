// People's labels on some answers: from a file of their own, and whether they fit the scores.
#include <algorithm>

#include "read/assemble/steps.hpp"
#include "read/propose/raters.hpp"
#include "read/table/vocabulary.hpp"
#include "read/text/score_text.hpp"
#include "scores/what_works.hpp"

namespace noisefloor {
namespace {

RecordingPtr read_labels(RecordingCache& recordings, const ReadOptions& options) {
  Columns columns{.score = options.label_column.empty()
                               ? join(mapped(vocabulary::label_columns.all(),
                                             [](auto it) { return std::string(it); }),
                                      "|")
                               : options.label_column,
                  .label = no_column,
                  .cost = no_column};
  try {
    return recordings.recording(options.labels, columns);
  } catch (const InputError& error) {
    Problem problem = error.problem();
    for (Choice& choice : problem.choices) {
      if (choice.option == "score_col") choice.option = "label_col";
    }
    if (problem.code != "unknown_column" || !options.label_column.empty()) refuse(problem);
  }
  columns.score.clear();
  return recordings.recording(options.labels, columns);
}

/// A lone run takes a lone set of labels, whatever the two are called.
const RecordedRun* labels_for(const Recording& file, const FoundRun& run, std::size_t runs) {
  for (const std::string& name : run.labelled_as.value_or(
           std::vector{run.name, run.numbered_name, run.pieces.front().run->name})) {
    const auto found = std::ranges::find(file.runs, name, &RecordedRun::name);
    if (found != file.runs.end() && found->name_is_stated) return &*found;
  }
  const bool is_lone =
      runs == 1 && file.runs.size() == 1 &&
      (!file.runs.front().name_is_stated || !run.pieces.front().run->name_is_stated);
  if (is_lone) return file.runs.data();
  file.refuse_at(
      0, "no_labels",
      file.runs.front().name_is_stated
          ? formatted("It has no labels for {}, but only for {}.", quote(run.name),
                      quote_some(mapped(file.runs, &RecordedRun::name), 3))
          : "It does not say which run's answers were labelled. Add a column \"model\".");
}

/// Our own sheet counts a question's answers from 1, and any other file has the run's own numbers.
std::size_t labelled_answer(const Recording& file, const Row& row, std::string_view sample,
                            const Answers& answers, Index question) {
  const auto given = answers.to(question);
  for (std::size_t at = 0; at < given.size(); ++at) {
    const std::string own =
        file.is_export
            ? std::to_string(at + 1)
            : std::string(
                  answers.recording_of(given[at]).labels[answers.detail_of(given[at]).sample]);
    if (given.size() == 1 || (!sample.empty() && own == sample))
      return answers.starts[question] + at;
  }
  file.refuse_at(
      row.line, "bad_label",
      formatted("Question {} has {}, and no sample number here says which of them was labelled.",
                quote(file.questions[row.question]), counted(given.size(), "answer")));
}

void take_labels(const Recording& file, const RecordedRun& labelled, const Scores& scores,
                 bool is_cut_down, Answers& answers) {
  if (labelled.measures.size() != 1 || labelled.unlisted_failures > 0 || !file.games.empty())
    file.refuse_at(0, "bad_label",
                   "Labels are a table with a question's id and a label on each row. For a game, "
                   "that is 1, 0.5 or 0.");
  const Measure& measure = labelled.measures.front();
  for (std::size_t at = 0; at < measure.rows.size(); ++at) {
    const Row& row = measure.rows[at];
    Index question = scores.questions.find(file.questions[row.question]);
    if (question == none) question = scores.questions.find(file.bare_id(row.question));
    if (question == none && is_cut_down) continue;
    if (question == none || !answers.has(question))
      file.refuse_at(
          row.line, "bad_label",
          formatted("It labels {}, to which the run has no scored answer. Labels from another set "
                    "count as drawn by-label, and need the judge's verdicts beside them.",
                    quote(file.questions[row.question])));
    const std::size_t place =
        labelled_answer(file, row, file.labels[measure.detail(at).sample], answers, question);
    if (const double known = answers.extras.at(AnswerColumn::label, place);
        !std::isnan(known) && known != row.score)
      file.refuse_at(
          row.line, "duplicate_answer",
          formatted("The answer to {} has two different labels. Keep one, or their mean.",
                    quote(file.questions[row.question])));
    answers.extras.set(AnswerColumn::label, place, row.score);
  }
}

/// A file of another set's labels, if it has the judge's verdicts on them too.
RecordingPtr read_other_set(RecordingCache& recordings, const ReadOptions& options) {
  const std::vector<std::string> names =
      recordings.cells_of(options.labels, {.first_rows_only = true})->cells.columns;
  const auto first_of = [&](RaterSide side, const std::string& said) {
    const auto found = std::ranges::contains(names, said)
                           ? std::ranges::find(names, said)
                           : std::ranges::find(names, side, side_by_name);
    return found == names.end() ? "" : *found;
  };
  const std::string judge = first_of(RaterSide::judge, options.columns.score);
  if (judge.empty()) return nullptr;
  const std::string person = first_of(RaterSide::person, options.label_column);
  return recordings.recording(
      options.labels,
      {.score = judge, .label = person.empty() ? "label" : person, .cost = no_column});
}

PairedTable table_of_other_set(const Recording& file, const RecordedRun& run) {
  PairedTable table;
  const Measure& measure = run.measures.front();
  for (std::size_t at = 0; at < measure.rows.size(); ++at) {
    const double label = file.extras.at(AnswerColumn::label, measure.detail(at).extras);
    const Row& row = measure.rows[at];
    if (std::isnan(label)) continue;
    if (label * (1 - label) != 0 || row.score * (1 - row.score) != 0)
      file.refuse_at(
          row.line, "bad_label",
          "Labels from another set, and the judge's verdicts on them, are passes and failures.");
    table.add(label, row.score);
  }
  return table;
}

/// The top of the usual scale that holds such a value.
double scale_top(double most) {
  for (const double top : {1, 5, 10, 100}) {
    if (most <= top) return top;
  }
  return std::numeric_limits<double>::infinity();
}

void check_label_scale(const Scores& scores, const ReadOptions& options) {
  constexpr double endless = std::numeric_limits<double>::infinity();
  Range labels{endless, -endless};
  Range judged = labels;
  double judge_most = 0;
  for (const Run& run : scores.runs) {
    const Answers& answers = run.answers();
    for (std::size_t at = 0; at < answers.all.size(); ++at) {
      const double label = answers.extras.at(AnswerColumn::label, at);
      const double score = answers.scores[at];
      judge_most = std::max(judge_most, score);
      if (std::isnan(label)) continue;
      labels = {std::min(labels.low, label), std::max(labels.high, label)};
      judged = {std::min(judged.low, score), std::max(judged.high, score)};
    }
  }
  const auto& range = scores.metric.range;
  const bool fits = range ? labels.low >= range->low && labels.high <= range->high
                          : scale_top(labels.high) <= scale_top(judge_most) &&
                                scale_top(labels.high) >= scale_top(judged.high) &&
                                (labels.low >= 0 || judged.low < 0);
  if (fits) return;
  refuse(
      {.code = "labels_scale",
       .message = formatted("The labels run from {} to {}, and the judge's scores of those answers "
                            "from {} to {}. Put both on one scale{}.",
                            rounded(labels.low), rounded(labels.high), rounded(judged.low),
                            rounded(judged.high),
                            options.range ? "" : " or, if they are on one, give its range"),
       .file = options.labels ? options.labels->name() : scores.runs.front().account.files.front(),
       .options = {{"score_range", "LOW:HIGH"}}});
}

}  // namespace

void apply_labels(RecordingCache& recordings, std::span<const FoundRun> runs, Scores& scores,
                  const ReadOptions& options) {
  const RecordingPtr other_set = options.labels && options.label_design == LabelDesign::by_label
                                     ? read_other_set(recordings, options)
                                     : nullptr;
  const RecordingPtr file =
      options.labels && !other_set ? read_labels(recordings, options) : other_set;
  scores.label_design =
      agreed_design(options.label_design, file ? design_of_sheet(file->first_rows) : std::nullopt);
  bool has_other_labels = false;
  for (std::size_t at = 0; !file && options.columns.label != no_column && at < runs.size(); ++at) {
    const ExportFacts& exported = runs[at].pieces.front().run->exported;
    scores.label_design = agreed_design(scores.label_design, exported.labelled);
    if (exported.other_labels)
      std::get<Answers>(scores.runs[at].results).other_labels = exported.other_labels;
    has_other_labels |= exported.other_labels.has_value();
  }
  const auto takes_labels = [](const FoundRun& it) {
    return !it.labelled_as || !it.labelled_as->empty();
  };
  const auto takers = static_cast<std::size_t>(std::ranges::count_if(runs, takes_labels));
  for (std::size_t at = 0; file && at < runs.size(); ++at) {
    if (!takes_labels(runs[at])) continue;
    Run& run = scores.runs[at];
    if (run.is_total() || run.account.attempted == Attempted::unknown)
      refuse_option("total", "Labels correct a score by question, which needs the total.",
                    "total_needed");
    // One side's labels are the other's too.
    if (scores.is_duel() && at == 0) continue;
    const RecordedRun& own = *labels_for(*file, runs[at], scores.is_duel() ? 1 : takers);
    Answers& answers = std::get<Answers>(run.results);
    if (other_set) {
      answers.other_labels = table_of_other_set(*file, own);
    } else {
      take_labels(*file, own, scores, !options.benchmarks.empty(), answers);
    }
  }
  if (file && scores.is_duel()) {
    Answers& a = std::get<Answers>(scores.runs[0].results);
    for (std::size_t at = 0; at < a.all.size(); ++at)
      a.extras.set(AnswerColumn::label, at,
                   1 - scores.runs[1].answers().extras.at(AnswerColumn::label, at));
  }
  const auto is_labelled = [](const Run& run) {
    return run.answers().extras.has(AnswerColumn::label);
  };
  const auto names_labels = [](const Run& run) {
    return std::ranges::contains(run.account.columns.roles, "label",
                                 [](const auto& it) { return it.first; });
  };
  scores.has_labels = file || has_other_labels || std::ranges::any_of(scores.runs, is_labelled) ||
                      std::ranges::any_of(scores.runs, names_labels);
  if (!scores.has_labels && !is_one_of(options.columns.label, {"", no_column}))
    refuse_option("label_col", "Labels need results by question.", "option_does_not_apply");
  if (!scores.has_labels &&
      options.label_design.value_or(LabelDesign::random) != LabelDesign::random)
    refuse({.code = "option_does_not_apply",
            .message = "No labels are in use. Name their column, or give their file.",
            .field = "labelled",
            .options = {{"label_col"}, {"labels"}}});
  scores.labels_are_random = options.label_design == LabelDesign::random;
  if (scores.has_labels) require_working(features_of(scores));
  if (std::ranges::any_of(scores.runs, is_labelled)) check_label_scale(scores, options);
}

}  // namespace noisefloor
