// The operation that shows how some files are read, and pins that in a settings file.
#include <algorithm>
#include <map>
#include <set>

#include "api/operations.hpp"
#include "api/readings.hpp"
#include "api/settings.hpp"
#include "api/trial_scores.hpp"
#include "report/views.hpp"

namespace noisefloor {
namespace {

using Pinned = std::map<std::string, std::string>;

/// Files that call a role by different names get them all, as in "em|hit". What cannot be said of
/// them all in one way is left out.
Pinned common_to(std::span<const Pinned> readings) {
  std::map<std::string, std::vector<std::string>> values;
  for (const Pinned& reading : readings) {
    for (const auto& [option, value] : reading) values[option].push_back(value);
  }
  Pinned common;
  for (auto& [option, all] : values) {
    const bool is_measure =
        std::ranges::find(all_options(), option, &Option::name)->field.fold == measures_fold;
    if (all.size() < readings.size() && !is_measure) continue;
    std::vector<std::string> distinct;
    for (const std::string& value : all) {
      if (!std::ranges::contains(distinct, value)) distinct.push_back(value);
    }
    const bool are_columns =
        option.ends_with("_col") && !std::ranges::contains(distinct, no_column);
    if (distinct.size() == 1 || are_columns || is_measure)
      common[option] = join(distinct, is_measure ? "," : "|");
  }
  return common;
}

/// The options that leave nothing to be proposed of each file that was read, by the file's name.
std::map<std::string, Pinned> pinned_by_file(const Scores& scores) {
  std::map<std::string, Pinned> by_file;
  for (const Run& run : scores.runs) {
    if (run.answers().parts.empty()) {
      for (const auto& [option, value] : run.account.columns.pinned)
        by_file[run.account.files.front()][option] = value;
    }
    for (const auto& [recording, measure] : run.answers().parts) {
      Pinned& pinned = by_file[recording->file];
      for (const auto& [option, value] : recording->columns.pinned) pinned[option] = value;
      for (const auto& [option, value] :
           recording->is_export ? std::vector<Facet>{} : measure->facets)
        pinned[option] = value;
    }
  }
  return by_file;
}

/// What the user has said of how to read the files, as a settings file can hold it.
Json said_of_reading(Request request) {
  Json said = Json::object();
  for (const Option& option : all_options()) {
    const std::string name(option.name);
    if ((option.operations & operations::read) == 0 ||
        (option.operations & operations::reads) == 0 || option.offered != Offered::everywhere ||
        option.type == OptionType::file || !request.has(name))
      continue;
    said[name] =
        option.type == OptionType::count ? Json(request.count(name)) : request.option(name);
  }
  return said;
}

/// So that a later file is refused if it was written to twice, or grades what was passed or failed.
void pin_kind_of_rows(const Scores& scores, Json& options) {
  if (std::ranges::any_of(scores.runs, &Run::is_total)) return;
  const auto has_repeats = [](const Run& run) {
    return std::ranges::contains(run.account.notes, Code("repeats_assumed"), &Note::code);
  };
  if (std::ranges::none_of(scores.runs, has_repeats)) options["same_id"] = "refuse";
  if (scores.metric.kind == MetricKind::pass_fail && scores.benchmarks.empty() &&
      options.contains("score_col"))
    options["score_range"] = "0:1";
}

struct PinnedReading {
  Json for_all;
  std::vector<Json> for_each{};
};

PinnedReading pinned_reading(Workspace& workspace, const Request& request) {
  const Scores& scores = workspace.loaded->scores;
  const std::map<std::string, Pinned> by_file = pinned_by_file(scores);
  const std::vector<Pinned> all = mapped(by_file, [](const auto& it) { return it.second; });
  PinnedReading reading{common_to(all)};
  // Of two files, each can have a reading of its own.
  const std::vector<Input> inputs = workspace.sources.inputs(request);
  for (const Input& input :
       inputs.size() == 2 && all.size() == 2 ? std::span(inputs) : std::span<const Input>{}) {
    Json& own = reading.for_each.emplace_back(Json::object());
    const auto& sources = input.repeats.front().sources;
    const auto found = sources.size() == 1 ? by_file.find(sources.front()->name()) : by_file.end();
    for (const auto& [option, value] : found == by_file.end() ? Pinned{} : found->second) {
      const bool is_shared = std::ranges::all_of(
          all, [&](const Pinned& it) { return it.contains(option) && it.at(option) == value; });
      if (is_shared ||
          std::ranges::find(all_options(), option, &Option::name)->field.fold != columns_fold)
        continue;
      own[option] = value;
      reading.for_all.erase(option);
    }
  }
  const auto is_table = [](const Pinned& it) {
    return it.contains("shape") && it.at("shape") != "games";
  };
  // A direction for all would override that of a benchmark which is added later.
  if (!all.empty() && std::ranges::all_of(all, is_table) && !scores.why_undirected &&
      scores.benchmarks.empty())
    reading.for_all["score_direction"] = scores.metric.lower_is_better ? "lower" : "higher";
  if (!all.empty() && std::ranges::all_of(all, is_table)) pin_kind_of_rows(scores, reading.for_all);
  const Json said = said_of_reading(request);
  for (const auto& [option, value] : said.items()) {
    const auto has_it = [&](const Json& own) { return own.contains(option); };
    if (std::ranges::none_of(reading.for_each, has_it)) reading.for_all[option] = value;
  }
  return reading;
}

/// Reads the files again by the settings alone, as a later job will.
void check_replay(Workspace& workspace, Request request, const std::string& settings) {
  const Json expected = trial_scores(*workspace.loaded->estimand);
  const Json said = said_of_reading(request);
  for (const auto& [option, value] : said.items()) request.remove(option);
  request.set("settings", {{"name", "the settings"}, {"text", settings}});
  apply_settings(workspace.sources, request, operations::read);
  workspace.read_runs(request, Selection::all);
  if (Json(trial_scores(*workspace.loaded->estimand)) != expected)
    refuse({"does_not_fit",
            "No one settings file reads all of these files as they were read here. Write one for "
            "each."});
}

Choice as_choice(const Json& options, const Estimand& estimand) {
  std::vector<Setting> settings;
  for (const auto& [option, value] : options.items())
    settings.push_back({option, value.is_string() ? value.get<std::string>()
                                                  : (value.is_boolean() ? "" : value.dump())});
  Choice choice{
      .option = "", .value = "", .label = scores_text(estimand), .gives = trial_scores(estimand)};
  if (settings.empty()) return choice;
  std::tie(choice.option, choice.value) =
      std::pair(settings.front().option, settings.front().value);
  choice.more.assign(settings.begin() + 1, settings.end());
  return choice;
}

Section roles_section(const Run& run) {
  Table table{{"Role", "Column", "Set by"}, "lll"};
  const ColumnUse& use = run.account.columns;
  for (const auto& [role, column] : use.roles) {
    const auto found = use.set_by.find(role);
    constexpr std::array setters{"its name or values", "you", "the format"};
    table.rows.push_back(
        {replace_all(role, "_", " "), column,
         setters.at(found == use.set_by.end() ? 0 : std::to_underlying(found->second))});
  }
  if (!use.unused.empty()) table.rows.push_back({"none", join(use.unused, ", "), ""});
  return {.id = "roles", .title = "Columns of " + run.account.files.front(), .table = table};
}

View settled_view(const Estimand& estimand, const Choice& reading) {
  const std::span<const Run> runs = estimand.scores.runs;
  View view{"Read", "neutral", formatted("{}: {}.", counted(runs.size(), "run"), reading.label)};
  if (!runs.front().account.columns.roles.empty())
    view.sections.push_back(roles_section(runs.front()));
  Notes notes = estimand.scores.notes;
  for (const Run& run : runs) add_account_notes(run, run.name, notes);
  add_accounts(view, mapped(runs, [](const Run& it) { return &it; }), notes);
  if (!reading.option.empty())
    view.advice = "To read later files in just this way, save the reading as settings.";
  view.screen.parts = {{"roles", 16}, {"account", 6}};
  return view;
}

/// None if the files cannot be read until the question is answered. Scores need no direction.
const Estimand* readable_despite(Workspace& workspace, Request& request,
                                 const std::optional<Problem>& question) {
  if (question && question->code != "choose_direction") return nullptr;
  workspace.read_runs(request, Selection::all);
  return workspace.loaded->estimand.get();
}

}  // namespace

Json answer_read(Workspace& workspace, Request& request) {
  std::optional<Problem> question;
  try {
    workspace.load(request, Selection::all);
  } catch (const InputError& error) {
    if (error.problem().code.severity() != Severity::question || error.problem().choices.empty())
      throw;
    question = error.problem();
  }
  Json result{{"settled", !question},
              {"proposals", Json::array()},
              {"question", question},
              {"reading", nullptr},
              {"settings", nullptr}};
  View view{"One question first", "neutral", question ? question->message : ""};
  const Estimand* estimand = readable_despite(workspace, request, question);
  if (estimand != nullptr) {
    request.finish();
    const PinnedReading reading = pinned_reading(workspace, request);
    const Choice pinned = as_choice(reading.for_all, *estimand);
    if (!question) view = settled_view(*estimand, pinned);
    result["proposals"].push_back(pinned);
    const std::string settings = settings_text(reading.for_all, reading.for_each);
    try {
      check_replay(workspace, request, settings);
      result["reading"] = {{"for_all", reading.for_all}, {"for_each", reading.for_each}};
      result["settings"] = settings;
    } catch (const InputError& error) {
      if (!question) result["question"] = error.problem();
    }
  }
  if (question) result["proposals"] = question->choices;
  result["notes"] = view.notes;
  request.present(result, view);
  if (question && result.contains("text"))
    result["text"] = terminal_text(*question).substr(std::string_view("noisefloor: ").size());
  return result;
}

}  // namespace noisefloor
