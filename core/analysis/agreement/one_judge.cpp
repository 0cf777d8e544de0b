// One judge beside the people.
#include <algorithm>
#include <map>

#include "analysis/agreement/labelled_answers.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "stats/means/t_test.hpp"
#include "stats/numeric/search.hpp"
#include "stats/rates/mover.hpp"

namespace noisefloor {
namespace {

Count passes_of(const Rater& judge) {
  return {static_cast<double>(std::ranges::count(judge.ratings, 1)),
          static_cast<double>(
              std::ranges::count_if(judge.ratings, [](double it) { return !std::isnan(it); }))};
}

Lean lean_of(const LabelledAnswers& labelled, const Rater& judge, std::span<const Index> answers) {
  const Panel& panel = labelled.panel;
  if (panel.scale != RatingScale::classes) {
    const Range range{labelled.levels.front(),
                      std::max(labelled.levels.back(), labelled.levels.front() + 1)};
    return {labelled.gap_of(
        answers, [&](Index it) { return average_of(labelled.labels[it]); },
        [&](Index it) { return judge.ratings[it]; }, range)};
  }
  std::vector<double> excess(panel.classes.size());
  for (const Index answer : answers) {
    excess[static_cast<std::size_t>(judge.ratings[answer])] += 1;
    for (const double label : labelled.labels[answer])
      excess[static_cast<std::size_t>(label)] -=
          1 / static_cast<double>(labelled.labels[answer].size());
  }
  const auto favourite = std::ranges::max_element(excess) - excess.begin();
  const auto rating = static_cast<double>(favourite);
  Lean lean{labelled.gap_of(
                answers, [&](Index it) { return labelled.share_giving(it, rating); },
                [&](Index it) { return judge.ratings[it] == rating ? 1.0 : 0.0; }),
            panel.classes[favourite]};
  // It was picked from among the classes, and its interval does not allow for that.
  lean.gap.p_holm =
      std::min(1.0, lean.gap.p * std::max(1.0, static_cast<double>(excess.size()) / 2));
  lean.gap.interval.reset();
  return lean;
}

void add_table(const LabelledAnswers& labelled, std::span<const Index> answers,
               JudgeAgreement& found) {
  const std::vector<double>& levels = labelled.levels;
  if (labelled.panel.scale == RatingScale::verdicts) {
    const PairedTable table = labelled.verdict_table(*found.judge);
    found.table = {{table.neither, table.b_only}, {table.a_only, table.both}};
    return;
  }
  if (labelled.panel.scale == RatingScale::grades && levels.size() > most_grades_tabulated) return;
  const auto place_of = [&](double it) {
    return std::ranges::lower_bound(levels, it) - levels.begin();
  };
  found.table.assign(levels.size(), std::vector<double>(levels.size()));
  for (const Index answer : answers) {
    for (const double label : labelled.labels[answer])
      found.table[place_of(label)][place_of(found.judge->ratings[answer])] += 1;
  }
}

double agreement_by_chance(const LabelledAnswers& labelled, const Rater& judge,
                           std::span<const Index> answers) {
  std::map<double, std::array<double, 2>> counts;
  for (const Index answer : answers) {
    counts[judge.ratings[answer]][0] += 1;
    for (const double label : labelled.labels[answer])
      counts[label][1] += 1 / static_cast<double>(labelled.labels[answer].size());
  }
  double pairs = 0;
  for (const auto& [rating, count] : counts) pairs += count[0] * count[1];
  return pairs / std::pow(answers.size(), 2);
}

void add_rates(const LabelledAnswers& labelled, std::span<const Index> answers,
               JudgeAgreement& found) {
  for (const auto& [verdict, rate] :
       {std::pair(1.0, &found.true_positives), {0.0, &found.true_negatives}}) {
    std::vector<Index> own(answers.begin(), answers.end());
    std::erase_if(own, [&](Index it) { return labelled.majority(it) != verdict; });
    if (!own.empty())
      *rate = labelled.mean_of(
          own, [&](Index it) { return found.judge->ratings[it] == verdict ? 1.0 : 0.0; });
  }
}

/// Labels drawn by the judge's verdict hold too many of its rarer one, so each is weighed back to
/// its share of all the answers.
void weigh_by_verdict(const LabelledAnswers& labelled, std::span<const Index> answers,
                      JudgeAgreement& found) {
  const PairedTable table = labelled.verdict_table(*found.judge);
  const std::array sizes{table.a_only + table.neither, table.both + table.b_only};
  const double passes = passes_of(*found.judge).rate();
  if (sizes[0] == 0 || sizes[1] == 0)
    refuse_option(
        "labelled",
        "Labels drawn by the judge's verdict need some of its passes and some of its failures.",
        "too_few_labels");
  const Bounded both = weighed_rate(passes, {table.both, sizes[1]}, labelled.alpha);
  const Bounded wrongly_passed = weighed_rate(passes, {table.b_only, sizes[1]}, labelled.alpha);
  const Bounded wrongly_failed = weighed_rate(1 - passes, {table.a_only, sizes[0]}, labelled.alpha);
  const Bounded neither = weighed_rate(1 - passes, {table.neither, sizes[0]}, labelled.alpha);
  const auto share_of = [](Bounded x, Bounded y) -> std::optional<Measured> {
    if (x.value + y.value == 0) return std::nullopt;
    return Measured{x.value / (x.value + y.value), share_interval(x, y)};
  };
  found.agreement = {both.value + neither.value, sum_interval(both, neither)};
  const double true_rate = both.value + wrongly_failed.value;
  found.by_chance = (passes * true_rate) + ((1 - passes) * (1 - true_rate));
  found.true_positives = share_of(both, wrongly_failed);
  found.true_negatives = share_of(neither, wrongly_passed);
  const Interval lean = sum_interval(
      wrongly_passed, {-wrongly_failed.value, wrongly_failed.above, wrongly_failed.below});
  found.lean = {{passes - true_rate, lean, std::nan("")}};
  const Kappa kappa = labelled.kappa(*found.judge, answers, [&](double verdict) {
    return table.total() * (verdict == 1 ? passes / sizes[1] : (1 - passes) / sizes[0]);
  });
  found.kappa = kappa.value;
  found.kappa_interval = kappa_interval(kappa, labelled.alpha);
}

/// People often label only what the judge failed, which no random sample would look like.
void require_likely_sample(const PairedTable& labelled, Count judged) {
  constexpr double sure_departure = 4;  // in standard errors
  const double n = labelled.total();
  const double rate = judged.rate();
  const double passes = labelled.both + labelled.b_only;
  if (std::abs(passes - (n * rate)) <= 1 + (sure_departure * std::sqrt(n * rate * (1 - rate))))
    return;
  refuse({.code = "choose_labelled",
          .message = formatted("The judge passes {} of the {} labelled answers, but {} of all, so "
                               "they are no random sample. How were they drawn?",
                               whole(passes), whole(n), percent(rate)),
          .field = "labelled",
          .choices = {{"labelled", "by-judge", "By the judge's verdict"},
                      {"labelled", "by-label", "By what people said"},
                      {"labelled", "random", "At random, all the same"}}});
}

/// A judge's error costs it twice what a person's gains it, so where errors are rare, a judge that
/// happened to make none would seem better. The gap must therefore hold under padded t too.
TestedGap gap_to_people(const LabelledAnswers& labelled, std::span<const Index> answers,
                        const AnswerValues& agrees) {
  const auto of_people = [&](Index it) { return labelled.own_agreement(it); };
  TestedGap gap = labelled.gap_of(answers, of_people, agrees);
  const Moments gaps =
      moments_of(mapped(answers, [&](Index it) { return agrees(it) - of_people(it); }));
  gap.is_fragile = t_test_p(mean_estimate(gaps, 1)) > labelled.alpha;
  return gap;
}

/// At the rate that its interval is centred on, with new labels drawn as these were.
std::optional<double> labels_to_settle(const Measured& rate, double labels, double half_width,
                                       double alpha) {
  const double reach = (rate.interval.high - rate.interval.low) / 2;
  if (reach <= half_width) return 0;
  if (!rate.count) return std::ceil(labels * (std::pow(reach / half_width, 2) - 1));
  const Interval own = wilson_interval(*rate.count, alpha);
  const double centre = (own.low + own.high) / 2;
  const double by_clusters = reach / ((own.high - own.low) / 2);
  const auto needed = first_true_upwards(
      std::llround(rate.count->total) + 1, limits::planned_questions, [&](std::int64_t count) {
        const auto n = static_cast<double>(count);
        const Interval next = wilson_interval({centre * n, n}, alpha);
        return by_clusters * (next.high - next.low) / 2 <= half_width;
      });
  return needed.transform([&](std::int64_t count) {
    return std::ceil((static_cast<double>(count) - rate.count->total) * labels / rate.count->total);
  });
}

}  // namespace

JudgeAgreement measure_judge(const LabelledAnswers& labelled, const Rater& judge,
                             double half_width) {
  const Panel& panel = labelled.panel;
  const std::vector<Index> answers = labelled.rated_by({&judge});
  const Kappa kappa = answers.empty() ? Kappa{} : labelled.kappa(judge, answers);
  if (kappa.units < fewest_rated_answers)
    refuse(
        {"no_raters",
         formatted("{} and people have rated {} in common. Check that their ids are written alike.",
                   quote(judge.name), counted(kappa.units, "question"))});
  const bool has_verdicts = panel.scale == RatingScale::verdicts;
  if (has_verdicts && !panel.design && labelled.rated_by({}).size() < panel.answers.size()) {
    const PairedTable table = labelled.verdict_table(judge);
    if (const auto question = ask_how_drawn(table, passes_of(judge))) refuse(*question);
    if (!labelled.has_clusters) require_likely_sample(table, passes_of(judge));
  }
  const auto agrees = [&](Index it) { return labelled.share_giving(it, judge.ratings[it]); };
  JudgeAgreement found{
      .judge = &judge,
      .answers = static_cast<double>(answers.size()),
      .unrated = static_cast<double>(labelled.rated_by({}).size() - answers.size()),
      .agreement = labelled.mean_of(answers, agrees),
      .by_chance = agreement_by_chance(labelled, judge, answers),
      .kappa = kappa.value,
      .kappa_interval = kappa_interval(kappa, labelled.alpha),
      .lean = lean_of(labelled, judge, answers)};
  const double first = judge.ratings[answers.front()];
  if (std::ranges::all_of(answers, [&](Index it) { return judge.ratings[it] == first; }))
    found.only_rating = first;
  add_table(labelled, answers, found);
  if (has_verdicts) add_rates(labelled, answers, found);
  if (panel.design == LabelDesign::by_judge) weigh_by_verdict(labelled, answers, found);
  if (const auto& rate = has_verdicts ? found.true_negatives : found.agreement)
    found.more_labels = labels_to_settle(*rate, found.answers, half_width, labelled.alpha);

  std::vector<Index> shared = answers;
  std::erase_if(shared, [&](Index it) { return labelled.labels[it].size() < 2; });
  if (shared.size() >= fewest_rated_answers)
    found.against_people = gap_to_people(labelled, shared, agrees);
  return found;
}

}  // namespace noisefloor
