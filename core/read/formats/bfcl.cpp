// A score file of the Berkeley Function Calling Leaderboard: the totals, and then a line for each
// failure alone. It names no passes, so it is a count.
#include "read/formats.hpp"
#include "read/text/json_cursor.hpp"

namespace noisefloor {
namespace {

bool recognises_bfcl(const FileHead& head) {
  return head.json["correct_count"].count() && head.json["total_count"].count() > 0U &&
         head.json.has("accuracy") &&
         std::ranges::all_of(head.json.children, &JsonValue::is_scalar);
}

void read_bfcl(const FileHead& head, const Columns& /*columns*/, Recording& recording) {
  const Count count{*head.json["correct_count"].number(), *head.json["total_count"].number()};
  if (count.passed > count.total || count.total > limits::answers)
    recording.refuse_at(
        1, "bad_count",
        formatted("{} of {} is impossible.", whole(count.passed), whole(count.total)));
  RecordedRun& run = recording.runs.emplace_back(run_name_from_path(recording.file));
  run.count = count;
  JsonCursor json(head.source);
  json.next_document();
  json.value();
  while (json.next_document()) {
    const JsonValue failure = json.pick({"model_name"});
    if (!failure["model_name"].text.empty()) run.name = failure["model_name"].text;
  }
}

}  // namespace

const Format bfcl_scores{"BFCL score file", FormatKind::harness, recognises_bfcl, read_bfcl};

}  // namespace noisefloor
