#include "api/record.hpp"

#include <version.hpp>

#include "api/options.hpp"
#include "base/text.hpp"

namespace noisefloor {
namespace {

/// The enumerator that results write so, of those up to the `last`.
template <typename Enum>
std::optional<Enum> enumerator_named(const Json& name, Enum last, const auto& name_of) {
  for (std::uint8_t at = 0; name.is_string() && at <= std::to_underlying(last); ++at) {
    if (name_of(static_cast<Enum>(at)) == name) return static_cast<Enum>(at);
  }
  return std::nullopt;
}

void add_names(const Json& part, std::array<std::set<std::string>, 2>& names) {
  if (part.is_array()) {
    for (const Json& entry : part) add_names(entry, names);
  }
  if (!part.is_object()) return;
  for (const auto& [key, value] : part.items()) {
    if (value.is_string() && is_one_of(key, {"method", "test"}))
      names[key == "test" ? 1 : 0].insert(value.get<std::string>());
    if (is_one_of(key, {"interval", "agreement_interval", "a", "b", "runs", "pairs", "cells", "gap",
                        "metrics", "rules", "judges", "kappa", "whole"}))
      add_names(value, names);
  }
}

bool is_source(const Json& part) {
  return part.is_object() &&
         (part.contains("id") || (part.contains("name") && part.contains("text")));
}

/// The part of a request with each source replaced by its name, which is added to the `inputs`.
Json named_sources(const Json& part, Sources& sources, Json& inputs) {
  if (is_source(part)) {
    Json input{{"name", sources.source(part)->name()}};
    input.update(part.contains("id") ? Json{{"id", part["id"]}} : Json{{"text", part["text"]}});
    inputs.push_back(input);
    return input["name"];
  }
  if (!part.is_structured()) return part;
  Json named = part;
  for (Json& entry : named) entry = named_sources(entry, sources, inputs);
  return named;
}

/// A command line gives its numbers as text, and a record is the same from any host.
Json as_typed(std::string_view name, const Json& value) {
  const auto options = all_options();
  const auto option = std::ranges::find(options, name, &Option::name);
  if (!value.is_string() || option == options.end() || option->type == OptionType::text ||
      option->type == OptionType::choice || option->type == OptionType::file)
    return value;
  const Json number = Json::parse(value.get<std::string>(), nullptr, false);
  return number.is_number() ? number : value;
}

/// How a gate's rule decided, which is by no two-sided test.
std::string rule_sentence(const Json& result) {
  const std::string rule = result.value("rule", "");
  if (rule == "margin")
    return formatted(
        "The new run passed only if the interval of the gap ruled out a loss beyond {}.",
        result["margin"].dump());
  if (rule == "alarm")
    return "The new run failed only if it was worse than reruns of the reference explain, "
           "one-sided at α/2.";
  if (is_one_of(rule, {"keep", "min", "max"}))
    return "The run passed only if its interval lay wholly on the good side of the limit.";
  return "";
}

Json readings_of(const Scores& scores) {
  Json readings = Json::array();
  std::set<const Recording*> seen;
  for (const Run& run : scores.runs) {
    for (const auto& [file, measure] : run.answers().parts) {
      if (!seen.insert(file.get()).second) continue;
      Json& reading = readings.emplace_back(
          Json{{"name", file->file}, {"format", file->format}, {"options", Json::object()}});
      for (const auto& [option, value] : file->columns.pinned) reading["options"][option] = value;
      for (const auto& [option, value] : measure->facets) reading["options"][option] = value;
    }
    if (!run.is_total() || run.account.files.empty()) continue;
    Json reading{{"name", run.account.files.front()},
                 {"format", run.account.format},
                 {"options", Json::object()}};
    for (const auto& [option, value] : run.account.columns.pinned)
      reading["options"][option] = value;
    if (readings.empty() || readings.back() != reading) readings.push_back(std::move(reading));
  }
  return readings;
}

}  // namespace

std::optional<MethodsUsed> methods_in(const Json& result) {
  std::array<std::set<std::string>, 2> names;
  add_names(result, names);
  if (!result.contains("alpha") || (names[0].empty() && names[1].empty())) return std::nullopt;
  MethodsUsed used{result["alpha"], result.value("scope", "")};
  for (const std::string& name : names[0]) {
    if (const auto method =
            enumerator_named(name, IntervalMethod::beta_binomial,
                             [](IntervalMethod it) { return Json(Interval{0, 0, it})["method"]; }))
      used.intervals.insert(*method);
  }
  for (const std::string& name : names[1]) {
    if (const auto test =
            enumerator_named(name, Test::rogan_gladen, [](Test it) { return Json(it); }))
      used.tests.insert(*test);
  }
  for (const auto& [field, sentence] : further_methods()) {
    if (result.contains(field) && !result[field].empty()) used.sentences.emplace_back(sentence);
  }
  if (const std::string sentence = rule_sentence(result); !sentence.empty()) {
    used.sentences.insert(used.sentences.begin(), sentence);
    if (result["rule"] != "alarm") used.tests.clear();
  }
  if (!result.contains("judges")) return used;
  if (result["scale"] == "grades")
    used.sentences.emplace_back("Grades took quadratic weights (Cohen 1968).");
  if (!result["people"]["alpha"].is_null())
    used.sentences.emplace_back("Agreement among people is Krippendorff's α (Krippendorff 2011).");
  return used;
}

Json record_of(Workspace& workspace, const Request& request) {
  Json inputs = Json::array();
  const Json runs = named_sources(request.runs(), workspace.sources, inputs);
  Json options = Json::object();
  for (const auto& [name, value] : request.options().items()) {
    if (!value.is_null() && !is_one_of(name, {"width", "full", "brief", "time", "history"}))
      options[name] = named_sources(as_typed(name, value), workspace.sources, inputs);
  }
  if (!request.settings_file.is_null())
    options["settings"] = named_sources(request.settings_file, workspace.sources, inputs);
  const bool has_read =
      workspace.loaded && !request.runs().empty() && request.operation() != "agreement";
  Json record{
      {"version", NOISEFLOOR_VERSION},
      {"command", request.operation() == "report" ? request.subject() : request.operation()},
      {"runs", runs},
      {"options", std::move(options)},
      {"readings", has_read ? readings_of(workspace.loaded->scores) : Json::array()}};
  record["inputs"] = std::move(inputs);
  return record;
}

}  // namespace noisefloor
