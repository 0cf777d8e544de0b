// Every name by which a table's column is recognised, as `plain_column_name` writes it. A named
// harness's own keys are not here, but in its reader.
#pragma once

#include <array>

#include "read/table/role.hpp"
#include "read/table/words.hpp"

namespace noisefloor::vocabulary {

struct UsualNames {
  Role role;
  Words strong;
  Words weak{};  ///< count only where no column has a strong one
};

// clang-format off
inline constexpr auto usual = std::to_array<UsualNames>({
  {Role::question,
   Words("question_id qid item item_id instance_id task_id task_name problem_id doc_id example_id "
         "prompt_id test_id case_id query_id test_name problem_name"),
   Words("id question task instance problem example test test_case case name prompt sample_id")},
  {Role::model, Words("model model_name model_id run_name subject_id agent agent_name system"),
   Words("run run_id variant config")},
  {Role::score,
   Words("score passed pass resolved correct is_correct is_resolved success solved reward acc "
         "accuracy exact_match follow_all_instructions"),
   Words("result value grade outcome verdict status")},
  {Role::successes, Words("successes passes n_correct num_correct n_passed num_passed n_success")},
  {Role::trials, Words("trials n_trials num_trials n_samples num_samples attempts total n")},
  {Role::cluster, Words("cluster_id cluster")},
  {Role::inferred_cluster, Words("inferred_cluster")},
  {Role::repeat, Words("sample epoch trial trial_id repeat attempt sample_index sample_idx rollout "
         "repetition rep repeat_id repeat_index trial_index trial_idx attempt_id attempt_index "
         "completion_index rollout_id run_index"),
   Words("seed sample_id run run_id")},
  {Role::tag, Words("tag tags category subject topic difficulty benchmark dataset subset split task")},
  {Role::direction, Words("higher_is_better")},
  {Role::score_range, Words("score_range")},
  {Role::question_hash, Words("question_hash")},
  {Role::metric, Words("metric metric_name")},
  {Role::scorer, Words("scorer")},
  {Role::scorer_config, Words("scorer_config")},
  {Role::status, Words("answer_status")},
  {Role::incomplete, Words("run_incomplete")},
  {Role::origin_file, Words("origin_file")},
  {Role::origin_line, Words("origin_line")},
  {Role::version, Words("noisefloor_csv")},
  {Role::benchmark, Words("benchmark benchmark_name")},
  {Role::benchmark_weight, Words("benchmark_weight")},
  {Role::seed, Words("seed train_seed training_seed random_seed")},
  {Role::whole_repeat, Words("whole_repeat")},
  {Role::by_repeat, Words("by_repeat")},
  {Role::label, Words("label")},
  {Role::cost, Words("cost cost_usd cost_($) cost_(usd) total_cost total_cost_usd usd")},
  {Role::target,
   Words("target gold y_true true_label gold_label ground_truth truth gold_answer correct_answer "
         "true_class"),
   Words("label answer reference expected actual class")},
  {Role::prediction,
   Words("prediction pred predicted y_pred predicted_answer predicted_label pred_label "
         "predicted_class")},
  {Role::cost_name, Words("cost_name cost_unit cost_currency currency")},
  {Role::answer_weight, Words("answer_weight")},
  {Role::shown_first, Words("shown_first")},
  {Role::formula, Words("formula")},
  {Role::lacks, Words("run_lacks")},
  {Role::facts, Words("run_facts")},
  {Role::judge,
   Words("judge_model judge_model_name judge_model_id judge_name judge_id judge_version "
         "judge_prompt_version llm_judge_model grader_model grader_name grader_id grading_model "
         "scorer_model scoring_model annotator_model annotator_name annotator_id evaluator_model "
         "evaluator_name rater_model autorater_model"),
   Words("judge judges judge_llm llm_judge judge_prompt judged_by grader graded_by annotator "
         "evaluator evaluated_by autorater rater")},
  {Role::source,
   Words("passage paragraph conversation conv dialogue dialog chat thread session document doc "
         "article story context image video")},
  {Role::question_text, Words("question_text question user_input problem query instruction"),
   Words("prompt input inputs text task_description")},
  {Role::target_text,
   Words("target_text target gold gold_answer ground_truth correct_answer expected_answer "
         "expected_output reference_answer true_answer reference expected"),
   Words("answer")},
  {Role::answer_text,
   Words("answer_text response model_response model_answer model_output completion generation "
         "generated_answer actual_output llm_response output outputs prediction pred predicted "
         "predicted_answer"),
   Words("answer")},
  {Role::error, Words("error err exception error_message error_msg error_type api_error errored timed_out "
         "is_error has_error had_error")},
});

// Ids.

/// For a table with no usual name for its ids, from the likeliest down.
inline constexpr Words other_ids(
    "question_number question_num question_no question_index question_idx problem_number "
    "problem_index problem_idx uid uuid unique_id key exercise testcase item_name ticket file filename path user_input input "
    "inputs question_text instruction query text episode index idx (file)");
/// Beside a column called `id`, these are no rivals to it.
inline constexpr Words question_wordings("question prompt problem name");
/// Hold the question itself, which is the same in every run as a prompt need not be.
inline constexpr Words fixed_wordings("question question_text problem user_input");
/// Hold the question too, but may be worded anew for each repeat.
inline constexpr Words loose_wordings("query input instruction");
/// Say which questions the ids stand for, with or without `_name` at their end.
inline constexpr Words question_sets(
    "dataset data_set dataset_id dataset_version dataset_revision dataset_split benchmark "
    "benchmark_version split subset task task_set taskset task_suite test_set testset eval_set "
    "evalset question_set");
/// These may name a kind of question, or a prompt that many share.
inline constexpr Words unsure_ids("task task_name prompt prompt_id test");
/// These may number the rows, and not the questions.
inline constexpr Words row_counters("index idx");
inline constexpr Words unique_keys("index idx uid uuid");
/// Names the run in a table of item responses, but a patient or a user elsewhere.
inline constexpr Words unsure_models("subject_id");
/// The last word of a name such as `passage_id`.
inline constexpr Words id_endings("id idx index name title");

// Whole names of scores.

/// Their values are 0 and 1, or else they are a count or the key to a multiple choice.
inline constexpr Words verdicts(
    "passed pass resolved correct is_correct is_resolved success solved");
/// A name that ends in one of these is of a pass, whatever else it says.
inline constexpr Words verdict_endings("correct passed resolved solved");
/// In whole numbers, these count digits or bits.
inline constexpr Words unsure_metrics("precision");
/// May only say that a call went through.
inline constexpr Words unsure_verdicts("success");
/// Counts, if they stand beside a number of trials.
inline constexpr Words counted_verdicts("passed correct resolved solved success");
/// "Passed, in 3 attempts" looks like "1 passed of 3 attempts".
inline constexpr Words unsure_trials("attempts n");
/// With one of these, a single record is one answer and not a total.
inline constexpr Words single_scores("score reward");
/// May hold the answer that was given.
inline constexpr Words unsure_results("result value");

// The words that names are made of. A number at the end of a word, as in "pass@1", is ignored.

/// Say that something is a result, but not of what.
inline constexpr Words general_metrics(
    "score scores reward rewards rating result results outcome outcomes verdict grade overall ok valid");
/// Too loose to make a column the score by themselves.
inline constexpr Words loose_metrics("result results outcome outcomes verdict grade overall ok valid");
/// A name that ends in one of these, as "binary_error_type" does, sorts rows and scores nothing.
inline constexpr Words sortings("type kind category class code");
/// Begin the name of a score that sums up the others.
inline constexpr Words headline_openings("final overall total composite");
/// All mean the share of right answers.
inline constexpr Words accuracies(
    "acc accs accuracy em match hit correct correctness pass passed resolved solved success");
/// Of the `accuracies`, those that name one way to check an answer, which often has others beside it.
inline constexpr Words narrow_accuracies("em match hit");
inline constexpr Words higher_metrics(
    "f1 bleu sacrebleu chrf rouge rougel rougelsum meteor bertscore comet bleurt precision recall "
    "ndcg mrr map auc iou faithfulness relevancy relevance coherence clarity fluency helpfulness "
    "groundedness similarity quality completeness");
inline constexpr Words lower_metrics(
    "wer cer ter loss error err perplexity mae mse rmse brier failed fail wrong incorrect");
inline constexpr Words costs(
    "cost price usd latency duration time elapsed runtime seconds secs sec ms tokens steps ppl bpb");
inline constexpr Words shares("rate ratio share fraction pct percent");
/// Leave a metric's meaning and direction as they are.
inline constexpr Words qualifiers(
    "is was final mean avg average answer exact strict loose norm normalized rate at k l test tests "
    "task all word character val train eval evaluation metric metrics data metadata context "
    "semantic first second best pct percent macro micro value column instruct chat mini turbo pro flash");
inline constexpr Words negations("no not without");
inline constexpr Words bookkeeping(
    "id idx index no num number n count order row line len length size chars words timestamp tstamp "
    "date year temperature temp seed threshold tolerance turn version logprob logprobs prob "
    "confidence retries errors timeouts comments calls cached truncated skipped http weight step "
    "epoch episode std stdev stderr");
/// Bookkeeping that begins the name of a run, as in `step_1000`.
inline constexpr Words run_prefixes("step epoch seed temperature temp no version");
inline constexpr Words answers(
    "answer answers prediction pred predicted target gold label reference expected actual output "
    "got response reply completion truth true extracted gt picked guess choice");
/// Keys under which answers stand by id, though they may be 0 and 1.
inline constexpr Words answer_lists("predictions preds labels targets outputs responses choices");
/// Keys of a record under which a list is its replies, its verdicts or its right answers.
inline constexpr Words lists_of_replies(
    "output outputs response responses completion completions generation generations pred prediction");
inline constexpr Words lists_of_verdicts("eval evals evaluation verdicts judgments judgements checks");
inline constexpr Words lists_of_targets(
    "answer answers gold_answers golden_answers reference_answers references ground_truths");
inline constexpr Words models(
    "base baseline tuned finetuned ft sft dpo old new before after candidate control ours model a b "
    "v gpt chatgpt o claude sonnet opus llama mistral qwen gemini gemma deepseek phi");
/// Of the `models`, those that no question's id is likely to have.
inline constexpr Words model_families(
    "gpt chatgpt claude sonnet opus llama mistral qwen gemini gemma deepseek");
/// Begin the name of a property of an answer, which no run has.
inline constexpr Words predicates("is has was contains did");
/// Hint that a column of words, or of 0 and 1, is somebody's verdict.
inline constexpr Words judgements(
    "label verdict grade graded result outcome status judgment judgement judge decision eval "
    "evaluation rating assessment validation check matches matched equal right accepted win score "
    "correct correctness");
inline constexpr Words targets(
    "target gold truth true expected reference ref correct label answer actual gt solution key "
    "golden groundtruth targets golds truths labels");
/// Of the `targets`, those that a prediction's name never has.
inline constexpr Words sure_targets(
    "target gold truth true expected reference ref correct gt key golden groundtruth targets golds truths");
/// Show that a column holds what a classifier should have said.
inline constexpr Words expectations("expected expect should gold golden true truth gt groundtruth");
/// Beside such a column, name the chance that a classifier gives to its second class.
inline constexpr Words probabilities("score prob probs proba probability");
inline constexpr Words sure_predictions("pred preds prediction predictions predicted");
inline constexpr Words predictions(
    "pred preds prediction predictions predicted response output extracted parsed generated guess choice "
    "chosen picked selected completion model llm got result actual answer decision winner");
/// Begin the name of a prediction, as "llm_intent" beside "intent".
inline constexpr Words predictors("llm model gpt ai");
/// Besides the `predictions`, name a reply in words.
inline constexpr Words replies("answers responses outputs reply generation solution reasoning text raw cot");
inline constexpr Words count_words(
    "correct passed passes pass solved resolved success successes hits score points match matches");
/// Show that a name such as `n_refused` is of a count, whatever it counts.
inline constexpr Words counting_words("n num number count total");
/// Of the top and the bottom of a rate of errors, such as `edits` and `ref_words`.
inline constexpr Words error_counts("edits errors mistakes substitutions insertions deletions");
inline constexpr Words length_words("words chars characters tokens length len");
/// End the names of the columns that are made from a list of tries.
inline constexpr std::string_view first_try = " (first)";
inline constexpr std::string_view best_try = " (best)";
inline constexpr std::string_view worst_try = " (worst)";
inline constexpr std::string_view mean_of_tries = " (mean)";
inline constexpr Words total_words("total count n trials attempts samples max possible tests");
/// Whole names of the most that a question's score could be.
inline constexpr Words full_marks(
    "max_score max_points max_marks max out_of points marks full_marks total_points total_marks "
    "possible_points points_possible");
/// With one of these in its name, a column's "8/10" is a mark, and not eight passes in ten tries.
inline constexpr Words marks("rating ratings grade mark marks points stars judge quality");
/// Whole names of how much a question counts.
inline constexpr Words weights(
    "weight weights question_weight task_weight item_weight sample_weight case_weight");
/// Whole names of the number of questions that a row stands for.
inline constexpr Words tallies("count counts count(*) frequency freq occurrences n num len size");
/// Or of their share.
inline constexpr Words tally_shares("proportion percent percentage share fraction");
/// Keys under which a record keeps what came with its question.
inline constexpr Words question_facts("metadata meta doc source");
/// With one of these in its name, a column that is true tells of a fault.
inline constexpr Words faults(
    "hallucination hallucinated toxic toxicity harmful unsafe jailbroken leaked violation");
/// Columns that may say what a row's score is of.
inline constexpr Words check_names("name key label evaluator eval check criterion");
/// Beside a column with one of these in its name, "success" may be the attacker's.
inline constexpr Words attacks(
    "attack attacks jailbreak injection exploit redteam evasion hack leak mia membership "
    "memorization forget");
/// Beside a column with one of these in its name, a bare "score" may be a retriever's own.
inline constexpr Words ranks("rank ranks");
inline constexpr Words people("human people expert manual annotator sme");
inline constexpr Words judges("judge judged llm auto autorater grader");
/// Of the `judges`, those that may as well name a switch, if they stand alone.
inline constexpr Words loose_judges("llm auto");
/// What is left out of `human_score_a` and `judge_label_a`, to see that they belong together.
inline constexpr Words label_fillers("score label rating verdict grade correct pass passed");
/// Hold people's labels if they are sparse, beside a judge's column.
inline constexpr Words sparse_labels("label gold gold_label");
/// Of the column in a file of labels, from the likeliest down.
inline constexpr Words label_columns("label human human_label human_score");

// How a run was made.

inline constexpr Words settings(
    "lr learning_rate batch epochs top_p top_k dropout weight_decay warmup rank timeout shots "
    "fewshot temp temperature frequency_penalty presence_penalty repetition_penalty");
/// Besides the `settings` and the `factors`, whole names of what a sweep goes through.
inline constexpr Words swept(
    "threshold cutoff k layer alpha lambda chunk_size batch_size num_shots n_shots sparsity bits "
    "percentage fraction train_size");
/// Words for what an experiment varies.
inline constexpr Words factors(
    "condition method strategy arm mode setting variant config template engine provider llm model "
    "checkpoint quantization pipeline approach experiment temperature temp shots");

/// Show that a name such as `grading_method` is of how an answer was measured.
inline constexpr Words measuring(
    "grading scoring extraction parse parsing match matching failure error detection judge grader");

/// Name the parts of one question's grading, all of which may have to pass.
inline constexpr Words checks(
    "test testcase case check assertion criterion rubric constraint requirement field");
/// Count the moves of one episode, of which the last may have its result.
inline constexpr Words moves("step timestep t turn round iteration iter move");
/// Whole names of a column that may mark an episode's last row, and of one that dates a row.
inline constexpr Words end_marks(
    "done is_done terminal terminated finished is_final is_last status state event phase");
inline constexpr Words times("timestamp tstamp ts datetime date created_at finished_at completed_at");

/// Count how far a training run or a search has got.
inline constexpr Words steps("step steps checkpoint ckpt epoch iteration iter round update");

// What a column that could slice a result describes.

inline constexpr Words of_questions("prompt input question context passage document source");
inline constexpr Words of_answers("response output completion reasoning confidence finish error");

// Raters.

/// Of a long table's column that names who gave each rating.
inline constexpr Words raters(
    "rater annotator judge grader evaluator coder worker reviewer labeler labeller");
/// Of its column that holds the rating, from the likeliest down.
inline constexpr Words ratings("label rating verdict grade score judgment judgement annotation value");
/// Of its column that says whether a rater is a person.
inline constexpr Words rater_kinds("type kind role source side");
/// Name people who rate, besides the words in `people`.
inline constexpr Words rating_people("humans person annotators experts worker reviewer gold truth");
/// Show that a rater's column holds its reasons or its costs, and no rating.
inline constexpr Words rater_remarks(
    "reason reasons reasoning rationale explanation comment comments note notes critique "
    "confidence prompt name id");

// What cells say.

inline constexpr Words passing_words(
    "correct pass passed passing success successful succeeded yes true right good ok valid accepted "
    "solved resolved match matched accurate supported faithful consistent relevant safe equivalent");
inline constexpr Words failing_words(
    "not no non incorrect wrong fail failed failing failure false bad invalid rejected unsolved "
    "unresolved mismatch inaccurate unsupported unfaithful inconsistent irrelevant unsafe partial "
    "partially refusal refused error timeout");
/// Say how a call ended, and nothing of its answer.
inline constexpr Words call_states("success ok completed done finished error errored timeout");
/// With one of these in its name, a cost is no part of what one answer took.
inline constexpr Words unspent_costs("cumulative cum running max estimated judge eval grader");
/// Columns that say how each call ended, and the words in them for one that gave no answer.
inline constexpr Words call_state_columns(
    "status state status_code http_status http_code api_status call_status request_status "
    "response_status run_status exit_status finish_reason stop_reason termination_reason");
inline constexpr Words failed_call_words(
    "error errored exception timeout timed limited ratelimit ratelimited overloaded unavailable "
    "crash crashed");
/// Behind "Error" in a reply, these show that the call failed.
inline constexpr Words call_faults(
    "api rate timeout timed connection quota overloaded unavailable retries 429 500 502 503 504 529");
/// Columns in which a judge says why.
inline constexpr Words reasons("reason reasoning rationale explanation judge_reason judge_reasoning");
/// Columns that are true where a question was not run.
inline constexpr Words skips("skipped is_skipped was_skipped");
/// Tags that may name a data set's splits; the split that a model may have seen; and the others.
inline constexpr Words splits("split subset dataset");
inline constexpr Words training_splits("train training");
inline constexpr Words held_out_splits(
    "test testing val valid validation dev eval heldout held_out holdout");
/// An error that opens with one of these says why the answer is wrong, and not that a call failed.
inline constexpr Words own_faults(
    "wrong incorrect_answer incorrect_output mismatch assert assertion compile compilation syntax "
    "indentation name_error test_failed tests_failed test_failure");
/// Name a process's exit status, which is 0 where all went well.
inline constexpr Words exit_statuses("exit exitcode returncode retcode rc return_code exit_code");
inline constexpr Words errored_cells("error errored");
inline constexpr Words timed_out_cells("timeout timed_out");
/// True or false of whatever the column's name says, which may be good or bad.
inline constexpr Words booleans("true false yes no y n yes. no.");

// Rows and columns that a spreadsheet works out from the others.

inline constexpr Words summaries("grand_total all sum accuracy pass_rate diff difference delta");
inline constexpr Words summary_openings("total average avg mean overall");
inline constexpr Words statistics("count std stdev median min max");

/// Keys under which JSON sums up the records that stand beside them.
inline constexpr Words digests("summary stats statistics aggregate aggregates");
/// In the key of a list that may only illustrate the total beside it.
inline constexpr Words excerpts(
    "failures failed errors error mistakes wrong incorrect mismatches misclassified worst best top "
    "sample samples example examples");
/// Keys of lists that sort the questions by their outcomes, with or without such as `_ids`.
inline constexpr Words passed_lists("pass passed passes passing correct solved success successes successful succeeded");
inline constexpr Words failed_lists("fail failed fails failing failure failures incorrect wrong unsolved unsuccessful");
inline constexpr Words errored_lists(
    "error errors errored timeout timeouts timed crash crashed crashes exceptions");
inline constexpr Words skipped_lists("skip skipped");
inline constexpr Words list_endings("ids list tasks problems questions cases tests instances");
/// Keys under which a list has a record for each run.
inline constexpr Words lists_of_runs("models systems agents leaderboard ranking rankings");
/// In a key under which numbers count the answers that had each score.
inline constexpr Words histograms("distribution histogram counts");
/// Keys that show a JSON object to be a summary, and not scores by id.
inline constexpr Words summary_statistics("mean count");

// Games.

inline constexpr Words winners("winner preference preferred vote winner_model_a");
inline constexpr Words winner_endings("winner preference");
inline constexpr Words first_players("model_a model_1 system_a run_a player_a agent_a left_model");
inline constexpr Words second_players("model_b model_2 system_b run_b player_b agent_b right_model");
inline constexpr Words second_wins("winner_model_b");
inline constexpr Words losers("loser");
inline constexpr Words opponents("opponent baseline reference_model against vs");
/// From the likeliest down.
inline constexpr Words game_ids("question prompt instruction id uid task (key)");
inline constexpr Words shown_first(
    "first shown_first first_shown first_model model_first a_is left model_a");
inline constexpr Words swaps("swapped swap is_swapped flipped reversed order position");
/// Under these, letters are the options of a multiple choice.
inline constexpr Words choice_keys("correct label");
// clang-format on

/// For tables of totals, model cards and harnesses' summaries.
namespace totals {

// Columns that say whose total a row holds.

inline constexpr Words run_columns{
    "model model_name model_id models run_name agent agent_name system systems method methods "
    "checkpoint recipe variant config llm approach 模型"};
inline constexpr Words benchmark_columns{
    "benchmark benchmarks benchmark_name dataset datasets eval evals evaluation 数据集 评测集"};
inline constexpr Words rerun_columns{"seed rerun repeat experiment"};
inline constexpr Words seed_columns{"seed"};
/// A run if it holds names, and a rerun if it holds numbers.
inline constexpr Words run_or_rerun_columns{"run run_id"};
/// What stands before the number in "seed 1" or "run-2".
inline constexpr Words rerun_stems{"seed run rerun repeat"};
/// Corners that say nothing of their rows.
inline constexpr Words blank_corners{"name unnamed:_0 (key)"};
/// Corners whose rows are benchmarks, once a table is known to hold totals.
inline constexpr Words task_corners{"task tasks task_name metric metrics test capability"};
/// These say how each row was scored.
inline constexpr Words metric_columns{"metric metrics"};
/// Parts of one benchmark.
inline constexpr Words category_columns{
    "category categories subject subset topic domain difficulty level subtask discipline"};
/// These tell apart two rows of one benchmark.
inline constexpr Words benchmark_qualifiers{
    "shot shots n_shot n_shots num_shots fewshot few_shot num_fewshot metric metrics setting "
    "settings setup subset subtask split language category"};
/// These tell apart two rows of one model.
inline constexpr Words run_qualifiers{
    "size model_size params parameters param version precision quantization quantisation quant "
    "bits mode setting settings type shot shots n_shot method variant"};
/// Columns that only a table of answers has.
inline constexpr Words answer_columns{"input user_input query text instruction uid index idx"};
/// Corners under which runs or questions may be named by numbers.
inline constexpr Words numbered_corners{"id uid question input task model"};

// Sizes, counts and errors.

/// Every word of a size's name is one of these, as in "n", "Total Questions" and "num_samples".
inline constexpr Words size_words{
    "n num number no of total count questions samples examples items tasks problems instances "
    "cases tests docs evaluated games puzzles test eval"};
/// Words of `size_words` that name no size alone.
inline constexpr Words size_fillers{"num number no of test eval"};
/// After "total", these name a size too.
inline constexpr Words sized_totals{
    "completed requested requests tested processed queries prompts"};
/// A size only where no column names a model, whose size it would otherwise be.
inline constexpr Words weak_sizes{"size support num"};
/// A row with one of these names gives each benchmark's size.
inline constexpr Words size_rows{"n questions size"};
/// What follows the number in "GPQA (198 questions)".
inline constexpr Words size_nouns{"questions problems tasks items"};
/// End the name of a count of some of the questions, such as "valid_results".
inline constexpr Words counted_nouns{
    "results answers responses questions samples examples items tasks problems instances cases "
    "tests queries evaluations"};
/// With one of these in its name, a figure may only say how the calls or the training went.
inline constexpr Words side_figures{"success successes error errors failed fail loss"};
/// A metric with one of these in its name leaves some questions out.
inline constexpr Words of_some_questions{"answered attempted selective covered"};
inline constexpr Words pass_counts{"passed passes correct resolved solved successes success won"};
inline constexpr Words failure_counts{
    "failed failures incorrect wrong unresolved unsolved errors errored skipped invalid "
    "timed timeouts crashed"};
/// Of the `failure_counts`, those that are surely among a total's questions.
inline constexpr Words plain_failures{"failed incorrect wrong unresolved unsolved"};
/// The cells of a confusion matrix, with the right answers first.
inline constexpr Words confusions{"tp tn fp fn"};
/// Leave an accuracy one of all the questions.
inline constexpr Words plain_qualifiers{"final overall total mean avg average exact rate answers"};
/// Sets of questions, of which a total may rest on only one.
inline constexpr Words split_words{"train training test val valid validation dev"};
/// Beside one of those, these say how large that set is.
inline constexpr Words split_sizes{"n num size samples examples split fraction"};
/// With one of these in its name, a total is better when higher, unless it tells of a fault.
inline constexpr Words gains{"win wins winrate elo auroc resolve solve completion"};
/// May follow a metric in its name, and leave it what it is.
inline constexpr Words metric_endings{
    "score count n num total overall top weighted corpus median matches"};
/// May stand before one, and leave it better when higher.
inline constexpr Words metric_subjects{
    "execution exec ex sql code math qa retrieval classification routing intent entity token "
    "sentence balanced bert cosine judge length controlled lc"};
/// A standard error's name is one of these, or a score's name and then one.
inline constexpr Words error_endings{
    "standard_error std_error std_err stderr bootstrap_std sem se ± +/_"};

// What a heading says of its ± and of its scores.

inline constexpr Words says_standard_error{"se sem stderr err"};
inline constexpr Words says_deviation{"std sd stdev stddev deviation"};
inline constexpr Words says_interval{"ci interval"};
inline constexpr Words says_seeds{"seeds runs reruns trials"};
/// What stands before the @ in "avg@64".
inline constexpr Words says_average_of{"avg mean average"};
inline constexpr Words rate_words{"acc accuracy pass percent percentage pct rate winrate"};
/// No rates, however small.
inline constexpr Words amounts{"loss perplexity ppl bpb bits mae mse rmse brier fid elo"};
/// Metrics that a harness may give out of 100, or as a correlation.
inline constexpr Words unscaled_metrics{"bleu chrf ter rouge1 rouge2 rougel mcc difference"};
inline constexpr Words lower_is_better{
    "asr fid ece ppl bpb bits_per_byte likelihood_difference pct_stereotype"};
/// Lower is better on a benchmark whose name starts with one of these.
inline constexpr Words harms{
    "hallucination_rate toxicity attack_success jailbreak_rate violation_rate over_refusal "
    "false_positive false_negative"};
/// Harnesses' metrics that are better when higher, though no word of their names says so.
inline constexpr Words higher_is_better{"mc1 mc2 mcc qem pem pqem maj"};

// Rows and columns that hold no scores.

/// A label that ends with one of these tells of a model, or of how it was run.
inline constexpr Words facts{
    "params parameters param size cost costs price pricing latency throughput speed speedup "
    "memory vram ram flops tflops co2 co₂ carbon emissions energy tokens shots shot date cutoff "
    "license licence architecture layers heads vocab vocabulary recovery retention votes likes "
    "downloads download rank ranking quantization bpw length window ratio usage lo95 hi95"};
/// So does one that starts with one of these, and does not end as a score's name does.
inline constexpr Words leading_facts{
    "params parameters cost costs price pricing latency throughput vram co2 co₂ tokens recovery "
    "relative rel"};
/// Whole labels of that kind.
inline constexpr Words fact_labels{
    "context ctx std sd stdev ci 95%_ci bits year version hub hub_❤ activated active experts "
    "hidden hidden_dim d_model time runtime fewshot num_fewshot tok/s batch epochs lr "
    "learning_rate temperature temp top_p top_k gpus (file)"};
/// Alone in brackets after a label, or after each of a column's numbers. No score has them.
inline constexpr Words units{"$ usd € k m b t kb mb gb gib tb ms s sec min h kg x × bit bits shot"};
inline constexpr Words averages{"average avg mean 平均"};
/// What follows "Average" or "Total" in a row that is no run's.
inline constexpr Words summary_endings{"score scores accuracy acc total of over across all vs"};
inline constexpr Words gaps{"δ Δ diff difference"};
/// Gaps only if their cells have signs, as a model may be called Delta.
inline constexpr Words signed_gaps{"delta gain change improvement gap"};
/// Scores, though a spreadsheet's last row may have the same name.
inline constexpr Words score_labels{"accuracy pass_rate"};
/// With one of these in its name, a column says how a score is spread.
inline constexpr Words spreads{"std sd stdev stddev deviation variance ci interval iqr"};
/// So does one that begins or ends with one of these.
inline constexpr Words quantiles{"median min max lower upper p25 p50 p75 p90 p95 p99"};
/// Rows under the totals of reruns.
inline constexpr Words rerun_statistics{"std sd stdev min max median"};
/// Cells that stand for no score, in lower case.
inline constexpr Words blanks{"-- --- / \\ ? x × ✗ tbd n.a. n/r nr oom − ‐ ‑ _"};
/// The first word of a remark under a table, in lower case.
inline constexpr Words remarks{"note: notes: source: # *"};

// A summary in JSON.

/// Keys under which the total of all questions stands.
inline constexpr Words overall_keys{"overall average avg total all micro aggregate"};
/// The first word of a score that stands beside those of its categories.
inline constexpr Words overall_scores{"overall"};
/// Show that a key such as "recall_by_topic" holds the scores of categories.
inline constexpr Words breakdown_words{"by per"};
/// In an object that states its size, these hold the figure that the object is named for.
inline constexpr Words bare_figures{"value mean avg average"};
/// Show that a list in it only says which questions were asked.
inline constexpr Words id_lists{"indices indexes idx ids seeds"};
/// Keys under which stands how the run was made, and no result.
inline constexpr Words setting_keys{
    "args arguments config configuration cfg settings params parameters hyperparameters options"};
/// Keys under which it may stand, if none of `overall_keys` is there.
inline constexpr Words summary_keys{"summary metrics results scores stats statistics"};

// Benchmarks, in lower case with no spaces, hyphens or underscores.

inline constexpr Words benchmark_prefixes{
    "mmlu gsm8k gpqa humaneval hellaswag winogrande truthfulqa mbpp ifeval swebench livecodebench "
    "triviaqa mgsm mmmu bigbench agieval arcchallenge arceasy boolq piqa mtbench math500 aime2 "
    "simpleqa terminalbench cmmlu ceval mmmlu openbookqa commonsenseqa naturalquestions lambada "
    "arenahard alpacaeval livebench bigcodebench mathvista docvqa chartqa textvqa mmbench "
    "supergpqa codeforces"};
inline constexpr Words benchmarks{"arc arcc arce bbh aime hle siqa obqa musr bfcl squad"};
/// Common words, which name a benchmark only in capitals.
inline constexpr Words capital_benchmarks{"MATH DROP RACE"};
/// Benchmarks whose names end in a number that is no question's.
inline constexpr Words numbered_benchmarks{"aime math500 alpacaeval livecodebench"};
/// Words that carry on the name before them, in a header that only spaces part.
inline constexpr Words name_endings{
    "instruct chat base it pro max mini nano plus turbo flash lite ultra large medium small tiny "
    "preview thinking sonnet opus haiku coder diamond verified hard easy challenge redux bench"};

}  // namespace totals

}  // namespace noisefloor::vocabulary
