#pragma once

#include "read/format.hpp"

namespace noisefloor {

/// The first format that recognises the file. Refuses a file that none does.
const Format& recognise(const FileHead& head);

// Each is defined in its own file under formats/.
extern const Format lm_eval_samples;
extern const Format lm_eval_results;
extern const Format lm_eval_console;
extern const Format lighteval_results;
extern const Format openai_evals_log;
extern const Format pytest_report;
extern const Format inspect_json;
extern const Format inspect_eval;
extern const Format promptfoo_output;
extern const Format promptfoo_csv;
extern const Format terminal_bench_results;
extern const Format terminal_bench_companion;
extern const Format harbor_job;
extern const Format harbor_trial;
extern const Format helm_results;
extern const Format helm_companion;
extern const Format evalplus_results;
extern const Format tau_bench_results;
extern const Format live_code_bench_results;
extern const Format live_code_bench_companion;
extern const Format swe_bench_results;
extern const Format swe_bench_per_task;
extern const Format swe_bench_by_repository;
extern const Format responses_table;
extern const Format json_summary;
extern const Format inner_totals;
extern const Format outcome_lists;
extern const Format json_table;
extern const Format score_map;
extern const Format verdict_map;
extern const Format json_rows;
extern const Format nested_records;
extern const Format unnamed_records;
extern const Format tau2_results;
extern const Format bfcl_scores;
extern const Format mteb_results;
extern const Format mteb_companion;
extern const Format mt_bench_pairs;
extern const Format alpaca_eval_annotations;
extern const Format arena_hard_judgments;
extern const Format game_counts;
extern const Format game_lines;
extern const Format junit_report;
extern const Format trec_eval_lines;
extern const Format bare_count;

extern const Format card_document;
extern const Format card_table;
extern const Format headerless_table;
extern const Format text_table;
extern const Format verdict_lines;
extern const Format id_list;

}  // namespace noisefloor
