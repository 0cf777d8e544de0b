// promptfoo's output: a grid with a test in each row, and a provider and prompt in each column.
// Version 3 lists its cells with their indexes. Version 2 lists them without, and has the grid too.
//
// Output versions 2 and 3 are read, and so is `-o out.jsonl`. Each provider and prompt is a run:
// `noisefloor compare out.json` compares a file's two, and `--model-a` and `--model-b` choose
// among more.
// - Questions. A test is known by its `description`, or else by its `vars`. Tests that share a
//   description are told apart by their variables, then by their assertions. Tests that are alike
//   in all three are repeats as far as their `repeatGroupId`, the test's `options.repeat` or the
//   run's `--repeat` says, and otherwise numbered. Variables that promptfoo fills in as it runs
//   (`_conversation`, `sessionId`, `storeOutputAs`, `transformVars`) are ignored. A file that
//   redacts what tells its tests apart, and does not state its repeats, is refused.
// - Metrics are `success`, `score` and each named score. A named score covers only the answers
//   that have it. promptfoo weighs it by assertions; where that differs, a note gives both
//   figures.
// - Errors are results with `failureReason` 2 or, before that field, failures that were never
//   graded; and failures in which a model that was to grade gave an error or no verdict.
// - Conflicts. Between two files, a test with other variables under one description, or with other
//   assertions, threshold or grader, is a conflict.
// - Incomplete: fewer results than the prompt's own counts, or tests that the limit on total time
//   kept from running, or an HTTP status at which promptfoo gives up. An interrupted evaluation's
//   counts agree with its results, so it reads as a run of fewer questions.
#include <set>

#include "read/formats.hpp"
#include "read/formats/harness_record.hpp"
#include "read/formats/promptfoo/grid.hpp"
#include "read/stated.hpp"

namespace noisefloor {
namespace promptfoo {
namespace {

using namespace harness;

bool is_summary(const JsonValue& json) {
  const JsonValue& first = json["results"].first();
  return json["version"].number() && json["results"].is_array() &&
         ((first.has("success") && first.has("prompt")) || json["stats"].has("successes"));
}

bool is_result(const JsonValue& json) {
  return json.has("promptIdx") && json.has("testIdx") && json.has("success");
}

bool recognises(const FileHead& head) {
  return is_summary(head.json["results"]) || is_summary(head.json) || is_result(head.json);
}

/// The first that is not blank.
std::string text_among(const JsonValue& json, std::initializer_list<std::string_view> keys) {
  for (const std::string_view key : keys) {
    if (!trim(json[key].text).empty()) return std::string(trim(json[key].text));
  }
  return "";
}

class Reader {
 public:
  Reader(const SourcePtr& source, Recording& recording) : json_(source), recording_(recording) {}

  void read_lines() {
    while (json_.next_document()) read_result();
  }

  void read_document() {
    json_.next_document();
    read_summary(true);
    json_.expect_end();
  }

  void add_runs() {
    Grid& grid = tabled_.columns.empty() ? listed_ : tabled_;
    std::set<std::string> prompts;
    for (auto& [index, column] : grid.columns) {
      const JsonValue& header = header_of(index);
      if (column.provider.empty()) column.provider = text_among(header, {"provider"});
      if (column.prompt.empty()) column.prompt = text_among(header, {"label", "display", "raw"});
      prompts.insert(column.prompt);
    }
    const auto identities = grid.tests.identities(configured_);
    std::set<std::string_view> redacted;
    for (const Identity& it : identities) {
      if (configured_.repeat || grid.tests.has_repeat_groups() || !it.id.contains("[REDACTED]") ||
          redacted.insert(it.id).second)
        continue;
      recording_.refuse_at(
          0, "names_cut",
          "promptfoo has redacted what tells its tests apart, and this file does not say how often "
          "each was repeated. Give each test a description, or give the file of -o out.json.");
    }
    for (const auto& [index, column] : grid.columns) {
      RecordedRun& run = recording_.runs.emplace_back(name_of(column, prompts.size() > 1));
      for (const Cell& cell : column.cells) add_answer(run, cell, identities[cell.test], grid);
      account_for(run, column, header_of(index)["metrics"]);
      if (run.incomplete.empty()) run.incomplete = why_given_up(grid);
    }
  }

 private:
  /// promptfoo ends an evaluation at the first of some HTTP statuses, with only the calls that are
  /// under way still to come. Earlier versions went on, and so may have many.
  [[nodiscard]] std::string why_given_up(const Grid& grid) const {
    const bool has_all_tests =
        configured_tests_ > 0 &&
        grid.tests.size() == configured_tests_ * configured_.repeat.value_or(1);
    if (fatal_statuses_.empty() || fatal_statuses_.size() > concurrency_ || has_all_tests)
      return "";
    return formatted(
        "promptfoo stops when its target answers with HTTP {}, as it did here, so some tests may "
        "not have run.",
        fatal_statuses_.front());
  }

  /// The command line wraps the summary in "results"; the library returns it bare.
  void read_summary(bool may_be_wrapped) {
    json_.members([&](std::string_view key) {
      if (key == "results" && may_be_wrapped && json_.kind() == JsonKind::object) {
        read_summary(false);
      } else if (key == "results") {
        json_.elements([&] { read_result(); });
      } else if (is_one_of(key, {"config", "runtimeOptions"}) && json_.kind() == JsonKind::object) {
        read_settings(key == "config");
      } else if (key == "prompts" && headers_.is_absent()) {
        headers_ = json_.value();
      } else if (key == "table" && json_.kind() == JsonKind::object) {
        read_table();
      }
    });
  }

  void read_settings(bool is_config) {
    const JsonValue settings =
        json_.pick({"repeat", "evaluateOptions", "tests", "defaultTest", "maxConcurrency"});
    concurrency_ = std::max(
        concurrency_,
        (is_config ? settings["evaluateOptions"] : settings)["maxConcurrency"].count().value_or(0));
    if (settings["tests"].is_array())
      configured_tests_ = std::ranges::count_if(settings["tests"].children, &JsonValue::is_object);
    const auto repeat = repeat_in(is_config ? settings["evaluateOptions"] : settings);
    // The command line's number overrides the configuration's.
    if (repeat && !(is_config && configured_.repeat)) configured_.repeat = repeat;
    for (const JsonValue& test : settings["tests"].children) {
      for (const JsonValue* of : {&test, &settings["defaultTest"]}) {
        for (const JsonValue& var : (*of)["vars"].children) configured_.var_names.insert(var.key);
      }
    }
  }

  void read_result() {
    const std::uint64_t place = json_.place();
    const JsonValue result =
        json_.pick({"promptIdx", "testIdx", "provider", "prompt", "testCase", "vars", "success",
                    "score", "namedScores", "error", "failureReason", "gradingResult", "cost",
                    "latencyMs", "response", "repeatGroupId"});
    if (const std::string& status = result["response"]["metadata"]["http"]["status"].text;
        is_one_of(status, {"401", "403", "404", "501"}))
      fatal_statuses_.push_back(status);
    const std::string provider = result["provider"].is_object()
                                     ? text_among(result["provider"], {"label", "id"})
                                     : result["provider"].text;
    const std::string prompt = text_among(result["prompt"], {"label", "display"});
    const auto index = result["promptIdx"].count();
    has_indexes_ = has_indexes_ && index;
    Column& column =
        listed_.columns
            .try_emplace(index ? *index : unindexed_columns_.intern(provider + "\n" + prompt),
                         Column{provider, prompt})
            .first->second;
    const Index test = listed_.test_keys.intern(
        result["testIdx"].is_scalar() ? result["testIdx"].id()
                                      : formatted("result {}", listed_.tests.size() + 1));
    if (test == listed_.tests.size()) {
      const JsonValue& test_case = result["testCase"];
      listed_.tests.add(test_case, test_case.has("vars") ? test_case["vars"] : result["vars"],
                        test_case["description"], result["testIdx"].count().value_or(test),
                        result["repeatGroupId"].text);
    }
    add_cell(recording_, column, test, result, "success", place);
  }

  void read_table() {
    JsonValue head;
    json_.members([&](std::string_view key) {
      if (key == "head") head = json_.pick({"prompts", "vars"});
      if (key == "body") json_.elements([&] { read_table_row(head["vars"]); });
    });
    if (head.has("prompts")) headers_ = head["prompts"];
  }

  void read_table_row(const JsonValue& var_names) {
    if (json_.kind() == JsonKind::null) return;
    const Index test = tabled_.test_keys.intern(std::to_string(tabled_.tests.size()));
    JsonValue row{.kind = JsonKind::object};
    json_.members([&](std::string_view key) {
      if (is_one_of(key, {"test", "vars", "description"})) json_.keep(row, key);
      if (key == "outputs") read_outputs(test);
    });
    JsonValue vars = row["test"]["vars"];
    if (vars.is_absent()) {
      vars = row["vars"];
      for (std::size_t i = 0; i < vars.children.size(); ++i) {
        vars.children[i].key =
            i < var_names.children.size() ? var_names.children[i].text : std::to_string(i + 1);
      }
    }
    tabled_.tests.add(row["test"], vars, row["description"], test);
  }

  void read_outputs(Index test) {
    std::size_t index = 0;
    json_.elements([&] {
      const std::size_t column = index++;
      if (json_.kind() == JsonKind::null) return;
      const std::uint64_t place = json_.place();
      const JsonValue output =
          json_.pick({"pass", "score", "namedScores", "failureReason", "gradingResult", "cost",
                      "latencyMs", "tokenUsage", "response"});
      add_cell(recording_, tabled_.columns[column], test, output, "pass", place);
    });
  }

  [[nodiscard]] const JsonValue& header_of(std::size_t column) const {
    static const JsonValue unknown;
    const bool is_in_order = has_indexes_ || !tabled_.columns.empty();
    return is_in_order && column < headers_.children.size() ? headers_.children[column] : unknown;
  }

  [[nodiscard]] std::string name_of(const Column& column, bool prompts_differ) const {
    std::string provider =
        column.provider.empty() ? run_name_from_path(recording_.file) : column.provider;
    if (!prompts_differ) return provider;
    const std::string_view prompt = column.prompt;
    return formatted("{} / {}", provider,
                     shortened(prompt.substr(0, prompt.find_first_of("\r\n")), 60));
  }

  void add_answer(RecordedRun& run, const Cell& cell, const Identity& identity, const Grid& grid) {
    const Index question = recording_.question(identity.id, cell.line);
    run.measure({{"metric", "success"}});
    if (!cell.was_run) return;
    for (const auto& [metric, score] : cell.scores) {
      run.measure({{"metric", metric}})
          .add({question, cell.line, score}, {.sample = recording_.label(grid.test_keys[cell.test]),
                                              .content = recording_.label(identity.content),
                                              .scorer = recording_.label("promptfoo:" + metric),
                                              .settings = recording_.label(identity.settings),
                                              .extras = cell.extras,
                                              .status = cell.status,
                                              .place = cell.place});
    }
  }

  void account_for(RecordedRun& run, const Column& column, const JsonValue& metrics) const {
    Measure& success = run.measure({{"metric", "success"}});
    const std::size_t answers = success.rows.size();
    for (Measure& measure : run.measures) measure.expect(mapped(success.rows, &Row::question));
    double stated = 0;
    for (const char* key : {"testPassCount", "testFailCount", "testErrorCount"}) {
      stated += static_cast<double>(metrics[key].count().value_or(0));
    }
    const double planned = std::max(stated, static_cast<double>(column.cells.size()));
    if (static_cast<double>(answers) < planned) {
      run.incomplete = formatted("It has {} of the {} for {}.", whole(answers),
                                 counted(planned, "result"), quote(run.name));
    } else if (const auto passes = metrics["testPassCount"].number(); passes && stated > 0) {
      // Early versions count no errors.
      if (metrics.has("testErrorCount"))
        check_stated_count(recording_, "result", stated, static_cast<double>(answers), run.notes);
      for (Measure& measure : run.measures) {
        const std::string& name = measure.facets.front().value;
        if (metrics["namedScores"].has(name) && !is_one_of(name, {"success", "score"})) {
          note_named_figure(measure, metrics);
        } else if (std::ranges::equal(measure.rows, success.rows, {}, &Row::score, &Row::score)) {
          // Metrics that agree are not asked about, so either may stand for "success".
          state_mean_of_answers(measure, *passes / stated);
        }
      }
    }
    if (column.unchecked_passes > 0) {
      run.notes.push_back({"no_assertions", counted(column.unchecked_passes, "answer") +
                                                " passed with no assertion to check."});
    }
  }

  JsonCursor json_;
  Recording& recording_;
  Grid listed_;
  Grid tabled_;
  JsonValue headers_;
  Names unindexed_columns_;
  Configured configured_;
  bool has_indexes_ = true;
  std::size_t configured_tests_ = 0;
  std::size_t concurrency_ = 4;  ///< promptfoo's default, or more
  std::vector<std::string> fatal_statuses_;
};

Evidence evidence_at(const SourcePtr& source, std::uint64_t place) {
  const JsonValue cell =
      record_at(source, place, {"vars", "prompt", "testCase", "response", "error", "text"});
  if (cell.has("text")) return {words_of(cell["prompt"]), "", words_of(cell["text"])};
  std::vector<std::string> vars;
  for (const JsonValue& var : cell["vars"].children) vars.push_back(var.key + ": " + words_of(var));
  const JsonValue& output = cell["response"]["output"];
  return {vars.empty() ? words_of(cell["prompt"]["raw"]) : join(vars, "\n"),
          words_of(cell["testCase"]["assert"]),
          words_of(output.is_nothing() ? cell["error"] : output)};
}

bool recognises_csv(const FileHead& head) {
  return head.text.substr(0, 100'000).contains("Status,Score,Named Scores,Grader Reason");
}

void refuse_csv(const FileHead& /*head*/, const Columns& /*columns*/, Recording& recording) {
  refuse_companion(recording, "promptfoo's CSV, which does not tell repeats from tests",
                   "the file that promptfoo writes with -o out.json");
}

void read(const FileHead& head, const Columns& columns, Recording& recording) {
  harness::offer_costs(recording, columns);
  Reader reader(head.source, recording);
  if (is_result(head.json)) {
    reader.read_lines();
  } else {
    reader.read_document();
  }
  reader.add_runs();
  recording.evidence = std::bind_front(evidence_at, head.source);
}

}  // namespace
}  // namespace promptfoo

const Format promptfoo_csv{"promptfoo CSV", FormatKind::companion, promptfoo::recognises_csv,
                           promptfoo::refuse_csv};
const Format promptfoo_output{"promptfoo output", FormatKind::harness, promptfoo::recognises,
                              promptfoo::read};

}  // namespace noisefloor
