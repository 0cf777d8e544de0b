#include "read/arrays.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/limits.hpp"
#include "base/numbers.hpp"
#include "read/assemble/steps.hpp"

namespace noisefloor {
namespace {

const ArraySource* array_of(const Input& input) {
  const std::vector<SourcePtr>& sources = input.repeats.front().sources;
  return sources.empty() ? nullptr : dynamic_cast<const ArraySource*>(sources.front().get());
}

Run run_of_array(const Input& input, Index questions) {
  const auto& recording = array_of(input)->recording();
  const Measure& measure = recording->runs.front().measures.front();
  const std::vector<Row>& rows = measure.rows;
  Answers answers{{{recording, &measure}},
                  std::vector<Answer>(rows.size()),
                  {},
                  std::vector<Index>(questions + std::size_t{1})};
  std::vector<double>& column = answers.columns.emplace_back(rows.size());
  std::size_t answered = 0;
  for (Index question = 0, row = 0; question < questions; ++question) {
    for (; row < rows.size() && rows[row].question == question; ++row) {
      answers.all[row].row = row;
      column[row] = rows[row].score;
    }
    answers.starts[question + 1] = row;
    answered += row > answers.starts[question] ? 1 : 0;
  }
  return {input.name.empty() ? recording->file : input.name,
          {.format = "array",
           .files = {recording->file},
           .questions = answered,
           .answers = rows.size(),
           .left_out = measure.unscored},
          std::move(answers)};
}

}  // namespace

ArraySource::ArraySource(const std::string& name, std::span<const double> values,
                         std::size_t repeats)
    : MemorySource(name, "") {
  auto made = std::make_shared<Recording>(name);
  Measure& measure = made->runs.emplace_back(name).measure();
  const std::size_t questions = values.size() / std::max<std::size_t>(1, repeats);
  if (questions > limits::questions || values.size() > limits::answers) {
    measure.refusal = {"too_large",
                       formatted("An array has at most {} questions and {} answers.",
                                 whole(limits::questions), whole(limits::answers)),
                       name};
    values = {};
  }
  measure.rows.reserve(values.size());
  for (Index question = 0, at = 0; at < values.size(); ++question) {
    for (const double score : values.subspan(std::exchange(at, at + repeats), repeats)) {
      if (std::abs(score) <= limits::score_magnitude) {
        measure.rows.push_back({question, 0, score});
      } else if (std::isnan(score)) {
        ++measure.unscored;
      } else if (!measure.refusal) {
        measure.refusal = {
            "bad_score",
            formatted("The score at position {} is beyond ±1e50. Use NaN for no score.", question),
            name};
      }
    }
  }
  made->questions = Names::numbered(static_cast<Index>(std::min(questions, limits::questions)));
  recording_ = std::move(made);
}

bool are_arrays(std::span<const Input> inputs) {
  const auto first = std::ranges::find_if(inputs, array_of);
  if (first == inputs.end() || std::ranges::all_of(inputs, array_of)) return first != inputs.end();
  refuse({"missing_id",
          "An array has no ids, so it pairs only with other arrays. Give its scores by id.",
          array_of(*first)->name()});
}

Scores assemble_arrays(std::span<const Input> inputs, const ReadOptions& options,
                       bool may_be_short) {
  Scores scores{.questions = array_of(inputs.front())->recording()->questions};
  scores.named = scores.questions.size();
  for (const Input& input : inputs) {
    const Recording& recording = *array_of(input)->recording();
    if (const auto& refusal = recording.runs.front().measures.front().refusal) refuse(*refusal);
    if (const Index own = recording.questions.size();
        own > scores.named || (own < scores.named && !may_be_short)) {
      recording.refuse_at(0, "totals_differ",
                          formatted("It has {} and the first array has {}, but arrays pair by "
                                    "position. Use NaN for a question that was not run.",
                                    counted(own, "question"), whole(scores.named)));
    }
    scores.runs.push_back(run_of_array(input, scores.named));
  }
  settle_metrics(scores, options);
  for (Run& run : scores.runs) finish_run(run, scores, options);
  return scores;
}

}  // namespace noisefloor
