// The plan of how many of a judge's questions people must label.

#include "base/numbers.hpp"
#include "report/plan/views.hpp"

namespace noisefloor {

void show_labels(const Plan& plan, View& view) {
  const PlanInputs& in = plan.design.inputs();
  const Units units = units_of(plan);
  const std::int64_t labels = plan.labels->labels;
  const std::int64_t unaided = *plan.solution.questions;
  view.title = formatted("{} to label", counted(labels, "question"));
  view.sentence = formatted(
      "Have people label {} of the {} that the judge scores{}, to measure {} to within ±{}.",
      whole(labels), counted(*in.judged, "question"), in.is_of_one_run() ? "" : ", in both runs",
      in.is_of_one_run() ? "a pass rate near " + plain_percent(*in.baseline) : "the gap",
      units.given(*in.half_width));
  view.advice =
      labels < unaided
          ? formatted("Draw them at random. With no judge it would take {}.", whole(unaided))
          : formatted("This judge saves nothing: labels on {} questions would do without it.",
                      whole(unaided));
  view.basis =
      formatted("{}; the judge agrees with people {} of the time.",
                interval_label(plan.design.alpha_per_pair()), plain_percent(*in.judge_agreement));

  Curve curve = figure_curve(plan, Unknown::half_width);
  curve.x_axis = "Questions labelled";
  curve.lines = {{"", "headline"}};
  for (const auto& [count, half_width] : plan.labels->curve) {
    if (count == labels) curve.marked_point = curve.points.size();
    curve.points.push_back({static_cast<double>(count),
                            {half_width * units.scale()},
                            formatted("{} labelled: ±{}", whole(count), units.size(half_width))});
  }
  std::erase_if(view.sections, [](const Section& it) { return it.id != "assumptions"; });
  view.sections.insert(view.sections.begin(),
                       {.id = "curve", .title = "How the interval narrows", .curve = curve});

  const auto& [at_random, points, by_judge, by_label] = *plan.labels;
  const auto count = [](std::optional<std::int64_t> it) {
    return it ? whole(*it) : "more than are judged";
  };
  view.sections.insert(
      view.sections.begin() + 1,
      {.id = "designs",
       .title = "Labels needed, by how they are drawn",
       .table = Table{{"Drawn", "Labels"},
                      "lr",
                      {{"At random", count(at_random)},
                       {"By the judge's verdict", count(by_judge)},
                       {"Half that people pass, half that they fail", count(by_label)}}}});
  view.screen.parts.insert(view.screen.parts.begin(), {"designs", 3});
  if (by_judge && *by_judge < labels)
    view.advice += formatted(" Drawn by the judge's verdict, {} would do.", whole(*by_judge));
}

}  // namespace noisefloor
