#include <algorithm>
#include <set>

#include "read/assemble/benchmarks.hpp"
#include "read/assemble/gather.hpp"
#include "read/assemble/retries.hpp"
#include "read/assemble/shared_rows.hpp"
#include "read/assemble/steps.hpp"
#include "scores/precision.hpp"
#include "scores/shared_ids.hpp"
#include "scores/signatures.hpp"
#include "scores/what_works.hpp"

namespace noisefloor {
namespace {

double failing_score(const Scores& scores) {
  if (const auto score = scores.metric.failing_score()) return *score;
  refuse_for({.code = "range_needed",
              .message = "These scores are not between 0 and 1, so what a failure scores is "
                         "unknown. Give their range.",
              .options = {{"score_range", "LOW:HIGH"}}},
             "score_range");
}

void apply_timeouts(Run& run, const Scores& scores, bool timeouts_fail) {
  std::size_t passed = 0;
  Answers& answers = std::get<Answers>(run.results);
  for (std::size_t at = 0; at < answers.all.size(); ++at) {
    double& score = answers.scores[at];
    if (answers.all[at].status != Status::timed_out || score == scores.metric.failing_score())
      continue;
    ++passed;
    if (timeouts_fail) score = failing_score(scores);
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

void require_answers(const Run& run) {
  const Account& account = run.account;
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
  const std::size_t count = run.answers().unscored().size();
  if (count == 0) return;
  run.results = run.answers().with_unscored_as(failing_score(scores));
  run.account.notes.push_back(
      {"missing_failed",
       counted(count, count == run.account.missing ? "missing question" : "missing answer") +
           " counted as failed."});
}

void skip_errors(Run& run) {
  const std::size_t excused = run.answers().excused.size();
  const Answers& kept = std::get<Answers>(run.results) = run.answers().without_errors();
  run.account.answers -= run.account.errored;
  run.account.questions -= kept.excused.size() - excused;
  run.account.notes.push_back(
      {"errored_answers", counted(run.account.errored, "errored answer") + " left out."});
}

/// A harness writes 0 for a cost that it does not know, so beside real costs that is none.
void skip_zero_costs(Answers& answers, AnswerColumn cost) {
  if (answers.extras.has_spent(cost)) answers.extras.forget_zeros(cost);
}

/// Rows' numbers pair questions only within one wide table, unless the user says so.
void check_ids_pair(std::span<const FoundRun> runs) {
  std::set<const void*> tables;
  const Problem* why = nullptr;
  for (const FoundRun& run : runs) {
    for (const auto& [recording, own, repeat, benchmark] : run.pieces) {
      if (!own->is_total())
        tables.insert(recording->runs_are_columns ? static_cast<const void*>(recording.get())
                                                  : own);
      if (recording->why_unpaired) why = &*recording->why_unpaired;
    }
  }
  if (why == nullptr || tables.size() < 2) return;
  Problem question = *why;
  question.choices.push_back(unpaired_choice());
  refuse(question);
}

/// A list of passes is taken to have failed every other run's questions.
void check_no_shared_list(std::span<const FoundRun> runs, const ReadOptions& options) {
  const auto is_listed = [](const FoundRun& run) { return needs_total(run) || run.attempted; };
  const bool has_total = options.total || options.tasks || !options.benchmark.empty();
  if (std::ranges::any_of(runs, is_listed) ||
      (has_total && std::ranges::any_of(runs, records_failures)))
    require_working({Feature::unpaired, Feature::lists});
}

/// An unpaired run lacks nothing by not having answered the others' questions. Gives their number.
std::size_t excuse_others(Answers& answers, const Scores& scores) {
  answers.excused = all_questions(scores);
  std::erase_if(answers.excused, [&](Index it) {
    return answers.has(it) || std::ranges::binary_search(answers.blank, it);
  });
  return answers.excused.size();
}

void check_own_signatures(Run& run, const Scores& scores, bool ignore_conflicts) {
  const auto conflict = conflict_within(run, scores.questions);
  if (!conflict) return;
  if (!ignore_conflicts) refuse(*conflict);
  run.account.notes.push_back({"conflicts_ignored", conflict->message});
}

}  // namespace

void finish_run(Run& run, const Scores& scores, const ReadOptions& options) {
  Account& account = run.account;
  account.missing = scores.questions.size() - account.questions;
  if (scores.are_unpaired) account.missing -= excuse_others(std::get<Answers>(run.results), scores);
  if (options.missing == Missing::fail) {
    fail_missing(run, scores);
  } else if (account.left_out > 0) {
    account.notes.push_back(
        {"unscored", counted(account.left_out, "answer") + " without a score left out."});
  }
  if (options.missing == Missing::skip && scores.cost)
    skip_zero_costs(std::get<Answers>(run.results), *scores.cost);
  if (options.skips_errors && account.errored > 0) skip_errors(run);
  require_answers(run);
}

Scores assemble(RecordingCache& recordings, std::span<const FoundRun> found,
                const ReadOptions& options) {
  const auto has_battles = [](const FoundRun& run) {
    return run.pieces.front().recording->are_battles;
  };
  if (options.rates_battles && std::ranges::all_of(found, has_battles)) {
    Scores battles = battles_of(found, options);
    battles.are_unpaired = options.are_unpaired;
    apply_statistic(battles, options);
    return battles;
  }
  const std::vector<FoundRun> runs =
      as_benchmarks_are_asked(with_games_as_answers(found, options), options);
  check_options_apply(runs, options);
  if (options.are_unpaired) {
    check_no_shared_list(runs, options);
  } else {
    check_ids_pair(runs);
  }
  Scores scores{.are_unpaired = options.are_unpaired};
  const auto has_figures = [](const FoundRun& run) {
    return !run.pieces.front().run->totals.empty();
  };
  const auto is_total = [](const FoundRun& run) { return run.pieces.front().run->is_total(); };
  // Of published numbers, the total is their size, and stands for no unnamed questions.
  ReadOptions for_questions = options;
  if (std::ranges::any_of(runs, has_figures) && std::ranges::none_of(runs, needs_total))
    for_questions.total.reset();
  const QuestionSet set = find_questions(recordings, runs, for_questions, scores);
  if (static_cast<double>(runs.size()) * scores.questions.size() > limits::answers) {
    refuse({"too_large",
            formatted("{} by {} is more than the limit of {} cells.", counted(runs.size(), "run"),
                      counted(scores.questions.size(), "question"), whole(limits::answers))});
  }
  for (const FoundRun& run : runs) {
    scores.runs.push_back(build_run(recordings, run, set, scores, options));
    scores.runs.back().levels = run.pieces.front().run->levels;
  }
  if (options.columns.keeps_side_columns) scan_columns(runs, set, scores);
  if (std::ranges::all_of(runs, is_total) && scores.total.source != TotalSource::runs) {
    scores.total = {};
    scores.notes.push_back(
        {"total_unused", "A count has its own total, so the one given is not used."});
  }
  infer_metric(scores, options);
  undo_float_rounding(scores, options.columns.percentages);
  for (const FoundRun& run : runs) {
    const Recording& recording = *run.pieces.front().recording;
    if (recording.totals_are_costs)
      scores.metric.lower_is_better = options.lower_is_better.value_or(true);
    if (!recording.totals_undirected.empty() && !options.lower_is_better)
      scores.why_undirected = direction_question(recording.totals_undirected, recording);
    scores.has_seeds = scores.has_seeds || (is_total(run) && recording.has_seeds);
  }
  infer_benchmark_metrics(scores, options);
  apply_sizes_to_totals(scores, options);
  if (!scores.are_unpaired) note_look_alike_ids(scores);
  infer_estimand_spec(recordings, runs, scores, options);
  choose_among_tries(scores, options.retries);
  if (!options.columns.same_id) doubt_shared_rows(scores);
  find_lost_repeats(scores);
  for (Run& run : scores.runs) {
    if (run.is_total()) continue;
    scores.has_seeds = scores.has_seeds || run.answers().are_seeds;
    check_own_signatures(run, scores, options.ignore_conflicts);
    check_one_judge(run, scores, options);
    if (run.account.timed_out > 0) apply_timeouts(run, scores, options.timeouts_fail);
    apply_retries(run, options.retries);
    finish_run(run, scores, options);
    if (run.account.attempted == Attempted::unknown) run.results = PassList{run.answers()};
    if (const auto counts = scores.game_counts())
      run.account.questions = run.account.answers = static_cast<std::size_t>(counts->total());
  }
  apply_statistic(scores, options);
  scores.shared_ids = find_shared_ids(scores);
  describe_readings(scores);
  return scores;
}

}  // namespace noisefloor
