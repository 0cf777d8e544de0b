// The gate that stops A against B early. B is a run of its own, or the `progress` that a host has
// kept while it ran the questions one by one.

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "api/decision.hpp"
#include "api/gate/order.hpp"
#include "api/operations.hpp"
#include "base/numbers.hpp"
#include "read/whole_lines.hpp"
#include "report/gate/views.hpp"

namespace noisefloor {
namespace {

/// Reads the first run alone, by what was said of A.
const Estimand& load_baseline(Workspace& workspace, Request& request) {
  require_shape(!request.runs().empty() && request.runs()[0].is_object(),
                "the first of \"runs\" is the baseline");
  Json baseline = request.runs()[0];
  if (request.has("tasks_a")) baseline["tasks"] = request.option("tasks_a");
  request.set_runs(Json::array({baseline}));
  for (const std::string name : {"model", "name"})
    request.set_default(name, Json(request.option(name + "_a")));
  for (const char* name : {"model_b", "name_b", "tasks_b"}) request.option(name);
  return workspace.load(request, Selection::one);
}

/// The candidate's file may have no result yet, which leaves the baseline alone in the scores, or
/// stop within a line.
const Estimand& load_while_running(Workspace& workspace, Request& request) try {
  return workspace.load(request, Selection::pair);
} catch (const InputError& error) {
  Json runs = request.runs();
  if (runs.size() != 2 || !runs[1].is_object() || !runs[1]["sources"].is_array() ||
      runs[1]["sources"].size() != 1)
    throw;
  Json& given = runs[1]["sources"][0];
  const SourcePtr file = workspace.sources.source(given);
  const Problem& problem = error.problem();
  if (!file || problem.file != file->name()) throw;
  if (problem.code == "empty") return load_baseline(workspace, request);
  auto lines = std::make_shared<WholeLines>(file);
  if (lines->size() == file->size() || (lines->size() == 0 && problem.code != "truncated")) throw;
  given = workspace.sources.lend(std::move(lines));
  request.set_runs(std::move(runs));
  try {
    return load_while_running(workspace, request);
  } catch (const InputError&) {
    refuse(problem);
  }
}

/// The baseline, and the candidate if it is a run of its own that has started.
const Estimand& load_for_stopping(Workspace& workspace, Request& request) {
  const bool may_be_unfinished = request.has("allow_incomplete");
  const bool is_alone = request.has("progress") || request.has("print_order");
  if (!is_alone) request.set_default("allow_incomplete", true);
  const Estimand& estimand = (is_alone ? load_baseline : load_while_running)(workspace, request);
  require_working(request, estimand, Feature::early_stopping);
  require_baseline_first(request, estimand.scores);
  if (const Run& a = estimand.scores.runs.front(); !a.account.complete && !may_be_unfinished) {
    refuse({.code = "incomplete_run",
            .message = "The baseline must be finished.",
            .file = a.account.files.front(),
            .choices = {{"allow_incomplete", "", "Use what is there"}}});
  }
  return estimand;
}

SequentialOptions sequential_options(Sources& sources, Request& request, const Estimand& estimand) {
  const bool has_no_margin = request.number("margin") == 0 || request.number("printed_margin") == 0;
  return {request.alpha(),
          has_no_margin ? 0 : margin_option(request, estimand).value_or(0),
          request.choice<Scope>("scope"),
          request.flag("ignore_conflicts"),
          said_in(request),
          order_option(sources, request, estimand.scores)};
}

Json forecast_json(const std::optional<UnitsToDecide>& more) {
  if (!more) return nullptr;
  return {{"count", more->units},
          {"unit", "question"},
          {"assuming", name_in(more->assuming, {"same_results", "best_case"})}};
}

Json order_fields(const Order& order) {
  return {{"ordered_by", name_in(order.by, {"seed", "file", "rows"})},
          {"seed", order.by == Order::By::seed ? Json(order.seed) : Json()}};
}

Json sequential_json(const Estimand& estimand, const SequentialGate& gate) {
  const Stretch& stretch = gate.stretch;
  const bool has_results = !stretch.used.empty();
  const auto side = [&](const Run& run, const Influences& sample) {
    return Json{{"run", run.name},
                {"mean", has_results ? Json(sample.value()) : Json()},
                {"account", account_json(run)}};
  };
  const auto evidence = [&](std::size_t of) {
    return has_results ? std::exp(std::min(700.0, stretch.evidence.back().at(of))) : 1;
  };
  Json json = with_spare_capacity(
      {{"rule", "until_decided"},
       {"interval", gate.interval},
       {"scope", Scope::questions},
       {"alpha", gate.options.alpha},
       {"margin", gate.options.margin},
       {"a", side(*gate.a, gate.pair.a)},
       {"b", side(*gate.b, gate.pair.b)},
       {"questions", gate.questions},
       {"questions_used", stretch.used.size()},
       {"questions_awaited", stretch.unfinished},
       {"questions_left", gate.left.size()},
       {"difference", has_results ? Json(gate.pair.gap()) : Json()},
       {"evidence",
        {{"pass", evidence(0)}, {"fail", evidence(1)}, {"threshold", 2 / gate.options.alpha}}},
       {"run_again", gate.wants_more()},
       {"more", forecast_json(gate.more)},
       {"notes", gate.notes}});
  json.update(order_fields(gate.options.order));
  json["regressions"] = ids_json(estimand.scores, gate.changed(estimand.metric, false));
  json["fixes"] = ids_json(estimand.scores, gate.changed(estimand.metric, true));
  return json;
}

Json printed_order(const Estimand& estimand, const Order& order, const Request& request) {
  if (order.by == Order::By::rows)
    refuse_option("order", "B's rows are not known before it runs, so they cannot be listed.");
  const Run& baseline = estimand.scores.runs.front();
  require_stoppable(estimand, baseline);
  const std::vector<Index> questions = launch_order(estimand.scores, baseline.answers(), order);
  Json result = with_spare_capacity(order_fields(order));
  result.update({{"a", {{"run", baseline.name}, {"account", account_json(baseline)}}},
                 {"notes", Json::array()}});
  result["order"] = ids_json(estimand.scores, questions);
  request.present(result, order_view(estimand, questions));
  return result;
}

/// What is said of a command whose exit statuses are the progress.
struct CommandOptions {
  std::size_t resumed;
  bool may_be_finished;
  std::optional<double> timeout;
};

std::optional<CommandOptions> command_options(Request& request, const Metric& metric) {
  if (!request.has("progress") || !request.flag("by_status")) return std::nullopt;
  if (metric.kind != MetricKind::pass_fail || metric.lower_is_better)
    refuse_option(
        "until_decided",
        "A command passes or fails, so the baseline's scores must be passes and failures too.");
  return CommandOptions{static_cast<std::size_t>(*request.count("resumed")), request.flag("resume"),
                        timeout_option(request)};
}

void add_command_fields(const CommandOptions& command, const ProgressFile& progress,
                        const SequentialGate& gate, Json& result) {
  if (gate.is_all_resumed() && !gate.wants_more() && !command.may_be_finished) {
    refuse({.code = "progress_finished",
            .message = formatted("This gate is finished, with {}, so the command would not be run "
                                 "at all. For a new candidate, delete the file.",
                                 counted(command.resumed, "result")),
            .file = gate.b->account.files.front(),
            .choices = {{"resume", "", "Judge those results again"}}});
  }
  result.update({{"timeout", command.timeout},
                 {"resumed", command.resumed},
                 {"last_line_cut", progress.is_cut()}});
}

}  // namespace

Json answer_sequential_gate(Workspace& workspace, Request& request) {
  for (const char* name : {"min_rate", "max_width", "runs"}) {
    if (request.has(name))
      refuse_option(
          name, "A minimum cannot be used with stopping B early. It is for gating one run alone.");
  }
  const SourcePtr lines = workspace.sources.source(request.option("progress"));
  const bool prints_order = request.flag("print_order");
  if (!request.flag("until_decided") && !prints_order)
    refuse_option(
        "until_decided",
        "A candidate is run question by question only until it is decided, so ask for that.");
  if (lines && prints_order)
    refuse_option("print_order",
                  "This lists the order and judges nothing, so it takes no results.");

  const Estimand& estimand = load_for_stopping(workspace, request);
  const Scores& scores = estimand.scores;
  const SequentialOptions options = sequential_options(workspace.sources, request, estimand);
  const bool is_interrupted = request.flag("interrupted");
  const bool allows_undecided = request.flag("allow_undecided") && !is_interrupted;
  const auto command = command_options(request, estimand.metric);
  const bool is_brief = request.flag("brief");
  if (request.subject() == "compare") request.pass_over_analysis();
  request.finish();
  if (prints_order) return printed_order(estimand, options.order, request);

  const Run& baseline = scores.runs.front();
  ProgressFile progress(scores, lines ? lines->name() : "the candidate");
  if (lines) progress.read(*lines);
  const Run fed = scores.runs.size() == 1 ? progress.run() : Run{};
  SequentialGate gate = gate_sequentially(
      estimand, baseline, scores.runs.size() == 1 ? fed : scores.runs.back(), options);
  gate.resumed = command ? command->resumed : 0;
  Json result = with_spare_capacity(gate_decision_json(gate.decision, allows_undecided));
  result.update(sequential_json(estimand, gate));
  if (lines) {
    Lookout lookout(estimand, baseline.answers(), options);
    for (const Row& row : progress.rows()) lookout.add(row);
    result["next_question"] = gate.wants_more() ? Json(scores.questions[*lookout.next()]) : Json();
    if (command) add_command_fields(*command, progress, gate, result);
    if (request.operation() == "advance")
      workspace.loaded->gate.emplace(GateInProgress{
          options, std::move(progress), std::move(lookout), gate.decision, allows_undecided});
  }
  if (!is_brief) request.present(result, sequential_view(estimand, gate));
  return result;
}

Json answer_advance(Workspace& workspace, Request& request) {
  if (request.has("progress")) return answer_sequential_gate(workspace, request);
  require_shape(workspace.loaded && workspace.loaded->gate,
                "\"advance\" has progress, or follows one that had");
  const std::string line = request.text("result");
  request.finish();
  const Estimand& estimand = *workspace.loaded->estimand;
  auto& [options, progress, lookout, decision, allows_undecided] = *workspace.loaded->gate;
  lookout.add(progress.add(line));
  if (lookout.is_worth_judging())
    decision =
        gate_sequentially(estimand, estimand.scores.runs.front(), progress.run(), options).decision;
  const auto next = decision.verdict() == Verdict::undecided ? lookout.next() : std::nullopt;
  Json result = gate_decision_json(decision, allows_undecided);
  result.update({{"questions", progress.rows().size()},
                 {"questions_left", lookout.left()},
                 {"run_again", next.has_value()},
                 {"next_question", next ? Json(estimand.scores.questions[*next]) : Json()}});
  if (const auto more = lookout.more()) result["more"] = forecast_json(more);
  return result;
}

}  // namespace noisefloor
