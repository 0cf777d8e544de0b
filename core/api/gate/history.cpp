#include "api/gate/history.hpp"

#include <array>
#include <cmath>
#include <utility>

#include "api/decision.hpp"
#include "api/operations.hpp"
#include "read/text/text_stream.hpp"
#include "report/gate/views.hpp"

namespace noisefloor {
namespace {

constexpr SavedFormat history_format{"noisefloor-history", 1,         "history",
                                     "not_a_history",      "entries", Json::value_t::array};
constexpr std::array rule_names{"rate", "until_decided", "margin", "no_regressions",
                                "min",  "max",           "each",   "alarm"};
/// With another value of one of these, a metric of the same name measures something else.
constexpr std::array choosing_options{"benchmarks", "filter", "judge",     "positive", "score_key",
                                      "scorer",     "split",  "statistic", "ratio"};

HistoryEntry entry_from(Json json, std::size_t place, const std::string& file) {
  const auto require = [&](bool condition, std::string_view what) {
    if (condition) return;
    refuse({"bad_history",
            formatted("Entry {} has no valid {}. Mend or remove the file; it was left as it is.",
                      place, what),
            file});
  };
  require(json.is_object(), "fields");
  const auto number = [&](const Json& value, std::string_view what) -> std::optional<double> {
    if (value.is_null()) return std::nullopt;
    require(value.is_number() && std::abs(value.get<double>()) <= 1e6 * limits::score_magnitude,
            what);
    return value;
  };
  const auto text = [&](const char* key) {
    require(json[key].is_null() || json[key].is_string(), key);
    return json[key].is_null() ? std::string() : json[key].get<std::string>();
  };
  const auto rule = std::ranges::find(rule_names, text("rule"));
  require(rule != rule_names.end(), "rule");
  constexpr std::array outcomes{Outcome::pass, Outcome::fail, Outcome::undecided};
  const auto outcome =
      std::ranges::find(outcomes, text("verdict"), [](Outcome known) { return name_of(known); });
  require(outcome != outcomes.end(), "verdict");
  const double alpha = number(json["alpha"], "alpha").value_or(0);
  require(alpha >= 1e-9 && alpha <= 0.5, "alpha");
  HistoryEntry entry{text("time"),
                     static_cast<Rule>(rule - rule_names.begin()),
                     *outcome,
                     alpha,
                     text("run"),
                     text("metric"),
                     json["printed_as"] != "number",
                     std::nullopt,
                     number(json["mean"], "mean"),
                     std::nullopt,
                     number(json["width"], "width")};
  if (Json& interval = json["interval"]; !interval.is_null()) {
    require(interval.is_object() && interval["low"].is_number() && interval["high"].is_number() &&
                interval["low"] <= interval["high"],
            "interval");
    entry.interval =
        Range{*number(interval["low"], "interval"), *number(interval["high"], "interval")};
  }
  const auto passed = number(json["passed"], "passed");
  const auto total = number(json["questions"], "questions");
  if (!json["run"].is_null()) entry.questions = total;
  entry.difference = number(json["difference"], "difference");
  entry.margin = number(json["margin"], "margin");
  entry.lower_is_better = json["direction"] == "lower";
  if (json["chosen"].is_object()) entry.chosen = json["chosen"].dump();
  if (passed && total) {
    require(*passed >= 0 && passed <= total && *total >= 1 && *passed == std::floor(*passed) &&
                *total == std::floor(*total),
            "count");
    if (entry.interval && json["interval"]["method"] == "wilson")
      entry.count = Count{*passed, *total};
  }
  return entry;
}

}  // namespace

std::string metric_of(const Estimand& estimand, const Gate& gate) {
  if (gate.run == nullptr) return "score";
  if (estimand.scores.has_labels) return estimand.metric.name;
  const Account& account = gate.run->account;
  if (!account.metric.empty()) return account.metric;
  for (const auto& [role, column] : account.columns.roles) {
    if (is_one_of(role, {"score", "successes"}) && column != gate.run->name) return column;
  }
  return "score";
}

const char* name_of(Rule rule) { return rule_names.at(std::to_underlying(rule)); }

HistoryFile::HistoryFile(const SourcePtr& source)
    : json_{{"format", history_format.format},
            {"version", history_format.version},
            {"entries", Json::array()}} {
  TextStream stream(source);
  if (const auto text = stream.rest(); !trim(text).empty())
    json_ = saved_json(text, source->name(), history_format);
  for (const Json& entry : json_["entries"])
    entries_.push_back(entry_from(entry, entries_.size() + 1, source->name()));
}

void HistoryFile::add(const Estimand& estimand, const Gate& gate, const std::string& time,
                      Request& request) {
  const auto& interval = gate.inference.interval;
  Json entry{{"time", time},
             {"rule", name_of(gate.options.rule)},
             {"verdict", gate.decision.verdict()},
             {"alpha", gate.options.alpha},
             {"run", gate.run != nullptr ? Json(gate.run->name) : Json()},
             {"metric", metric_of(estimand, gate)},
             {"chosen", Json::object()},
             {"printed_as", units_of(estimand).is_percent ? "percent" : "number"}};
  for (const char* name : choosing_options) {
    if (request.has(name)) entry["chosen"][name] = request.option(name);
  }
  entry.update(estimate_json(gate.estimate));
  if (gate.estimate.interval && !gate.estimate.interval->is_bounded()) entry["interval"] = nullptr;
  entry["difference"] = gate.comparison ? Json(gate.judged_value()) : Json();
  if (gate.options.rule == Rule::margin) entry["margin"] = gate.options.margin;
  if (estimand.metric.lower_is_better) entry["direction"] = "lower";
  entry["width"] =
      interval && interval->is_bounded() ? Json(interval->high - interval->low) : Json();
  Json& entries = json_["entries"];
  entries_.push_back(entry_from(entry, entries.size() + 1, ""));
  entries.push_back(std::move(entry));
  const auto excess = std::max<std::ptrdiff_t>(
      0, std::ssize(entries_) - static_cast<std::ptrdiff_t>(limits::history_entries));
  entries.erase(entries.begin(), entries.begin() + excess);
  entries_.erase(entries_.begin(), entries_.begin() + excess);
}

Json answer_history(Workspace& workspace, Request& request) {
  const SourcePtr source = workspace.sources.source(request.option("history"));
  require_shape(source != nullptr, "\"history\" is the file to open");
  request.finish();
  const HistoryFile history(source);
  const View view = history_view(history.entries());
  Json result = history.json();
  result["notes"] = view.notes;
  request.present(result, view);
  return result;
}

}  // namespace noisefloor
