#include "api/change_json.hpp"

namespace noisefloor {
namespace {

Json flip_fields(const Flips& flips) {
  return {{"questions", flips.questions},
          {"regressions", flips.regressions},
          {"fixes", flips.fixes},
          {"flipped", flips.regressions + flips.fixes},
          {"share", flips.share()}};
}

}  // namespace

void to_json(Json& json, const SliceContrast& slice) {
  json = {{"column", slice.tag->column}, {"slice", slice.tag->value},
          {"tag", slice.tag->name},      {"questions", count_or_null(slice.questions)},
          {"difference", slice.value},   {"rest", slice.rest},
          {"p_value", slice.p},          {"p_holm", slice.p_holm}};
}

void to_json(Json& json, const Factor& factor) {
  const auto level_json = [](const FactorLevel& it) {
    return Json{{"level", it.name}, {"mean", it.estimate.mean}, {"interval", it.estimate.interval}};
  };
  json = {{"factor", factor.name},
          {"matters", factor.matters},
          {"p_holm", factor.p_holm},
          {"levels", mapped(factor.levels, level_json)}};
}

void to_json(Json& json, const Progress& progress) {
  json = {{"records", Json::array()},
          {"real_records", Json::array()},
          {"no_sure_gain_after",
           progress.is_tested ? Json(progress.steps[progress.plateau].run) : Json()},
          {"hidden_gain", progress.hidden_gain},
          {"best", progress.steps[progress.best].run},
          {"best_expected", progress.best_afresh},
          {"steps", Json::array()}};
  for (const Step& step : progress.steps) {
    if (step.is_record) json["records"].push_back(step.run);
    if (step.is_real) json["real_records"].push_back(step.run);
    json["steps"].push_back({{"run", step.run},
                             {"step", step.number},
                             {"mean", step.estimate.mean},
                             {"interval", step.estimate.interval},
                             {"p_value", step.p}});
  }
}

Json flips_json(const Comparison& comparison) {
  if (!comparison.flips) return nullptr;
  Json json = flip_fields(*comparison.flips);
  json["benchmarks"] = mapped(comparison.flips_by_benchmark, [](const Flips& it) {
    Json own{{"benchmark", it.benchmark}};
    own.update(flip_fields(it));
    return own;
  });
  return json;
}

}  // namespace noisefloor
