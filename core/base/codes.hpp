// The registry of every code that a note or an error can have, in the core or in a host. Scripts
// rely on these names, so none is ever removed or respelt.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace noisefloor {

/// From the mildest up. A code that can also stop a job is then reported as an `error`, and one
/// that can also be a mere note as `serious`.
enum class Severity : std::uint8_t {
  routine,   ///< belongs in the account of what was read
  caveat,    ///< an interval is rougher than it states
  warning,   ///< stands beside the answer, or says why a figure is unavailable
  serious,   ///< the verdict may be wrong
  error,     ///< bad input or usage
  question,  ///< one of its choices lets the job go on
  fault,     ///< ours, or too little memory
};

struct CodesOfSeverity {
  Severity severity;
  std::string_view names;  ///< each with a space after it
};

constexpr std::array<CodesOfSeverity, 7> code_registry{{
    {Severity::routine,
     "benchmark_assumed column_assumed columns_skipped duplicates_merged errored_answers "
     "file_skipped groups_cut heading_skipped icc_floored name_from_file "
     "older_run_skipped order_unused p_floor repeat_correlation_raised runs_ordered split_left_out "
     "total_unused typical_width "},
    {Severity::caveat,
     "few_clusters few_clusters_aside few_disagreements few_games few_scores rare_classes "
     "skewed_scores unequal_clusters unseen_clusters "},
    {Severity::warning,
     // Of reading.
     "conflicts_ignored direction_unstated files_skipped footer_skipped ids_have_gaps "
     "labels_in_a_block labels_unused missing_failed no_assertions not_a_count odd_ids "
     "odd_predictions passed_after_timeout placeholders plus_minus_assumed plus_minus_of_seeds  "
     "repeats_assumed "
     "runs_left_out score_column_guessed several_opponents stopped_early timeouts_failed "
     "uneven_repeats unscored "
     // Of summaries, comparisons and boards.
     "attempts_assumed benchmark_worse board_correction common_questions evidence_cut "
     "identical_repeats identical_runs ids_cut missing_costs missing_questions more_notes "
     "no_average no_clusters no_cost no_draws no_interval no_repeats no_seeds "
     "one_cluster other_weights range_needed ranks_not_comparable shared_clusters too_few "
     "totals_only unclustered_questions unequal_coverage unseen_failures untested_pairs "
     // Of gates.
     "cannot_pass drift graded_scores interrupted minimum_not_established mixed_history no_runs "
     "only_perfect_passes width_rising "
     // Of plans.
     "baseline_needed beyond_margin equal_clusters few_questions impossible_gap no_check "
     "no_detectable_gap no_test no_tradeoff no_width pilot_clusters_unused pilot_note "
     "plan_changed plan_falls_short rough_plan whole_clusters "
     // Of hosts.
     "history_unsaved no_browser "},
    {Severity::serious,
     "content_conflict errors_change_verdict grading_conflict ids_look_alike incomplete_run "
     "labels_not_random maybe_subset missing_changes_verdict no_shared_passes order_misleads "
     "order_not_random  "
     "seeds_unmeasured "
     "stated_count_mismatch stated_score_mismatch tasks_missing total_needed unrated_runs "
     "weights_change_verdict "},
    {Severity::error,
     // Of a file's syntax.
     "bad_json code_blocks damaged_archive duplicate_column duplicate_key empty newer_format "
     "not_utf8 ragged_row too_large truncated unclosed_quote unexpected_json unknown_format "
     // Of what a file holds.
     "ambiguous_list ambiguous_number bad_cost bad_count bad_direction bad_history bad_label "
     "bad_pilot bad_score bad_verdict companion_file conflicting_repeats contradiction "
     "custom_to_float directions_differ duplicate_answer label_sheet labels_scale lone_number "
     "missing_id names_cut never_met no_labels no_reductions no_results no_scores "
     "not_a_history not_a_list not_a_mean not_a_plan not_an_id not_resolved_list not_scored "
     "repeats_differ score_out_of_range scores_without_ids several_tables task_list "
     "too_many_ids totals_differ two_clusters unknown_task unlike_predictions "
     // Of what is asked.
     "bad_option bad_request benchmark_missing count_against_scores impossible_plan "
     "lower_is_better no_benchmarks no_shared_questions one_run option_does_not_apply "
     "rule_needed scope_unavailable too_few_labels undefined_score unknown_benchmark "
     "unknown_class unknown_column unknown_file unknown_filter unknown_inspect_reducer "
     "unknown_metric unknown_option unknown_run unknown_score_key unknown_scorer unknown_sheet "
     "unusable_pilot "
     // Of hosts.
     "cancelled cannot_start missing_package no_page not_opened unreadable unsafe_output "
     "unwritable usage "},
    {Severity::question,
     "choose_benchmark choose_column choose_filter choose_inspect_reducer choose_metric "
     "choose_positive choose_run choose_score_key choose_scorer choose_sheet choose_unscored "
     "choose_verdicts scales_differ threshold_needed "},
    {Severity::fault, "internal out_of_memory "},
}};

/// An entry of the registry. Naming one that is not there does not compile.
class Code {
 public:
  consteval Code(const char* name) : Code(find(name).value()) {}

  static constexpr std::optional<Code> find(std::string_view name) {
    for (const auto& [severity, names] : code_registry) {
      for (std::size_t at = 0, end = 0; at < names.size(); at = end + 1) {
        end = names.find(' ', at);
        if (end - at == name.size() && names.substr(at, end - at) == name)
          return Code(names.substr(at, end - at), severity);
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] std::string_view name() const { return name_; }
  [[nodiscard]] Severity severity() const { return severity_; }
  bool operator==(const Code&) const = default;

 private:
  constexpr Code(std::string_view name, Severity severity) : name_(name), severity_(severity) {}

  std::string_view name_;
  Severity severity_;
};

}  // namespace noisefloor
