// The operation that gates a run, two runs or a command by one rule.
#include "api/fixed.hpp"
#include "api/gate/history.hpp"
#include "api/gate/one_rule.hpp"
#include "api/operations.hpp"
#include "estimate/mean.hpp"
#include "report/gate/views.hpp"
#include "scores/baseline_names.hpp"

namespace noisefloor {
namespace {

/// What a command's passes and failures estimate.
const Estimand& pass_rate() {
  static const Scores scores{.metric = pass_fail_metric};
  static const Mean mean(scores);
  return mean;
}

}  // namespace

void require_baseline_first(const Request& request, const Scores& scores, bool judges_b_alone) {
  const auto measures_of = [](const Run& run) {
    return mapped(run.answers().parts, &Part::measure);
  };
  if (scores.runs.size() == 2 && !scores.runs[0].is_total() && !scores.runs[1].is_total()) {
    const auto of_baseline = measures_of(scores.runs[0]);
    for (const Part& part : scores.runs[1].answers().parts) {
      if (std::ranges::contains(of_baseline, part.measure))
        refuse({"same_run",
                "This is given as both A and B. Give the baseline, and then the new run.",
                part.recording->file});
    }
  }
  const bool are_ordered = request.runs().size() != 1 && !request.has("pooled") && !judges_b_alone;
  if (scores.runs.size() != 2 || are_ordered || request.has("model_a") || request.has("model_b"))
    return;
  const std::string& first = scores.runs.front().name;
  const std::string& second = scores.runs.back().name;
  const std::vector<Part>& parts = scores.runs.front().answers().parts;
  const bool is_reversed = is_baseline_of(second, first);
  const bool is_open =
      !parts.empty() && parts.front().recording->has_no_baseline && !is_baseline_of(first, second);
  if (!is_reversed && !is_open) return;
  refuse({.code = "choose_run",
          .message =
              is_reversed
                  ? formatted(
                        "{} comes first, but the names suggest that {} is the baseline. Which is?",
                        quote(first), quote(second))
                  : "Nothing says which run is the baseline. Which is?",
          .field = "model_a",
          .choices = {{"model_a", second, second}, {"model_a", first, first}}});
}

Gate judge_runs(const Estimand& estimand, const GateOptions& options) {
  const std::vector<Run>& runs = estimand.scores.runs;
  if (options.rule == Rule::margin || options.rule == Rule::no_regressions)
    return gate_pair(estimand, runs[0], runs[1], options);
  // B would seem to lack all of A's questions. A comparison says why, and what to do.
  const auto is_shared = [&](Index it) {
    return runs[0].answers().has(it) && runs[1].answers().has(it);
  };
  if (runs.size() == 2 && std::ranges::none_of(runs, &Run::is_total) &&
      !estimand.scores.are_unpaired &&
      std::ranges::none_of(all_questions(estimand.scores), is_shared))
    measure_gap(estimand, runs[0], runs[1], {});
  return (options.rule == Rule::each ? gate_each_question : gate_run)(estimand, runs.back(),
                                                                      options);
}

Json answer_gate(Workspace& workspace, Request& request) {
  if (request.has("alarm")) return answer_alarm(workspace, request);
  request.flag("alarm");
  if (request.has("answers_per_question"))
    refuse_option("answers_per_question", "This is for an alarm on two totals.");
  if (auto verdict = answer_policy(workspace, request)) return std::move(*verdict);
  const bool is_command = request.runs().empty();
  const RuleSetting setting{!is_command &&
                            (request.subject() == "compare" || request.runs().size() == 2 ||
                             has_rule_for_two(request.options()))};
  if (request.has("progress") || request.has("print_order") ||
      (setting.has_two_runs && request.has("until_decided")))
    return answer_sequential_gate(workspace, request);
  const Estimand& estimand = is_command ? pass_rate() : load_for_rule(workspace, request, setting);
  const GateOptions options = take_gate_options(request, estimand, setting);
  const auto tally = is_command ? std::optional(take_tally(request, options)) : std::nullopt;
  const bool is_interrupted = tally && tally->interrupted;
  const auto timeout = timeout_option(request);
  const SourcePtr history_source = workspace.sources.source(request.option("history"));
  const std::string time = request.text("time");
  if (!request.subject().empty()) request.pass_over_analysis();
  request.finish();

  auto history = history_source ? std::optional(HistoryFile(history_source)) : std::nullopt;
  Gate gate = tally ? gate_command(*tally, options) : judge_runs(estimand, options);
  Json result = gate_json(estimand, gate, is_command ? nullptr : workspace.loaded.get(),
                          request.flag("allow_undecided") && !is_interrupted);
  if (is_command) result.update({{"timeout", timeout}, {"run_again", gate.wants_another_run()}});
  if (request.flag("brief")) return result;

  std::vector<Section> earlier;
  if (history && !is_interrupted) {
    history->add(estimand, gate, time, request);
    for (Note& note : history_notes(history->entries())) gate.notes.push_back(std::move(note));
    earlier = earlier_sections(history->entries());
    result["history"] = history->json();
  }
  const Maybe<Behaviour> behaviour = behaviour_of(estimand, gate);
  result["rules"] = Json::array({rule_json(estimand, gate, behaviour)});
  result["behaviour"] = behaviour.transform(behaviour_json);
  add_reason(result, "behaviour", behaviour);
  add_reason(result, "interval", gate.inference.interval);
  result["notes"] = gate.notes;
  request.present(result, gate_view(estimand, gate, behaviour, earlier));
  return result;
}

}  // namespace noisefloor
