#include "api/json.hpp"

#include <cmath>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "report/account_view.hpp"
#include "report/terminal.hpp"
#include "report/words.hpp"

namespace noisefloor {
namespace {

Json table_json(const Table& table) {
  return {{"columns", table.columns},
          {"alignment", table.alignment},
          {"rows", table.rows},
          {"marked_row", or_null(table.marked_row)}};
}

Json forest_json(const Forest& forest) {
  Json rows = Json::array();
  for (const Forest::Row& row : forest.rows) {
    rows.push_back({{"label", row.label},
                    {"text", row.text},
                    {"role", row.role},
                    {"estimate", row.estimate},
                    {"interval", or_null(row.interval)}});
  }
  return {{"axis", forest.axis},
          {"rows", rows},
          {"marks_zero", forest.marks_zero},
          {"margin", or_null(forest.margin)},
          {"threshold", or_null(forest.threshold)},
          {"low_side", forest.low_side},
          {"high_side", forest.high_side}};
}

Json curve_json(const Curve& curve) {
  Json points = Json::array();
  for (const auto& [x, ys, text] : curve.points) {
    Json values = Json::array();
    for (const auto& y : ys) values.push_back(or_null(y));
    points.push_back({{"x", x}, {"ys", values}, {"text", text}});
  }
  Json lines = Json::array();
  for (const auto& [label, role] : curve.lines) lines.push_back({{"label", label}, {"role", role}});
  return {{"x_axis", curve.x_axis},
          {"y_axis", curve.y_axis},
          {"lines", lines},
          {"y_range", or_null(curve.y_range)},
          {"y_suffix", curve.y_suffix},
          {"target", or_null(curve.target)},
          {"threshold", or_null(curve.threshold)},
          {"points", points},
          {"marked_point", or_null(curve.marked_point)}};
}

Json grid_json(const Grid& grid) {
  Json legend = Json::array();
  for (const auto& [mark, meaning] : grid.legend)
    legend.push_back({{"mark", mark}, {"meaning", meaning}});
  return {{"axis", grid.axis}, {"legend", legend}, {"labels", grid.labels}, {"rows", grid.rows}};
}

Json parse_json_in(const std::string& file, std::string_view text, std::string_view what) {
  const auto limit_depth = [&](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
    if (std::cmp_greater(depth, limits::nesting)) {
      refuse({"too_large",
              formatted("{} is nested deeper than the limit of {}.", what, limits::nesting), file});
    }
    return true;
  };
  try {
    return Json::parse(text, limit_depth);
  } catch (const Json::exception& error) {
    const std::string_view why = error.what();
    refuse({"bad_json",
            formatted("{} is not valid JSON:{}", what, why.substr(why.find(']') + 1, 160)), file});
  }
}

}  // namespace

Json parse_json(std::string_view text, std::string_view what) {
  return parse_json_in("", text, what);
}

Json saved_json(std::string_view text, const std::string& file, const SavedFormat& kind) {
  Json saved = parse_json_in(file, text, formatted("This {}", kind.noun));
  const bool is_ours = saved.is_object() && saved["format"] == kind.format &&
                       saved["version"].is_number() && saved["version"] >= 1;
  if (is_ours && saved["version"] > kind.version) {
    refuse({"newer_format",
            formatted("A newer Noisefloor saved this {}. Upgrade to open it.", kind.noun), file});
  }
  if (!is_ours || saved[kind.body].type() != kind.body_type) {
    refuse({kind.refusal, formatted("This is not a {} that Noisefloor saved.", kind.noun), file});
  }
  return saved;
}

void to_json(Json& json, const Choice& choice) {
  json = {{"option", choice.option},
          {"flag", flag_of(choice.option)},
          {"value", choice.value},
          {"label", choice.label}};
}

void to_json(Json& json, const Mention& mention) {
  json = {{"option", mention.option}, {"value", mention.value}};
}

void to_json(Json& json, Severity severity) {
  json =
      name_in(severity, {"routine", "caveat", "warning", "serious", "error", "question", "fault"});
}

void to_json(Json& json, const Note& note) {
  json = {{"code", note.code.name()},
          {"severity", std::min(note.code.severity(), Severity::serious)},
          {"message", note.message}};
  if (!note.options.empty()) json["options"] = note.options;
  if (!note.choices.empty()) json["choices"] = note.choices;
}

void to_json(Json& json, const Interval& interval) {
  // Adding 0 turns −0 into 0.
  json = {{"low", interval.low + 0.0},
          {"high", interval.high + 0.0},
          {"method", name_in(interval.method,
                             {"wilson", "melded", "newcombe", "t", "padded_t", "clt", "bootstrap",
                              "cr2", "korn_graubard", "zero_variance", "confidence_sequence"})}};
}

void to_json(Json& json, const Range& range) { json = {{"low", range.low}, {"high", range.high}}; }

void to_json(Json& json, Scope scope) {
  json = name_in(scope, {"questions", "clusters", "reruns"});
}

void to_json(Json& json, Test test) {
  json = name_in(test, {"exact_mcnemar", "paired_t", "padded_paired_t", "cr2", "reruns_t",
                        "zero_variance", "fisher_exact", "cr1", "unpaired_t", "sign"});
}

void to_json(Json& json, const View& view) {
  Json sections = Json::array();
  for (const Section& section : view.sections) {
    sections.push_back({{"id", section.id},
                        {"title", section.title},
                        {"paragraphs", section.paragraphs},
                        {"table", or_null(section.table.transform(table_json))},
                        {"ids", section.ids},
                        {"command", section.command},
                        {"forest", or_null(section.forest.transform(forest_json))},
                        {"curve", or_null(section.curve.transform(curve_json))},
                        {"grid", or_null(section.grid.transform(grid_json))},
                        {"folded", section.folded}});
    for (const Note& reason : section.reasons)
      sections.back()["paragraphs"].push_back(reason.message);
  }
  json = {{"title", view.title},
          {"tone", view.tone},
          {"sentence", view.sentence},
          {"notes", view.notes},
          {"sections", sections}};
}

Json count_or_null(std::optional<double> count) {
  return count ? Json(std::llround(*count)) : Json();
}

Json with_spare_capacity(Json object) {
  object.get_ref<Json::object_t&>().reserve(64);
  return object;
}

Json text_or_null(std::string_view text) { return text.empty() ? Json() : Json(text); }

Json ids_json(const Scores& scores, std::span<const Index> questions) {
  Json::array_t ids;
  ids.reserve(questions.size());
  for (const Index question : questions) ids.emplace_back(scores.questions[question]);
  return ids;
}

Json level_json(const RunEstimate& level) {
  return {{"questions", count_or_null(level.questions)},
          {"answers", level.questions ? count_or_null(level.answers) : Json()},
          {"passed", count_or_null(level.passed)},
          {"mean", or_null(level.mean)},
          {"interval", or_null(level.interval)}};
}

Json readings_json(const Readings& readings, bool with_tests) {
  Json json;
  for (const Scope scope : all_scopes) {
    Json& entry = json[Json(scope).get<std::string>()];
    const Maybe<Reading>& reading = readings[scope];
    if (!reading) continue;
    entry = {{"se", or_null(reading->se)},
             {"df", or_null(reading->df)},
             {"interval", or_null(reading->interval)}};
    if (!with_tests) continue;
    entry["test"] = reading->test ? Json(reading->test->test) : Json();
    entry["p_value"] = reading->test ? Json(reading->test->p) : Json();
  }
  return json;
}

Json reasons_json(const Readings& readings) {
  Json json = Json::object();
  for (const Scope scope : all_scopes) {
    if (!readings[scope]) json[Json(scope).get<std::string>()] = readings[scope].error();
  }
  return json;
}

Json account_json(const Run& run) {
  const Account& account = run.account;
  const bool is_known = account.attempted != Attempted::unknown;
  return {{"format", account.format},
          {"files", account.files},
          {"metric", text_or_null(account.metric)},
          {"attempted", name_in(account.attempted, {"recorded", "listed", "assumed", "unknown"})},
          {"questions", is_known ? Json(account.questions) : Json()},
          {"answers", is_known ? Json(account.answers) : Json()},
          {"errored", account.errored},
          {"timed_out", account.timed_out},
          {"left_out", account.left_out},
          {"missing", account.missing},
          {"stated_score", or_null(account.stated_score)},
          {"complete", account.complete},
          {"summary", account_line(run)},
          {"notes", account.notes}};
}

Json scale_json(const Estimand& estimand) {
  const Scores& scores = estimand.scores;
  const auto direction = [](const Metric& of) { return of.lower_is_better ? "lower" : "higher"; };
  Json metrics = Json::array();
  for (const Metric& metric : scores.metrics) {
    metrics.push_back({{"name", text_or_null(metric.name)},
                       {"kind", name_in(metric.kind, {"pass_fail", "graded"})},
                       {"range", or_null(metric.range)},
                       {"direction", direction(metric)}});
  }
  return {{"direction", direction(estimand.metric)},
          {"range", or_null(estimand.metric.range)},
          {"printed_as", units_of(estimand).is_percent ? "percent" : "number"},
          {"metrics", metrics},
          {"total_from", name_in(scores.total.source, {"runs", "option", "task_list", "benchmark",
                                                       "assumed_benchmark", "file"})},
          {"benchmark", text_or_null(scores.total.benchmark)}};
}

}  // namespace noisefloor
