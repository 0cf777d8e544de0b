// A plan, and its check by simulation.
#include <array>

#include "api/fixed.hpp"
#include "api/operations.hpp"
#include "api/plan/inputs.hpp"
#include "report/plan/views.hpp"

namespace noisefloor {
namespace {

constexpr std::array figure_keys{"questions", "delta", "power", "half_width"};

const char* key_of(Unknown figure) { return figure_keys.at(std::to_underlying(figure)); }

Json solution_json(const Solution& solution) {
  return {{"questions", solution.questions},
          {"delta", solution.delta},
          {"power", solution.power},
          {"half_width", solution.half_width}};
}

Json textbook_json(const Plan& plan) {
  const auto& [questions, promised, actual] = plan.textbook;
  const bool is_width = plan.design.inputs().goal() == Goal::width;
  Json json = solution_json(promised);
  json["questions"] = questions < 0x1p53 ? count_or_null(questions) : Json(questions);
  json["actual_power"] = is_width ? Json() : Json(actual);
  json["actual_half_width"] = is_width ? Json(actual) : Json();
  return json;
}

Json option_json(const Tradeoff::Option& option) {
  return {{"answers_per_question", option.answers_per_question},
          {"questions", option.questions},
          {"cost", option.cost}};
}

Json tradeoff_json(const Tradeoff& tradeoff) {
  Json designs = Json::array();
  for (const Tradeoff::Option& option : tradeoff.options) {
    if (option.answers_per_question != endless_answers) designs.push_back(option_json(option));
  }
  return {{"designs", designs},
          {"fewest_questions", tradeoff.options.back().questions},
          {"cheapest", tradeoff.cheapest.transform(option_json)}};
}

Json use_json(const PilotUse& use, const PlanInputs& in) {
  Json json = pilot_json(use.pilot);
  Json& supplied = json["supplied"] = Json::array();
  for (const Parameter parameter : use.supplied)
    supplied.push_back(name_of(std::min(parameter, Parameter::icc)));
  if (!in.cluster_sizes.empty() && in.cluster_sizes == use.pilot.cluster_sizes)
    supplied.push_back("cluster_sizes");
  return json;
}

Json delivered_json(const Delivered& delivered) {
  return {{"promised", delivered.promised},
          {"delivered", delivered.value},
          {"interval", delivered.interval},
          {"draws", delivered.draws},
          {"seed", delivered.seed}};
}

Json plan_json(const Plan& plan, const std::string& command) {
  const Design& design = plan.design;
  const PlanInputs& in = design.inputs();
  const std::int64_t questions = *plan.solution.questions;
  const std::string_view gap = in.lower_is_better ? "A − B" : "B − A";
  Json json{{"format", plan_format},
            {"version", version_for(in)},
            {"inputs", plan_inputs_json(in)},
            {"units",
             {{"delta", design.is_pass_fail()
                            ? formatted("difference of pass rates, {}, as a fraction", gap)
                            : formatted("difference of mean scores, {}", gap)},
              {"margin", "as delta"},
              {"half_width", "as delta"},
              {"rates", "baseline, disagreement, alpha and power are fractions"},
              {"answers", "over all runs"}}},
            {"solved_for", key_of(plan.unknown)}};
  json.update(solution_json(plan.solution));
  json["answers"] = in.answers_in_all(questions * in.answers_per_question);
  json["clusters"] = design.has_clusters() ? Json(design.units_in(questions)) : Json();
  json["method"] = method_of(design).id;
  json["alpha_per_pair"] = design.alpha_per_pair();
  json["textbook"] = textbook_json(plan);
  json["zero_correlation"] = plan.unpaired.transform(solution_json);
  for (const BudgetRow& row : plan.budget)
    json["budget"].push_back(
        {{"questions", row.questions}, {key_of(budget_figure_of(plan)), row.figure}});
  json["tradeoff"] = plan.tradeoff.transform(tradeoff_json);
  if (plan.doubled)
    json["power_if_doubled"] = {{"seeds", plan.doubled->seeds},
                                {"questions", plan.doubled->questions}};
  if (const auto& labels = plan.labels) {
    json["labels"] = labels->labels;
    json["labels_by_design"] = {
        {"random", labels->labels}, {"by-judge", labels->by_judge}, {"by-label", labels->by_label}};
  }
  json["pilot"] = plan.pilot ? use_json(*plan.pilot, in) : Json();
  json["range"] = plan.range ? Json{{"best", solution_json(plan.range->best)},
                                    {"worst", solution_json(plan.range->worst)}}
                             : Json();
  json["check"] = plan.delivered.transform(delivered_json);
  json["assumptions"] = assumptions_of(plan);
  json["command"] = command;
  json["notes"] = plan.notes;
  add_reason(json, "power", plan.solution.power);
  add_reason(json, "half_width", plan.solution.half_width);
  add_reason(json, "zero_correlation", plan.unpaired);
  add_reason(json, "tradeoff", plan.tradeoff);
  add_reason(json, "textbook", plan.textbook.actual);
  return json;
}

/// A file whose inputs are all still in force should state what they give.
void add_changed_note(Json saved, Plan& plan) {
  if (!saved.is_object() || !saved["questions"].is_number() ||
      saved["questions"] == *plan.solution.questions)
    return;
  const Json usual = plan_inputs_json({});
  const Json inputs = plan_inputs_json(plan.design.inputs());
  for (const auto& [name, value] : inputs.items()) {
    if (value != saved["inputs"].value(name, usual.value(name, Json()))) return;
  }
  plan.notes.push_back(
      {"plan_changed", formatted("The file says {} questions, which its inputs do not give. It was "
                                 "edited, or saved before a method was corrected.",
                                 saved["questions"].dump())});
}

/// The check under way if it is of this plan, or else a new one. Refuses a plan that cannot be
/// checked.
PlanCheck& check_of(Workspace& workspace, const PlanInputs& inputs, const CheckOptions& options) {
  std::optional<PlanCheck>& check = workspace.plan_check;
  if (check && check->is_of(inputs, options)) return *check;
  const Solution solution = checked_solution(inputs);
  const Design design(inputs);
  if (const auto why = why_uncheckable(design, solution)) refuse_for(*why);
  return check.emplace(design, solution, options);
}

}  // namespace

Json answer_power(Workspace& workspace, Request& request) {
  if (request.has("earlier")) return answer_part_plan(workspace, request);
  PlanRequest asked = take_plan_request(workspace, request);
  request.finish();
  Plan plan = make_plan(asked.inputs, asked.pilot);
  add_changed_note(asked.saved, plan);
  if (asked.is_raised) {
    plan.notes.push_back({"repeat_correlation_raised",
                          formatted("A run cannot resemble another more than it resembles itself, "
                                    "so the repeat correlation is raised to {}.",
                                    rounded(*asked.inputs.repeat_correlation))});
  }
  if (const auto why = why_uncheckable(plan.design, plan.solution); why && asked.check) {
    plan.notes.push_back(*why);
    asked.check.reset();
  }
  if (asked.check) {
    PlanCheck& check = check_of(workspace, asked.inputs, *asked.check);
    check.run_until(check.draws());
    add_check(plan, check.delivered());
    asked.check->draws = check.draws();
  }
  const std::string command = command_of(asked);
  Json result = plan_json(plan, command);
  request.present(result, plan_view(plan, command));
  return result;
}

Json answer_check(Workspace& workspace, Request& request) {
  request.set_default("check", true);
  const PlanRequest asked = take_plan_request(workspace, request);
  const std::int64_t until = *request.count("until");
  request.finish();
  PlanCheck& check = check_of(workspace, asked.inputs, asked.check.value_or(CheckOptions{}));
  check.run_until(until);
  return {{"draws", check.draws()}, {"notes", Json::array()}};
}

}  // namespace noisefloor
