#include "api/json.hpp"

#include <cmath>

#include "estimate/choose.hpp"
#include "report/render.hpp"
#include "report/views.hpp"

namespace noisefloor {
namespace {

/// The parser could tell through a callback, but with one its time is quadratic in a list's length.
bool is_too_deep(std::string_view json) {
  bool is_in_string = false;
  std::ptrdiff_t depth = 0;
  for (std::size_t at = 0; at < json.size(); ++at) {
    const char c = json[at];
    if (c == '\\') ++at;
    if (c == '"') is_in_string = !is_in_string;
    if (is_in_string) continue;
    if (c == ']' || c == '}') --depth;
    if ((c == '[' || c == '{') && std::cmp_greater(++depth, limits::nesting + 1)) return true;
  }
  return false;
}

}  // namespace

Json parse_json(std::string_view text, std::string_view what, const std::string& file) {
  if (is_too_deep(text)) {
    refuse({"too_large",
            formatted("{} is nested deeper than the limit of {}.", what, limits::nesting), file});
  }
  try {
    return Json::parse(text);
  } catch (const Json::parse_error& error) {
    const bool is_cut_short = error.byte > text.size();
    const auto line = std::ranges::count(text.substr(0, error.byte - 1), '\n') + 1;
    refuse({"bad_json",
            formatted("{} is not valid JSON: {}.", what,
                      is_cut_short ? "it stops before its end, so it was cut short"
                                   : formatted("it is broken on line {}", whole(line))),
            file});
  } catch (const Json::exception&) {
    refuse({"bad_json", formatted("{} holds a number that is too large.", what), file});
  }
}

Json saved_json(std::string_view text, const std::string& file, const SavedFormat& kind) {
  Json saved = parse_json(text, formatted("This {}", kind.noun), file);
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

// These are written under the names of their members.
#define FIELDS NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_ONLY_SERIALIZE
FIELDS(Table, columns, alignment, rows, marked_row, bold)
FIELDS(Forest::Row, label, text, role, estimate, interval)
FIELDS(Forest, axis, rows, marks_zero, margin, threshold, low_side, high_side, is_b_low)
FIELDS(Curve::Line, label, role)
FIELDS(Curve::Point, x, ys, text)
FIELDS(Curve, x_axis, y_axis, lines, y_range, y_suffix, target, threshold, points, marked_point,
       starts_at_zero)
FIELDS(Grid::Shade, mark, meaning)
FIELDS(Grid, axis, legend, labels, rows)
FIELDS(Scatter::Point, label, text, role, x, y, x_interval, y_interval)
FIELDS(Scatter, x_axis, y_axis, points)
FIELDS(Section, id, title, paragraphs, table, ids, command, forest, curve, grid, scatter, folded)
#undef FIELDS

void to_json(Json& json, const TrialScore& score) {
  json = {{"run", score.run}, {"questions", count_or_null(score.questions)}, {"mean", score.mean}};
}

void to_json(Json& json, const Choice& choice) {
  json = {{"option", choice.option},
          {"flag", flag_of(choice.option)},
          {"value", choice.value},
          {"label", choice.label},
          {"arguments", Json::array()}};
  json["options"] = json["typed"] = Json::object();
  for (const Setting& setting : choice.settings()) {
    const auto& [option, value] = setting;
    if (option.empty()) continue;
    json["arguments"].push_back(flag_of(option));
    if (!value.empty()) json["arguments"].push_back(value);
    json["options"][option] = value.empty() ? Json(true) : Json(value);
    json["typed"][option] = flags_of(std::span(&setting, 1));
  }
  if (!choice.gives.empty()) json["gives"] = choice.gives;
}

void to_json(Json& json, const Mention& mention) {
  json = {{"option", mention.option}, {"value", mention.value}};
}

void to_json(Json& json, Severity severity) {
  json =
      name_in(severity, {"routine", "caveat", "warning", "serious", "error", "question", "fault"});
}

void to_json(Json& json, const Note& note) {
  json = {{"code", note.code.name()}, {"severity", note.severity()}, {"message", note.message}};
  if (!note.options.empty()) json["options"] = note.options;
  if (!note.choices.empty()) json["choices"] = note.choices;
}

void to_json(Json& json, const Preview& table) {
  json = {{"columns", table.columns}, {"rows", table.rows}};
}

void to_json(Json& json, const Problem& problem) {
  json = {{"code", problem.code.name()},
          {"severity", std::max(problem.code.severity(), Severity::error)},
          {"message", problem.message},
          {"file", text_or_null(problem.file)},
          {"line", problem.line == 0 ? Json() : Json(problem.line)},
          {"field", text_or_null(problem.field)},
          {"choices", problem.choices},
          {"options", problem.options},
          {"hint", text_or_null(problem.hint)},
          {"preview", nullptr},
          {"text", terminal_text(problem)}};
  if (!problem.preview.columns.empty()) json["preview"] = problem.preview;
  if (!problem.clashes_with.empty()) json["clashes_with"] = problem.clashes_with;
}

void to_json(Json& json, const Interval& interval) {
  // Adding 0 turns −0 into 0. An infinite end is written as null.
  json = {{"low", interval.low + 0.0},
          {"high", interval.high + 0.0},
          {"method", name_in(interval.method,
                             {"wilson", "melded", "newcombe", "t", "padded_t", "clt", "bootstrap",
                              "cr2", "korn_graubard", "zero_variance", "confidence_sequence",
                              "unseen_failures", "seeds_t", "sandwich", "bayesian_bootstrap",
                              "order_statistics", "rogan_gladen", "beta_binomial"})}};
}

void to_json(Json& json, const Range& range) { json = {{"low", range.low}, {"high", range.high}}; }

void to_json(Json& json, Scope scope) {
  json = name_in(scope, {"questions", "clusters", "reruns", "seeds"});
}

void to_json(Json& json, Test test) {
  json = name_in(
      test, {"exact_mcnemar", "exact_sign_flip", "paired_t", "cr2", "reruns_t", "zero_variance",
             "fisher_exact", "padded_paired_t", "cr1", "unpaired_t", "sign", "seeds_t", "welch_t",
             "normal", "ratings_t", "exact_dealt", "banerjee", "order_statistics", "rogan_gladen"});
}

void to_json(Json& json, const View& view) {
  Json sections = Json::array();
  for (const Section& section : view.sections) {
    sections.push_back(section);
    if (!section.opens.empty()) sections.back()["opens"] = section.opens;
    for (const Note& reason : section.reasons)
      sections.back()["paragraphs"].push_back(reason.message);
  }
  json = {{"title", view.title},     {"tone", view.tone},   {"sentence", view.sentence},
          {"advice", view.advice},   {"basis", view.basis}, {"notes", view.notes},
          {"reading", view.reading}, {"sections", sections}};
  if (!view.afterword.empty()) json["afterword"] = view.afterword;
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
  return mapped(questions, [&](Index question) { return Json(scores.questions[question]); });
}

Json estimate_json(const RunEstimate& level) {
  return {{"questions", count_or_null(level.questions)},
          {"answers", level.questions ? count_or_null(level.answers) : Json()},
          {"passed", count_or_null(level.passed)},
          {"mean", level.mean},
          {"interval", level.interval}};
}

Json inferences_json(const Inferences& inferences, bool with_tests) {
  Json json;
  for (const Scope scope : all_scopes) {
    Json& entry = json[Json(scope).get<std::string>()];
    const Maybe<Inference>& inference = inferences[scope];
    if (!inference) continue;
    entry = {{"se", inference->se}, {"df", inference->df}, {"interval", inference->interval}};
    if (!with_tests) continue;
    entry["test"] = inference->test ? Json(inference->test->test) : Json();
    entry["p_value"] = inference->test ? Json(inference->test->p) : Json();
  }
  return json;
}

Json reasons_json(const Inferences& inferences) {
  Json json = Json::object();
  for (const Scope scope : all_scopes) {
    if (!inferences[scope]) json[Json(scope).get<std::string>()] = inferences[scope].error();
  }
  return json;
}

Json account_json(const Run& run) {
  const Account& account = run.account;
  const bool is_known = account.attempted != Attempted::unknown && !run.is<Totals>();
  Json columns;
  for (const auto& [role, name] : account.columns.roles) columns[role] = name;
  return {{"format", account.format},
          {"columns", columns},
          {"unused_columns", account.columns.unused},
          {"reading", text_or_null(account.reading)},
          {"files", account.files},
          {"metric", text_or_null(account.metric)},
          {"attempted", name_in(account.attempted, {"recorded", "listed", "assumed", "unknown"})},
          {"questions", is_known ? Json(account.questions) : Json()},
          {"answers", is_known ? Json(account.answers) : Json()},
          {"errored", account.errored},
          {"timed_out", account.timed_out},
          {"left_out", account.left_out},
          {"missing", account.missing},
          {"stated_score", account.stated_score},
          {"complete", account.complete},
          {"summary", account_line(run)},
          {"notes", account.notes}};
}

Json scale_json(const Estimand& estimand) {
  const Scores& scores = estimand.scores;
  const auto direction = [](const Metric& of) { return of.lower_is_better ? "lower" : "higher"; };
  Json metrics = Json::array();
  const auto add = [&](const Metric& metric) {
    metrics.push_back({{"name", text_or_null(metric.name)},
                       {"kind", name_in(metric.kind, {"pass_fail", "graded", "graded"})},
                       {"range", metric.range},
                       {"direction", direction(metric)}});
  };
  add(scores.metric);
  std::ranges::for_each(scores.other_metrics, add);
  return {{"estimand", estimand.nouns.id},
          {"cost", text_or_null(scores.cost_name)},
          {"direction", direction(estimand.metric)},
          {"range", estimand.metric.range},
          {"printed_as", units_of(estimand).is_percent ? "percent" : "number"},
          {"metrics", metrics},
          {"total_from", name_in(scores.total.source, {"runs", "option", "task_list", "benchmark",
                                                       "assumed_benchmark", "file"})},
          {"benchmark", text_or_null(scores.total.benchmark)}};
}

}  // namespace noisefloor
