#include "api/sources.hpp"

#include <utility>

namespace noisefloor {
namespace {

std::string string_at(const Json& json, const char* key) {
  const auto found = json.find(key);
  if (found == json.end() || found->is_null()) return "";
  require_shape(found->is_string(), formatted("\"{}\" is text", key));
  return *found;
}

SourcePtr inline_source(const Json& json, const MemorySource::Related& neighbours) {
  MemorySource::Related members;
  const std::string name = string_at(json, "name");
  const Json listed = json.value("members", Json::object());
  for (const auto& [member, text] : listed.items()) {
    require_shape(text.is_string(), "an archive's members are text");
    members[member] = std::make_shared<MemorySource>(formatted("{}/{}", name, member), text);
  }
  const std::string text = json.contains("members") ? "PK\x03\x04" : string_at(json, "text");
  return std::make_shared<MemorySource>(name, text, neighbours, std::move(members));
}

/// A metric that a column of that name may hold. It takes the place of a score's column that is
/// only in the settings.
std::vector<std::string> metrics_wanted(const Request& request, const std::string& score_column) {
  if (!request.among_metrics.empty()) return request.among_metrics;
  std::vector<std::string> named = metrics_named(request);
  const bool is_overruled = named.size() == 1 && named.front() != all_metrics &&
                            !is_one_of(score_column, {"", named.front()}) &&
                            request.from_settings.value("score_col", Json()) != score_column;
  return is_overruled ? std::vector<std::string>{} : named;
}

/// The column of steps names the runs, after any other that does.
void take_step_column(const Request& request, Columns& columns) {
  const Json step = request.options().value("step_col", Json());
  if (!step.is_string() || is_one_of(step.get<std::string>(), {"", no_column, run_names})) return;
  std::vector<std::string> names;
  for (const std::string_view name : split(columns.model, ',')) {
    if (!is_one_of(name, {"", no_column, step.get<std::string>()})) names.emplace_back(name);
  }
  names.push_back(step);
  columns.model = join(names, ",");
}

void take_ratio(const std::string& ratio, Columns& columns) {
  const auto parts = split(ratio, '/');
  if (parts.size() != 2 || trim(parts[0]).empty() || trim(parts[1]).empty() ||
      ratio.find_first_of(",|") != std::string::npos || trim(parts[0]) == trim(parts[1]))
    refuse_option("ratio", formatted("{} is not a ratio. Name two columns, as in edits/ref_words.",
                                     quote(ratio)));
  if (!columns.score.empty() && columns.score != ratio) {
    refuse({.code = "bad_option",
            .message = "A ratio gives the score, so name no other column for it.",
            .field = "ratio",
            .clashes_with = "score_col"});
  }
  if (!columns.weight.empty()) {
    refuse({.code = "bad_option",
            .message = "A ratio weighs each answer by its bottom, so name no other weights.",
            .field = "ratio",
            .clashes_with = "weight_col"});
  }
  columns.score = ratio;
  columns.is_ratio = true;
}

}  // namespace

std::vector<std::string> metrics_named(const Request& request) {
  const Json given = request.options().value("metric", Json());
  Names names;
  for (const Json& name : given.is_array() ? given : Json::array({given})) {
    if (name.is_null() || (name.is_string() && name.get<std::string>().empty())) continue;
    if (!name.is_string())
      refuse_option("metric", formatted("{} should be text.", quote(name.dump())));
    if (name == all_metrics) return {all_metrics};
    names.intern(name.get<std::string>());
  }
  return names.all();
}

Columns columns_option(Request& request) {
  Columns columns;
  for (const auto& [name, column] : column_options) columns.*column = request.text(name);
  if (const std::string ratio = request.text("ratio"); !ratio.empty()) take_ratio(ratio, columns);
  columns.verdicts = request.text("verdicts");
  if (const std::string named = request.chosen("verdicts_name"); !named.empty())
    columns.verdicts_name_sides = named == "place";
  // With a file of labels, the column is one of that file's.
  if (request.has("labels") && columns.label != no_column) columns.label.clear();
  columns.unscored = request.text("unscored");
  columns.only = request.text("only");
  columns.judge = request.text("judge");
  columns.split = request.text("split");
  columns.sheet = request.text("sheet");
  columns.records = request.text("records");
  columns.pass_values = request.text("pass_values");
  columns.fail_values = request.text("fail_values");
  columns.metrics = metrics_wanted(request, columns.score);
  columns.shape = request.choice<Shape>("shape");
  columns.same_id = request.choice<SameId>("same_id");
  columns.matching = request.choice<Matching>("match").value_or(Matching::equal);
  if (const std::string policy = request.chosen("summary_rows"); !policy.empty())
    columns.keeps_summary_rows = policy == "keep";
  columns.percentages = request.flag("percentages");
  columns.keeps_side_columns = request.has("scan");
  take_step_column(request, columns);
  return columns;
}

bool Sources::forget(int id) {
  const auto node = open_.extract(id);
  if (node) recordings.forget(node.mapped());
  return !node.empty();
}

Json Sources::lend(SourcePtr source) {
  forget(lent_);
  open(--lent_, std::move(source));
  return {{"id", lent_}};
}

void Sources::end_request() {
  for (const SourcePtr& passing : std::exchange(passing_, {})) recordings.forget(passing);
}

SourcePtr Sources::source(const Json& json, const MemorySource::Related& neighbours) {
  if (json.is_null()) return nullptr;
  require_shape(json.is_object(), "a source is an object");
  if (!json.contains("id")) return passing_.emplace_back(inline_source(json, neighbours));
  const auto found = json["id"].is_number_integer() ? open_.find(json["id"]) : open_.end();
  require_shape(found != open_.end(), "a source's id must be open");
  return found->second;
}

Bundle Sources::bundle(const Json& json) {
  require_shape(json.is_object() && json.contains("sources") && json["sources"].is_array(),
                "each run has a list of \"sources\"");
  // Inline sources in one folder are each other's neighbours, as files would be.
  std::map<std::string, MemorySource::Related> folders;
  for (const Json& given : json["sources"]) {
    require_shape(given.is_object(), "a source is an object");
    if (given.contains("id") || json["sources"].size() == 1) continue;
    const std::string name = string_at(given, "name");
    const SourcePtr neighbour = inline_source(given, {});
    for (const std::string_view folder : {folder_of(name), folder_of(folder_of(name))})
      folders[std::string(folder)][name.substr(folder.empty() ? 0 : folder.size() + 1)] = neighbour;
  }
  Bundle bundle{.sources = {}, .is_folder = json.value("folder", Json()) == true};
  for (const Json& given : json["sources"]) {
    bundle.sources.push_back(
        source(given, folders[std::string(folder_of(string_at(given, "name")))]));
  }
  require_shape(bundle.is_folder || !bundle.sources.empty(), "each run has at least one source");
  return bundle;
}

Input Sources::typed_games(Request& request) {
  if (!request.runs().empty()) refuse_option("wins", "Give counts of games or two runs, not both.");
  for (const char* name : {"wins", "losses"}) {
    if (!request.has(name)) refuse_option(name, "Give both the wins and the losses.");
  }
  const std::string text = formatted("{} wins, {} losses, {} ties", *request.count("wins"),
                                     *request.count("losses"), *request.count("ties"));
  return {.name = "",
          .repeats = {{{source({{"name", "the counts"}, {"text", text}})}}},
          .is_alone = true};
}

std::vector<Input> Sources::inputs(const Request& request) {
  require_shape(!request.runs().empty(), "\"runs\" has at least one run");
  std::vector<Input> inputs;
  for (const Json& run : request.runs()) {
    require_shape(run.is_object(), "a run is an object");
    Input& input = inputs.emplace_back(std::string(trim(string_at(run, "name"))));
    input.is_alone = request.runs().size() == 1;
    input.attempted = source(run.value("tasks", Json()));
    if (run.contains("options")) {
      Request own(Json{{"op", "A run"}, {"options", run["options"]}});
      own.allow(operations::reads);
      input.columns = columns_option(own);
      input.columns->metrics = metrics_wanted(request, input.columns->score);
      input.columns->keeps_side_columns = request.has("scan");
      take_step_column(request, *input.columns);
      own.finish();
    }
    if (const Json names = run.value("labelled_as", Json()); !names.is_null()) {
      require_shape(names.is_array() && std::all_of(names.begin(), names.end(),
                                                    [](const Json& it) { return it.is_string(); }),
                    "\"labelled_as\" is a list of names");
      input.labelled_as = names.get<std::vector<std::string>>();
    }
    const Json stated = run.value("stated", Json::object());
    for (const auto& [option, value] : stated.items()) {
      if (value.is_string()) input.stated[option] = value;
    }
    if (!run.contains("repeats")) {
      input.repeats.push_back(bundle(run));
      continue;
    }
    require_shape(run["repeats"].is_array() && !run["repeats"].empty(), "\"repeats\" is a list");
    for (const Json& repeat : run["repeats"]) input.repeats.push_back(bundle(repeat));
  }
  return inputs;
}

}  // namespace noisefloor
