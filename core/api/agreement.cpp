// The operation that checks judges against people.
#include "api/operations.hpp"
#include "base/text.hpp"
#include "read/panel/panel.hpp"
#include "report/agreement/views.hpp"

namespace noisefloor {
namespace {

/// Given as a list, with commas between, or both.
std::vector<std::string> raters_option(Request& request, const std::string& name) {
  const Json& given = request.option(name);
  std::vector<std::string> names;
  for (const Json& entry : given.is_array() ? given : Json::array({given})) {
    if (entry.is_null()) continue;
    if (!entry.is_string())
      refuse_option(name, formatted("{} should be text.", quote(entry.dump())));
    for (const std::string_view part : split(entry.get_ref<const std::string&>(), ',')) {
      if (!trim(part).empty()) names.emplace_back(trim(part));
    }
  }
  return names;
}

PanelOptions panel_options(Workspace& workspace, Request& request) {
  PanelOptions options{.columns = {.question = request.text("question_col"),
                                   .model = request.text("model_col"),
                                   .score = request.text("score_col"),
                                   .cluster = request.text("cluster_col"),
                                   .unscored = request.text("unscored"),
                                   .sheet = request.text("sheet"),
                                   .records = request.text("records"),
                                   .pass_values = request.text("pass_values"),
                                   .first_rows_only = request.flag("brief")},
                       .judges = raters_option(request, "judge_col"),
                       .people = raters_option(request, "label_col"),
                       .rater_column = request.text("rater_col"),
                       .labels = workspace.sources.source(request.option("labels")),
                       .pass_at = request.number("pass_at"),
                       .design = request.choice<LabelDesign>("labelled")};
  if (const std::string scale = request.chosen("scale"); !scale.empty())
    options.scale = scale == "classes" ? RatingScale::classes : RatingScale::grades;
  if (options.scale && (options.pass_at || !options.columns.pass_values.empty()))
    refuse_option("scale", "Ratings that are turned into passes and failures have no other scale.");
  return options;
}

Json rating_json(const Panel& panel, double rating) {
  if (std::isnan(rating)) return nullptr;
  return panel.scale == RatingScale::classes ? Json(rating_text(panel, rating)) : Json(rating);
}

void add_measured(const std::string& name, const std::optional<Measured>& rate, Json& json) {
  json[name] = rate ? Json(rate->value) : Json();
  json[name + "_interval"] = rate ? Json(rate->interval) : Json();
}

Json tested_gap_json(const TestedGap& gap) {
  return {{"difference", gap.value},
          {"interval", gap.interval},
          {"p_value", gap.p},
          {"p_holm", gap.p_holm}};
}

Json judge_json(const JudgeAgreement& judge, double alpha) {
  Json json = with_spare_capacity({{"judge", judge.judge->name},
                                   {"answers", count_or_null(judge.answers)},
                                   {"unrated", count_or_null(judge.unrated)}});
  add_measured("agreement", judge.agreement, json);
  json["chance_agreement"] = judge.by_chance;
  json["kappa"] = {{"value", judge.kappa},
                   {"interval", judge.kappa ? Json(judge.kappa_interval) : Json()}};
  add_measured("true_positive_rate", judge.true_positives, json);
  add_measured("true_negative_rate", judge.true_negatives, json);
  json["lean"] = tested_gap_json(judge.lean.gap);
  json["lean"].update(
      {{"class", text_or_null(judge.lean.of_class)}, {"leans", is_sure(judge.lean.gap, alpha)}});
  json["against_people"] = judge.against_people.transform(tested_gap_json);
  if (judge.against_people)
    json["against_people"]["verdict"] = standing_among_people(*judge.against_people, alpha);
  json["p_against_best"] = judge.p_against_best;
  json["more_labels"] = count_or_null(judge.more_labels);
  json["table"] = mapped(judge.table, [](const auto& row) {
    return mapped(row, [](double count) { return count_or_null(count); });
  });
  return json;
}

Json people_json(const Agreement& agreement) {
  const auto& people = agreement.people;
  Json json{{"names", mapped(agreement.panel->people, &Rater::name)},
            {"answers", count_or_null(people ? people->answers : 0)}};
  add_measured("agreement", people ? std::optional(people->agreement) : std::nullopt, json);
  json["alpha"] = people ? Json(people->alpha) : Json();
  json["nominal_alpha"] = people ? Json(people->nominal_alpha) : Json();
  return json;
}

Json disagreement_json(const Panel& panel, Index answer) {
  Json json{{"id", panel.answers[answer]},
            {"judges", Json::object()},
            {"people", Json::object()},
            {"question", text_or_null(panel.texts[answer].question)},
            {"answer", text_or_null(panel.texts[answer].answer)}};
  for (const auto& [side, raters] :
       {std::pair("judges", &panel.judges), {"people", &panel.people}}) {
    for (const Rater& rater : *raters) {
      if (!std::isnan(rater.ratings[answer]))
        json[side][rater.name] = rating_json(panel, rater.ratings[answer]);
    }
  }
  return json;
}

/// For a host that must choose what to show: from a table's first rows, and with no statistics.
Json what_is_there(Workspace& workspace, std::span<const Input> inputs,
                   const PanelOptions& options) {
  const auto is_one_table = [&](const Input& input) {
    const std::vector<SourcePtr>& sources = input.repeats.front().sources;
    return input.repeats.size() == 1 && sources.size() == 1 &&
           std::ranges::contains(std::array{FormatKind::table, FormatKind::loose},
                                 workspace.sources.recordings.kind(sources.front()));
  };
  if (!options.labels && !std::ranges::all_of(inputs, is_one_table))
    refuse({"no_raters", "These are no tables of ratings."});
  const Panel panel = read_panel(workspace.sources.recordings, inputs, options);
  std::size_t labelled = 0;
  for (std::size_t answer = 0; answer < panel.answers.size(); ++answer)
    labelled += std::ranges::any_of(
                    panel.people, [&](const Rater& it) { return !std::isnan(it.ratings[answer]); })
                    ? 1
                    : 0;
  return {{"answers", panel.answers.size()}, {"labelled", labelled}, {"notes", Json::array()}};
}

}  // namespace

Json answer_agreement(Workspace& workspace, Request& request) {
  const PanelOptions options = panel_options(workspace, request);
  const AgreementOptions asked{request.alpha(), *request.number("half_width")};
  if (asked.half_width < 0.001 || asked.half_width >= 0.5)
    refuse_option("half_width", "The half-width must be from 0.1 to under 50 points.", "bad_option",
                  "as a fraction, 10 points is 0.1");
  request.finish();
  const std::vector<Input> inputs = workspace.sources.inputs(request);
  if (options.columns.first_rows_only) return what_is_there(workspace, inputs, options);

  const Panel panel = read_panel(workspace.sources.recordings, inputs, options);
  const Agreement agreement = agreement_of(panel, asked);
  const bool has_best = agreement.judges.size() > 1 && agreement.leaders().size() == 1;
  Json result = with_spare_capacity(
      {{"scale", name_in(panel.scale, {"verdicts", "classes", "grades"})},
       {"levels", mapped(agreement.levels, [&](double it) { return rating_json(panel, it); })},
       {"answers", panel.answers.size()},
       {"labelled", count_or_null(agreement.labelled)},
       {"drawn", panel.design ? Json(name_of(*panel.design)) : Json()},
       {"judges",
        mapped(agreement.judges, [&](const auto& it) { return judge_json(it, asked.alpha); })},
       {"best_judge", has_best ? Json(agreement.judges.front().judge->name) : Json()},
       {"people", people_json(agreement)},
       {"alpha", asked.alpha},
       {"notes", agreement.notes}});
  result["disagreements"] =
      mapped(agreement.disagreements, [&](Index it) { return disagreement_json(panel, it); });
  request.present(result,
                  (request.wants_rendering() ? agreement_view : agreement_headline)(agreement));
  return result;
}

}  // namespace noisefloor
