// LiveCodeBench's *_eval_all.json: a record for each problem, with a grade for each of its samples.
//
// A question is a `question_id`, with its `test_id` in test output prediction or its `id` in code
// execution. The entries of `graded_list` are repeats. Contests are inferred clusters, which give
// a second reading; difficulty and platform are tags. The run is named after the folder, or after
// the file once that is renamed.

#include "read/formats.hpp"
#include "read/formats/harness_record.hpp"

namespace noisefloor {
namespace live_code_bench {
namespace {

using namespace harness;

/// An answer's place is its record's offset times this, plus its position in the record's lists.
constexpr std::uint64_t places_per_record = limits::answers_per_question;

bool recognises(const FileHead& head) {
  const JsonValue& first = head.json.first();
  return head.json.is_array() && first.has("question_id") && first["graded_list"].is_array();
}

/// The harness writes <model>/Scenario.<scenario>_<samples>_<temperature>_eval_all.json.
std::string run_name(const std::string& file) {
  const bool in_model_folder = file_name(file).starts_with("Scenario.") && !folder_of(file).empty();
  return run_name_from_path(in_model_folder ? std::string(folder_of(file)) + "/results" : file);
}

/// Predicting a test's output and executing code each ask several questions about one problem.
std::string id_of(const Recording& recording, const JsonValue& record) {
  std::string id = id_in(recording, record, "question_id");
  if (record.has("test_id")) return id + "/" + id_in(recording, record, "test_id");
  if (record.has("code") && record.has("id")) return id + "/" + id_in(recording, record, "id");
  return id;
}

std::string question_text(const JsonValue& record) {
  std::vector<std::string> parts;
  for (const char* key : {"question_content", "starter_code", "code", "input"}) {
    if (std::string part = words_of(record[key]); !part.empty()) parts.push_back(std::move(part));
  }
  return join(parts, "\n\n");
}

std::string element_words(const JsonValue& list, std::size_t index) {
  return list.is_array() && index < list.children.size() ? words_of(list.children[index]) : "";
}

/// A sample's metadata is JSON, usually inside a string.
Status status_of(std::string_view metadata) {
  const auto has_code = [&](int code) {
    return metadata.contains(formatted("\"error_code\": {}", code)) ||
           metadata.contains(formatted("\"error_code\":{}", code));
  };
  constexpr int time_limit_exceeded = -3;
  constexpr int test_runner_error = -5;
  if (has_code(test_runner_error)) return Status::errored;
  return has_code(time_limit_exceeded) ? Status::timed_out : Status::scored;
}

Evidence evidence_at(const SourcePtr& source, std::uint64_t place) {
  const JsonValue record =
      record_at(source, place / places_per_record,
                {"question_content", "starter_code", "code", "input", "output", "output_list"});
  return {question_text(record), words_of(record["output"]),
          element_words(record["output_list"], place % places_per_record)};
}

void add_problem(Recording& recording, Measure& measure, const JsonValue& record,
                 std::uint64_t place) {
  const std::string id = id_of(recording, record);
  const Index question = recording.question(id, record.line);
  const JsonValue& grades = record["graded_list"];
  const auto is_grade = [](const JsonValue& grade) { return grade.kind == JsonKind::boolean; };
  if (!grades.is_array() || !std::ranges::all_of(grades.children, is_grade)) {
    recording.refuse_at(record.line, "bad_score",
                        formatted("The \"graded_list\" of {} should be a list of true and false. "
                                  "Give the file as LiveCodeBench wrote it.",
                                  quote(id)));
  }
  if (grades.children.size() > places_per_record) {
    recording.refuse_at(
        record.line, "too_large",
        formatted("{} has more than {} answers, the limit.", quote(id), whole(places_per_record)));
  }
  recording.traits_of(question).inferred_cluster = recording.label(record["contest_id"].id());
  for (const char* key : {"difficulty", "platform"}) recording.add_tag(question, record[key].text);
  const std::string text = question_text(record);
  const Index content = text.empty() ? none : recording.label(signature("livecodebench", text));
  for (std::size_t i = 0; i < grades.children.size(); ++i) {
    measure.add({question, grades.children[i].line, grades.children[i].is_true() ? 1.0 : 0.0},
                {.sample = recording.label(std::to_string(i + 1)),
                 .content = content,
                 .scorer = recording.label("livecodebench:graded"),
                 .status = status_of(element_words(record["metadata"], i)),
                 .place = (place * places_per_record) + i});
  }
}

void read(const FileHead& head, const Columns& /*columns*/, Recording& recording) {
  recording.inferred_cluster_noun = "contest";
  Measure& measure = add_unnamed_run(recording, run_name(recording.file)).measure();
  Count stated{0, 0};
  JsonCursor json(head.source);
  for_each_record(json, [&] {
    const std::uint64_t place = json.place();
    const JsonValue record = json.pick({"question_id", "test_id", "id", "contest_id", "difficulty",
                                        "platform", "question_content", "starter_code", "code",
                                        "input", "graded_list", "pass@1", "metadata"});
    add_problem(recording, measure, record, place);
    if (const auto rate = record["pass@1"].number()) {
      stated.passed += *rate;
      stated.total += 1;
    }
  });
  if (stated.total == recording.questions.size()) measure.stated = StatedScore{stated.rate()};
  recording.evidence = std::bind_front(evidence_at, head.source);
}

bool recognises_companion(const FileHead& head) {
  const JsonValue& first = head.json.first();
  const bool is_ungraded = first.has("contest_id") && first["output_list"].is_array();
  const bool is_summary = first.has("pass@1") && first["detail"].is_object();
  return head.json.is_array() && (is_ungraded || is_summary);
}

void read_companion(const FileHead& /*head*/, const Columns& /*columns*/, Recording& recording) {
  refuse_companion(recording, "a LiveCodeBench file without grades by question id",
                   "the one ending in _eval_all.json, which --evaluate writes");
}

}  // namespace
}  // namespace live_code_bench

const Format live_code_bench_results{"LiveCodeBench results", FormatKind::harness,
                                     live_code_bench::recognises, live_code_bench::read};
const Format live_code_bench_companion{"LiveCodeBench companion", FormatKind::companion,
                                       live_code_bench::recognises_companion,
                                       live_code_bench::read_companion};

}  // namespace noisefloor
