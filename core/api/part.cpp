// A random part of a benchmark: drawing it, planning its size, and scoring the whole from it.
#include "api/fixed.hpp"
#include "api/operations.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "report/fixed/views.hpp"

namespace noisefloor {
namespace {

/// The options that say which questions the benchmark has.
constexpr std::array of_the_benchmark{"total", "benchmark", "score_range", "score_direction"};

/// They are read as they stand or, if that leaves a question, as the request's own runs are.
std::unique_ptr<Loaded> load_earlier(Workspace& workspace, Request& request) {
  const Json given = request.option("earlier");
  const Json runs =
      Json::array({given.contains("sources") ? given : Json{{"sources", Json::array({given})}}});
  const auto read_with = [&](Json options) {
    Workspace own{workspace.sources, nullptr, std::nullopt};
    Request asked(Json{{"op", "summarize"}, {"runs", runs}, {"options", std::move(options)}});
    asked.allow(operations::summarize);
    own.read_runs(asked, Selection::all);
    return std::move(own.loaded);
  };
  Json plain = Json::object();
  for (const char* name : of_the_benchmark) {
    if (request.has(name)) plain[name] = request.option(name);
  }
  std::unique_ptr<Loaded> earlier;
  try {
    earlier = read_with(plain);
  } catch (const InputError& error) {
    if (error.problem().code.severity() != Severity::question) throw;
    Json all = request.reading_options();
    for (const char* name : {"tasks", "scan"}) all.erase(name);
    earlier = read_with(all);
  }
  for (const Run& run : earlier->scores.runs) {
    if (run.is<Answers>()) continue;
    refuse({.code = run.is_total() ? Code("totals_only") : Code("total_needed"),
            .message = "Earlier runs must say which of all the questions they passed and failed.",
            .file = run.account.files.front(),
            .options = run.is_total() ? std::vector<Mention>{} : std::vector<Mention>{{"total"}}});
  }
  return earlier;
}

}  // namespace

std::optional<Whole> whole_option(Workspace& workspace, Request& request) {
  if (request.option("earlier").is_null()) return std::nullopt;
  const Estimand& estimand = *workspace.loaded->estimand;
  const std::vector<Run>& runs = estimand.scores.runs;
  return whole_of(estimand, runs.back(), runs.size() > 1 ? runs.data() : nullptr,
                  load_earlier(workspace, request)->scores,
                  {request.alpha(), static_cast<std::uint64_t>(*request.count("seed")),
                   request.has("missing")});
}

void to_json(Json& json, const Whole& whole) {
  json = {{"questions", count_or_null(whole.questions)},
          {"run", count_or_null(whole.run)},
          {whole.baseline ? "difference" : "mean", whole.value},
          {"interval", whole.interval},
          {"earlier_runs", whole.earlier_runs},
          {"worth", count_or_null(whole.worth)}};
  if (whole.baseline)
    json["mean"] = whole.value.transform([&](double gap) { return *whole.baseline + gap; });
}

Json answer_part_plan(Workspace& workspace, Request& request) {
  const std::unique_ptr<Loaded> earlier = load_earlier(workspace, request);
  const auto half_width = request.number("half_width");
  const Units units = units_of(*earlier->estimand);
  const auto& range = earlier->scores.metric.range;
  if (half_width.value_or(0) <= 0 || (range && 2 * *half_width >= range->width()))
    refuse_option("half_width",
                  "How closely should the part give the whole score? Give a half-width, above 0 "
                  "and under half of the scores' range.",
                  "bad_option", units.is_percent ? "as a fraction, 5 points is 0.05" : "");
  const double alpha = request.alpha();
  for (const auto& [name, value] : request.options().items()) {
    if (!value.is_null() &&
        !is_one_of(name, {"earlier", "half_width", "alpha", "confidence", "width", "full"}) &&
        !request.reading_options().contains(name))
      refuse_option(name, "A plan from earlier runs takes only a half-width, and how to read them.",
                    "option_does_not_apply");
  }
  const PartPlan plan = plan_part(earlier->scores, *half_width, alpha);
  Json result{{"questions", plan.tasks},
              {"unaided", plan.unaided},
              {"whole", count_or_null(plan.questions)},
              {"earlier_runs", plan.earlier_runs},
              {"half_width", half_width},
              {"alpha", alpha},
              {"notes", Json::array()}};
  request.present(result, part_plan_view(plan, units, *half_width, alpha));
  return result;
}

Json answer_part(Workspace& workspace, Request& request) {
  workspace.read_runs(request, Selection::all);
  const Scores& scores = workspace.loaded->scores;
  const std::int64_t wanted = *request.count("to_run");
  const auto seed = static_cast<std::uint64_t>(*request.count("seed"));
  for (const char* name : {"to_label", "counts"}) {
    if (request.has(name))
      refuse_option(name, "An import writes one thing. This does not go with drawing a part.");
  }
  request.finish();
  if (scores.named < scores.questions.size() || scores.named == 0)
    refuse({.code = "total_needed",
            .message = "Not every question is named here, so a part cannot be drawn from them all. "
                       "Give the list of tasks.",
            .field = "tasks"});
  if (std::cmp_less(wanted, fewest_in_a_part) || std::cmp_greater(wanted, scores.named))
    refuse_option("to_run", formatted("A part has from {} questions to all {}.", fewest_in_a_part,
                                      whole(scores.named)));
  const std::vector<std::string> ids =
      scores.questions.of(draw_part(scores, static_cast<std::size_t>(wanted), seed));
  for (const std::string& id : ids) {
    if (visible(id) != id)
      refuse_option(
          "to_run",
          formatted("The id {} cannot stand on a line of its own. Name a column of plain ids.",
                    quote(id)));
  }
  Json result{{"runs", Json::array()},
              {"rows", ids.size()},
              {"notes", Json::array()},
              {"ids", ids},
              {"csv", join(ids, "\n") + "\n"}};
  request.present(result, {"To run", "neutral",
                           formatted("{} of the {}, drawn at random with seed {}. Run them all, "
                                     "and give the earlier runs with the results.",
                                     whole(wanted), counted(scores.named, "question"), seed)});
  return result;
}

}  // namespace noisefloor
