// What a comparison found, what to do about it, and then the test.
#include <cmath>

#include "report/change/views.hpp"
#include "report/extras/views.hpp"
#include "report/views.hpp"
#include "report/words.hpp"

namespace noisefloor {
namespace {

struct Headline {
  const Estimand& estimand;
  const Comparison& result;
  Units units = units_of(estimand);
  std::string a = result.name_a();
  std::string b = result.name_b();
  bool is_tested = result.headline() && result.headline()->test;
  bool is_count = result.a.passed && result.b.passed && !estimand.metric.lower_is_better &&
                  estimand.nouns.score.empty();
  bool is_apart =
      estimand.scores.are_unpaired && !result.run_a->is_total() && !result.run_b->is_total();

  Notes::const_iterator board =
      std::ranges::find(result.notes, Code("board_correction"), &Note::code);
  bool is_overruled = board != result.notes.end();

  [[nodiscard]] std::string margin() const {
    return units.given(result.options.margin.value_or(0));
  }

  [[nodiscard]] std::string title() const {
    if (!is_tested) return "Not tested";
    if (result.provisional() == Verdict::undecided) return "Undecided";
    if (result.provisional() == Verdict::equivalent) return "Equivalent within " + margin();
    if (is_overruled) return result.phrase(result.provisional()) + " alone, but not on the board";
    return result.phrase(result.provisional()) +
           (result.within_margin == true ? ", by less than " + margin() : "");
  }

  [[nodiscard]] std::string passes() const {
    const auto share = [&](const RunEstimate& level) {
      return level.mean ? units.level(*level.mean) : whole(*level.passed);
    };
    if (!result.is_paired) {
      return formatted("{} passed {} questions ({}) and {} passed {} ({})", b,
                       count_text(result.b, units), share(result.b), a, count_text(result.a, units),
                       share(result.a));
    }
    const double more = *result.b.passed - *result.a.passed;
    const std::string all =
        result.questions ? "of " + counted(*result.questions, "question") : "of the questions";
    if (more == 0)
      return formatted("{} and {} each passed {} {}", b, a, whole(*result.b.passed), all);
    return formatted("{} passed {} {} {} than {} ({} against {})", b, whole(std::abs(more)),
                     more > 0 ? "more" : "fewer", all, a, share(result.b), share(result.a));
  }

  [[nodiscard]] std::string scores() const {
    const auto level = [&](const RunEstimate& of) {
      return of.mean ? units.level(*of.mean) : count_text(of, units);
    };
    const double gap = result.difference.value_or(0);

    const std::string on = (result.judge ? "" : in_statistic(estimand)) +
                           (result.wins_b ? estimand.nouns.of : "") +
                           on_text(estimand, result.questions);
    const std::string text =
        gap == 0
            ? formatted("{} scored {} and {} scored {}{}", b, level(result.b), a, level(result.a),
                        on)
            : formatted("{} scored {} {} than {}{} ({} against {})", b, units.size(std::abs(gap)),
                        gap > 0 ? "higher" : "lower", a, on, level(result.b), level(result.a));
    return text + (estimand.metric.lower_is_better ? ", where lower is better" : "");
  }

  [[nodiscard]] std::string assumption() const {
    if (is_apart && is_count) return ", on different questions";
    if (is_apart)
      return formatted(", on different questions ({} and {})", whole(*result.b.questions),
                       whole(*result.a.questions));
    const bool is_a_list = result.run_a->account.names_only_passes();
    const bool is_b_list = result.run_b->account.names_only_passes();
    if (!is_a_list && !is_b_list) return "";
    const auto& questions = (is_a_list ? result.a : result.b).questions;
    if (!questions) return ", assuming both ran the same ones";
    const std::string& one = is_a_list ? a : b;
    return formatted(", assuming {} ran all {}", is_a_list && is_b_list ? "both" : one,
                     whole(*questions));
  }

  /// ": tuned may be anywhere from 1.0 points worse to 4.2 better"
  [[nodiscard]] std::string range() const {
    if (!result.headline()->interval) return "";
    const auto [low, high] = gains_of(estimand, *result.headline()->interval);
    const std::string who = result.scope == Scope::questions
                                ? b
                                : formatted("{}, {}", setting_of(estimand, result.scope), b);
    if (!result.headline()->interval->is_bounded())
      return formatted(": {} may be {}", who, open_gains_text({low, high}, units));
    if (low == high)
      return low == 0 ? ""
                      : formatted(": {} is {} {}", who, units.size(std::abs(low)),
                                  low > 0 ? "better" : "worse");
    if (low < 0 && high > 0) {
      return formatted(": {} may be anywhere from {} worse to {} better", who, units.size(-low),
                       units.amount(high));
    }
    const auto [least, most] = std::minmax({std::abs(low), std::abs(high)});
    if (least == 0 && most > 0)
      return formatted(": {} may be anywhere from no different to {} {}", who, units.size(most),
                       high > 0 ? "better" : "worse");
    return formatted(": {} is {} to {} {}", who, units.amount(least), units.size(most),
                     high > 0 ? "better" : "worse");
  }

  [[nodiscard]] std::string judgement() const {
    if (!is_tested) return "That gap is not tested";
    if (result.provisional() == Verdict::equivalent)
      return "Any real gap is too small to matter" + range();
    if (result.provisional() != Verdict::undecided)
      return (is_overruled ? "For one pair alone, that is more than luck"
                           : "That is more than luck") +
             range();
    if (const auto& interval = result.headline()->interval;
        interval && interval->low == interval->high)
      return "So many scores tie there that both runs surely have that same " +
             estimand.nouns.score_or();
    return (result.difference == 0 ? "A real gap is not ruled out" : "That could be luck") +
           range();
  }

  [[nodiscard]] std::string advice() const {
    if (is_overruled) return board->message;

    if (!is_tested) return "The note below says what a test needs.";
    if (result.provisional() == Verdict::equivalent)
      return result.cost ? "Choose between them on other grounds."
                         : "Choose between them on other grounds, such as cost.";
    if (result.provisional() == Verdict::a_better)
      return formatted("On this evidence, stay with {}.", a);
    if (result.provisional() == Verdict::b_better) {
      if (result.regressions.empty() || result.judge || estimand.scores.as<Quantile>() != nullptr)
        return formatted("On this evidence, prefer {}.", b);
      return formatted("On this evidence, prefer {}, after a look at the {} that got worse.", b,
                       counted(result.regressions.size(), "question"));
    }
    if (!result.difference)
      return "Do not name a winner yet. Give the total to see how large the gap may be.";
    if (result.scope == Scope::seeds)
      return "Do not name a winner yet. A plan says whether more seeds or more questions would "
             "help.";
    if (const auto& interval = result.headline()->interval;
        interval && interval->low == interval->high)
      return "Do not name a winner by that. The mean may tell them apart.";
    if (is_apart)
      return "Do not name a winner yet. More questions would narrow that range, and so would "
             "giving both runs the same ones.";
    if (!result.is_paired && !result.plausible_gaps)
      return "Do not name a winner yet: such totals are too noisy to show this gap.";
    if (!result.detectable_gap && !estimand.nouns.score.empty())
      return formatted("Do not name a winner yet. More {} would narrow that range.",
                       evidence_of(estimand, result.scope));
    if (!result.detectable_gap)
      return "Do not name a winner yet: these questions are too few to reliably show a gain. "
             "Add more.";
    return formatted(
        "Do not name a winner yet: {} can reliably show a gap of {} or more, and a smaller one "
        "takes more {}.",
        result.is_paired ? "these " + counted(*result.questions, "question") : "such totals",
        units.size(*result.detectable_gap), plural(unit_of(estimand, result.scope)));
  }

  /// Where both can be answered, says which question the verdict is on, and answers the other.
  [[nodiscard]] std::string two_questions() const {
    const bool is_of_reruns = result.scope == Scope::reruns;
    const Scope other = is_of_reruns ? Scope::questions : Scope::reruns;
    if (!is_tested || !result.inferences[other] || !result.inferences[other]->test) return "";
    const Verdict found = result.shown.at(std::to_underlying(other));
    const std::string answer =
        found == Verdict::undecided ? "the gap could be luck"
        : found == Verdict::equivalent
            ? "the two are equivalent"
            : formatted("{} is surely better", found == Verdict::b_better ? b : a);
    return formatted(
        " This is about {}. {}, {}.",
        is_of_reruns ? "these very questions, run again"
                     : "what other questions like these would show",
        is_of_reruns ? "On other questions like them" : "On these very questions, run again",
        answer);
  }

  [[nodiscard]] std::string basis() const {
    std::vector<std::string> parts;
    if (is_count && result.is_paired && result.questions)
      parts.push_back(
          formatted("{} against {}", count_text(result.b, units), count_text(result.a, units)));
    if (!is_tested) return "";
    const Inference& inference = *result.headline();
    if (inference.interval) {
      parts.push_back(formatted("{} {}{}",
                                interval_label(estimand, result.scope, result.options.alpha),
                                units.gaps(*inference.interval), units.suffix()));
    }
    parts.push_back(formatted("{} {}", name_of(inference.test->test),
                              p_equals(inference.test->p, result.options.alpha)));
    if (result.options.margin) parts.push_back("margin " + margin());
    if (result.is_paired && !result.judge) {
      parts.push_back(formatted("{} got worse and {} better",
                                counted(result.regressions.size(), "question"),
                                whole(result.fixes.size())));
      if (result.flips && result.flips->share() > 0 && result.table)
        parts.back() += formatted(", so {} flipped", percent(result.flips->share()));
    }
    return capitalised(join(parts, "; ")) + ".";
  }
};

}  // namespace

View comparison_headline(const Estimand& estimand, const Comparison& comparison) {
  const Headline headline{estimand, comparison};
  const Verdict verdict = comparison.provisional();
  const std::string seen =
      (headline.is_count ? headline.passes() : headline.scores()) + headline.assumption() + ".";
  View view{
      .title = headline.title(),
      .tone = verdict == Verdict::b_better ? "b" : (verdict == Verdict::a_better ? "a" : "neutral"),
      .sentence =
          formatted("{} {}{}.", seen, headline.judgement(),
                    comparison.cost && headline.is_tested ? cost_clause(estimand, comparison) : ""),
      .advice = headline.advice(),
      .basis = headline.basis()};
  if (estimand.scores.is_duel()) view = duel_headline(estimand, comparison, view);
  if (const Note* note = find_note(comparison.notes, {"some_benchmark_differs"}))
    view.sentence += " " + note->message;
  if (comparison.judge) view.sentence += " " + judge_sentence(estimand, comparison);
  add_decision(view, comparison.decision, seen,
               verdict == Verdict::equivalent ? "Do not call them equivalent yet."
                                              : "Do not name a winner yet.");
  if (comparison.decision.doubts.empty() && comparison.scope != Scope::seeds &&
      !headline.is_overruled)
    view.advice += headline.two_questions();
  // A gap that may be no gap has no place to lie in, unless a slice shows one.
  const bool is_shown = verdict == Verdict::a_better || verdict == Verdict::b_better ||
                        std::ranges::any_of(comparison.where.slices, &SliceContrast::is_real);
  if (comparison.decision.doubts.empty() && (is_shown || estimand.scores.is_scanned)) {
    const std::string where =
        where_sentence(estimand, comparison.where, is_shown ? comparison.difference : 0);
    if (!where.empty()) view.sentence += " " + where;
  }
  return view;
}

}  // namespace noisefloor
