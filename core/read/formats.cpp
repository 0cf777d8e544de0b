#include "read/formats.hpp"

#include <array>

namespace noisefloor {
namespace {

/// From the most particular to the most general.
constexpr std::array all_formats{
    &inspect_eval,
    &inspect_json,
    &lm_eval_samples,
    &lighteval_results,
    &lm_eval_results,
    &openai_evals_log,
    &pytest_report,
    &promptfoo_output,
    &promptfoo_csv,
    &terminal_bench_results,
    &terminal_bench_companion,
    &harbor_job,
    &harbor_trial,
    &helm_results,
    &helm_companion,
    &evalplus_results,
    &tau_bench_results,
    &tau2_results,
    &bfcl_scores,
    &mteb_results,
    &mteb_companion,
    &mt_bench_pairs,
    &alpaca_eval_annotations,
    &arena_hard_judgments,
    &live_code_bench_results,
    &live_code_bench_companion,
    &swe_bench_results,
    &swe_bench_per_task,
    &swe_bench_by_repository,
    &responses_table,
    &json_summary,
    &outcome_lists,
    &json_table,
    &verdict_map,
    &score_map,
    &json_rows,
    &nested_records,
    &unnamed_records,
    &inner_totals,
    &junit_report,
    &trec_eval_lines,
    &game_counts,
    &bare_count,
    &lm_eval_console,
    &card_document,
    &headerless_table,
    &text_table,
    &card_table,
    &game_lines,
    &verdict_lines,
    &id_list,
};

Problem why_unrecognised(const FileHead& head) {
  if (head.json_problem) return *head.json_problem;
  Problem problem{.code = "unknown_format", .message = "", .file = head.source->name()};
  if (head.is_archive) {
    problem.message =
        "This is a zip archive with nothing in it, or within other packing. Unpack it.";
  } else if (trim(head.text).empty()) {
    problem.code = "empty";
    problem.message = "There is nothing in it. For a run that resolved nothing, write [].";
  } else {
    const JsonValue& record = head.json.is_array() ? head.json.first() : head.json;
    std::vector<std::string> keys;
    for (const JsonValue& member : record.children) {
      if (record.is_object()) keys.push_back(member.key);
    }
    problem.message = formatted(
        "This JSON{} holds no results by question that Noisefloor knows. Give a list of ids, or "
        "records such as {{\"question_id\": \"q1\", \"score\": 1}}; from pandas, that is "
        "orient=\"records\".",
        keys.empty() ? "" : ", with the keys " + quote_some(keys) + ",");
  }
  return problem;
}

}  // namespace

const Format& recognise(const FileHead& head) {
  for (const Format* format : all_formats) {
    if (format->recognises(head)) return *format;
  }
  refuse(why_unrecognised(head));
}

}  // namespace noisefloor
