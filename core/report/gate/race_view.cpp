// Whether a candidate that is still running can stop.

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "base/numbers.hpp"
#include "report/gate/views.hpp"
#include "report/views.hpp"
#include "report/words.hpp"

namespace noisefloor {
namespace {

constexpr std::size_t most_race_points = 200;

std::string race_sentence(const Estimand& estimand, const Race& race) {
  const std::string a = race.a->called("A");
  const std::string b = race.b->called("B");
  if (race.used == 0) return formatted("{} has no result yet.", b);
  const Units units = units_of(estimand);
  const std::string margin = units.given(race.options.margin);
  const bool has_margin = race.options.margin > 0;
  const std::string after = formatted("After {} of {}", whole(race.used),
                                      counted(race.questions + race.left, "question"));
  if (race.outcome == Outcome::pass)
    return formatted("{}, {} is surely {}.", after, b,
                     has_margin ? formatted("no worse than {} by the {} allowed", a, margin)
                                : "better than " + a);
  if (race.outcome == Outcome::fail)
    return formatted("{}, {} is surely worse than {}{}.", after, b, a,
                     has_margin ? formatted(", by more than the {} allowed", margin) : "");
  if (race.is_withheld)
    return formatted("{}, the results would decide it, but those questions are no fair sample.",
                     after);
  const auto [low, high] = gains_of(estimand, race.interval);
  const auto side = [&](double gain) {
    return units.size(std::abs(gain)) + (gain < 0 ? " worse" : " better");
  };
  return formatted("{}, {} may be anywhere from {} to {} than {}{}.", after, b, side(low),
                   side(high), a, has_margin ? formatted(", and {} worse is allowed", margin) : "");
}

std::string race_advice(const Race& race) {
  if (race.outcome != Outcome::undecided) {
    const std::string stop =
        race.left > 0 ? formatted("Stop here, which saves {}. ", counted(race.left, "question"))
                      : "";
    return caution_for(race.notes)
        .value_or(stop + (race.outcome == Outcome::pass ? "By this rule, it can ship."
                                                        : "Do not ship it."));
  }
  const std::string next = race.left > 0
                               ? formatted("Keep going: {} left.", counted(race.left, "question"))
                               : "Every question has been run, so do not ship it yet.";
  if (!race.more || !race.more->units)
    return next + (race.more ? " At this rate no number of them would decide it." : "");
  return formatted("{} If {}, about {} more would decide it.", next,
                   race.more->assuming == UnitsToDecide::Assuming::best_case
                       ? "the runs agree from here on"
                       : "the results go on like this",
                   whole(to_digits(static_cast<double>(*race.more->units), 2)));
}

Section evidence_section(const Race& race) {
  const double threshold = std::log(2 / race.options.alpha);
  Curve curve{.x_axis = "Questions run",
              .y_axis = "Evidence, on a log scale where 100% decides",
              .lines = {{"For a pass", "pass"}, {"For a failure", "fail"}},
              .y_range = Range{0, 100},
              .y_suffix = "%",
              .target = 100};
  const std::size_t step = 1 + (race.used / most_race_points);
  for (std::size_t at = (race.used - 1) % step; at < race.used; at += step) {
    const auto share = [&](std::size_t side) {
      return 100 * std::clamp(race.evidence[at].at(side) / threshold, 0.0, 1.0);
    };
    curve.points.push_back(
        {static_cast<double>(at + 1),
         {share(0), share(1)},
         formatted("After {}: {:.0f}% of the way to a pass, and {:.0f}% to a failure",
                   whole(at + 1), share(0), share(1))});
  }
  return {.id = "evidence", .title = "How the evidence grew", .curve = curve, .is_picture = true};
}

}  // namespace

View race_view(const Estimand& estimand, const Race& race) {
  const Units units = units_of(estimand);
  View view{.title = race.wants_more() ? "Keep going" : capitalised(name_of(race.outcome)),
            .tone = race.outcome == Outcome::undecided ? "neutral" : name_of(race.outcome),
            .sentence = race_sentence(estimand, race),
            .advice = race_advice(race),
            .screen = {20, {{"regressions", 2}, {"fixes", 1}}}};
  if (race.used > 0) {
    view.basis = formatted(
        "{} {}{}, by a betting sequence, which holds whenever one stops; {} against {} on {}.",
        interval_label(race.options.alpha), units.gaps(race.interval), units.suffix(),
        units.level(race.pair.b.value()), units.level(race.pair.a.value()),
        race.used < race.questions
            ? formatted("the first {} of the {} in hand", whole(race.used), whole(race.questions))
            : "the questions so far");
    view.sections.push_back(evidence_section(race));
  }
  for (const bool is_gain : {false, true}) {
    const std::vector<Index> questions = race.changed(estimand.metric, is_gain);
    if (!questions.empty())
      view.sections.push_back(
          ids_section(is_gain ? "fixes" : "regressions",
                      (is_gain ? "Got better in " : "Got worse in ") + race.b->called("B"),
                      estimand, questions));
  }
  add_account(view, estimand.scores, std::array{race.a, race.b}, race.notes);
  return view;
}

}  // namespace noisefloor
