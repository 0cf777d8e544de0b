// The two findings about runs: a summary of one, and a comparison of two.
#include "api/findings.hpp"

#include "api/change_json.hpp"
#include "api/decision.hpp"
#include "api/extras_json.hpp"
#include "api/fixed.hpp"
#include "api/metrics/choose.hpp"
#include "api/operations.hpp"
#include "api/plan/inputs.hpp"
#include "report/fixed/views.hpp"
#include "report/views.hpp"

namespace noisefloor {
namespace {

std::size_t min_slice_option(Request& request) {
  return static_cast<std::size_t>(std::min<std::int64_t>(*request.count("min_slice"), none));
}

const Estimand& load_or_offer_all(Workspace& workspace, Request& request, Selection selection) try {
  return workspace.load(request, selection);
} catch (const InputError& error) {
  refuse(offering_all_metrics(error.problem(), request));
}

void add_whole_notes(const std::optional<Whole>& whole, Notes& notes) {
  if (!whole) return;
  if (!whole->interval) return notes.push_back(whole->interval.error());
  for (Note& note : notes) {
    if (note.code == "missing_questions" || note.code == "ids_have_gaps")
      note.weight = Severity::routine;
  }
}

void present_with_whole(Request& request, const Estimand& estimand,
                        const std::optional<Whole>& whole, Json& result, View view) {
  if (whole) {
    result["whole"] = *whole;
    tell_whole(estimand, *whole, request.alpha(), view);
  }
  request.present(result, std::move(view));
}

/// A brief result leaves its lists of ids out. Games that are only counted have none.
void set_ids(Json& json, const char* name, const Scores& scores, std::span<const Index> questions,
             bool is_brief) {
  if (is_brief) {
    json.erase(name);
  } else {
    json[name] = scores.is_tally() ? Json::array() : ids_json(scores, questions);
  }
}

Json summary_fields(const Estimand& estimand, const Summary& summary, bool is_brief) {
  Json json = with_spare_capacity(side_json(*summary.run, summary.estimate));
  const Maybe<Inference>& headline = summary.inferences[summary.scope];
  json.update({{"se", headline ? Json(headline->se) : Json()},
               {"scope", summary.scope},
               {"readings", inferences_json(summary.inferences, false)},
               {"unavailable", reasons_json(summary.inferences)},
               {"failures", nullptr},
               {"flaky", nullptr},
               {"icc", summary.icc},
               {"design_effect", summary.design_effect},
               {"variance", nullptr},
               {"seed_sd", summary.seed_sd},
               {"reruns", nullptr},
               {"judge", summary.judge},
               {"win_rate", summary.wins},
               {"cost", cost_json(estimand.scores, summary.cost, false)},
               {"class_scores", summary.classes},
               {"pass_at_k", Json::array()},
               {"where", summary.where.slices},
               {"slices", Json::array()},
               {"clusters", Json::array()}});
  // Set apart, as `update` would copy these long lists.
  for (const auto& [name, questions] :
       {std::pair("failures", &summary.failures), {"flaky", &summary.flaky}})
    set_ids(json, name, estimand.scores, *questions, is_brief);
  if (const auto& next = summary.next_run; next || summary.totals) {
    Json& reruns = json["reruns"] = {
        {"count", count_or_null(summary.totals ? summary.totals->count
                                               : summary.estimate.answers /
                                                     summary.estimate.questions.value_or(1))},
        {"sd", summary.totals ? Json(std::sqrt(summary.totals->variance())) : Json()},
        {"next", nullptr}};
    if (next) reruns.update(next_run_json(*next, estimand.metric));
    if (const auto own = summary.own_threshold)
      reruns["own_threshold"] = {{"threshold", *own},
                                 {"false_alarms", next->chance_worse_than(*own, estimand.metric)}};
  }
  if (const auto& variance = summary.variance) {
    json["variance"] = {{"between", variance->between},
                        {"within", variance->within},
                        {"repeat_correlation", variance->correlation()}};
  }
  for (const auto& [k, questions, any, all] : summary.pass_at_k) {
    json["pass_at_k"].push_back({{"k", k},
                                 {"questions", count_or_null(questions)},
                                 {"pass_at_k", any},
                                 {"pass_hat_k", all}});
  }
  for (const auto& [name, level, scope] : summary.slices) {
    Json slice{{"tag", name}, {"scope", scope}};
    slice.update(estimate_json(level));
    slice["note"] = level.interval ? Json() : Json(level.interval.error());
    json["slices"].push_back(std::move(slice));
  }
  for (const Slice& cluster : summary.clusters) {
    json["clusters"].push_back({{"cluster", cluster.name},
                                {"questions", count_or_null(cluster.estimate.questions)},
                                {"mean", cluster.estimate.mean}});
  }
  return json;
}

Json test_json(const Maybe<Inference>& inference) {
  const bool is_tested = inference && inference->test;
  return {{"test", is_tested ? Json(inference->test->test) : Json()},
          {"p_value", is_tested ? Json(inference->test->p) : Json()},
          {"se", inference ? Json(inference->se) : Json()},
          {"df", inference ? Json(inference->df) : Json()},
          {"interval", inference ? Json(inference->interval) : Json()}};
}

Json partial_json(const char* kind, const PartialGap& gap) {
  return {{kind, gap.name},
          {"questions", count_or_null(gap.questions)},
          {"a", gap.a},
          {"b", gap.b},
          {"difference", gap.difference},
          {"regressions", gap.regressions},
          {"fixes", gap.fixes}};
}

Json check_json(const Scores& scores, const SignatureCheck& check) {
  return {{"matching", check.matching},
          {"unchecked", check.unchecked},
          {"conflicts", ids_json(scores, check.conflicts)}};
}

Json comparison_fields(const Estimand& estimand, const Comparison& result, bool is_brief) {
  Json json = with_spare_capacity({{"a", side_json(*result.run_a, result.a)},
                                   {"b", side_json(*result.run_b, result.b)},
                                   {"questions", count_or_null(result.questions)},
                                   {"only_in_a", result.only_in_a},
                                   {"only_in_b", result.only_in_b},
                                   {"difference", result.difference},
                                   {"table", nullptr},
                                   {"scope", result.scope}});
  if (const auto& table = result.table) {
    json["table"] = {{"both", count_or_null(table->both)},
                     {"a_only", count_or_null(table->a_only)},
                     {"b_only", count_or_null(table->b_only)},
                     {"neither", result.questions ? count_or_null(table->neither) : Json()}};
  }
  if (result.wins_b) {
    json["a"]["win_rate"] = result.wins_a;
    json["b"]["win_rate"] = result.wins_b;
  }
  json.update(test_json(result.headline()));
  json.update(decision_json(result.decision, status_of(result.decision.verdict())));
  json.update(
      {{"margin", result.options.margin},
       {"within_margin", result.within_margin},
       {"margin_interval", result.headline() ? Json(result.headline()->for_margin) : Json()},
       {"icc_of_differences", result.icc},
       {"plausible_gaps", result.plausible_gaps},
       {"paired_p", result.paired_p},
       {"seed_sd", result.seed_sd},
       {"judge", result.judge},
       {"win_rate", estimand.scores.is_duel() ? Json(result.wins_b) : Json()},
       {"cost", cost_json(estimand.scores, result.cost, true)},
       {"class_scores", result.classes},
       {"detectable_gap", result.detectable_gap},
       {"plan_inputs", result.plan_inputs.transform(plan_inputs_json)},
       {"readings", inferences_json(result.inferences, true)},
       {"unavailable", reasons_json(result.inferences)},
       {"correlation", result.pairing.correlation},
       {"unpaired_se", result.pairing.unpaired_se},
       {"variance_saved", result.pairing.variance_saved},
       {"regressions", nullptr},
       {"fixes", nullptr},
       {"signatures",
        {{"content", check_json(estimand.scores, result.signatures.content)},
         {"grading", check_json(estimand.scores, result.signatures.grading)}}},
       {"diagnostics", Json::array()},
       {"flips", flips_json(result)},
       {"where", result.where.slices},
       {"slices", Json::array()},
       {"clusters", Json::array()}});
  for (const auto& [name, questions] :
       {std::pair("regressions", &result.regressions), {"fixes", &result.fixes}})
    set_ids(json, name, estimand.scores, *questions, is_brief);
  for (const auto& [test, p] : result.diagnostics)
    json["diagnostics"].push_back({{"test", test}, {"p_value", p}});
  for (const auto& [gap, scope, inference, p_holm, is_real] : result.slices) {
    Json slice = partial_json("tag", gap);
    slice.update(test_json(inference));
    slice.update({{"p_holm", p_holm},
                  {"scope", scope},
                  {"note", inference ? Json() : Json(inference.error())}});
    json["slices"].push_back(std::move(slice));
  }
  for (const auto& [gap, difference_without, p_without] : result.clusters) {
    Json cluster = partial_json("cluster", gap);
    cluster.update({{"difference_without", difference_without}, {"p_without", p_without}});
    json["clusters"].push_back(std::move(cluster));
  }
  return json;
}

}  // namespace

std::optional<double> margin_option(Request& request, const Estimand& estimand) {
  const auto printed = request.number("printed_margin");
  const auto margin = printed ? *printed / units_of(estimand).scale() : request.number("margin");
  if (margin &&
      (*margin <= 0 || (estimand.metric.range && *margin >= estimand.metric.range->width()))) {
    refuse_option(printed ? "printed_margin" : "margin",
                  units_of(estimand).is_percent
                      ? "The margin must be above 0 and below 100 points."
                      : "The margin must be above 0, and less than the scores' range.",
                  "bad_option",
                  units_of(estimand).is_percent ? "as a fraction, 2 points is 0.02" : "");
  }
  return margin;
}

Json side_json(const Run& run, const RunEstimate& level) {
  Json json{{"run", run.name}};
  json.update(estimate_json(level));
  json["account"] = account_json(run);
  return json;
}

SummaryOptions summary_options(Workspace& workspace, Request& request) {
  require_working(request, *workspace.loaded->estimand);
  return {{request.alpha(), *request.choice<IntervalChoice>("ci"),
           static_cast<std::uint64_t>(*request.count("seed"))},
          request.choice<Scope>("scope"),
          min_slice_option(request),
          threshold_option(request, *workspace.loaded->estimand)};
}

CompareOptions compare_options(Workspace& workspace, Request& request) {
  const Estimand& estimand = *workspace.loaded->estimand;
  require_working(request, estimand);
  return {
      request.alpha(),           margin_option(request, estimand), request.choice<Scope>("scope"),
      min_slice_option(request), request.flag("ignore_conflicts"), workspace.loaded->on_board,
      said_in(request)};
}

Json summary_json(const Loaded& loaded, const Summary& summary, double alpha, bool is_brief) {
  Json json = summary_fields(*loaded.estimand, summary, is_brief);
  json.update({{"alpha", alpha}, {"notes", summary.notes}});
  json.update(loaded.scores_json());
  return json;
}

Json comparison_json(const Loaded& loaded, const Comparison& result, bool is_brief) {
  Json json = comparison_fields(*loaded.estimand, result, is_brief);
  json.update({{"alpha", result.options.alpha}, {"notes", result.notes}});
  json.update(loaded.scores_json());
  return json;
}

Json answer_summarize(Workspace& workspace, Request& request) {
  if (wants_several_metrics(request)) {
    if (request.has("earlier")) require_working({Feature::earlier, Feature::several_metrics});
    return summarize_metrics(workspace, request);
  }
  const Estimand& estimand = load_or_offer_all(workspace, request, Selection::one);
  const SummaryOptions options = summary_options(workspace, request);
  const bool is_brief = request.flag("brief");
  const std::optional<Whole> whole = whole_option(workspace, request);
  request.finish();

  Summary summary = summarize(estimand, estimand.scores.runs.front(), options);
  add_whole_notes(whole, summary.notes);
  Json result = summary_json(*workspace.loaded, summary, options.interval.alpha, is_brief);
  present_with_whole(request, estimand, whole, result,
                     (request.wants_rendering() ? summary_view : summary_headline)(
                         estimand, summary, options.interval.alpha));
  return result;
}

Json answer_compare(Workspace& workspace, Request& request) {
  if (wants_several_metrics(request)) {
    if (request.has("earlier")) require_working({Feature::earlier, Feature::several_metrics});
    return compare_metrics(workspace, request);
  }
  const Estimand& estimand = load_or_offer_all(workspace, request, Selection::pair);
  CompareOptions options = compare_options(workspace, request);
  const bool is_brief = request.flag("brief");
  const std::optional<Whole> whole = whole_option(workspace, request);
  if (!whole && request.has("seed"))
    refuse_option("seed", "This is for a part that was drawn with it, beside earlier runs.");
  request.finish();
  options.said.is_random_part = whole && whole->interval;
  Comparison comparison =
      compare(estimand, estimand.scores.runs[0], estimand.scores.runs[1], options);
  add_whole_notes(whole, comparison.notes);
  Json result = comparison_json(*workspace.loaded, comparison, is_brief);
  present_with_whole(
      request, estimand, whole, result,
      (request.wants_rendering() ? comparison_view : comparison_headline)(estimand, comparison));
  return result;
}

}  // namespace noisefloor
