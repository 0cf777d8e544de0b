// The evidence on judges: their figures, who said what, and the answers in dispute.
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "report/agreement/views.hpp"
#include "report/words.hpp"

namespace noisefloor {
namespace {

constexpr std::size_t most_disagreements_listed = 200;
constexpr std::size_t longest_answer_listed = 300;

std::string rate_cell(const std::optional<Measured>& rate) {
  if (!rate) return no_value;
  return formatted("{} ({})", percent(rate->value), Units{true}.levels(rate->interval));
}

std::string kappa_cell(const JudgeAgreement& judge) {
  if (!judge.kappa) return no_value;
  return formatted("{} ({} to {})", fixed(*judge.kappa, 2), fixed(judge.kappa_interval.low, 2),
                   fixed(judge.kappa_interval.high, 2));
}

std::string gap_cell(const TestedGap& gap, Units units) {
  return units.gap(gap.value) + (gap.interval ? formatted(" ({})", units.gaps(*gap.interval)) : "");
}

Section judges_section(const Agreement& agreement) {
  const RatingScale scale = agreement.panel->scale;
  const double alpha = agreement.options.alpha;
  Table table{{"Judge", "κ", "Agreement", "By chance"}, "lrrr"};
  if (scale == RatingScale::verdicts)
    table.columns.insert(table.columns.end(), {"Passes what people fail", "Fails what they pass"});
  table.columns.insert(table.columns.end(), {"Lean", "Answers"});
  if (agreement.judges.size() > 1) table.columns.emplace_back("Holm p against the first");
  table.alignment.resize(table.columns.size(), 'r');
  Forest forest{.axis = formatted("κ, with its {}", interval_label(alpha)), .marks_zero = true};
  for (const JudgeAgreement& judge : agreement.judges) {
    auto& row =
        table.rows.emplace_back(std::vector{judge.judge->name, kappa_cell(judge),
                                            rate_cell(judge.agreement), percent(judge.by_chance)});
    if (scale == RatingScale::verdicts)
      row.insert(row.end(), {rate_cell(judge.true_negatives.transform(complement_of)),
                             rate_cell(judge.true_positives.transform(complement_of))});
    row.push_back(std::string(trim(judge.lean.of_class + " " +
                                   gap_cell(judge.lean.gap, {scale != RatingScale::grades}))));
    row.push_back(whole(judge.answers));
    if (agreement.judges.size() > 1)
      row.push_back(judge.p_against_best ? p_text(*judge.p_against_best, alpha) : no_value);
    if (judge.kappa)
      forest.rows.push_back(
          {judge.judge->name, kappa_cell(judge),
           std::ranges::contains(agreement.leaders(), &judge) ? "headline" : "aside", *judge.kappa,
           Range{judge.kappa_interval.low, judge.kappa_interval.high}});
  }
  Section section{.id = "judges",
                  .title = agreement.judges.size() == 1 ? "The judge beside people"
                                                        : "Each judge beside people",
                  .paragraphs = {"κ is 1 for perfect agreement, and 0 for what chance would give. "
                                 "The lean is the judge's mean less people's."},
                  .table = table};
  if (agreement.judges.size() > 1)
    section.paragraphs.emplace_back(
        "Two judges are compared by their κ, on the answers that both rated. Grey ones are surely "
        "behind the first.");
  if (!forest.rows.empty()) section.forest = forest;
  return section;
}

Section people_section(const Agreement& agreement) {
  const PeopleAgreement& people = *agreement.people;
  const double alpha = agreement.options.alpha;
  Table table{{"Judge", "Beside one person", "Gap, in points", "Holm p"}, "llrr"};
  for (const JudgeAgreement& judge : agreement.judges) {
    if (const auto& gap = judge.against_people)
      table.rows.push_back({judge.judge->name, standing_among_people(*gap, alpha),
                            gap_cell(*gap, {true}), p_text(gap->p_holm, alpha)});
  }
  return {.id = "people",
          .title = "As good as a person?",
          .paragraphs = {formatted(
              "On the {} that several labelled, two people agree {} of the time{}. The gap is a "
              "judge's agreement with them, less that.",
              counted(people.answers, "answer"), rate_cell(people.agreement),
              people.alpha ? ", and Krippendorff's α is " + fixed(*people.alpha, 2) : "")},
          .table = table};
}

Section who_said_what(const Agreement& agreement, const JudgeAgreement& judge) {
  const Panel& panel = *agreement.panel;
  const std::size_t place = &judge - agreement.judges.data();
  Table table{{""}, "l" + std::string(agreement.levels.size(), 'r')};
  for (std::size_t row = 0; row < agreement.levels.size(); ++row) {
    const std::string level = rating_text(panel, agreement.levels[row]);
    table.columns.push_back("Judge: " + level);
    table.rows.push_back(mapped(judge.table[row], [](double count) { return whole(count); }));
    table.rows.back().insert(table.rows.back().begin(), "People: " + level);
  }
  Section section{.id = place == 0 ? "table" : formatted("table-{}", place),
                  .title = agreement.judges.size() == 1
                               ? "Who said what"
                               : formatted("Who said what: {}", judge.judge->name),
                  .table = table,
                  .folded = place > 0};
  if (agreement.people)
    section.paragraphs = {panel.scale == RatingScale::verdicts
                              ? "People's verdict is that of most of them. Answers on which they "
                                "are evenly split are left out."
                              : "Each person's label counts once."};
  return section;
}

Section disagreements_section(const Agreement& agreement) {
  const Panel& panel = *agreement.panel;
  const auto ratings_of = [&](std::span<const Rater> raters, Index answer) {
    std::vector<std::string> given;
    for (const Rater& rater : raters) {
      if (!std::isnan(rater.ratings[answer]))
        given.push_back(rating_text(panel, rater.ratings[answer]));
    }
    return given.empty() ? no_value : join(given, ", ");
  };
  Table table{{"Id", "People"}, "ll"};
  for (const JudgeAgreement& judge : agreement.judges) table.columns.push_back(judge.judge->name);
  std::vector<std::string Evidence::*> texts;
  for (const auto& [title, part] :
       {std::pair("Answer", &Evidence::answer), {"Question", &Evidence::question}}) {
    if (std::ranges::all_of(panel.texts, &std::string::empty, part)) continue;
    table.columns.emplace_back(title);
    texts.push_back(part);
  }
  table.alignment.resize(table.columns.size(), 'l');
  for (const Index answer : agreement.disagreements) {
    auto& row = table.rows.emplace_back(
        std::vector{panel.answers[answer], ratings_of(panel.people, answer)});
    for (const JudgeAgreement& judge : agreement.judges)
      row.push_back(ratings_of({judge.judge, 1}, answer));
    for (const auto part : texts)
      row.push_back(
          replace_all(shortened(panel.texts[answer].*part, longest_answer_listed), "\n", " "));
  }
  Section section{.id = "disagreements",
                  .title = formatted("Disagreements ({})", whole(table.rows.size())),
                  .table = table};
  abridge(section, most_disagreements_listed, "disagreement");
  return section;
}

}  // namespace

std::string rating_text(const Panel& panel, double rating) {
  if (panel.scale == RatingScale::verdicts) return rating == 1 ? "pass" : "fail";
  return panel.scale == RatingScale::classes ? panel.classes[static_cast<std::size_t>(rating)]
                                             : rounded(rating);
}

View agreement_view(const Agreement& agreement) {
  View view = agreement_headline(agreement);
  view.screen = {40, {{"people", 8}, {"table", 8}, {"disagreements", 5}}};
  if (agreement.judges.size() > 1)
    view.screen.parts.insert(view.screen.parts.begin(), {"judges", 10});
  view.sections.push_back(judges_section(agreement));
  if (agreement.people) view.sections.push_back(people_section(agreement));
  for (const JudgeAgreement& judge : agreement.judges) {
    if (!judge.table.empty()) view.sections.push_back(who_said_what(agreement, judge));
  }
  if (!agreement.disagreements.empty()) view.sections.push_back(disagreements_section(agreement));
  return view;
}

}  // namespace noisefloor
