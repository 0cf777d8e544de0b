// The whole benchmark from a part of it.
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "report/fixed/views.hpp"

namespace noisefloor {

void tell_whole(const Estimand& estimand, const Whole& found, double alpha, View& view) {
  if (!found.interval || found.run == found.questions) return;
  const Units units = units_of(estimand);
  const Interval& interval = *found.interval;
  const std::string all = counted(found.questions, "question");
  std::string text =
      formatted("On all {}, it would score about {}, with a {} of {}.", all,
                units.level(*found.value), interval_label(alpha), units.levels(interval));
  if (found.baseline) {
    text = formatted(
        "On all {}, where the baseline scored {}, the gap would be about {}{}, with a {} of {}.",
        all, units.level(*found.baseline), units.gap(*found.value), units.suffix(),
        interval_label(alpha), units.gaps(interval));
  } else {
    view.title = formatted("About {} on all {}", units.level(*found.value), all);
    view.advice = formatted("Quote {} with the score, and say that it is from a random part.",
                            units.levels(interval));
    view.basis = formatted("{}, by regression on the earlier runs.", interval_label(alpha));
  }
  text += formatted(" That left {} unrun", counted(found.questions - found.run, "task"));
  text += found.worth > found.run ? formatted(", and the {} made these {} worth {}.",
                                              counted(found.earlier_runs, "earlier run"),
                                              whole(found.run), whole(*found.worth))
                                  : ", though the earlier runs added nothing.";
  view.sentence = found.baseline ? view.sentence + " " + text : text + " " + view.sentence;
  Forest forest{
      .axis = formatted("{}{}, with its {}", found.baseline ? "Gap" : "Score",
                        units.is_percent ? (found.baseline ? " in points" : " in percent") : "",
                        interval_label(alpha)),
      .rows = {{"On all " + all, found.baseline ? units.gaps(interval) : units.levels(interval),
                "headline", *found.value * units.scale(), units.scaled(interval)}},
      .marks_zero = found.baseline.has_value()};
  if (view.sections.empty()) return;
  // The part's own intervals answer another question, and would be taken for this one's.
  if (!found.baseline)
    std::erase_if(view.screen.parts, [](const auto& it) { return it.section == "readings"; });
  view.sections.insert(
      view.sections.begin(),
      {.id = "whole",
       .title = "The whole benchmark",
       .paragraphs = {"This allows only for which of these very questions were drawn. It holds "
                      "however unlike the earlier runs this one is, but only for a random part."},
       .forest = forest});
}

View part_plan_view(const PartPlan& plan, Units units, double half_width, double alpha) {
  const auto all = static_cast<std::int64_t>(plan.questions);
  return {.title = formatted("{} of the {}", whole(plan.tasks), counted(all, "task")),
          .tone = "neutral",
          .sentence = formatted(
              "Run a random {} of the {} to know the whole benchmark's score to within ±{}. {}",
              whole(plan.tasks), counted(all, "task"), units.given(half_width),
              plan.unaided > plan.tasks
                  ? formatted("With no earlier runs it would take {}.", whole(plan.unaided))
                  : "The earlier runs save none."),
          .advice = "Draw them before the run, and give the earlier runs again with its results.",
          .basis = formatted(
              "{}; that many would do for four in five of the {}, each helped by the others. A run "
              "that is unlike them gets a wider interval, which still holds.",
              interval_label(alpha), counted(plan.earlier_runs, "earlier run"))};
}

}  // namespace noisefloor
