#include "api/workspace.hpp"

#include <utility>

#include "analysis/plan/plan.hpp"
#include "base/limits.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "read/assemble/assemble.hpp"
#include "read/assemble/splits.hpp"
#include "read/text/score_text.hpp"

namespace noisefloor {
namespace {

std::optional<Range> range_option(Request& request) {
  const std::string text = request.text("score_range");
  if (text.empty()) return std::nullopt;
  const auto ends = split(text, ':');
  const auto low = parse_number(trim(ends.front()));
  const auto high = parse_number(trim(ends.back()));
  if (ends.size() != 2 || !low || !high || low >= high || *high - *low > limits::score_magnitude) {
    refuse_option("score_range",
                  formatted("{} is not a range. Write LOW:HIGH, such as 1:10.", quote(text)));
  }
  return Range{*low, *high};
}

Columns columns_option(Request& request) {
  Columns columns;
  for (const auto& [name, column] : column_options) columns.*column = request.text(name);
  return columns;
}

ReadOptions read_options(Request& request) {
  ReadOptions options;
  options.columns = columns_option(request);
  for (const Option& option : all_options()) {
    const std::string name(option.name);
    if (option.field.fold == measures_fold && !request.text(name).empty())
      options.facets[name] = request.text(name);
  }
  options.benchmark = request.text("benchmark");
  if (const auto total = request.count("total")) {
    if (*total < 1 || std::cmp_greater(*total, limits::questions)) {
      refuse_option("total",
                    formatted("The total must be from 1 to {}.", whole(limits::questions)));
    }
    options.total = static_cast<std::size_t>(*total);
  }
  options.missing_fails = request.chosen("missing") == "fail";
  options.timeouts_fail = request.chosen("timeouts") == "fail";
  if (const std::string better = request.chosen("score_direction"); !better.empty())
    options.lower_is_better = better == "lower";
  options.range = range_option(request);
  options.allow_incomplete = request.flag("allow_incomplete");
  options.ignore_conflicts = request.flag("ignore_conflicts");
  return options;
}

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

}  // namespace

void Workspace::open(int id, SourcePtr source) {
  forget(id);
  sources_[id] = std::move(source);
}

void Workspace::forget(int id) {
  const auto found = sources_.find(id);
  if (found == sources_.end()) return;
  recordings_.forget(found->second);
  sources_.erase(found);
  drop_scores();
}

void Workspace::drop_scores() {
  stability_.reset();
  board_.reset();
  ledger_.reset();
  scores_.reset();
}

void Workspace::drop_caches() {
  drop_scores();
  plan_check_.reset();
  recordings_ = {};
}

void Workspace::end_request() {
  for (const SourcePtr& passing : std::exchange(passing_, {})) recordings_.forget(passing);
}

SourcePtr Workspace::source(const Json& json, const MemorySource::Related& neighbours) {
  if (json.is_null()) return nullptr;
  require_shape(json.is_object(), "a source is an object");
  if (!json.contains("id")) return passing_.emplace_back(inline_source(json, neighbours));
  const auto found = json["id"].is_number_integer() ? sources_.find(json["id"]) : sources_.end();
  require_shape(found != sources_.end(), "a source's id must be open");
  return found->second;
}

Bundle Workspace::bundle(const Json& json) {
  require_shape(json.is_object() && json.contains("sources") && json["sources"].is_array(),
                "each run has a list of \"sources\"");
  // Inline sources in one folder are each other's neighbours, as files would be.
  std::map<std::string, MemorySource::Related> folders;
  for (const Json& given : json["sources"]) {
    require_shape(given.is_object(), "a source is an object");
    if (given.contains("id") || json["sources"].size() == 1) continue;
    const std::string name = string_at(given, "name");
    folders[std::string(folder_of(name))][std::string(file_name(name))] = inline_source(given, {});
  }
  Bundle bundle{.sources = {}, .is_folder = json.value("folder", Json()) == true};
  for (const Json& given : json["sources"]) {
    bundle.sources.push_back(
        source(given, folders[std::string(folder_of(string_at(given, "name")))]));
  }
  require_shape(bundle.is_folder || !bundle.sources.empty(), "each run has at least one source");
  return bundle;
}

std::vector<Input> Workspace::inputs(const Request& request) {
  require_shape(!request.runs().empty(), "\"runs\" has at least one run");
  std::vector<Input> inputs;
  for (const Json& run : request.runs()) {
    require_shape(run.is_object(), "a run is an object");
    Input& input = inputs.emplace_back(std::string(trim(string_at(run, "name"))));
    input.attempted = source(run.value("tasks", Json()));
    if (!run.contains("repeats")) {
      input.repeats.push_back(bundle(run));
      continue;
    }
    require_shape(run["repeats"].is_array() && !run["repeats"].empty(), "\"repeats\" is a list");
    for (const Json& repeat : run["repeats"]) input.repeats.push_back(bundle(repeat));
  }
  return inputs;
}

std::vector<FoundRun> Workspace::runs(Request& request) {
  return gather_all(recordings_, inputs(request), columns_option(request));
}

const Scores& Workspace::scores(Request& request, Selection selection) {
  ReadOptions options = read_options(request);
  const Json tasks = request.option("tasks");
  const bool is_pooled = request.flag("pooled");
  // Of each run to be picked: its name in the files, a new name, and the tasks that it attempted.
  struct Pick {
    std::string model;
    std::string name;
    Json tasks;
  };
  std::vector<Pick> picks;
  if (selection == Selection::one)
    picks.push_back({request.text("model"), request.text("name"), {}});
  for (const std::string side : {"_a", "_b"}) {
    if (selection != Selection::pair) break;
    picks.push_back({request.text("model" + side), request.text("name" + side),
                     request.option("tasks" + side)});
  }
  Json key =
      Json::array({std::to_underlying(selection), request.runs(), request.reading_options()});
  if (scores_ && key == scores_key_) return *scores_;
  drop_scores();

  options.tasks = source(tasks);
  const std::vector<Input> given = inputs(request);
  std::vector<FoundRun> found;
  if (selection == Selection::pair && given.size() == 2 && !is_pooled) {
    found = {pick_from(recordings_, given[0], options.columns, picks[0].model, "model_a"),
             pick_from(recordings_, given[1], options.columns, picks[1].model, "model_b")};
  } else {
    found = of_one_split(gather_all(recordings_, given, options.columns), options.benchmark);
    if (selection == Selection::pair) found = pick_pair(found, picks[0].model, picks[1].model);
    if (selection == Selection::one) found = {pick_run(found, picks[0].model, "model")};
  }
  for (std::size_t i = 0; i < picks.size(); ++i) {
    if (!picks[i].tasks.is_null()) found[i].attempted = source(picks[i].tasks);
    if (!trim(picks[i].name).empty()) found[i].name = trim(picks[i].name);
  }
  scores_key_ = std::move(key);
  return scores_.emplace(assemble(recordings_, with_distinct_names(std::move(found)), options));
}

const Board& Workspace::board(const BoardOptions& options) {
  if (board_ && board_->options == options) return *board_;
  stability_.reset();
  return board_.emplace(make_board(scores_.value(), options));
}

const Stability& Workspace::stability(const StabilityOptions& options, std::uint32_t draws) {
  if (!stability_ || stability_->options() != options || stability_->draws() > draws) {
    stability_.emplace(board_.value(), options);
  }
  stability_->run_until(draws);
  return *stability_;
}

PlanCheck& Workspace::plan_check(const PlanInputs& inputs, const CheckOptions& options) {
  if (plan_check_ && plan_check_->is_of(inputs, options)) return *plan_check_;
  const Solution solution = checked_solution(inputs);
  const Design design(inputs);
  if (const auto why = why_uncheckable(design, solution)) refuse_for(*why);
  return plan_check_.emplace(design, solution, options);
}

Ledger& Workspace::ledger() { return ledger_ ? *ledger_ : ledger_.emplace(scores_.value()); }

}  // namespace noisefloor
