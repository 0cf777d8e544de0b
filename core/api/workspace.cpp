#include "api/workspace.hpp"

#include <utility>

#include "api/metrics/choose.hpp"
#include "api/readings.hpp"
#include "estimate/choose.hpp"
#include "estimate/judged.hpp"
#include "read/arrays.hpp"
#include "read/assemble/gather.hpp"
#include "scores/statistic.hpp"

namespace noisefloor {
namespace {

void check_array_request(const Request& request, Selection selection, std::size_t arrays) {
  for (const Option& option : all_options()) {
    const std::string name(option.name);
    const bool applies =
        is_one_of(name, {"missing", "errors", "labelled", "attempted_all", "score_direction",
                         "score_range", "weights", "allow_incomplete", "ignore_conflicts", "pooled",
                         "model", "model_a", "model_b", "statistic", "unpaired", "ordered"});
    if ((option.operations & operations::reads) != 0 && request.has(name) && !applies)
      refuse_option(
          name,
          name == "total"
              ? "Numbers in a list or an array are scores. If they are ids, give them as a set."
              : "This does not apply to arrays of scores.",
          "option_does_not_apply");
  }
  if (selection != Selection::all && arrays != (selection == Selection::one ? 1 : 2))
    refuse({"bad_request", formatted("This takes {}, with a row for each question.",
                                     selection == Selection::one ? "one array" : "two arrays")});
}

/// A reading that is saved is for later verdicts.
bool gives_a_verdict(const Request& request) {
  const std::string& asked =
      request.operation() == "report" ? request.subject() : request.operation();
  return is_one_of(asked,
                   {"compare", "gate", "advance", "leaderboard", "stability", "suite", "read"});
}

ReadOptions read_options(Request& request) {
  ReadOptions options;
  options.columns = columns_option(request);
  for (const Option& option : all_options()) {
    const std::string name(option.name);
    if (option.field.fold == measures_fold && !request.text(name).empty())
      options.facets[name] = request.text(name);
  }
  options.is_among_metrics = !request.among_metrics.empty();
  request.text("directions");
  options.benchmark = request.text("benchmark");
  if (const auto total = request.count("total")) {
    if (*total < 1 || std::cmp_greater(*total, limits::questions)) {
      refuse_option("total",
                    formatted("The total must be from 1 to {}.", whole(limits::questions)));
    }
    options.total = static_cast<std::size_t>(*total);
  }
  options.missing = request.choice<Missing>("missing");
  options.skips_errors = request.chosen("errors") == "skip";
  // Beside a sheet to label, it says how to draw that.
  if (!request.has("to_label")) options.label_design = request.choice<LabelDesign>("labelled");
  request.flag("attempted_all");
  options.timeouts_fail = request.chosen("timeouts") == "fail";
  options.retries = request.choice<Retries>("retries");
  if (const std::string better = request.chosen("score_direction"); !better.empty())
    options.lower_is_better = better == "lower";
  options.range = range_option(request);
  options.allow_incomplete = request.flag("allow_incomplete");
  options.ignore_conflicts = request.flag("ignore_conflicts");
  options.benchmarks = request.text("benchmarks");
  options.rescale = request.text("rescale");
  options.sizes = request.text("sizes");
  if (const std::string meaning = request.chosen("plus_minus"); !meaning.empty())
    options.plus_minus_is_interval = meaning == "interval";
  options.positive = request.text("positive");
  if (const std::string name = request.text("statistic"); !name.empty())
    options.statistic = parse_statistic(name);
  options.are_unpaired = request.flag("unpaired");
  options.step_column = request.text("step_col");
  options.is_ordered = request.flag("ordered");
  request.flag("scan");
  options.is_suite = is_one_of(request.operation(), {"suite", "read"}) ||
                     request.subject() == "suite" || request.has("of_suite");
  return options;
}

}  // namespace

std::optional<Range> range_option(Request& request) {
  const std::string text = request.text("score_range");
  const auto range = parse_range(text);
  if (!text.empty() && !range)
    refuse_option("score_range",
                  formatted("{} is not a range. Write LOW:HIGH, such as 1:10.", quote(text)));
  return range;
}

const Estimand& Workspace::load(Request& request, Selection selection) {
  try {
    return load_as_said(request, selection);
  } catch (const InputError& error) {
    refuse(with_whole_readings(*this, request, selection, error.problem()));
  }
}

const Estimand& Workspace::load_as_said(Request& request, Selection selection, bool is_trial) {
  read_runs(request, selection, is_trial);
  if (const auto& question = loaded->scores.why_undirected; question && gives_a_verdict(request))
    refuse(*question);
  return *loaded->estimand;
}

void Workspace::read_runs(Request& request, Selection selection, bool is_trial) {
  require_one_metric(sources, request);
  fit_scale_to_metric(*this, request, selection);
  ReadOptions options = read_options(request);
  options.columns.first_rows_only = is_trial;
  options.tasks = sources.source(request.option("tasks"));
  const SourcePtr labels = sources.source(request.option("labels"));
  if (labels && options.columns.label != no_column) {
    options.labels = labels;
    options.label_column = request.text("label_col");
  }
  const bool is_board = is_one_of(request.operation(), {"leaderboard", "stability"}) ||
                        request.subject() == "leaderboard";
  const bool is_export =
      request.operation() == "import" && selection == Selection::all && !request.has("to_label");
  for (const char* name : {"statistic", "unpaired"}) {
    if (request.operation() == "import" && selection == Selection::all && request.has(name))
      refuse_option(name, "An export keeps every answer as it is. Give this when you read it.",
                    "option_does_not_apply");
  }
  const auto typed = selection == Selection::pair &&
                             (request.has("wins") || request.has("losses") || request.has("ties"))
                         ? std::vector{sources.typed_games(request)}
                         : std::vector<Input>{};
  options.can_go_by_counts =
      selection == Selection::pair &&
      is_one_of(request.operation(), {"compare", "report", "scale", "ledger"}) &&
      !request.has("on_board");
  const bool is_pooled = request.flag("pooled");
  std::vector<Pick> picks;
  if (selection == Selection::one) picks.push_back({request.text("model"), request.text("name")});
  for (const std::string side : {"_a", "_b"}) {
    if (selection != Selection::pair) break;
    picks.push_back({request.text("model" + side), request.text("name" + side),
                     sources.source(request.option("tasks" + side))});
  }
  const std::string on_board = selection == Selection::pair ? request.chosen("on_board") : "";
  const auto scope = on_board.empty() ? std::nullopt : request.choice<Scope>("scope");
  const std::string weights = request.text("weights");
  // A plan counts questions, and an export holds them all as they are.
  const bool weighs = !is_one_of(request.operation(), {"power", "pilot", "import", "read"});
  const bool has_benchmark_files =
      request.flag("of_suite") || (options.is_suite && request.operation() != "read") ||
      ((!weights.empty() || !options.benchmarks.empty() || request.has("every_benchmark")) &&
       (request.runs().size() > 1 || selection == Selection::one));
  Json key = Json::array({std::to_underlying(selection), request.runs(), request.reading_options(),
                          scope, options.is_suite, weighs, has_benchmark_files, is_board, is_export,
                          is_trial, request.among_metrics});
  const bool has_unusable_counts =
      loaded && loaded->scores.game_counts() && !options.can_go_by_counts;
  if (loaded && key == loaded->key && !has_unusable_counts) return;

  loaded.reset();
  std::vector<Input> inputs = typed.empty() ? sources.inputs(request) : typed;
  if (are_arrays(inputs)) {
    inputs = picked_arrays(std::move(inputs), picks);
    check_array_request(request, selection, inputs.size());
    auto fresh = std::make_unique<Loaded>(
        std::move(key), assemble_arrays(inputs, options, request.has("until_decided")));
    fresh->weighting = weighting_of(fresh->scores, weights, options.is_suite);
    if (is_board) find_series(fresh->scores, options);
    fresh->estimand = make_estimand(fresh->scores);
    loaded = std::move(fresh);
    return;
  }
  for (Input& input : inputs) {
    input.has_benchmark_files = has_benchmark_files;
    if (input.columns) input.columns->first_rows_only = is_trial;
    input.picked = mapped(picks, &Pick::model);
  }
  const auto runs = pick_runs(sources.recordings, inputs, options, picks, is_pooled);
  options.rates_battles =
      is_board || ((is_export || request.operation() == "read") && runs.size() > 2);
  // Ratings are not scores by question, so two runs from battles are compared on their own games.
  const bool is_on_board =
      !on_board.empty() && runs.front().pieces.front().recording->games.empty();
  const auto all = !is_on_board ? runs : pick_runs(sources.recordings, inputs, options, {}, true);
  auto fresh = std::make_unique<Loaded>(std::move(key), assemble(sources.recordings, all, options));
  if (weighs && (is_board || options.is_suite)) find_series(fresh->scores, options);
  if (weighs && !is_trial) require_usable_labels(fresh->scores);
  if (weighs) fresh->weighting = weighting_of(fresh->scores, weights, options.is_suite);
  fresh->estimand = make_estimand(fresh->scores, fresh->weighting.weights, !weights.empty());
  if (is_on_board) {
    const Board board =
        make_board(*fresh->estimand, {.scope = scope,
                                      .common = on_board == "common",
                                      .ignore_conflicts = options.ignore_conflicts});
    BoardPair pair = take_pair(board, runs[0].name, runs[1].name);
    fresh->on_board = pair.correction;
    fresh->scores = std::move(pair.scores);
    fresh->estimand = make_estimand(fresh->scores, fresh->weighting.weights, !weights.empty());
  }
  loaded = std::move(fresh);
}

Json Loaded::scores_json() const {
  Json json = weights_json(*estimand, weighting);
  json["scores"] = scale_json(*estimand);
  return json;
}

Ledger& Workspace::ledger() const {
  return loaded->ledger ? *loaded->ledger : loaded->ledger.emplace(loaded->scores);
}

}  // namespace noisefloor
