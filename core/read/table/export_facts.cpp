#include "read/table/export_facts.hpp"

#include "read/text/json_cursor.hpp"
#include "read/text/score_text.hpp"
#include "scores/csv_cell.hpp"

namespace noisefloor {
namespace {

JsonValue facts_object(const Recording& recording, std::string_view cell, std::uint32_t line) {
  const auto refuse_cell = [&] {
    recording.refuse_at(line, "bad_json", "This run_facts is not as Noisefloor wrote it.");
  };
  JsonValue facts;
  try {
    facts = read_json(std::make_shared<MemorySource>(recording.file, std::string(cell)));
  } catch (const InputError&) {
    refuse_cell();
  }
  if (!facts.is_object()) refuse_cell();
  return facts;
}

void add_exported_notes(const JsonValue& listed, Notes& notes) {
  for (const JsonValue& entry : listed.children) {
    const auto code = Code::find(entry["code"].text);
    if (!code || std::ranges::contains(notes, entry["message"].text, &Note::message)) continue;
    Note& note = notes.emplace_back(*code, entry["message"].text);
    if (entry["settled"].is_true()) note.weight = Severity::warning;
    for (const JsonValue& choice : entry["choices"].children)
      note.choices.push_back({choice["option"].text, choice["value"].text, choice["label"].text});
  }
}

}  // namespace

void read_export_facts(Recording& recording, RecordedRun& run, std::string_view cell,
                       std::string_view benchmark, std::uint32_t line) {
  const JsonValue json = facts_object(recording, cell, line);
  ExportFacts& facts = run.exported;
  const auto take = [&](const char* key, std::string& into) {
    if (!json.has(key)) return;
    if (!into.empty() && into != json[key].text) {
      recording.refuse_at(line, "conflicting_repeats",
                          formatted("The rows of {} come from exports that differ in their {}.",
                                    quote(run.name), replace_all(key, "_", " ")));
    }
    into = json[key].text;
  };
  if (json.has("metric")) facts.metric = json["metric"].text;
  if (json.has("benchmark_metric"))
    facts.benchmark_metric[std::string(benchmark)] = json["benchmark_metric"].text;
  take("class_metric", facts.class_metric);
  take("positive", facts.positive);
  take("cluster_noun", facts.cluster_noun);
  take("repeats", facts.repeats);
  if (json.has("undirected")) run.measures.front().undirected = json["undirected"].text;
  if (json.has("levels"))
    run.levels = mapped(json["levels"].children, [](const JsonValue& it) {
      return Facet{it["factor"].text, it["level"].text};
    });
  if (json.has("labelled")) facts.labelled = label_design_named(json["labelled"].text);
  if (const auto& cells = json["other_labels"].children; cells.size() == 4) {
    const auto count = [&](std::size_t at) {
      return std::max(0.0, parse_number(cells[at].text).value_or(0));
    };
    facts.other_labels = {count(0), count(1), count(2), count(3)};
  }
  recording.has_seeds |= json["has_seeds"].is_true();
  facts.lists_passes |= json["lists_passes"].is_true();
  recording.has_no_baseline |= json["has_no_baseline"].is_true();
  recording.is_tally |= json["is_tally"].is_true();
  if (json["ids_are_rows"].is_true()) {
    recording.why_unpaired = {.code = "choose_column",
                              .message =
                                  "Its ids are only the numbers of its source's rows. Are the "
                                  "runs' rows in the same order?",
                              .file = recording.file,
                              .choices = {{"question_col", "question_id", "Yes: pair by row"}}};
  }
  if (!facts.cluster_noun.empty()) recording.inferred_cluster_noun = facts.cluster_noun;
  add_exported_notes(json["notes"], facts.notes);
}

void check_export_version(const Recording& recording, std::string_view cell, std::uint32_t line) {
  if (parse_number(cell) > newest_csv_version) {
    recording.refuse_at(line, "newer_format",
                        "A newer Noisefloor wrote this file. Upgrade to read it.");
  }
}

}  // namespace noisefloor
