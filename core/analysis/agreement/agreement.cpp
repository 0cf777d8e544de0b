#include "analysis/agreement/agreement.hpp"

#include <algorithm>

#include "analysis/agreement/labelled_answers.hpp"
#include "base/interrupt.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "stats/agreement/krippendorff.hpp"
#include "stats/multiple/holm.hpp"

namespace noisefloor {
namespace {

/// Every pair of them is tested.
constexpr std::size_t most_judges = 100;

void require_fitting_design(const LabelledAnswers& labelled) {
  const Panel& panel = labelled.panel;
  const bool has_one_label =
      std::ranges::all_of(labelled.labels, [](const auto& it) { return it.size() < 2; });
  if (panel.design == LabelDesign::by_judge &&
      (panel.scale != RatingScale::verdicts || panel.judges.size() > 1 || !has_one_label))
    refuse_option("labelled",
                  "Labels drawn by a judge's verdict can check only that judge's passes and "
                  "failures, with one label an answer.",
                  "option_does_not_apply");
}

std::optional<PeopleAgreement> agreement_among_people(const LabelledAnswers& labelled) {
  std::vector<Index> shared = labelled.rated_by({});
  std::erase_if(shared, [&](Index it) { return labelled.labels[it].size() < 2; });
  if (shared.empty()) return std::nullopt;
  return PeopleAgreement{
      static_cast<double>(shared.size()),
      labelled.mean_of(shared, [&](Index it) { return labelled.own_agreement(it); }),
      krippendorff_alpha(labelled.labels, labelled.panel.scale == RatingScale::grades),
      krippendorff_alpha(labelled.labels, false)};
}

/// The judge with each labelled answer that it skipped rated as far from people as can be.
Rater with_blanks_wrong(const LabelledAnswers& labelled, Rater judge) {
  const bool are_grades = labelled.panel.scale == RatingScale::grades;
  for (const Index answer : labelled.rated_by({})) {
    if (!std::isnan(judge.ratings[answer])) continue;
    const double mean = average_of(labelled.labels[answer]);
    judge.ratings[answer] = std::ranges::max(labelled.levels, {}, [&](double level) {
      return are_grades ? std::abs(level - mean) : -labelled.share_giving(answer, level);
    });
  }
  return judge;
}

/// On the answers that both rated, where the one that comes first need not be ahead.
double p_of_lead(const LabelledAnswers& labelled, const Rater& leader, const Rater& other) {
  const std::vector<Index> shared = labelled.rated_by({&leader, &other});
  if (shared.empty()) return 1;
  const Kappa first = labelled.kappa(leader, shared);
  const Kappa second = labelled.kappa(other, shared);
  return first.units >= fewest_rated_answers && first.padded > second.padded
             ? p_of_equal_kappas(first, second)
             : 1;
}

/// A judge may skip just what it would get wrong, so the best must lead without that help too.
/// Any of them might have come first, so the correction is over all pairs.
void test_against_the_best(const LabelledAnswers& labelled, std::vector<JudgeAgreement>& judges) {
  std::vector<double> p_values;
  for (std::size_t a = 0; a < judges.size(); ++a) {
    for (std::size_t b = a + 1; b < judges.size(); ++b) {
      stop_if_interrupted();
      const Rater& other = *judges[b].judge;
      double& p = p_values.emplace_back(p_of_lead(labelled, *judges[a].judge, other));
      if (a == 0 && judges[a].unrated > 0)
        p = std::max(p, p_of_lead(labelled, with_blanks_wrong(labelled, *judges[a].judge), other));
    }
  }
  const std::vector<double> adjusted = holm_adjust(p_values);
  for (std::size_t at = 1; at < judges.size(); ++at) judges[at].p_against_best = adjusted[at - 1];
}

void correct_tests_against_people(std::vector<JudgeAgreement>& judges) {
  std::vector<TestedGap*> tests;
  for (JudgeAgreement& judge : judges) {
    if (judge.against_people) tests.push_back(&*judge.against_people);
  }
  const std::vector<double> adjusted = holm_adjust(mapped(tests, &TestedGap::p));
  for (std::size_t at = 0; at < tests.size(); ++at) tests[at]->p_holm = adjusted[at];
}

/// The answers on which a judge gave a rating that under half of the people gave.
std::vector<Index> disagreements_in(const LabelledAnswers& labelled) {
  const bool are_grades = labelled.panel.scale == RatingScale::grades;
  std::vector<std::pair<float, Index>> found;
  for (const Index answer : labelled.rated_by({})) {
    double width = 0;
    for (const Rater& judge : labelled.panel.judges) {
      const double rating = judge.ratings[answer];
      if (std::isnan(rating) || labelled.share_giving(answer, rating) >= 0.5) continue;
      for (const double label : labelled.labels[answer])
        width += (are_grades ? std::abs(rating - label) : static_cast<double>(rating != label)) /
                 static_cast<double>(labelled.labels[answer].size());
    }
    if (width > 0) found.emplace_back(-width, answer);
  }
  std::ranges::sort(found);
  return mapped(found, &std::pair<float, Index>::second);
}

}  // namespace

std::vector<const JudgeAgreement*> Agreement::leaders() const {
  std::vector<const JudgeAgreement*> found;
  for (const JudgeAgreement& judge : judges) {
    if (judge.p_against_best.value_or(1) > options.alpha) found.push_back(&judge);
  }
  return found;
}

Agreement agreement_of(const Panel& panel, const AgreementOptions& options) {
  if (panel.judges.size() > most_judges) refuse({"too_large", over_limit(most_judges, "judges")});
  const LabelledAnswers labelled(panel, options.alpha);
  require_fitting_design(labelled);
  Agreement found{.panel = &panel,
                  .options = options,
                  .people = agreement_among_people(labelled),
                  .labelled = static_cast<double>(labelled.rated_by({}).size()),
                  .has_clusters = labelled.has_clusters,
                  .disagreements = disagreements_in(labelled),
                  .notes = panel.notes};
  found.is_a_sample = found.labelled < static_cast<double>(panel.answers.size());
  for (const Rater& judge : panel.judges) {
    const JudgeAgreement& own =
        found.judges.emplace_back(measure_judge(labelled, judge, options.half_width));
    if (own.unrated == 0) continue;
    found.notes.push_back(
        {"ratings_left_out",
         formatted("{} has no verdict on {} of the {} that people labelled. Its figures are of the "
                   "others alone, and flatter it if it skips the hard ones.",
                   judge.name, whole(own.unrated), counted(found.labelled, "answer"))});
  }
  if (!found.judges.front().table.empty()) found.levels = labelled.levels;
  std::ranges::stable_sort(found.judges, std::greater{}, [](const JudgeAgreement& it) {
    return std::pair(static_cast<float>(it.kappa.value_or(0)),
                     static_cast<float>(it.agreement.value));
  });
  test_against_the_best(labelled, found.judges);
  correct_tests_against_people(found.judges);
  return found;
}

}  // namespace noisefloor
