// A pilot as a request asks for it, and as a plan or a link keeps it.

#include <array>
#include <cmath>
#include <utility>

#include "analysis/compare/comparison.hpp"
#include "api/operations.hpp"
#include "api/plan/inputs.hpp"
#include "read/text/score_text.hpp"

namespace noisefloor {
namespace {

constexpr std::array parameter_names{"baseline",           "variance", "rho",
                                     "repeat_correlation", "icc",      "run_icc"};

void require_pilot(bool condition) {
  if (!condition)
    refuse_option("pilot", "The saved pilot is damaged. Plan from its runs again.", "bad_pilot");
}

bool is_possible(Parameter parameter, double value) {
  if (parameter == Parameter::baseline) return value > 0 && value < 1;
  if (parameter == Parameter::variance) return value > 0;
  return value <= 1 && value >= (parameter == Parameter::repeat_correlation ? 0 : -1);
}

}  // namespace

const char* name_of(Parameter parameter) {
  return parameter_names.at(std::to_underlying(parameter));
}

Pilot read_pilot(Workspace& workspace, Request& request) {
  const Estimand& estimand = workspace.load(request, Selection::pair);
  const Comparison comparison =
      measure_gap(estimand, estimand.scores.runs[0], estimand.scores.runs[1],
                  {.scope = request.choice<Scope>("scope"),
                   .ignore_conflicts = request.flag("ignore_conflicts")});
  if (!estimand.nouns.score.empty())
    refuse({"unusable_pilot", formatted("A pilot plans for a mean score, and these runs have a {}.",
                                        estimand.nouns.score)});
  if (estimand.scores.are_unpaired)
    refuse_option("unpaired", "A pilot plans for runs on the same questions.", "unusable_pilot");
  if (!comparison.is_paired)
    refuse({"unusable_pilot",
            "A count does not say which questions passed. A pilot needs each run's results by "
            "question."});
  if (!comparison.questions)
    refuse_option("total", "To plan from these lists, give the total.", "total_needed");
  if (const auto& headline = comparison.headline(); !headline)
    refuse({.code = "unusable_pilot",
            .message = headline.error().message,
            .choices = headline.error().choices});
  // Whole repeats that differ by more than chance are seeds, until the user says otherwise.
  const bool may_be_seeds = comparison.scope == Scope::questions &&
                            find_note(comparison.notes, {"repeats_differ"}) != nullptr;
  Pilot pilot = pilot_of(estimand, may_be_seeds ? Scope::seeds : comparison.scope);
  // What puts the reading in doubt does so for the plan too. What is about the verdict does not.
  for (const Note& note : comparison.notes) {
    const bool is_allowed_for = note.code == "repeats_differ" && pilot.seeds;
    if (note.code.severity() > Severity::caveat && !is_allowed_for) pilot.notes.push_back(note);
  }
  return pilot;
}

Json pilot_json(const Pilot& pilot) {
  Json estimates = Json::array();
  for (std::size_t i = 0; i < pilot.estimates.size(); ++i) {
    estimates.push_back({{"name", name_of(pilot.estimates[i].parameter)},
                         {"value", pilot.estimates[i].value},
                         {"interval", pilot.interval(i)}});
  }
  Json json{{"a", pilot.run_a},
            {"b", pilot.run_b},
            {"questions", pilot.questions},
            {"direction", pilot.lower_is_better ? "lower" : "higher"},
            {"cluster_sizes", text_or_null(sizes_text(pilot.cluster_sizes))},
            {"score_range", pilot.score_range.transform(range_text)},
            {"estimates", estimates},
            {"covariance", pilot.covariance},
            {"notes", pilot.notes}};
  if (pilot.seeds) json.update({{"seeds", pilot.seeds->count}, {"seed_sd", pilot.seeds->sd}});
  return json;
}

Pilot pilot_from(Json json) {
  require_pilot(json.is_object() && json["a"].is_string() && json["b"].is_string() &&
                json["questions"].is_number_unsigned() && json["estimates"].is_array() &&
                json["covariance"].is_array() && json["notes"].is_array() &&
                json["covariance"].size() == json["estimates"].size());
  Pilot pilot{json["a"], json["b"], json["questions"], json["direction"] == "lower"};
  if (json["cluster_sizes"].is_string())
    pilot.cluster_sizes = parse_sizes(json["cluster_sizes"].get<std::string>());
  if (json["score_range"].is_string())
    pilot.score_range = parse_range(json["score_range"].get<std::string>());
  if (json.contains("seeds")) {
    require_pilot(json["seeds"].is_number_integer() && json["seeds"] >= 2 &&
                  json["seeds"] <= limits::answers_per_question && json.contains("seed_sd") &&
                  json["seed_sd"].is_number() && json["seed_sd"] >= 0);
    pilot.seeds = {json["seeds"].get<std::int64_t>(), json["seed_sd"].get<double>()};
  }
  for (Json& estimate : json["estimates"]) {
    require_pilot(estimate.is_object() && estimate["value"].is_number());
    const auto name = std::ranges::find_if(
        parameter_names, [&](const char* known) { return estimate["name"] == known; });
    const auto parameter = static_cast<Parameter>(name - parameter_names.begin());
    require_pilot(name != parameter_names.end() && !pilot.find(parameter) &&
                  is_possible(parameter, estimate["value"]));
    require_pilot(parameter < Parameter::icc ||
                  (!pilot.cluster_sizes.empty() && weighted_size(pilot.cluster_sizes) > 1));
    pilot.estimates.push_back({parameter, estimate["value"]});
  }
  for (const Json& row : json["covariance"]) {
    const auto is_entry = [](const Json& entry) {
      return entry.is_number() && std::abs(entry.get<double>()) < 1e9;
    };
    require_pilot(row.is_array() && row.size() == pilot.estimates.size() &&
                  std::all_of(row.begin(), row.end(), is_entry) &&
                  row[pilot.covariance.size()] >= 0);
    pilot.covariance.push_back(row.get<std::vector<double>>());
  }
  // The notes' choices are dropped, as they are about reading runs that are no longer at hand.
  for (Json& note : json["notes"]) {
    require_pilot(note.is_object() && note["code"].is_string() && note["message"].is_string());
    // A later release may have saved a code that this one lacks.
    const auto code = Code::find(note["code"].get<std::string>());
    pilot.notes.push_back({code.value_or(Code("pilot_note")), note["message"]});
  }
  return pilot;
}

Json answer_pilot(Workspace& workspace, Request& request) {
  const Pilot pilot = read_pilot(workspace, request);
  request.pass_over_analysis();
  request.finish();
  return pilot_json(pilot);
}

}  // namespace noisefloor
