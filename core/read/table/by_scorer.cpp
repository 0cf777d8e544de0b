#include <utility>

#include "read/table/row_reader.hpp"

namespace noisefloor {

void split_by_scorer(const Recording& recording, RecordedRun& run, const std::string& option) {
  Measure& all = run.measures.front();
  if (all.details.empty()) return;
  // A metric's name says which way is better, if the table does not.
  const auto direct = [&](Measure& measure, Index scorer) {
    if (option != "metric") return;
    measure.is_cost = names_a_cost(recording.labels[scorer]);
    if (measure.lower_is_better || recording.is_export) return;
    const auto known = known_name(recording.labels[scorer]);
    if (!known) measure.undirected = recording.labels[scorer];
    if (known && known->is_lower_better) measure.lower_is_better = true;
  };
  ankerl::unordered_dense::map<Index, Index> scorer_of;
  bool any_has_two = false;
  bool all_alike = true;
  for (std::size_t i = 0; i < all.details.size(); ++i) {
    const Index scorer = all.details[i].scorer;
    all_alike = all_alike && scorer == all.details.front().scorer;
    any_has_two =
        any_has_two || scorer_of.try_emplace(all.rows[i].question, scorer).first->second != scorer;
  }
  const auto facets = [&](Index scorer) {
    return std::vector<Facet>{{option, std::string(recording.labels[scorer])}};
  };
  if (all_alike && all.details.front().scorer != none) {
    all.facets = facets(all.details.front().scorer);
    direct(all, all.details.front().scorer);
  }
  // With no ids, nothing shows that each question has a metric of its own.
  const bool may_have_two = option == "metric" && recording.why_unpaired && !all_alike;
  if (!any_has_two && !may_have_two) return;

  const Measure mixed = std::move(all);
  run.measures.clear();
  for (std::size_t i = 0; i < mixed.rows.size(); ++i) {
    Measure& measure = run.measure(facets(mixed.detail(i).scorer));
    if (measure.rows.empty()) {
      measure.lower_is_better = mixed.lower_is_better;
      measure.undirected = mixed.undirected;
      direct(measure, mixed.detail(i).scorer);
    }
    measure.graded_range = mixed.graded_range;
    measure.formula = mixed.formula;
    measure.add(mixed.rows[i], mixed.detail(i));
  }
}

std::size_t distinct_questions(const Measure& measure) {
  ankerl::unordered_dense::set<Index> questions;
  for (const Row& row : measure.rows) questions.insert(row.question);
  return questions.size();
}

}  // namespace noisefloor
