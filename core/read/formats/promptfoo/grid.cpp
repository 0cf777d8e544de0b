#include "read/formats/promptfoo/grid.hpp"

#include <cmath>

#include "read/formats/harness_record.hpp"
#include "stats/numeric/moments.hpp"

namespace noisefloor::promptfoo {
namespace {

using namespace harness;

Status status_of(const JsonValue& cell, bool passed) {
  if (cell["error"].text.starts_with("Evaluation timed out")) return Status::timed_out;
  const auto grader_failed = [](const JsonValue& it) {
    return it["metadata"]["graderError"].is_true();
  };
  if (!passed &&
      std::ranges::any_of(cell["gradingResult"]["componentResults"].children, grader_failed))
    return Status::errored;
  // "error" also holds the reason for a failed assertion.
  constexpr double provider_error = 2;
  const bool errored = cell["failureReason"].number()
                           ? cell["failureReason"].number() == provider_error
                           : !passed && cell["gradingResult"].is_nothing();
  return errored ? Status::errored : Status::scored;
}

}  // namespace

void add_cell(Recording& recording, Column& column, Index test, const JsonValue& cell,
              std::string_view verdict_key, std::uint64_t place) {
  const double success = verdict_in(recording, cell, verdict_key);
  std::map<std::string, double> scores{{"success", success}};
  if (!cell["score"].is_nothing()) scores["score"] = score_in(recording, cell, "score");
  for (const JsonValue& named : cell["namedScores"].children) {
    if (named.is_nothing()) continue;
    const bool is_taken = is_one_of(named.key, {"success", "score"});
    scores[(is_taken ? "namedScores." : "") + named.key] =
        score_in(recording, cell["namedScores"], named.key);
  }
  if (cell["gradingResult"]["reason"].text == "No assertions") ++column.unchecked_passes;
  // Tests that the limit on the whole evaluation's time kept from running are logged as errors.
  const bool was_run = !cell["error"].text.starts_with("Evaluation exceeded max duration");
  // An answer from the cache says nothing of what one costs, unless it has `incurredCost`: then
  // `cost` is what it cost at first.
  const JsonValue& usage =
      cell["response"].has("tokenUsage") ? cell["response"]["tokenUsage"] : cell["tokenUsage"];
  const bool is_cached = cell["response"]["cached"].is_true();
  Index extras = none;
  if (!is_cached) {
    extras = recording.add_extras({{AnswerColumn::cost, cost_in(cell["cost"])},
                                   {AnswerColumn::tokens, cost_in(usage["total"])},
                                   {AnswerColumn::time, cost_in(cell["latencyMs"]) / 1000}});
  } else if (cell["response"].has("incurredCost")) {
    extras = recording.add_extras({{AnswerColumn::cost, cost_in(cell["cost"])}});
  }
  column.cells.push_back(
      {test, cell.line, place, status_of(cell, success == 1), was_run, std::move(scores), extras});
}

void note_named_figure(Measure& measure, const JsonValue& metrics) {
  const std::string& name = measure.facets.front().value;
  const double sum = metrics["namedScores"][name].number().value_or(0);
  const double weight = metrics[metrics["namedScoreWeights"].has(name) ? "namedScoreWeights"
                                                                       : "namedScoresCount"][name]
                            .number()
                            .value_or(0);
  const double mean = moments_of(mapped(measure.rows, &Row::score)).mean;
  if (weight <= 0 || std::abs(mean - (sum / weight)) < 1e-9) return;
  measure.notes.push_back(
      {"uneven_repeats",
       formatted(
           "promptfoo's own figure for {} is {}/{}, which weighs each test by its assertions. "
           "With each test weighing the same the mean is {}.",
           quote(name), rounded(sum, 6), rounded(weight, 6), rounded(mean, 6))});
}

}  // namespace noisefloor::promptfoo
