// A reference that knows its own noise, and the alarm that holds a new run to it.
#include "analysis/gate/alarm.hpp"

#include "api/decision.hpp"
#include "api/fixed.hpp"
#include "api/gate/history.hpp"
#include "api/metrics/choose.hpp"
#include "api/operations.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "read/text/score_text.hpp"
#include "report/fixed/views.hpp"
#include "report/gate/views.hpp"

namespace noisefloor {
namespace {

/// One number for both runs, or the reference's and then the new run's.
std::optional<std::array<double, 2>> answers_option(Request& request) {
  const Json& given = request.option("answers_per_question");
  if (given.is_null()) return std::nullopt;
  const std::string text = given.is_string() ? given.get<std::string>() : given.dump();
  const auto counts =
      mapped(split(text, ','), [](auto it) { return parse_number(trim(it)).value_or(0); });
  const auto is_bad = [](double it) {
    return it < 1 || it != std::floor(it) || it > limits::answers_per_question;
  };
  if (counts.size() > 2 || std::ranges::any_of(counts, is_bad))
    refuse_option(
        "answers_per_question",
        formatted("{} is not a number of answers, such as 64, or one for each run, such as 64,8.",
                  quote(text)));
  return std::array{counts.front(), counts.back()};
}

void require_lone_alarm(Request& request, const Estimand& estimand) {
  Features features = features_of(estimand.scores);
  features.push_back(Feature::alarm);
  using enum Feature;
  for (const auto& [name, feature] :
       std::initializer_list<std::pair<const char*, Feature>>{{"margin", margin},
                                                              {"printed_margin", margin},
                                                              {"min_rate", minimum},
                                                              {"max_width", minimum},
                                                              {"until_decided", early_stopping},
                                                              {"no_regressions", no_regressions},
                                                              {"keep", share_kept},
                                                              {"min", bound},
                                                              {"max", bound},
                                                              {"each", each_question},
                                                              {"rules", several_rules},
                                                              {"max_cost", cost_limit},
                                                              {"max_cost_ratio", cost_limit},
                                                              {"every_benchmark", every_benchmark},
                                                              {"order", order},
                                                              {"print_order", order}}) {
    if (request.has(name)) features.push_back(feature);
    request.option(name);
  }
  if (request.chosen("scope") == "questions")
    refuse_option("scope",
                  "An alarm takes the questions as fixed. To allow for others, gate by a margin.",
                  "option_does_not_apply");
  if (request.chosen("scope") == "clusters") features.push_back(clusters);
  require_working(features);
}

Json alarm_json(const Estimand& estimand, const Alarm& alarm, bool allows_undecided) {
  const Gate& gate = alarm.gate;
  Json result = with_spare_capacity(gate_decision_json(gate.decision, allows_undecided));
  result.update({{"rule", "alarm"},
                 {"scope", gate.scope},
                 {"alpha", gate.options.alpha},
                 {"a", side_json(*alarm.reference, alarm.usual)},
                 {"b", side_json(*gate.run, gate.estimate)},
                 {"difference", difference_of(*alarm.usual.mean, *gate.estimate.mean)},
                 {"test", alarm.test ? Json(alarm.test->test) : Json()},
                 {"p_value", alarm.test ? Json(alarm.test->p) : Json()},
                 {"reruns", alarm.next ? next_run_json(*alarm.next, estimand.metric) : Json()},
                 {"unseen_drop", alarm.unseen_drop},
                 {"new_failures", ids_json(estimand.scores, alarm.new_failures)}});
  result["rules"] = Json::array({{{"metric", metric_of(estimand, gate)},
                                  {"rule", "alarm"},
                                  {"verdict", gate.decision.verdict()}}});
  return result;
}

}  // namespace

Json next_run_json(const NextRun& next, const Metric& metric) {
  return {{"next", next.interval},
          {"threshold", next.threshold(metric)},
          {"false_alarms", next.chance_worse_than(next.threshold(metric), metric)},
          {"drop_caught", next.drop_caught(metric)}};
}

std::optional<double> threshold_option(Request& request, const Estimand& estimand) {
  const Json& given = request.option("threshold");
  if (given.is_null()) return std::nullopt;
  const std::string text = given.is_string() ? given.get<std::string>() : given.dump();
  const auto count = parse_count(trim(text));
  const auto value = count && count->total > 0 ? count->rate() : parse_score(trim(text));
  const auto& range = estimand.metric.range;
  if (!value || (range && (*value < range->low || *value > range->high)))
    refuse_option(
        "threshold",
        formatted("{} is not a possible score. Write it as 27/30, 90% or 0.9.", quote(text)));
  return value;
}

void require_countable(Request& request, const Scores& scores) {
  const auto refuse_counts = [](std::string_view why, std::vector<Choice> choices = {}) {
    refuse({.code = "option_does_not_apply",
            .message = formatted("Counts hold only each question's passes and tries, and {}.", why),
            .field = "counts",
            .choices = std::move(choices)});
  };
  if (scores.metric.kind != MetricKind::pass_fail || scores.as<MeanScore>() == nullptr ||
      scores.has_labels || scores.why_undirected)
    refuse_counts("these scores are more than that. Import them as they are");
  if (scores.named < scores.questions.size())
    refuse_counts("some questions have no name. Give the list of tasks");
  if (!scores.benchmarks.empty() && scores.benchmarks.front().stated_weight)
    refuse_counts("the harness weighs its benchmarks. Import them as they are");
  for (const Run& run : scores.runs) {
    if (run.account.why_cut() != nullptr)
      refuse_counts(formatted("{} is unfinished", quote(run.name)));
    if (!run.answers().unscored().empty() && !request.has("missing"))
      refuse_counts(
          formatted("{} has answers with no score", quote(run.name)),
          {{"missing", "skip", "Leave them out"}, {"missing", "fail", "Count them as failures"}});
    if (run.account.errored > 0 && !request.has("errors"))
      refuse_counts(formatted("{} has answers that errored", quote(run.name)),
                    {{"errors", "keep", "Keep their scores"}});
  }
}

Json answer_alarm(Workspace& workspace, Request& request) {
  request.flag("alarm");
  if (request.runs().empty())
    refuse_option("alarm",
                  "An alarm takes a reference and a new run, and a command gives neither.");
  if (wants_several_metrics(request)) require_working({Feature::alarm, Feature::several_metrics});
  const Estimand& estimand = workspace.load(request, Selection::pair);
  require_lone_alarm(request, estimand);
  require_baseline_first(request, estimand.scores);
  const AlarmOptions options{{.rule = Rule::alarm,
                              .alpha = request.alpha(),
                              .scope = request.choice<Scope>("scope"),
                              .ignore_conflicts = request.flag("ignore_conflicts"),
                              .said = said_in(request)},
                             answers_option(request)};
  const SourcePtr history_source = workspace.sources.source(request.option("history"));
  const std::string time = request.text("time");
  const bool allows_undecided = request.flag("allow_undecided");
  const bool is_brief = request.flag("brief");
  if (!request.subject().empty()) request.pass_over_analysis();
  request.finish();

  auto history = history_source ? std::optional(HistoryFile(history_source)) : std::nullopt;
  Alarm alarm = sound_alarm(estimand, estimand.scores.runs[0], estimand.scores.runs[1], options);
  Json result = alarm_json(estimand, alarm, allows_undecided);
  std::vector<Section> earlier;
  if (history && !is_brief) {
    history->add(estimand, alarm.gate, time, request);
    std::ranges::copy(history_notes(history->entries()), std::back_inserter(alarm.gate.notes));
    earlier = earlier_sections(history->entries());
    result["history"] = history->json();
  }
  result["notes"] = alarm.gate.notes;
  request.present(result, alarm_view(estimand, alarm, earlier));
  return result;
}

}  // namespace noisefloor
