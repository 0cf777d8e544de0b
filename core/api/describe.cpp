// The tables of commands, options, codes and what works, and the glossary, for the build to make
// hosts' code and pages of the manual from.
#include "api/commands.hpp"
#include "api/operations.hpp"
#include "read/table/layout.hpp"
#include "read/table/vocabulary.hpp"
#include "report/glossary.hpp"
#include "scores/what_works.hpp"

namespace noisefloor {
namespace {

Json operations_json(unsigned set) {
  Json names = Json::array();
  for (const char* name : operations::names) {
    if ((set & operations::named(name)) != 0) names.push_back(name);
  }
  return names;
}

Json field_json(const Option& option) {
  const auto& [fold, label, hint, placeholder, forms] = option.field;
  if (label.empty()) return nullptr;
  const unsigned others = option.operations & ~operations::power;
  const unsigned usual = others != 0 ? others : operations::power;
  return {{"fold", fold},
          {"label", label},
          {"hint", hint},
          {"placeholder", placeholder},
          {"forms", operations_json(forms != 0 ? forms : usual)}};
}

Json declaration_json(const Option& option) {
  Json choices = Json::array();
  for (const auto& [value, label] : option.values.choices)
    choices.push_back({{"value", value}, {"label", label.empty() ? value : label}});
  return {
      {"name", option.name},
      {"type", name_in(option.type, {"flag", "count", "number", "fraction", "gap", "text", "choice",
                                     "range", "file", "data"})},
      {"unit", option.values.unit},
      {"default", option.values.fallback},
      {"choices", choices},
      {"help", option.help},
      {"operations", operations_json(option.operations)},
      {"featured_by", operations_json(commands_that_feature(option.name) & option.operations)},
      {"repeats", option.values.are_several},
      {"reads", (option.operations & operations::reads) != 0},
      {"offered", name_in(option.offered, {"everywhere", "as_flag", "as_keyword", "in_requests"})},
      {"field", field_json(option)}};
}

Json command_json(const commands::Command& command) {
  return {{"name", command.name},
          {"takes", command.takes},
          {"summary", command.summary},
          {"help",
           std::string(command.explains_runs ? commands::help_on_runs : "").append(command.help)}};
}

}  // namespace

Json answer_describe(Workspace& /*workspace*/, Request& request) {
  request.finish();
  Json json{{"operations", operation_names()},
            {"program", command_json(commands::program)},
            {"commands", mapped(std::span(commands::table), command_json)},
            {"options", mapped(all_options(), declaration_json)},
            {"codes", Json::object()},
            {"glossary", Json::array()},
            {"notes", Json::array()}};

  for (const auto& [name, spellings, meaning] : glossary())
    json["glossary"].push_back(
        {{"name", name}, {"spellings", split(lowercase(spellings), '|')}, {"meaning", meaning}});
  for (const auto& [name, severity, meaning, narrows] : registry::codes) {
    json["codes"][name] = severity;
    json["meanings"][name] = {{"meaning", meaning}, {"narrows", text_or_null(narrows)}};
  }
  for (const auto& [role, strong, weak] : vocabulary::usual) {
    if (const ColumnOption* option = option_of(role))
      json["column_names"][option->name] = {{"strong", strong.all()}, {"weak", weak.all()}};
  }
  json["metric_words"] = {{"accuracies", vocabulary::accuracies.all()},
                          {"higher", vocabulary::higher_metrics.all()},
                          {"lower", vocabulary::lower_metrics.all()},
                          {"costs", vocabulary::costs.all()},
                          {"qualifiers", vocabulary::qualifiers.all()}};
  const auto id_of = [](Feature it) { return feature_names()[std::to_underlying(it)].id; };
  for (const FeatureName& feature : feature_names()) json["features"][feature.id] = feature.words;
  json["limits"] = mapped(all_limits(), [&](const Limit& limit) {
    return Json{{"asked", id_of(limit.asked)},
                {"with", mapped(limit.with, id_of)},
                {"why", limit.why},
                {"code", limit.code.name()}};
  });
  return json;
}

}  // namespace noisefloor
