// Scores keyed by question: {id: score} for one run, or a {subject_id, responses: {id: score}} for
// each of many. A score may be {successes, trials}.
#include <algorithm>
#include <cmath>

#include "read/formats.hpp"
#include "read/formats/json_summary.hpp"
#include "read/propose/worked_choices.hpp"
#include "read/table/column_names.hpp"
#include "read/table/column_profile.hpp"
#include "read/table/score_cells.hpp"
#include "read/table/vocabulary.hpp"
#include "read/text/json_cursor.hpp"
#include "read/totals/text.hpp"

namespace noisefloor {
namespace {

constexpr std::size_t fewest_sure_questions = 10;
constexpr double highest_rating = 10;
constexpr std::ptrdiff_t metrics_before_questions = 3;

Measure read_map(JsonCursor& json, Recording& recording, ScoreCells& cells) {
  Measure measure;
  std::vector<bool> seen(recording.questions.size());
  json.members([&](std::string_view id) {
    const Row row{recording.question(id, json.line()), json.line(), 0};
    seen.resize(recording.questions.size());
    if (seen[row.question]) json.refuse_repeated(id);
    seen[row.question] = true;
    if (json.kind() == JsonKind::object) {
      const JsonValue count = json.pick({"successes", "trials"});
      cells.add_counted(measure, row, count["successes"].canonical(), count["trials"].canonical());
    } else if (json.kind() == JsonKind::array) {
      json.elements([&] { cells.add(measure, row, json.value().canonical()); });
    } else if (json.kind() != JsonKind::null) {
      cells.add(measure, row, trim(json.text()));
    }
  });
  return measure;
}

bool recognises_responses(const FileHead& head) {
  const JsonValue& record = head.json.is_array() ? head.json.first() : head.json;
  return record["responses"].is_object();
}

void read_responses(const FileHead& head, const Columns& columns, Recording& recording) {
  recording.same_name = SameName::one_run;
  JsonCursor json(head.source);
  ScoreCells cells(recording, columns);
  Names subjects;
  json.records([&] {
    json.kind();
    const std::uint32_t line = json.line();
    JsonValue subject{.kind = JsonKind::object};
    RecordedRun run{.name = "", .name_is_stated = true};
    json.members([&](std::string_view key) {
      if (key == "responses") run.measures.push_back(read_map(json, recording, cells));
      if (is_one_of(key, {"subject_id", "model"})) json.keep(subject, "name");
    });
    run.name = trim(subject["name"].id());
    if (run.name.empty() || run.measures.size() != 1) {
      recording.refuse_at(line, "missing_id", "A record needs one subject_id and one responses.");
    }
    if (subjects.intern(run.name) < recording.runs.size()) {
      recording.refuse_at(line, "duplicate_answer",
                          formatted("{} has a second record. Keep one.", quote(run.name)));
    }
    if (subjects.size() > limits::runs)
      recording.refuse_at(line, "too_large", over_limit(limits::runs, "runs"));
    recording.runs.push_back(std::move(run));
  });
  cells.finish();
}

/// Settings have names of their own, and no common scale: {"lr": 0.1, "batch": 32}.
bool holds_settings(const JsonValue& map) {
  const auto& members = map.children;
  if (are_numbered(map.keys())) return false;
  const auto has_value = [&](const auto& condition) {
    return std::ranges::any_of(members, [&](const JsonValue& it) {
      return it.number().has_value() && condition(*it.number());
    });
  };
  if (!has_value([](double it) { return it != 0 && it != 1; })) return false;
  const auto settings = std::ranges::count_if(
      members, [](const JsonValue& it) { return names_a_setting(plain_column_name(it.key)); });
  const bool has_small = has_value([](double it) { return it > 0 && it < 1; }) ||
                         std::ranges::count(members, JsonKind::boolean, &JsonValue::kind) > 0;
  return 3 * settings >= std::ssize(members) ||
         (members.size() < 20 && has_small && has_value([](double it) { return it > 10; }));
}

/// As "FAIL: no output" is. "Yes, because" is more likely a model's answer.
bool is_remarked_verdict(const JsonValue& member) {
  return member.kind == JsonKind::string && !parse_cell(member.text) &&
         opening_verdict(member.text) &&
         !vocabulary::booleans.has(lowercase(first_word(member.text)));
}

[[noreturn]] void ask_of_remarks(const JsonValue& map, const Recording& recording) {
  Names passes;
  for (const JsonValue& member : map.children) {
    if (opening_verdict(member.text) == 1)
      passes.intern(lowercase(first_word(member.text)) + std::string(and_any_remark));
  }
  if (passes.size() == 0) passes.intern(formatted("pass{}", and_any_remark));
  refuse({.code = "choose_column",
          .message = "Some verdicts have a remark. Does their first word decide?",
          .file = recording.file,
          .choices = {
              {"pass_values", join(passes.all(), ","), join(passes.all(), " or ") + " passes"}}});
}

/// A summary such as {"accuracy": 0.8, "n": 100} must not pass for two questions.
bool recognises_map(const FileHead& head) {
  const auto& members = head.json.children;
  const auto is_statistic = [](const JsonValue& member) {
    const std::string name = plain_column_name(member.key);
    return names_scores(name) || fit(name, Role::trials) != Fit::no || name.contains("stderr") ||
           vocabulary::summary_statistics.has(name) ||
           (names_a_size(member.key) && parse_size(member.text) > 1);
  };
  const auto is_score = [](const JsonValue& member) {
    return member.has("trials") || is_remarked_verdict(member) ||
           (member.is_scalar() && parse_score(trim(member.text)));
  };
  // One task's record, which has words beside its score, is no map of questions.
  const auto is_measure = [](const JsonValue& it) {
    return is_metric(meaning_of(plain_column_name(it.key)));
  };
  const auto is_word = [&](const JsonValue& it) {
    return it.kind == JsonKind::string && !is_score(it) && !is_no_score(it.text);
  };
  if (std::ranges::any_of(members, is_measure) && std::ranges::any_of(members, is_word))
    return false;
  return head.json.is_object() && std::ranges::none_of(members, is_statistic) &&
         !holds_settings(head.json) &&
         2 * std::ranges::count_if(members, is_score) > std::ssize(members);
}

/// A map of verdicts is taken from a folder. A map of other numbers is not, as it may be settings.
bool recognises_verdicts(const FileHead& head) {
  const auto is_verdict = [](const JsonValue& it) {
    return is_no_score(it.text) || parse_score(it.text) == 0 || parse_score(it.text) == 1;
  };
  return recognises_map(head) && are_numbered(head.json.keys()) &&
         std::ranges::all_of(head.json.children, is_verdict);
}

/// Fractions under metrics' names, or a few under any names with no numbering, are as often one
/// run's metrics as its questions.
bool may_hold_metrics(const JsonValue& map) {
  const auto& members = map.children;
  const auto fractions = std::ranges::count_if(members, [](const JsonValue& it) {
    return it.key.size() > 1 && it.number() && *it.number() != std::floor(*it.number());
  });
  const bool are_few = members.size() < fewest_sure_questions && !are_numbered(map.keys());
  // Whole numbers beyond any rating may count the answers of each kind.
  if (fractions == 0)
    return are_few && std::ranges::any_of(members, [](const JsonValue& it) {
             return it.number() > highest_rating;
           });
  const auto metrics = std::ranges::count_if(members, [](const JsonValue& it) {
    return is_metric(meaning_of(plain_column_name(it.key)));
  });
  return 2 * metrics >= std::ssize(members) ||
         (are_few && (metrics > 0 || fractions == std::ssize(members)));
}

[[noreturn]] void ask_if_metrics(const JsonValue& map, const Recording& recording) {
  Problem problem{.code = "choose_column",
                  .message = formatted("Are {} the metrics of a run, or its questions?",
                                       quote_some(mapped(map.children, &JsonValue::key))),
                  .file = recording.file};
  for (const JsonValue& member : map.children) {
    if (member.number())
      problem.choices.push_back({"score_col", member.key, member.key, {{"shape", "totals"}}});
  }
  const Preview row{mapped(map.children, &JsonValue::key),
                    {mapped(map.children, &JsonValue::text)}};
  const std::vector<Choice> worked = out_of_outcomes_choices(row);
  problem.choices.insert(problem.choices.begin(), worked.begin(), worked.end());
  const auto shown = std::min(std::ssize(problem.choices), metrics_before_questions);
  problem.choices.insert(problem.choices.begin() + shown, {"shape", "long", "They are questions"});
  refuse(problem);
}

void read_one_map(const FileHead& head, const Columns& columns, Recording& recording) {
  if (columns.pass_values.empty() && std::ranges::any_of(head.json.children, is_remarked_verdict))
    ask_of_remarks(head.json, recording);
  if (may_hold_metrics(head.json)) {
    if (columns.shape == Shape::totals || !columns.score.empty() || !columns.metrics.empty())
      return read_whole_as_total(head, columns, recording);
    if (!columns.shape) ask_if_metrics(head.json, recording);
    recording.columns.pinned = {{"shape", "long"}};
  }
  if (columns.shape == Shape::long_table) recording.options_used.emplace_back("shape");
  JsonCursor json(head.source);
  ScoreCells cells(recording, columns);
  json.next_document();
  Measure measure = read_map(json, recording, cells);
  json.expect_end();
  cells.finish();
  recording.runs.emplace_back(run_name_from_path(recording.file))
      .measures.push_back(std::move(measure));
}

}  // namespace

const Format responses_table{"responses by subject", FormatKind::table, recognises_responses,
                             read_responses};
const Format verdict_map{"scores by id", FormatKind::loose, recognises_verdicts, read_one_map};
const Format score_map{"scores by id", FormatKind::list, recognises_map, read_one_map};

}  // namespace noisefloor
