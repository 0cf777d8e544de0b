// What a manager needs to know of a judge, and then the figures.
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "report/agreement/views.hpp"
#include "report/words.hpp"

namespace noisefloor {
namespace {

/// Whole percents, as an interval this wide has no use for tenths.
std::string rough_percent(double share) {
  const double percents = std::round(100 * share);
  const bool hides_an_exception = share > 0 && share < 1 && (percents == 0 || percents == 100);
  return hides_an_exception ? percent(share) : formatted("{}%", percents);
}

std::string rough_range(const Interval& interval) {
  return formatted("{} to {}", rough_percent(interval.low), rough_percent(interval.high));
}

struct JudgeHeadline {
  const Agreement& agreement;
  const Panel& panel = *agreement.panel;
  const JudgeAgreement& best = agreement.judges.front();
  double alpha = agreement.options.alpha;
  std::string name = agreement.judges.size() == 1 ? "The judge" : best.judge->name;
  std::string people = agreement.people ? "most people" : "people";

  [[nodiscard]] std::string share_text(const Measured& rate) const {
    if (!rate.count) return formatted("about {} of the answers", rough_percent(rate.value));
    return formatted("{} of the {}", whole(rate.count->passed),
                     counted(rate.count->total, "answer"));
  }

  [[nodiscard]] std::string doubt_text(const Measured& rate) const {
    if (best.more_labels == 0)
      return formatted(" On other answers like these, that would be {}.",
                       rough_range(rate.interval));
    std::string text =
        formatted(" With so few, that could be anywhere from {}.", rough_range(rate.interval));
    if (best.more_labels && !best.only_rating && !is_below_chance())
      text += formatted(" About {} would settle it to within {}.",
                        counted(to_digits(*best.more_labels, 2), "more label"),
                        plain_points(agreement.options.half_width));
    return text;
  }

  [[nodiscard]] std::string errors_text() const {
    std::string text = formatted(
        "None of the {} is one that {} fail, so nothing shows whether {} "
        "would catch a bad one. Label some that are.",
        counted(best.answers, "labelled answer"), people,
        agreement.judges.size() == 1 ? "the judge" : name);
    if (const auto& rate = best.true_negatives)
      text = formatted("{} passes {} that {} fail.{}", name, share_text(complement_of(*rate)),
                       people, doubt_text(complement_of(*rate)));
    if (const auto& rate = best.true_positives)
      text += formatted(" It fails {} that they pass ({}).", share_text(complement_of(*rate)),
                        rough_range(complement_of(*rate).interval));
    return text;
  }

  [[nodiscard]] std::string matches_text() const {
    return formatted("{} gives the same {} as {} on {}, where chance would give {}.{}", name,
                     panel.scale == RatingScale::grades ? "grade" : "class",
                     agreement.people ? "a person" : "people", share_text(best.agreement),
                     rough_percent(best.by_chance), doubt_text(best.agreement));
  }

  [[nodiscard]] std::string lean_text() const {
    const TestedGap& gap = best.lean.gap;
    if (!is_sure(gap, alpha)) return " It shows no clear lean.";
    if (panel.scale == RatingScale::classes)
      return formatted(" It leans to {}, by {}.", quote(best.lean.of_class),
                       Units{true}.size(gap.value));
    if (panel.scale == RatingScale::grades)
      return formatted(" It grades {} too {}.", rounded(std::abs(gap.value), 2),
                       gap.value > 0 ? "high" : "low");
    return formatted(" It is too {}, by {}.", gap.value > 0 ? "lenient" : "strict",
                     Units{true}.size(std::abs(gap.value)));
  }

  [[nodiscard]] std::string people_text() const {
    if (!agreement.people) return "";
    std::string text = formatted(" Two people agree with each other on {} of the answers",
                                 rough_percent(agreement.people->agreement.value));
    if (!best.against_people) return text + ".";
    const TestedGap& gap = *best.against_people;
    if (is_sure(gap, alpha))
      return formatted("{}, so it does {} than one of them.", text,
                       standing_among_people(gap, alpha));
    if (!gap.interval) return text + ".";
    return formatted("{}. It cannot be told from one of them, and is at most {} behind.", text,
                     Units{true}.size(std::max(0.0, -gap.interval->low)));
  }

  [[nodiscard]] bool beats_chance() const {
    return best.kappa && best.kappa_interval.low > 0 && !best.only_rating;
  }

  [[nodiscard]] bool is_below_chance() const { return best.kappa && best.kappa_interval.high < 0; }

  [[nodiscard]] std::string title() const {
    if (is_below_chance() && agreement.judges.size() == 1) return "The judge is worse than chance";
    if (agreement.judges.size() > 1 && beats_chance())
      return agreement.leaders().size() == 1 ? name + " is the best judge"
                                             : "No judge is clearly the best";
    if (agreement.judges.size() > 1) return "No judge is shown to beat chance";
    if (best.only_rating && panel.scale == RatingScale::verdicts)
      return formatted("The judge {} every labelled answer",
                       best.only_rating == 1 ? "passes" : "fails");
    return beats_chance() ? formatted("The judge beats chance, with κ {}", fixed(*best.kappa, 2))
                          : "The judge is not shown to beat chance";
  }

  [[nodiscard]] std::string advice() const {
    if (is_below_chance())
      return "Do not rely on it. Check whether one side is coded the other way round.";
    if (!beats_chance())
      return formatted("Do not rely on {}: agreeing on {} is {} chance would give.",
                       best.only_rating && best.kappa ? "it" : "it yet",
                       rough_percent(best.agreement.value),
                       best.only_rating ? "just what" : "not surely more than");
    std::string correct =
        panel.scale == RatingScale::classes
            ? "Read the disagreements before you rely on it."
            : "Read the disagreements, and correct its scores with a random sample of labels.";
    if (agreement.judges.size() == 1) return correct;
    auto others =
        mapped(agreement.leaders(), [](const JudgeAgreement* it) { return it->judge->name; });
    others.erase(others.begin());
    if (others.empty()) {
      const auto rest = std::span(agreement.judges).subspan(1);
      const JudgeAgreement& closest =
          *std::ranges::max_element(rest, {}, &JudgeAgreement::p_against_best);
      return formatted("Use {}: it surely beats {} ({}). {}", name,
                       rest.size() == 1 ? closest.judge->name : "every other",
                       p_equals(*closest.p_against_best, alpha), correct);
    }
    const std::string rivals =
        others.size() > 3 ? counted(others.size(), "other") : in_words(others);
    if (best.unrated > 0)
      return formatted(
          "{} comes first, but has no verdict on {}. With those counted as wrong, it does not "
          "surely beat {}.",
          name, counted(best.unrated, "labelled answer"), rivals);
    return formatted(
        "{} comes first, but is too close to call against {}. Choose on other grounds, or label "
        "more.",
        name, rivals);
  }

  [[nodiscard]] std::string basis() const {
    std::string text =
        formatted("Agreement {} on {}, against {} by chance", percent(best.agreement.value),
                  counted(best.answers, "answer"), percent(best.by_chance));
    if (best.kappa)
      text += formatted("; {} {}, with a {} of {} to {}",
                        panel.scale == RatingScale::grades ? "quadratic κ" : "Cohen's κ",
                        fixed(*best.kappa, 2), interval_label(alpha),
                        fixed(best.kappa_interval.low, 2), fixed(best.kappa_interval.high, 2));
    text += agreement.has_clusters ? ", allowing for related answers." : ".";
    if (panel.design == LabelDesign::by_judge)
      return text +
             " The labels were drawn by the judge's verdict, and are weighed back to all the "
             "answers.";
    if (panel.design == LabelDesign::by_label)
      return text +
             " The labels were drawn by their own value: the rates of error hold anywhere, but "
             "agreement, κ and the lean only for this mix of answers.";
    return agreement.is_a_sample && !panel.design
               ? text + " The labelled answers are assumed to be a random sample."
               : text;
  }

  [[nodiscard]] std::string reading() const {
    constexpr std::array scales{"passes and failures", "classes", "grades"};
    return formatted(
        "{}: {}. People: {}. The ratings are {}.", panel.judges.size() == 1 ? "Judge" : "Judges",
        quote_some(mapped(panel.judges, &Rater::name)),
        quote_some(mapped(panel.people, &Rater::name)), scales.at(std::to_underlying(panel.scale)));
  }
};

}  // namespace

bool is_sure(const TestedGap& gap, double alpha) {
  if (gap.is_fragile) return false;
  return std::isnan(gap.p) ? gap.interval->low > 0 || gap.interval->high < 0 : gap.p_holm <= alpha;
}

const char* standing_among_people(const TestedGap& gap, double alpha) {
  if (!is_sure(gap, alpha)) return "undecided";
  return gap.value > 0 ? "better" : "worse";
}

Measured complement_of(const Measured& rate) {
  return {1 - rate.value,
          {1 - rate.interval.high, 1 - rate.interval.low, rate.interval.method},
          rate.count.transform([](Count it) { return Count{it.total - it.passed, it.total}; })};
}

View agreement_headline(const Agreement& agreement) {
  const JudgeHeadline headline{agreement};
  const bool has_verdicts = agreement.panel->scale == RatingScale::verdicts;
  View view{.title = headline.title(),
            .tone = "neutral",
            .sentence = (has_verdicts ? headline.errors_text() : headline.matches_text()) +
                        headline.lean_text() + headline.people_text(),
            .advice = headline.advice(),
            .basis = headline.basis(),
            .reading = headline.reading()};
  std::ranges::copy_if(agreement.notes, std::back_inserter(view.notes), std::not_fn(folds_away));
  return view;
}

}  // namespace noisefloor
