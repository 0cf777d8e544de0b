#include "read/assemble/assemble.hpp"

#include <algorithm>

#include "base/limits.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "read/assemble/build_run.hpp"
#include "read/assemble/choose_measure.hpp"
#include "scores/signatures.hpp"

namespace noisefloor {
namespace {

bool find_direction(const Scores& scores, const ReadOptions& options) {
  if (options.lower_is_better) return *options.lower_is_better;
  std::optional<bool> lower;
  for (const Run& run : scores.runs) {
    for (const auto& [recording, measure] : run.parts) {
      if (!measure->lower_is_better) continue;
      if (lower && lower != measure->lower_is_better) {
        refuse({.code = "directions_differ",
                .message = "It disagrees with another file on whether a higher score is better. "
                           "Which is it?",
                .file = recording->file,
                .choices = {{"score_direction", "higher", "Higher is better"},
                            {"score_direction", "lower", "Lower is better"}}});
      }
      lower = measure->lower_is_better;
    }
  }
  return lower.value_or(false);
}

[[gnu::noinline]] const Answer* first_outside(std::span<const Answer> answers, Range range) {
  for (const Answer& answer : answers) {
    if (answer.score < range.low || answer.score > range.high) return &answer;
  }
  return nullptr;
}

/// The user's range, which every score must respect; else 0 to 1 if every score does.
std::optional<Range> find_range(const Scores& scores, const ReadOptions& options) {
  const Range range = options.range.value_or(Range{0, 1});
  for (const Run& run : scores.runs) {
    const Answer* const outside = first_outside(run.answers, range);
    if (outside == nullptr) continue;
    if (!options.range) return std::nullopt;
    run.recording_of(*outside).refuse_at(
        run.line_of(*outside), "score_out_of_range",
        formatted("The score {} is outside the range given, {} to {}.", exact(outside->score),
                  exact(range.low), exact(range.high)));
  }
  return range;
}

double failing_score(const Scores& scores) {
  if (const auto score = scores.failing_score()) return *score;
  refuse_for({.code = "range_needed",
              .message = "These scores are not between 0 and 1, so what a failure scores is "
                         "unknown. Give their range.",
              .options = {{"score_range", "LOW:HIGH"}}},
             "score_range");
}

void apply_timeouts(Run& run, const Scores& scores, bool timeouts_fail) {
  std::size_t passed = 0;
  for (Answer& answer : run.answers) {
    if (answer.status != Status::timed_out || answer.score == scores.failing_score()) continue;
    ++passed;
    if (timeouts_fail) answer.score = failing_score(scores);
  }
  if (passed == 0) return;
  const std::string what = counted(passed, "answer") + " scored after a timeout or truncation";
  Note note{"timeouts_failed", what + ", and counted as failed."};
  if (!timeouts_fail) {
    note = {"passed_after_timeout", what + ", and counted as the harness counts it."};
    note.choices.push_back({"timeouts", "fail", "Count as failed"});
  }
  run.account.notes.push_back(std::move(note));
}

void close_account(Run& run, Index questions) {
  Account& account = run.account;
  account.missing = questions - account.questions;
  if (account.left_out > 0) {
    account.notes.push_back(
        {"unscored", counted(account.left_out, "answer") + " without a score left out."});
  }
  if (account.answers == 0 && account.attempted != Attempted::unknown) {
    refuse({.code = "no_scores",
            .message = formatted("{} has no scored answers.", quote(run.name)),
            .file = account.files.front()});
  }
}

void fail_missing(Run& run, const Scores& scores) {
  if (run.account.attempted == Attempted::unknown) {
    refuse_option("total", "To count missing questions as failures, give the total.",
                  "total_needed");
  }
  if (run.account.missing == 0) return;
  run = with_missing_as(run, failing_score(scores));
  run.account.notes.push_back(
      {"missing_failed", counted(run.account.missing, "missing question") + " counted as failed."});
}

void check_own_signatures(Run& run, const Scores& scores, bool ignore_conflicts) {
  const auto conflict = conflict_within(run, scores.questions);
  if (!conflict) return;
  if (!ignore_conflicts) refuse(*conflict);
  run.account.notes.push_back({"conflicts_ignored", conflict->message});
}

}  // namespace

Scores assemble(RecordingCache& recordings, std::span<const FoundRun> runs,
                const ReadOptions& options) {
  check_options_apply(runs, options);
  Scores scores;
  const QuestionSet set = find_questions(recordings, runs, options, scores);
  if (static_cast<double>(runs.size()) * scores.questions.size() > limits::answers) {
    refuse({"too_large",
            formatted("{} by {} is more than the limit of {} cells.", counted(runs.size(), "run"),
                      counted(scores.questions.size(), "question"), whole(limits::answers))});
  }
  for (const FoundRun& run : runs)
    scores.runs.push_back(build_run(recordings, run, set, scores, options));
  if (std::ranges::all_of(scores.runs, [](const Run& run) { return run.count.has_value(); }) &&
      scores.total.source != TotalSource::runs) {
    scores.total = {};
    scores.notes.push_back(
        {"total_unused", "A count has its own total, so the one given is not used."});
  }
  scores.lower_is_better = find_direction(scores, options);
  scores.range = find_range(scores, options);
  for (Run& run : scores.runs) {
    if (run.count) continue;
    check_own_signatures(run, scores, options.ignore_conflicts);
    if (run.account.timed_out > 0) apply_timeouts(run, scores, options.timeouts_fail);
    close_account(run, scores.questions.size());
    if (options.missing_fails) fail_missing(run, scores);
  }
  return scores;
}

}  // namespace noisefloor
