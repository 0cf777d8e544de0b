#include "support.hpp"

#include <algorithm>

namespace noisefloor::testing {

Json answer(const std::string& op, const std::vector<Json>& runs, const Json& options) {
  Json result = ask(request(op, runs, options));
  INFO(result.value("error", Json()).dump());
  REQUIRE_FALSE(result.contains("error"));
  return result;
}

Json refusal(const std::string& op, const std::vector<Json>& runs, const Json& options) {
  Json result = ask(request(op, runs, options));
  INFO(result.value("sentence", ""));
  REQUIRE(result.contains("error"));
  REQUIRE(result.at("error").at("code") != "internal");
  return result["error"];
}

bool has_note(const Json& result, const std::string& code) {
  return std::ranges::any_of(result.at("notes"),
                             [&](const Json& note) { return note.at("code") == code; });
}

std::vector<std::string> choices_of(const Json& problem) {
  std::vector<std::string> values;
  for (const Json& choice : problem.at("choices")) values.push_back(choice.at("value"));
  return values;
}

void check_interval(const Json& interval, double low, double high, double tolerance) {
  CHECK_THAT(interval.at("low").get<double>(), near(low, tolerance));
  CHECK_THAT(interval.at("high").get<double>(), near(high, tolerance));
}

Json summary_through_export(const Json& run, const Json& options) {
  Json direct = answer("summarize", {run}, options);
  Json reading = options.is_null() ? Json::object() : options;
  reading.erase("model");
  const Json csv = file("exported.csv", answer("import", {run}, reading)["csv"]);
  Json again =
      answer("summarize", {csv},
             {{"model", direct["run"]}, {"allow_incomplete", !direct["account"]["complete"]}});
  for (const char* field : {"questions", "answers", "mean", "interval", "scope", "readings",
                            "failures", "slices", "clusters", "pass_at_k"}) {
    INFO(field);
    CHECK(again.at(field) == direct.at(field));
  }
  CHECK(again.at("account").at("errored") == direct.at("account").at("errored"));
  CHECK(again.at("scores").at("direction") == direct.at("scores").at("direction"));
  return direct;
}

}  // namespace noisefloor::testing
