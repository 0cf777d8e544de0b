// Operations that hand back the runs themselves.
#include <algorithm>
#include <map>
#include <set>

#include "api/fixed.hpp"
#include "api/metrics/choose.hpp"
#include "api/operations.hpp"
#include "estimate/choose.hpp"
#include "read/arrays.hpp"
#include "read/assemble/named_repeats.hpp"
#include "report/csv.hpp"
#include "report/label_sheet.hpp"
#include "scores/statistic.hpp"

namespace noisefloor {
namespace {

constexpr int report_version = 1;
constexpr std::size_t report_evidence_bytes = 20U << 20U;

void check_exportable(const Run& run) {
  if (run.is_total()) {
    refuse({.code = "totals_only",
            .message = "A count does not say which questions passed, so it has no rows.",
            .file = run.account.files.front()});
  }
  if (run.is<PassList>()) {
    refuse(
        {.code = "total_needed",
         .message = formatted(
             "{} lists only what was resolved. Give the total, the benchmark or the list of tasks.",
             quote(run.name)),
         .field = "total",
         .options = {{"total"}, {"benchmark"}, {"tasks"}}});
  }
}

/// A doubt that only another column of the source can settle would stay in its export for good.
void check_reading_is_settled(const Run& run) {
  for (const Note& note : run.account.notes) {
    const auto names_column = [](const Choice& it) { return it.option.ends_with("_col"); };
    if (note.severity() == Severity::serious && !note.choices.empty() &&
        std::ranges::all_of(note.choices, names_column))
      refuse_for(note.after(formatted("{}: ", run.name)));
  }
}

/// Whether the runs are files of the same names in several folders, as in base/math.csv,
/// base/code.csv, tuned/math.csv and tuned/code.csv.
bool has_folder_for_each_run(Sources& sources, Request& request) {
  std::map<std::string, std::set<std::string_view>> folders_by_name;
  const std::vector<Input> inputs = sources.inputs(request);
  if (are_arrays(inputs)) return false;
  const auto runs = gather_all(sources.recordings, inputs, columns_option(request));
  for (const FoundRun& run : runs) {
    const Piece& piece = run.pieces.front();
    if (piece.run->name_is_stated || !piece.benchmark.empty() || piece.recording->runs.size() > 1)
      return false;
    folders_by_name[std::string(file_stem(seed_in_path(piece.recording->file).rest))].insert(
        folder_of(piece.recording->file));
  }
  const auto is_in_several = [](const auto& it) { return it.second.size() > 1; };
  return std::ranges::count_if(folders_by_name, is_in_several) > 1;
}

/// Reads the runs as the command does that makes the most of them: benchmarks as a suite, and
/// battles as a leaderboard.
const Scores& scores_to_export(Workspace& workspace, Request& request) {
  const auto read_as = [&](const char* command) -> const Scores& {
    request.set_subject(command);
    return workspace.load(request, Selection::all).scores;
  };
  if (request.has("to_label")) return read_as("");
  if (request.chosen("errors") == "skip") {
    refuse_option("errors",
                  "An export keeps the answers that errored, and marks them. Leave them out when "
                  "you read it.",
                  "option_does_not_apply");
  }
  const Scores* scores = nullptr;
  try {
    scores = &read_as("");
  } catch (const InputError& error) {
    if (!is_one_of(error.problem().code.name(),
                   {"directions_differ", "grading_conflict", "scales_differ"}))
      throw;
    // A suite's benchmarks may be unlike.
    if (read_as("suite").benchmarks.size() < 2) throw;
    return workspace.loaded->scores;
  }
  if (scores->benchmarks.empty() && scores->runs.size() > 3 &&
      has_folder_for_each_run(workspace.sources, request))
    return read_as("suite");
  const auto has_battles = [](const Run& run) {
    return std::ranges::all_of(run.answers().parts,
                               [](const Part& it) { return it.recording->are_battles; });
  };
  const bool needs_answers = request.has("labels") || request.has("label_col") ||
                             request.has("missing") || request.has("total") ||
                             request.has("rescale") || request.has("score_direction");
  if (scores->is_of_games() && !needs_answers && std::ranges::all_of(scores->runs, has_battles))
    return read_as("leaderboard");
  return *scores;
}

Json sheet_result(Request& request, const Scores& scores, std::int64_t wanted, std::uint64_t seed,
                  LabelDesign design) {
  for (const Run& run : scores.runs) check_exportable(run);
  const LabelSheet sheet = label_sheet(scores, wanted, seed, design);
  Json result{{"runs", mapped(scores.runs,
                              [](const Run& run) {
                                return Json{{"run", run.name}, {"account", account_json(run)}};
                              })},
              {"rows", sheet.rows},
              {"notes", Json::array()},
              {"csv", sheet.csv}};
  request.present(
      result,
      {"To label", "neutral",
       formatted("{} to {}, drawn {} with seed {}. Fill in the column \"label\" on the "
                 "scale of the judge's scores, and give the sheet back as the labels.",
                 counted(sheet.rows, "answer"), counted(sheet.questions, "question"),
                 design == LabelDesign::random ? "at random" : "by the judge's verdict", seed)});
  return result;
}

bool has_evidence(const Scores& scores) {
  return std::ranges::any_of(scores.runs, [](const Run& run) {
    return std::ranges::any_of(run.answers().parts,
                               [](const Part& part) { return bool{part.recording->evidence}; });
  });
}

/// As many questions' words as fit, those on which the runs differ first.
void add_evidence(const Ledger& ledger, Json& report) {
  const Scores& scores = ledger.scores();
  Json& entries = report["evidence"] = Json::array();
  if (!has_evidence(scores)) return;
  std::vector<Index> questions = all_questions(scores);
  std::ranges::stable_partition(
      questions, [&](Index question) { return ledger.difference(question).value_or(0) != 0; });
  std::size_t bytes = 0;
  for (const Index question : questions) {
    if (bytes > report_evidence_bytes) break;
    Json entry = evidence_json(scores, question);
    entry["id"] = scores.questions[question];
    bytes += entry.dump(-1, ' ', false, Json::error_handler_t::replace).size();
    entries.push_back(std::move(entry));
  }
  if (entries.size() == questions.size()) return;
  report["notes"].push_back(
      Note{"evidence_cut",
           formatted("The report has the text of {} of its {}, to stay under {} MB of it.",
                     whole(entries.size()), counted(questions.size(), "question"),
                     report_evidence_bytes >> 20U)});
}

Json request_for_table(const char* op, const std::string& csv, const Json& options) {
  const Json source{{"name", "report.csv"}, {"text", csv}};
  return {{"op", op},
          {"runs", Json::array({{{"sources", Json::array({source})}}})},
          {"options", options}};
}

/// A suite's findings without what says how its files were read.
Json suite_figures(Json findings) {
  for (Json& run : findings["runs"]) run.erase("account");
  return {findings["verdict"], findings["benchmarks"], findings["runs"]};
}

/// The request for a suite of totals, if a table of them gives the same figures; or null.
Json totals_request(Workspace& workspace, const Request& original, const Json& findings) try {
  const Scores& scores = workspace.loaded->scores;
  if (!std::ranges::all_of(scores.runs, &Run::is<Totals>)) return nullptr;
  Json options = Json::object();
  for (const char* name :
       {"alpha", "confidence", "scope", "against", "weights", "average_only", "ordered"}) {
    if (original.has(name)) options[name] = original.options().at(name);
  }
  Json asked = request_for_table("suite", totals_csv(scores), options);
  Request again(asked);
  again.allow(operations::suite);
  return suite_figures(answer_suite(workspace, again)) == suite_figures(findings) ? asked : Json();
} catch (const InputError&) {
  return nullptr;
}

/// The request with which the report's page opens its ledger. Counts have none.
Json ledger_request(const Scores& scores, CsvExtras extras) {
  if (scores.is_tally() ||
      std::ranges::any_of(scores.runs, [](const Run& run) { return run.answers().all.empty(); }))
    return nullptr;
  Json options{{"allow_incomplete", true}, {"ignore_conflicts", true}};
  if (const std::string name = statistic_name(scores.spec); !name.empty())
    options["statistic"] = name;
  if (scores.are_unpaired) options["unpaired"] = true;
  // The findings have settled what a question that is short of tries counts for.
  if (scores.as<OverTries>() != nullptr) options["missing"] = "skip";
  if (const auto* metric = scores.as<ClassMetric>()) {
    options["metric"] = class_metric_names.at(std::to_underlying(*metric));
    if (scores.classes.positive != none)
      options["positive"] = scores.classes.names[scores.classes.positive];
  }
  return request_for_table(scores.runs.size() == 1 ? "summarize" : "compare",
                           scores_csv(scores, extras), options);
}

/// So that a reader who adds a run gets the same tests, and no conflict is waived for them.
void keep_board_options(Request& request, const Json& board, Json& options) {
  options.erase("ignore_conflicts");
  for (const Option& option : all_options()) {
    const std::string name(option.name);
    const bool is_in_form =
        (option.operations & operations::leaderboard) != 0 && !option.field.label.empty();
    // The runs are saved as they were read, and the level of confidence as `alpha`.
    const bool is_spent = (option.operations & operations::reads) != 0 || name == "confidence";
    if (is_in_form &&
        (!is_spent || is_one_of(name, {"ignore_conflicts", "weights", "missing", "errors",
                                       "retries", "labelled", "attempted_all", "ordered"})) &&
        request.has(name))
      options[name] = request.option(name);
  }
  if (request.has("step_col"))
    options["step_col"] = request.option("step_col") == no_column ? no_column : run_names;
  options["alpha"] = board["alpha"];
}

}  // namespace

Json answer_import(Workspace& workspace, Request& request) {
  if (request.has("to_run")) return answer_part(workspace, request);
  const bool as_counts = request.flag("counts");
  if (as_counts && request.has("to_label"))
    refuse_option("counts", "An import writes one thing. This does not go with a sheet to label.");
  const bool is_follow_up = !request.subject().empty();
  const Scores& scores =
      is_follow_up ? scores_followed_up(workspace, request) : scores_to_export(workspace, request);
  const auto to_label = request.count("to_label");
  const auto seed = request.count("seed");
  if (!to_label && request.has("seed") && !is_follow_up)
    refuse_option("seed", "This is for a sample to label or to run, which was not asked for.");
  const LabelDesign design = request.choice<LabelDesign>("labelled").value_or(LabelDesign::random);
  request.finish();
  if (to_label)
    return sheet_result(request, scores, *to_label, static_cast<std::uint64_t>(*seed), design);
  Notes notes = scores.notes;
  Json runs = Json::array();
  std::size_t rows = scores.is_rated() ? scores.as<Battles>()->size() : 0;
  for (const Run& run : scores.runs) {
    check_exportable(run);
    check_reading_is_settled(run);
    runs.push_back({{"run", run.name}, {"account", account_json(run)}});
    add_account_notes(run, run.name, notes);
    rows += run.answers().all.size();
  }
  const auto has_placeholder = [&](const Run& run) {
    return !run.answers().all.empty() &&
           run.answers().starts[scores.named] < run.answers().all.size();
  };
  if (std::ranges::any_of(scores.runs, has_placeholder)) {
    notes.push_back({"placeholders",
                     formatted("{} that no run names stand as placeholders. The list of "
                               "tasks would name them.",
                               counted(scores.questions.size() - scores.named, "question")),
                     {},
                     {{"tasks"}}});
  }
  Json result = with_spare_capacity({{"runs", runs}, {"rows", rows}, {"notes", notes}});
  if (as_counts) require_countable(request, scores);
  const auto table = [&] {
    return as_counts ? counts_csv(scores) : scores_csv(scores, CsvExtras::text);
  };
  result["csv"] = scores.is_rated() ? battles_csv(scores) : table();
  const Account& first = scores.runs.front().account;
  const bool could_be_counts = !as_counts && scores.runs.size() == 1 &&
                               first.answers > first.questions &&
                               scores.metric.kind == MetricKind::pass_fail;
  const std::string advice =
      could_be_counts ? "To commit it as a reference, ask for counts: one row for each question."
                      : "";
  request.present(result,
                  {"Imported",
                   "neutral",
                   formatted("{} of {}.", counted(rows, !scores.is_rated() ? "answer" : "battle"),
                             counted(scores.runs.size(), "run")),
                   notes,
                   {},
                   advice});
  return result;
}

Json answer_report(Workspace& workspace, Request& request) {
  request.add_rendering("view");
  request.add_rendering("markdown");
  const bool is_summary = request.subject() == "summarize";
  Json report = with_spare_capacity(
      {{"format", "noisefloor-report"}, {"version", report_version}, {"notes", Json::array()}});
  if (request.subject() == "suite") {
    request.set_default("latex", true);
    request.set_default("csv", true);
    request.set_default("markdown_table", true);
    report["findings"] = answer_suite(workspace, request);
    report["ledger"] = ledger_request(workspace.loaded->scores, CsvExtras::nothing);
    if (report["ledger"].is_null()) {
      report["ledger"] = totals_request(workspace, request, report["findings"]);
    } else {
      report["ledger"]["op"] = "suite";
    }
    report["evidence"] = Json::array();
    return report;
  }
  if (request.subject() == "leaderboard") {
    request.set_default("brief", true);
    report["findings"] = answer_leaderboard(workspace, request);
    report["ledger"] = ledger_request(workspace.loaded->scores, CsvExtras::nothing);
    if (report["ledger"].is_object())
      keep_board_options(request, report["findings"], report["ledger"]["options"]);
    report["evidence"] = Json::array();
    return report;
  }
  report["findings"] =
      is_summary ? answer_summarize(workspace, request) : answer_compare(workspace, request);
  if (wants_several_metrics(request)) {
    report.update({{"ledger", nullptr}, {"evidence", Json::array()}});
    return report;
  }
  const Ledger& ledger = workspace.ledger();
  report["ledger"] = ledger_request(ledger.scores(), CsvExtras::origins);
  add_evidence(ledger, report);
  return report;
}

}  // namespace noisefloor
