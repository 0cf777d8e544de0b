// Which factors of a board's settings matter.
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "report/change/views.hpp"

namespace noisefloor {

std::string factors_sentence(const Board& board, const Factors& factors) {
  const Units units = units_of(*board.estimand);
  std::vector<std::string> real;
  std::vector<std::string> open;
  for (const Factor& factor : factors.all) {
    const FactorLevel& best = factor.levels.front();
    const FactorLevel& worst = factor.levels.back();
    if (factor.matters) {
      real.push_back(formatted("{} ({} scores {}, and {} {})", factor.name, best.name,
                               units.level(*best.estimate.mean), worst.name,
                               units.level(*worst.estimate.mean)));
    } else {
      open.push_back(factor.name);
    }
  }
  if (real.empty()) return formatted("None of {} is shown to matter on average.", in_words(open));
  std::string text = formatted("What matters is {}.", in_words(real));
  if (!open.empty()) text += formatted(" No effect of {} is shown.", join(open, " or "));
  if (const auto place = factors.place_of_best_levels) {
    text +=
        formatted(" The best setting is not made of the best levels: with those, {} scores {}{}.",
                  board.name(*place), units.level(*board.entries[*place].estimate.mean),
                  board.relation(0, *place) == Relation::better ? ", which is surely less good"
                                                                : ", which is too close to call");
  }
  return text;
}

Section factors_section(const Board& board, const Factors& factors) {
  const Units units = units_of(*board.estimand);
  const double alpha = board.options.alpha;
  Forest forest{formatted("Score{}, with its {}", units.is_percent ? " in percent" : "",
                          interval_label(alpha))};
  Table table{{"Factor", "Level", "Score", capitalised(interval_label(alpha)), "Holm p", "Matters"},
              "llrrrl"};
  for (const Factor& factor : factors.all) {
    for (const auto& [name, estimate] : factor.levels) {
      const auto& interval = estimate.interval;
      const bool is_first = name == factor.levels.front().name;
      const char* matters = factor.matters ? "yes" : "not shown";
      table.rows.push_back({factor.name, name, units.level(*estimate.mean),
                            interval ? units.levels(*interval) : "none",
                            is_first ? p_text(*factor.p_holm, alpha) : "",
                            is_first ? matters : ""});
      forest.rows.push_back({formatted("{}: {}", factor.name, name), units.level(*estimate.mean),
                             factor.matters ? "headline" : "aside", *estimate.mean * units.scale(),
                             interval ? std::optional(units.scaled(*interval)) : std::nullopt});
    }
  }
  return {.id = "factors",
          .title = "Each factor's levels",
          .paragraphs = {formatted(
              "A level's score is the mean over the settings that have it, on the {} that every "
              "run has. Levels are tested question by question, so two whose intervals overlap "
              "may still differ.",
              counted(*factors.all.front().levels.front().estimate.questions, "question"))},
          .table = table,
          .forest = forest};
}

}  // namespace noisefloor
