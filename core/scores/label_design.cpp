#include "scores/label_design.hpp"

#include <algorithm>

#include "base/numbers.hpp"
#include "base/text.hpp"

namespace noisefloor {

std::optional<LabelDesign> label_design_named(std::string_view name) {
  const auto found = std::ranges::find(label_design_names, name);
  if (found == label_design_names.end()) return std::nullopt;
  return static_cast<LabelDesign>(found - label_design_names.begin());
}

std::optional<LabelDesign> design_of_sheet(const Preview& table) {
  const auto has = [&](std::string_view name) {
    return std::ranges::contains(table.columns, name);
  };
  if (!has("noisefloor_csv") || !has("label") || has("score") || table.rows.empty())
    return std::nullopt;
  if (!has(drawn_column)) return LabelDesign::random;
  return label_design_named(table.rows.front().at(std::ranges::find(table.columns, drawn_column) -
                                                  table.columns.begin()));
}

std::optional<LabelDesign> agreed_design(std::optional<LabelDesign> said,
                                         std::optional<LabelDesign> recorded) {
  if (said && recorded && said != recorded)
    refuse_option(
        "labelled",
        formatted("Noisefloor recorded that these labels were drawn as {}, and not as {}.",
                  quote(name_of(*recorded)), quote(name_of(*said))));
  return said ? said : recorded;
}

std::optional<Problem> ask_how_drawn(PairedTable labelled, Count judged) {
  // A random sample of the judge's verdicts lies within so many standard errors of the whole.
  constexpr double plain_departure = 2;
  const double n = labelled.total();
  const double rate = judged.rate();
  const auto is_half = [&](double passes) { return std::abs(passes - (n / 2)) <= 1; };
  const double of_people = labelled.both + labelled.a_only;
  const double of_judge = labelled.both + labelled.b_only;
  if (n == 0 || n == judged.total || (!is_half(of_people) && !is_half(of_judge)) ||
      std::abs(rate - 0.5) <= (1 / n) + (plain_departure * std::sqrt(rate * (1 - rate) / n)))
    return std::nullopt;
  Problem problem{
      .code = "choose_labelled",
      .message = formatted("{} {} of the {} labelled answers, though {} passes {} of all. How "
                           "were those answers drawn?",
                           is_half(of_judge) ? "The judge passes" : "People pass",
                           whole(is_half(of_judge) ? of_judge : of_people), whole(n),
                           is_half(of_judge) ? "it" : "the judge", percent(rate)),
      .field = "labelled",
      .choices = {
          {"labelled", "by-judge", "A set number of the judge's passes, and of its failures"},
          {"labelled", "by-label", "A set number of people's passes, and of their failures"},
          {"labelled", "random", "At random"}}};
  if (!is_half(of_judge)) std::swap(problem.choices[0], problem.choices[1]);
  return problem;
}

}  // namespace noisefloor
