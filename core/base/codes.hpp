// The registry of every code that a note or an error can have, in the core or in a host. Scripts
// rely on these names, so none is ever respelt or given another meaning.
//
// A note bears on a pass or a winner in one of three ways. A serious one withholds it, unless a
// check of analysis/decide shows that it survives. One that `narrows` adds its sentence to the
// verdict's. Any other cannot make the verdict wrong.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace noisefloor {

/// From the mildest up. A code that can also stop a job is then reported as an `error`, and one
/// that can also be a mere note as `warning`.
enum class Severity : std::uint8_t {
  routine,   ///< belongs in the account of what was read
  caveat,    ///< an interval is rougher than it states
  warning,   ///< stands beside the answer, or says why a figure is unavailable
  serious,   ///< a pass or a winner could be wrong, so it never stands beside one
  error,     ///< bad input or usage
  question,  ///< one of its choices lets the job go on
  fault,     ///< ours, or too little memory
};

struct CodeEntry {
  std::string_view name;
  Severity severity;
  std::string_view meaning;
  std::string_view narrows{};
};

namespace registry {

using enum Severity;

constexpr std::string_view own_message = "(the note's own message)";
constexpr std::string_view rough = "This rests on a rough interval.";
constexpr std::string_view incomplete = "This rests on an incomplete run.";
constexpr std::string_view as_they_stand =
    "This goes by the answers, and not by what their file states.";

// clang-format off
inline constexpr CodeEntry codes[] = {
  {"benchmark_assumed", routine, "The ids fit a built-in benchmark, whose total is used."},
  {"columns_skipped", routine, "Some columns of a wide table are not runs."},
  {"doubt_answered", routine, "A check tried an alternative to what was assumed, and the verdict held."},
  {"duplicates_merged", routine, "An id stands twice in a list, and counts once."},
  {"errored_answers", routine, "Some answers errored; the note says how they count."},
  {"these_questions_only", routine, "Totals by seed or rerun show nothing of other questions.", own_message},
  {"typical_questions_only", routine, "A winner's gain could be undone by total failures too rare to have come up.", own_message},
  {"rare_extremes", routine, "Nothing bounds the scores, so a limit on their mean cannot allow for an extreme one that has not come up.", own_message},
  {"seeds_by_name", routine, "Files or folders that are named as seeds were taken as seeds of one run."},
  {"file_skipped", routine, "A file of a folder holds no results, and was passed over."},
  {"outcomes_not_scanned", routine, "A scan passed over columns that may describe a run's answers, and not the questions."},
  {"tags_differ", routine, "The runs tag a question differently, so the tags cannot say where a change lies."},
  {"no_factors", routine, "The runs are settings of several factors, whose levels cannot be compared; the note says why."},
  {"groups_cut", routine, "A board has more groups than are searched for."},
  {"heading_skipped", routine, "A heading above a list was passed over."},
  {"icc_floored", routine, "A negative ICC is taken as 0."},
  {"maybe_stopped", routine, "A pytest report ends at its only failure, as one of pytest -x does. That withholds a pass unless something shows that every test ran."},
  {"minimum_not_established", routine, "The observed score meets a gate's minimum, but its interval reaches below it.", "The true score may still be below the minimum."},
  {"name_from_file", routine, "The file names no model, so the run has the file's name."},
  {"older_run_skipped", routine, "A later or fuller log of the same task was used."},
  {"order_unused", routine, "The order that was given is not random, so the gate judges all the results at once."},
  {"finished_assumed", routine, "One run is judged until it is decided, and nothing says how many questions it has.", "This assumes that no question is still running."},
  {"p_floor", routine, "The p-value is below 1e-300."},
  {"repeat_correlation_raised", routine, "A plan's repeat correlation was raised to fit its pairing."},
  {"runs_ordered", routine, "Two dropped runs were ordered by their names."},
  {"splits_averaged", routine, "A task's score is the mean over several splits."},
  {"split_left_out", routine, "Only one split of a data set is read."},
  {"subtests_folded", routine, "pytest counts subtests that it does not list; each is part of its test."},
  {"todos_left_out", routine, "Jest's todo entries look like passes, and are left out."},
  {"total_unused", routine, "A count has its own total."},
  {"typical_width", routine, "Half of real runs give a wider interval than the plan's."},

  {"few_clusters", caveat, "The clusters give under 10 degrees of freedom.", rough},
  {"few_clusters_aside", caveat, "Clusters that are not the headline give under 10 degrees of freedom."},
  {"few_disagreements", caveat, "The runs differ on too few questions for this interval.", rough},
  {"few_games", caveat, "A rating rests on few battles, or on one-sided ones.", rough},
  {"few_scores", caveat, "There are too few scores to tell whether they are skewed.", rough},
  {"rare_classes", caveat, "A class has under 10 targets.", rough},
  {"skewed_scores", caveat, "The scores are too few for their skew.", rough},
  {"unequal_clusters", caveat, "A few large clusters carry most of the weight.", rough},

  // Of reading.
  {"benchmarks_left_out", warning, "Some of a harness's tasks have no score, or none by the chosen metric.", "This leaves out the tasks that have no such score."},
  {"conflicts_ignored", warning, "The runs' questions or grading differ, and the user has accepted that.", "This assumes that the runs were asked and graded alike."},
  {"footer_skipped", warning, "A last line is a remark or a summary, and was left out."},
  {"labels_unpaired", warning, "Some labels are on questions that only one run has labelled."},
  {"missing_failed", warning, "Answers with no score count as failures, as asked."},
  {"no_assertions", warning, "Some answers passed with nothing to check them.", "This counts answers that nothing checked as right."},
  {"not_a_count", warning, "A published score is no whole number of passes.", "This takes each score for a count of passes."},
  {"ids_look_alike", warning, "Some ids pair with nothing, but would if they were written alike.", "This takes ids that look alike for different questions."},
  {"odd_ids", warning, "A few ids may be mistyped.", "This assumes that no id is mistyped."},
  {"odd_predictions", warning, "Some predictions are none of the targets' classes, and count as wrong."},
  {"passed_after_timeout", warning, "Some answers scored after a timeout, and count as their harness counts them."},
  {"passed_on_retry", warning, "Some tests failed and then passed on a retry; the note says how they count."},
  {"placeholders", warning, "An export has questions that only a total vouches for."},
  {"plus_minus_assumed", warning, "A ± is taken as one standard error.", "This takes each ± for one standard error."},
  {"plus_minus_of_seeds", warning, "A ± is a spread between seeds.", "This allows only for the noise that each ± stands for."},
  {"repeats_assumed", warning, "Rows with one id and no repeat number are taken as repeats.", "This takes rows with the same id for repeats."},
  {"parts_left_out", warning, "A task is scored on only the splits and subsets that every run has.", "This leaves out the splits and subsets that some run lacks."},
  {"runs_left_out", warning, "Some runs have no result on the benchmarks that are kept.", "This leaves out the runs that lack these benchmarks."},
  {"several_opponents", warning, "A win rate is against whichever opponents the run met.", "This holds only against the opponents that it met."},
  {"timeouts_failed", warning, "Answers that timed out count as failures, as asked."},
  {"total_needed", warning, "The number of questions is unknown."},
  {"uneven_repeats", warning, "The harness weighs answers alike, where questions weigh alike here."},
  {"unscored", warning, "Some answers have no score."},

  // Of summaries, comparisons, suites and boards.
  {"order_not_followed", warning, "B is not running in the gate's order, so it will hardly stop early."},
  {"attempts_assumed", warning, "Lists of resolved tasks are taken to have attempted every task.", "This assumes that every run attempted every task."},
  {"benchmark_worse", warning, "One benchmark is surely worse by more than a gate's margin.", "That is on average: some benchmark is surely worse."},
  {"board_correction", warning, "Two runs differ alone, but not after their board's correction."},
  {"common_questions", warning, "Only the questions that every run has are used."},
  {"evidence_cut", warning, "A report holds the text of only some questions."},
  {"identical_repeats", warning, "No repeat ever differs, so the answers may be cached."},
  {"identical_runs", warning, "Two runs have the same result on every question."},
  {"ids_cut", warning, "An audit's lists of ids are cut."},
  {"missing_costs", warning, "Some answers have no cost, or a cost of 0 beside others above it."},
  {"missing_questions", warning, "Some questions have no score in a run, and are left out."},
  {"metrics_left_out", warning, "Some metrics are not in every run, or are no score by question, and are left out."},
  {"more_notes", warning, "More notes of one kind are in the account of what was read."},
  {"no_average", warning, "A run lacks a benchmark, and so has no average.", "This leaves out the runs that have no average."},
  {"no_clusters", warning, "The questions cannot be grouped into clusters.", "This takes the questions as independent."},
  {"no_cost", warning, "Costs are unknown, or cannot be compared."},
  {"no_draws", warning, "With no resamples, stability is not estimated."},
  {"no_interval", warning, "A run of a board has no interval."},
  {"no_repeats", warning, "Nothing shows the luck between reruns."},
  {"no_seeds", warning, "A run has fewer than two whole repeats."},
  {"one_cluster", warning, "All the questions are in one cluster.", "This takes the questions as independent."},
  {"other_weights", warning, "The harness weighs the benchmarks otherwise."},
  {"range_needed", warning, "The range of possible scores is unknown, and it matters."},
  {"ranks_not_comparable", warning, "Questions that a run lacks could change its rank."},
  {"some_benchmark_differs", warning, "An average is undecided, though the runs surely differ on some benchmark."},
  {"too_few", warning, "A tag has too few questions for an interval."},
  {"totals_only", warning, "Totals do not say which questions passed."},
  {"unbounded_quantile", warning, "There are too few questions for a quantile's interval to have both ends."},
  {"unclustered_questions", warning, "Questions with no cluster each count as one.", "This takes questions with no cluster as independent."},
  {"unequal_coverage", warning, "Some runs lack questions that others have."},
  {"unrated_runs", warning, "Some runs cannot be rated from their battles."},
  {"unseen_failures", warning, "A margin is undecided only for failures that may not have come up yet."},
  {"untested_pairs", warning, "Some pairs of a board could not be tested."},

  {"steps_in_names", warning, "The runs are named for their steps, and can be shown as a curve."},
  {"part_not_random", warning, "The questions that were run do not look like a random part, so they give no score for the whole."},
  {"ratings_left_out", warning, "Some answers that people labelled have no verdict from a judge."},
  // Of gates.
  {"losses_add_up", warning, "Each result of a history passed, but together they have lost more than the margin."},
  {"cannot_pass", warning, "Not even a perfect score would pass this rule on these questions."},
  {"drift", warning, "The latest results of a history differ from the earlier ones."},
  {"graded_scores", warning, "With graded scores, any noise counts as a regression."},
  {"interrupted", warning, "The gate was stopped before its runs ended."},
  {"mixed_history", warning, "A history has results of other rules or metrics."},
  {"no_runs", warning, "No run of the command has ended."},
  {"only_perfect_passes", warning, "Only a perfect score passes these settings."},
  {"unequal_totals", warning, "A gate's two totals are of different numbers of questions.", "This takes their different questions for equally hard."},
  {"width_rising", warning, "The latest interval of a history is far wider than usual."},

  // Of plans.
  {"baseline_needed", warning, "The figure without pairing needs a baseline."},
  {"beyond_margin", warning, "At the planned gap, a pass would be a mistake."},
  {"equal_clusters", warning, "The plan takes clusters to be of one size."},
  {"few_questions", warning, "The plan is so small that one odd question can sway it."},
  {"impossible_gap", warning, "The textbook's gap is impossible with these inputs."},
  {"no_check", warning, "This kind of plan cannot be checked by simulation."},
  {"no_detectable_gap", warning, "No possible gap reaches the power wanted."},
  {"no_test", warning, "A plan for a width tests no gap."},
  {"no_tradeoff", warning, "Repeats cannot be weighed against questions with these inputs."},
  {"no_width", warning, "A plan is not for an interval's width, or a gate's interval has none to go by."},
  {"pilot_clusters_unused", warning, "The pilot has clusters that the plan does not allow for."},
  {"pilot_note", warning, "Something else about the pilot bears on the plan."},
  {"plan_changed", warning, "A saved plan's inputs no longer give its answer."},
  {"plan_falls_short", warning, "In simulation, the plan has less power than it states."},
  {"rough_plan", warning, "The runs would disagree too seldom for the plan to be sure."},
  {"whole_clusters", warning, "Only the questions that fill whole clusters count."},

  // Of hosts.
  {"history_unsaved", warning, "The verdict could not be added to the history."},
  {"no_browser", warning, "No browser could be started."},

  // Checks answer these by judging again.
  {"clusters_change_verdict", serious, "Questions share passages or conversations, and allowing for that undoes the verdict."},
  {"errors_change_verdict", serious, "The verdict depends on how errored answers count."},
  {"files_skipped", serious, "A damaged file of a folder was not read.", incomplete},
  {"ids_have_gaps", serious, "Rows are absent from a harness's numbered questions."},
  {"incomplete_run", serious, "A run was cancelled or cut short.", incomplete},
  {"maybe_subset", serious, "A list of resolved tasks may not have attempted them all."},
  {"missing_changes_verdict", serious, "The verdict depends on answers that have no score."},
  {"no_shared_passes", serious, "Two lists share no pass, so they may be of different benchmarks."},
  {"pooling_changes_verdict", serious, "A ratio of sums would reverse the verdict on the mean of the ratios."},
  {"repeats_differ", serious, "Whole repeats differ as seeds would; as an error, they hold different runs."},
  {"retries_change_verdict", serious, "The verdict depends on tests that passed only on a retry."},
  {"runs_reversed", serious, "The names suggest that the second run is the baseline."},
  {"stopped_early", serious, "A harness's own rule left answers out.", incomplete},
  {"tasks_missing", serious, "A task that the harness ran has no file.", incomplete},
  {"weights_change_verdict", serious, "Weighing the benchmarks equally would reverse the verdict."},

  // These withhold a verdict until the user settles them.
  {"content_conflict", serious, "One id stands for different questions."},
  {"direction_unstated", serious, "Nothing says whether a higher score is better."},
  {"grading_conflict", serious, "The runs were graded differently."},
  {"labels_in_a_block", serious, "The labelled questions follow one another."},
  {"labels_not_random", serious, "The labels are no random sample of the answers."},
  {"labels_unused", serious, "A column may hold people's labels, which are not used."},
  {"order_misleads", serious, "The first results point one way and the rest the other."},
  {"order_not_random", serious, "The order that was given is not random."},
  {"seeds_unmeasured", serious, "Some run has seeds, but not every run has two."},
  {"stated_count_mismatch", serious, "A file does not hold what its own counts say.", as_they_stand},
  {"stated_score_mismatch", serious, "A file's answers do not give the score that it states.", as_they_stand},

  // Of a file's syntax.
  {"bad_json", error, "The text is not valid JSON."},
  {"code_blocks", error, "A pasted text has several code blocks."},
  {"damaged_archive", error, "An archive or a packed file cannot be opened."},
  {"duplicate_column", error, "Two columns have one name."},
  {"duplicate_key", error, "A key stands twice in one object."},
  {"empty", error, "There is nothing in the input."},
  {"newer_format", error, "A later release saved this file."},
  {"not_utf8", error, "The text is not UTF-8."},
  {"ragged_row", error, "A row or a record does not have the table's columns."},
  {"too_large", error, "The input is past a stated limit."},
  {"truncated", error, "The file stops part of the way through."},
  {"unclosed_quote", error, "A quoted cell never ends."},
  {"unexpected_json", error, "A harness's file has a value of the wrong shape."},
  {"unknown_format", error, "The file is of no format that can be read."},

  // Of what a file holds.
  {"ambiguous_list", error, "Numbers could be ids or scores."},
  {"ambiguous_number", error, "A comma or a percent sign could be read in two ways."},
  {"bad_cost", error, "A cost is not a number of 0 or more."},
  {"bad_count", error, "A count or a weight is impossible."},
  {"bad_settings", error, "A settings file is not valid, or has a key that is no option."},
  {"does_not_fit", error, "A file does not fit the reading that was given for it."},
  {"bad_direction", error, "The rows disagree on whether higher is better."},
  {"bad_history", error, "An entry of a history is damaged."},
  {"bad_label", error, "A label is no score, or is of no answer."},
  {"bad_pilot", error, "A saved pilot is damaged."},
  {"bad_score", error, "A value is not a score."},
  {"bad_verdict", error, "A value is not a game's verdict."},
  {"companion_file", error, "The file only accompanies the one that has the answers."},
  {"conflicting_repeats", error, "One question's repeats differ in content or grading."},
  {"contradiction", error, "A file says two things of one task."},
  {"custom_to_float", error, "A log's grades become numbers by code that it does not hold."},
  {"directions_differ", error, "Two files disagree on whether higher is better."},
  {"duplicate_answer", error, "One answer stands twice."},
  {"label_sheet", error, "A sheet of labels was given as a run."},
  {"labels_scale", error, "The labels and the judge's scores are on different scales."},
  {"lone_number", error, "One number could be a count or an id."},
  {"missing_id", error, "An answer has no question id."},
  {"names_cut", error, "The harness cut its tasks' names, so some may be taken for one.", "This takes tasks whose cut names agree for repeats."},
  {"never_met", error, "Two runs have no games that can be compared."},
  {"no_labels", error, "The file of labels has none for a run."},
  {"no_reductions", error, "A log lacks the scores that its reducer made."},
  {"no_results", error, "A file or a folder holds no results."},
  {"no_scores", error, "A run has no scored answer."},
  {"not_a_history", error, "The file is not a gate's history."},
  {"not_a_list", error, "A value should be a list of ids."},
  {"not_a_mean", error, "A metric is not a mean over questions."},
  {"not_a_plan", error, "The file is not a saved plan."},
  {"not_an_id", error, "An entry of a list is not an id."},
  {"not_calculated", error, "A workbook's formulas have no values."},
  {"not_resolved_list", error, "A list seems to name failures."},
  {"not_scored", error, "The answers have not been graded."},
  {"bad_order", error, "An order lacks some of the baseline's questions, or repeats one."},
  {"progress_finished", error, "A gate's progress file leaves nothing to run."},
  {"score_out_of_range", error, "A score lies outside the range given."},
  {"scores_without_ids", error, "A list holds results, but no ids."},
  {"task_list", error, "A list of tasks was given as a run."},
  {"too_many_ids", error, "The runs name more tasks than there are."},
  {"totals_differ", error, "Two totals disagree."},
  {"two_clusters", error, "A question is in two clusters."},
  {"unknown_task", error, "An id is not among the benchmark's."},
  {"unlike_predictions", error, "Predictions and targets are written differently."},

  // Of what is asked.
  {"no_order", error, "The runs' steps do not put them in one order."},
  {"no_raters", error, "The files do not hold both a judge's verdicts and people's, on the same answers."},
  {"bad_option", error, "An option's value is wrong, or does not go with another."},
  {"bad_request", error, "A request to the core is malformed."},
  {"benchmark_missing", error, "A run lacks a benchmark that is needed."},
  {"count_against_scores", error, "A total cannot be set beside scores of this kind."},
  {"impossible_plan", error, "No benchmark could have these inputs."},
  {"lower_is_better", error, "A minimum makes no sense where lower is better."},
  {"no_benchmarks", error, "Nothing divides the questions into benchmarks."},
  {"no_shared_questions", error, "The runs have no question in common."},
  {"one_run", error, "A second run is needed."},
  {"option_does_not_apply", error, "An option has no meaning for these data."},
  {"rule_needed", error, "A gate on two runs, or an entry of a policy, has no rule."},
  {"same_run", error, "A gate was given one run as both A and B."},
  {"scope_unavailable", error, "That source of noise cannot be measured here."},
  {"too_few_answers", error, "A question has fewer answers than pass@k, pass^k or a vote needs."},
  {"too_few_labels", error, "A run has under 10 labelled questions."},
  {"undefined_score", error, "The metric has no value on these answers."},
  {"unknown_benchmark", error, "There is no benchmark of that name."},
  {"unknown_class", error, "No target is of that class."},
  {"unknown_column", error, "There is no column of that name."},
  {"unknown_file", error, "The folder or the archive has no file of that name."},
  {"unknown_filter", error, "The log has no filter of that name."},
  {"unknown_inspect_reducer", error, "The log has no reducer of that name."},
  {"unknown_judge", error, "The file has no scores from a judge of that name."},
  {"unknown_metric", error, "The file has no metric of that name."},
  {"unknown_option", error, "The operation has no option of that name."},
  {"unknown_run", error, "There is no run of that name."},
  {"unknown_score_key", error, "The score has no value of that name."},
  {"unknown_scorer", error, "The file has no scorer of that name."},
  {"unknown_sheet", error, "The workbook has no sheet of that name."},
  {"unusable_pilot", error, "These runs cannot be a plan's pilot."},

  // Of hosts.
  {"cancelled", error, "The job was stopped."},
  {"cannot_start", error, "A gate's command could not be started."},
  {"missing_package", error, "Python needs another package to open this."},
  {"no_page", error, "The package was built without the page."},
  {"not_opened", error, "A container has not been opened by the host."},
  {"unreadable", error, "A file cannot be read."},
  {"unsafe_output", error, "Writing there would overwrite an input, or follow a link."},
  {"unwritable", error, "A file cannot be written."},
  {"usage", error, "The command's arguments are wrong."},

  {"attempted_needed", question, "Which tasks has a list of resolved tasks finished?"},
  {"choose_benchmark", question, "Which benchmark is wanted?"},
  {"choose_column", question, "Which column holds this?"},
  {"choose_rows", question, "Rows with one id may be a resumed log, or two runs. Does the last count, or are they repeats?"},
  {"choose_tries", question, "Only failed questions were tried again. Does the first try count, or any?"},
  {"choose_cost", question, "The runs have no prices. Is the limit on tokens, or on time?"},
  {"choose_direction", question, "Is a higher score better, or a lower?"},
  {"choose_table", question, "A table seems to go on with another. Where does it end?"},
  {"choose_records", question, "Which of a file's lists holds the results?"},
  {"choose_filter", question, "Which of lm-eval's filters is wanted?"},
  {"choose_inspect_reducer", question, "Which of Inspect's reducers is wanted?"},
  {"choose_judge", question, "Which judge's scores are wanted?"},
  {"choose_metric", question, "Which metric is wanted?"},
  {"choose_positive", question, "Which class is the positive one?"},
  {"choose_labelled", question, "How were the labelled answers drawn?"},
  {"choose_order", question, "Are the runs in the order given, or in that of the steps in their names?"},
  {"no_header", question, "A table has no row of column names. Which column holds the score?"},
  {"choose_run", question, "Which run is wanted, or is the baseline?"},
  {"choose_score_key", question, "Which of a score's named values is wanted?"},
  {"choose_scorer", question, "Which scorer is wanted?"},
  {"choose_sheet", question, "Which sheet is wanted?"},
  {"choose_unscored", question, "Does a value mean that there is no score?"},
  {"choose_verdicts", question, "Which values mean a win, a loss and a tie?"},
  {"scales_differ", question, "Are these scores on one scale?"},
  {"threshold_needed", question, "What is the threshold, in the scores' own units?"},

  {"internal", fault, "A fault in Noisefloor."},
  {"out_of_memory", fault, "There is too little memory for the input."},
};
// clang-format on

}  // namespace registry

/// An entry of the registry. Naming one that is not there does not compile.
class Code {
 public:
  consteval Code(const char* name) : Code(find(name).value()) {}

  static constexpr std::optional<Code> find(std::string_view name) {
    for (const CodeEntry& entry : registry::codes) {
      if (entry.name == name) return Code(&entry);
    }
    return std::nullopt;
  }

  [[nodiscard]] std::string_view name() const { return entry_->name; }
  [[nodiscard]] Severity severity() const { return entry_->severity; }
  [[nodiscard]] std::string_view narrows() const { return entry_->narrows; }
  bool operator==(const Code&) const = default;

 private:
  constexpr explicit Code(const CodeEntry* entry) : entry_(entry) {}

  const CodeEntry* entry_;
};

}  // namespace noisefloor
