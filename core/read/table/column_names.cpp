#include "read/table/column_names.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"

namespace noisefloor {
namespace {

struct UsualNames {
  Role role;
  std::string_view strong;
  std::string_view weak{};
};

constexpr std::array<UsualNames, 20> usual{{
    {Role::question,
     "question_id qid item item_id instance_id task_id task_name problem_id doc_id example_id "
     "prompt_id test_id case_id query_id test_name problem_name",
     "id question task instance problem example test test_case case name prompt sample_id"},
    {Role::model, "model model_name model_id run_name subject_id agent agent_name system",
     "run run_id variant config"},
    {Role::score,
     "score passed pass resolved correct is_correct is_resolved success solved reward acc accuracy "
     "exact_match",
     "result value grade outcome verdict status"},
    {Role::successes, "successes passes n_correct num_correct n_passed num_passed n_success"},
    {Role::trials, "trials n_trials num_trials n_samples num_samples attempts total n"},
    {Role::cluster, "cluster_id cluster"},
    {Role::inferred_cluster, "inferred_cluster"},
    {Role::sample, "sample epoch trial trial_id repeat attempt sample_index sample_idx rollout",
     "seed sample_id run run_id"},
    {Role::tag, "tag tags category subject topic difficulty benchmark dataset subset split task"},
    {Role::direction, "higher_is_better"},
    {Role::score_range, "score_range"},
    {Role::question_hash, "question_hash"},
    {Role::metric, "metric metric_name"},
    {Role::scorer, "scorer"},
    {Role::scorer_config, "scorer_config"},
    {Role::status, "answer_status"},
    {Role::incomplete, "run_incomplete"},
    {Role::origin_file, "origin_file"},
    {Role::origin_line, "origin_line"},
    {Role::version, "noisefloor_csv"},
}};

bool among(std::string_view name, std::string_view names) {
  const auto all = split(names, ' ');
  return !name.empty() && std::ranges::find(all, name) != all.end();
}

}  // namespace

std::string plain_column_name(std::string_view name) {
  name = trim(name.substr(name.rfind('.') + 1));
  std::string plain;
  for (const char c : name) {
    if (c >= 'A' && c <= 'Z' && !plain.empty() && plain.back() >= 'a') plain += '_';
    if (c != '?') plain += c == ' ' || c == '-' ? '_' : c;
  }
  return lowercase(plain);
}

Fit fit(std::string_view plain_name, Role role) {
  const UsualNames& names = *std::ranges::find(usual, role, &UsualNames::role);
  if (among(plain_name, names.strong)) return Fit::strong;
  return among(plain_name, names.weak) ? Fit::weak : Fit::no;
}

bool is_summary_label(std::string_view label) {
  const std::string lower = lowercase(label.substr(0, label.find_first_of(":(")));
  const std::string_view words = trim(lower);
  return is_one_of(words, {"grand total", "all", "sum", "accuracy", "pass rate", "diff",
                           "difference", "delta"}) ||
         is_one_of(words.substr(0, words.find(' ')),
                   {"total", "average", "avg", "mean", "overall"});
}

bool names_questions(std::string_view name) {
  return fit(plain_column_name(name), Role::question) != Fit::no;
}

bool names_scores(std::string_view name) {
  const std::string plain = plain_column_name(name);
  return fit(plain, Role::score) != Fit::no || fit(plain, Role::successes) != Fit::no;
}

}  // namespace noisefloor
