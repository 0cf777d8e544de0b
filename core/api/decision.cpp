#include "api/decision.hpp"

namespace noisefloor {

void require_working(Request& request, const Estimand& estimand, std::optional<Feature> rule) {
  const Scores& scores = estimand.scores;
  Features features = features_of(scores);
  const auto add = [&](Feature feature, bool is_asked) {
    if (is_asked) features.push_back(feature);
  };
  if (rule) features.push_back(*rule);
  const std::string scope = scores.runs.empty() ? "" : request.chosen("scope");
  add(Feature::weights, estimand.is_weighted());
  add(Feature::clusters, scope.empty() ? scores.clusters.declared : scope == "clusters");
  add(Feature::seeds, scope.empty() ? scores.has_seeds : scope == "seeds");
  add(Feature::reruns, scope == "reruns");
  add(Feature::no_regressions, request.has("no_regressions"));
  add(Feature::share_kept, request.has("keep"));
  add(Feature::bound, request.has("min") || request.has("max"));
  add(Feature::each_question, request.has("each"));
  add(Feature::cost_limit, request.has("max_cost") || request.has("max_cost_ratio"));
  add(Feature::history, request.has("history"));
  add(Feature::every_benchmark, request.has("every_benchmark"));
  add(Feature::average_only, request.has("average_only"));
  add(Feature::order, request.has("order"));
  add(Feature::earlier, request.has("earlier"));
  add(Feature::common, request.has("common"));
  // Beside a progress file, only the baseline is read, and that has finished.
  add(Feature::missing_fail,
      request.has("missing") && request.chosen("missing") == "fail" && !request.has("progress"));
  require_working(features);
}

Said said_in(Request& request) {
  return {.missing = request.choice<Missing>("missing"),
          .errors = !request.chosen("errors").empty(),
          .retries = !request.chosen("retries").empty(),
          .scope = !request.chosen("scope").empty(),
          .attempted_all = request.flag("attempted_all"),
          .baseline = request.has("model_a") || request.has("model_b"),
          .average_only = request.flag("average_only"),
          .statistic = !request.text("statistic").empty()};
}

void to_json(Json& json, Verdict verdict) {
  json = name_in(verdict, {"pass", "fail", "undecided", "b_better", "a_better", "equivalent",
                           "leader", "untested", "mixed"});
}

Json decision_json(const Decision& decision, int status) {
  const auto doubt_json = [](const Doubt& doubt) {
    Json json = doubt.note;
    json["choices"] = doubt.note.choices;
    return json;
  };
  return {{"verdict", decision.verdict()},
          {"decision",
           {{"provisional", decision.provisional()},
            {"doubts", mapped(decision.doubts, doubt_json)},
            {"status", status}}}};
}

Json gate_decision_json(const Decision& decision, bool allows_undecided) {
  const bool is_let_by = allows_undecided && decision.verdict() == Verdict::undecided;
  return decision_json(decision, is_let_by ? 0 : status_of(decision.verdict()));
}

}  // namespace noisefloor
