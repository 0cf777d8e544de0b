// JSON with named lists of task ids: SWE-bench's leaderboard results.json, its harness's report,
// and a benchmark's {instance_ids}.
#include <algorithm>
#include <array>
#include <set>

#include "read/formats.hpp"
#include "read/formats/harness_record.hpp"
#include "read/formats/listed_run.hpp"
#include "read/stated.hpp"

namespace noisefloor {
namespace {

constexpr std::array resolved_keys{"resolved", "resolved_ids", "resolvedIds"};
constexpr std::array error_keys{"error_ids", "empty_patch_ids", "no_generation", "no_logs",
                                "no_patch"};
constexpr std::array unresolved_keys{"unresolved_ids", "unresolved", "not_resolved",
                                     "unresolvedIds"};

/// Elsewhere `resolved` is a count, or one task's result.
bool stands_for_list(const JsonValue& value) {
  return !value.is_absent() && value.kind != JsonKind::number &&
         (value.key != "resolved" || !parse_score(value.text));
}

bool recognises_results(const FileHead& head) {
  const JsonValue& json = head.json;
  if (json.has("instance_id")) return false;
  return json.has("instance_ids") ||
         std::ranges::any_of(resolved_keys, [&](auto key) { return stands_for_list(json[key]); });
}

/// The list of resolved tasks, which may stand under several names if they all agree.
const JsonValue* resolved_list(const Recording& recording, const JsonValue& document) {
  const JsonValue* list = nullptr;
  std::set<std::string> agreed;
  for (const char* key : resolved_keys) {
    if (!stands_for_list(document[key])) continue;
    std::set<std::string> ids;
    for_each_id(recording, document[key], [&](auto id, auto) { ids.emplace(trim(id)); });
    if (list != nullptr && ids != agreed) {
      recording.refuse_at(document[key].line, "contradiction",
                          formatted("{} and {} list different tasks. Keep the one that is right.",
                                    quote(list->key), quote(key)));
    }
    list = &document[key];
    agreed = std::move(ids);
  }
  return list;
}

void read_statements(const Recording& recording, const JsonValue& document, RecordedRun& run) {
  if (document["system"].kind == JsonKind::string && !trim(document["system"].text).empty()) {
    run.name = trim(document["system"].text);
  }
  for (const char* key : {"total", "total_instances"}) {
    if (const auto total = document[key].count(); total > 0) run.stated_total = total;
  }
  Measure& measure = run.measures.front();
  for (const char* key : {"score", "resolve_rate"}) {
    if (document[key].number()) measure.stated = stated_rate(document[key].text);
  }
  const auto stated = document["resolved_instances"].number();
  const auto found = static_cast<double>(std::ranges::count(measure.rows, 1, &Row::score));
  // That count is the run's score.
  if (stated && *stated != found)
    run.notes.push_back({"stated_score_mismatch",
                         count_mismatch(recording, "resolved task", *stated, found).message});
  // A list of failures that has lost some would raise the score.
  for (const auto& [noun, count, list] :
       {std::array{"unresolved task", "unresolved_instances", "unresolved_ids"},
        std::array{"errored task", "error_instances", "error_ids"},
        std::array{"empty submission", "empty_patch_instances", "empty_patch_ids"}}) {
    if (!document[list].is_array()) continue;
    check_stated_count(recording, noun, document[count].number(),
                       static_cast<double>(document[list].children.size()), run.notes);
  }
}

void read_results(const FileHead& head, const Columns& /*columns*/, Recording& recording) {
  JsonCursor json(head.source);
  JsonValue document{.kind = JsonKind::object};
  harness::for_each_member(json, [&](std::string_view key) { json.keep(document, key); });
  const auto know = [&](auto id, auto line) { recording.question(id, line); };
  const JsonValue* resolved = resolved_list(recording, document);
  if (resolved == nullptr) {
    recording.is_task_list = true;
    for_each_id(recording, document["instance_ids"], know);
    return;
  }
  ListedRun listed(recording);
  listed.add_all(*resolved, 1);
  for (const char* key : error_keys) listed.add_all(document[key], 0, Status::errored);
  // sb-cli lists apart the tasks whose evaluation broke down, and those that it has not ended.
  if (document.has("submitted_ids")) listed.add_all(document["failed_ids"], 0, Status::errored);
  bool has_failures = false;
  for (const char* key : unresolved_keys) {
    if (!stands_for_list(document[key])) continue;
    listed.add_all(document[key], 0);
    has_failures = true;
  }
  for (const char* key : {"completed_ids", "instance_ids"}) {
    for_each_id(recording, document[key], [&](auto id, auto line) {
      if (!listed.has(id)) listed.add(id, line, 0);
    });
    has_failures = has_failures || document.has(key);
  }
  RecordedRun& run = listed.finish();
  run.unlisted_failures = has_failures ? 0 : 1;
  for_each_id(recording, document["incomplete_ids"], know);
  for_each_id(recording, document["pending_ids"], know);
  if (const std::size_t pending = document["pending_ids"].children.size(); pending > 0)
    run.incomplete = formatted("The evaluation of {} is still pending.", counted(pending, "task"));
  read_statements(recording, document, run);
  recording.swe_bench_file = SweBenchFile::results;
  if (document.has("unresolved_ids")) recording.format = "SWE-bench harness report";
}

bool recognises_by_repository(const FileHead& head) {
  const JsonValue& first = head.json.first();
  return head.json.is_object() && first["resolved"].number() && first["total"].number();
}

void refuse_by_repository(const FileHead& /*head*/, const Columns& /*columns*/,
                          Recording& recording) {
  recording.refuse_at(0, "totals_only",
                      "This file has only counts by repository. Give the results.json beside it, "
                      "which lists the resolved tasks.");
}

}  // namespace

const Format swe_bench_results{"SWE-bench results", FormatKind::harness, recognises_results,
                               read_results};
const Format swe_bench_by_repository{"SWE-bench counts", FormatKind::companion,
                                     recognises_by_repository, refuse_by_repository};

}  // namespace noisefloor
