#include "api/gate/policy_rules.hpp"

#include <algorithm>

#include "api/gate/one_rule.hpp"
#include "api/metrics/choose.hpp"
#include "api/settings_file.hpp"
#include "scores/what_works.hpp"

namespace noisefloor {
namespace {

constexpr std::size_t most_rules = 200;
constexpr std::array demands{
    "margin",      "printed_margin", "keep",     "no_regressions",  "min", "printed_min", "max",
    "printed_max", "each",           "min_rate", "printed_min_rate"};

/// Takes the demands out of some options.
Json taken_demands(Json& options) {
  Json found = Json::object();
  for (const char* name : demands) {
    const Json value = options.value(name, Json());
    if (!value.is_null() && value != false) found[name] = value;
    options.erase(name);
  }
  return found;
}

[[noreturn]] void refuse_entry(const PolicyRule& entry, std::size_t place, Code code,
                               const std::string& why) {
  refuse({code, formatted("Rule {}: {}", place + 1, why), entry.file, entry.line, "rules"});
}

PolicyRule entry_from(Json given, std::size_t place) {
  if (!given.is_object()) refuse_entry({}, place, "bad_option", "It should have keys and values.");
  const auto taken_text = [&](const char* key) {
    const Json value = given.value(key, Json());
    given.erase(key);
    return value.is_string() ? value.get<std::string>() : "";
  };
  PolicyRule entry{
      .options = Json::object(), .name = taken_text("name"), .file = taken_text("file")};
  if (const Json line = given.value("line", Json()); line.is_number_unsigned()) entry.line = line;
  given.erase("line");
  for (const auto& [key, value] : given.items()) {
    if (const auto why = why_not_in_rule(key)) refuse_entry(entry, place, "bad_option", *why);
    if (!value.is_null()) entry.options[key == "benchmark" ? "benchmarks" : key] = value;
  }
  return entry;
}

/// A rule for each of the entry's metrics and demands.
void add_rules_of(const PolicyRule& entry, const Json& wanted, Sources& sources,
                  const Request& request, std::vector<PolicyRule>& rules) {
  const Request own = with_own_options(request, entry.options);
  const std::vector<std::string> metrics = metrics_asked_for(sources, own);
  for (const std::string& metric : metrics.empty() ? std::vector<std::string>{""} : metrics) {
    for (const auto& [demand, value] : wanted.items()) {
      PolicyRule& rule = rules.emplace_back(entry);
      if (!metrics_named(own).empty()) rule.options["metric"] = text_or_null(metric);
      rule.options[demand] = value;
      rule.shares_its_figure = (entry.shares_its_figure || metrics.size() > 1) &&
                               !is_one_of(demand, {"keep", "no_regressions", "each"});
    }
  }
}

/// A limit on cost that is given for the whole policy is judged once.
void give_cost_limit(Request& request, std::vector<PolicyRule>& rules) {
  const auto of_two = std::ranges::find_if(rules, has_rule_for_two, &PolicyRule::options);
  Json& taker = (of_two == rules.end() ? rules.front() : *of_two).options;
  for (const char* name : {"max_cost", "max_cost_ratio"}) {
    if (!request.has(name)) continue;
    if (taker.contains(name))
      refuse_option(name, "A rule of the policy has such a limit too. Give it in one place.");
    taker[name] = request.option(name);
    request.remove(name);
  }
}

}  // namespace

std::vector<PolicyRule> take_policy_rules(Sources& sources, Request& request) {
  Json others = request.options();
  const Json loose = taken_demands(others);
  const Json listed = request.option("rules");
  if (!listed.is_null() && (!listed.is_array() || listed.empty()))
    refuse_option("rules", "A policy is a list of one rule or more.", "rule_needed");
  const bool has_several =
      loose.size() > 1 && std::ranges::any_of(std::array{"keep", "min", "max", "each"},
                                              [&](const char* it) { return loose.contains(it); });
  if (listed.is_null() && !has_several && (loose.empty() || !wants_several_metrics(request)))
    return {};
  if (request.runs().empty())
    refuse_option("rules", "Several rules need results to judge, and a command gives none.");
  if (request.has("until_decided") || request.has("print_order"))
    require_working({Feature::early_stopping, Feature::several_rules});
  for (const char* name : demands) request.remove(name);
  request.remove("rules");

  std::vector<PolicyRule> entries;
  for (const Json& given : listed) entries.push_back(entry_from(given, entries.size()));
  std::vector<Json> wanted;
  wanted.reserve(entries.size());
  for (PolicyRule& entry : entries) wanted.push_back(taken_demands(entry.options));
  // The request's own rule is for the entries that have none. Failing those, it is one more.
  const auto borrowers = std::ranges::count(wanted, Json::object());
  if (borrowers == 0 && !loose.empty()) {
    entries.push_back({Json::object()});
    wanted.push_back(loose);
  }
  std::vector<PolicyRule> rules;
  for (std::size_t at = 0; at < entries.size(); ++at) {
    if (wanted[at].empty() && loose.empty())
      refuse_entry(entries[at], at, "rule_needed",
                   "It demands nothing. Give it a margin, keep, min, max, each or no_regressions. "
                   "An alarm is a gate of its own.");
    entries[at].shares_its_figure = wanted[at].empty() && borrowers > 1;
    add_rules_of(entries[at], wanted[at].empty() ? loose : wanted[at], sources, request, rules);
    if (rules.size() > most_rules) refuse({"too_large", over_limit(most_rules, "rules")});
  }
  give_cost_limit(request, rules);
  return rules;
}

}  // namespace noisefloor
