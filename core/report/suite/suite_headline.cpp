// Who leads a suite, where anyone is really worse, and which of its best scores are real.
#include <algorithm>

#include "report/change/views.hpp"
#include "report/suite/views.hpp"
#include "report/words.hpp"

namespace noisefloor {
namespace {

/// "a, b and c", or "a, b and 5 more".
std::string some_of(std::vector<std::string> parts, std::string_view noun) {
  constexpr std::size_t most = 3;
  if (parts.size() > most + 1) {
    const std::string rest = counted(parts.size() - most, formatted("other {}", noun));
    parts.resize(most);
    parts.push_back(rest);
  }
  return in_words(parts);
}

/// With a space before it, or empty if no run is. The losses of several are listed further down.
std::string worse_text(const Suite& suite) {
  std::vector<const SuiteRow*> worse;
  for (const SuiteRow& row : suite.rows) {
    if (!suite.losses_of(row).empty()) worse.push_back(&row);
  }
  const std::string baseline = suite.options.baseline->called("");
  if (worse.empty() || !shows_average(suite)) return "";
  if (worse.size() > 1)
    return formatted(" {} are really worse than {} somewhere.", counted(worse.size(), "run"),
                     baseline);
  return formatted(" Against {}, {} is really worse on {}.", baseline,
                   worse.front()->run->called(""),
                   some_of(suite.losses_of(*worse.front()), "benchmark"));
}

/// Of the benchmarks' best scores: those that are surely the best, and what might settle the rest.
std::string bold_text(const Suite& suite) {
  std::vector<std::string> real;
  std::vector<std::string> open;
  std::size_t tested = 0;
  bool are_counts = false;
  bool could_narrow = false;
  for (std::size_t at = 0; at < suite.benchmarks().size(); ++at) {
    std::size_t bold = 0;
    bool could_settle = true;
    for (const SuiteRow& row : suite.rows) {
      const auto& cell = row.cells[at];
      if (!cell || !cell->is_best) continue;
      ++bold;
      are_counts = are_counts || cell->could_be_beaten.has_value();
      could_narrow = could_narrow || cell->could_be_beaten == true;
      could_settle = could_settle && cell->could_be_beaten.value_or(cell->rank == 1);
    }
    tested += bold > 0 ? 1 : 0;
    if (bold == 1 || (bold > 1 && could_settle))
      (bold == 1 ? real : open).push_back(suite.benchmarks()[at].name);
  }
  // With results by question, the gaps say more, and their correction is the stricter.
  if (tested == 0 || !is_of_totals(*suite.estimand)) return "";
  std::string text;
  if (shows_average(suite)) {
    text = real.empty()
               ? " On no benchmark is the top score surely the best."
               : formatted(" Taking each benchmark alone, the top score is surely the best on {}.",
                           real.size() == suite.benchmarks().size()
                               ? "every benchmark"
                               : some_of(real, "benchmark") + ", and nowhere else");
  }
  if (!are_counts) return text;
  if (open.empty()) {
    return text + formatted(
                      " Results by question could not name {} winner, as the {}top totals are too "
                      "close{}.",
                      real.empty() ? "a" : "another", real.empty() ? "" : "other ",
                      could_narrow ? ", but might rule out some of the rest" : "");
  }
  return text + formatted(" Results by question might name a winner{}.",
                          shows_average(suite) ? " on " + some_of(open, "benchmark") : "");
}

std::string average_text(const Suite& suite) {
  if (!shows_average(suite))
    return suite.benchmarks().front().name == "Score" ? ""
                                                      : " on " + suite.benchmarks().front().name;
  return " on the average of " +
         counted(std::ranges::count_if(suite.weights, [](double it) { return it > 0; }),
                 "benchmark");
}

/// One sentence, on the average alone. `seen` is what stands if its verdict does not.
View average_headline(const Suite& suite, std::string& seen) {
  const SuiteRow& leader = suite.rows.front();
  View view{.title = "No average",
            .tone = "neutral",
            .sentence = "",
            .advice = "The note below says what an average needs.",
            .basis = formatted("{}s, {}{}; gaps are against {}, with Holm's correction.",
                               interval_label(suite.options.board.alpha),
                               lowercase(allowance_of(*suite.estimand, suite.scope)),
                               shows_average(suite) && leader.average
                                   ? "; " + weights_text(*suite.estimand, suite.weights)
                                   : "",
                               suite.options.baseline->called(""))};
  if (is_of_totals(*suite.estimand) && leader.average && !suite.estimand->metric.lower_is_better)
    view.basis.insert(view.basis.find(';'), "; higher is taken as better");
  if (!leader.average) {
    view.sentence = formatted("No run has an average over these {}.",
                              counted(suite.benchmarks().size(), "benchmark"));
    return view;
  }
  const Units units = units_of(*suite.estimand);
  const RunEstimate& level = leader.average->estimate;
  const std::string name = leader.run->called("");
  const std::string score = units.level(*level.mean) + in_statistic(*suite.estimand) +
                            (suite.estimand->metric.lower_is_better ? " (lower is better)" : "");
  const auto runs_where = [&](Relation relation) {
    std::vector<std::string> names;
    for (const SuiteRow& row : suite.rows) {
      if (row.average && row.average->to_best == relation) names.push_back(row.run->called(""));
    }
    return names;
  };
  const auto behind = runs_where(Relation::better);
  const auto untested = runs_where(Relation::untested);
  auto close = runs_where(Relation::alike);
  // On the questions that they share, a run that comes later can be the better one.
  std::ranges::copy(runs_where(Relation::worse), std::back_inserter(close));
  const auto are = [](const auto& names) {
    return some_of(names, "run") + (names.size() == 1 ? " is" : " are");
  };
  if (close.empty() && behind.empty() && untested.empty()) {
    view.title = formatted("{}{}", score, average_text(suite));
    view.sentence = formatted(
        "{} scored {}{}{}.", name, score, average_text(suite),
        level.interval ? ", which may truly be anywhere from " + units.levels(*level.interval)
                       : "");
    view.advice =
        level.interval ? "Quote that range with the score." : "Give the numbers of questions.";
    if (suite.rows.size() == 1)
      view.basis = view.basis.substr(0, view.basis.find("; gaps are")) + ".";
    return view;
  }
  std::string standing;
  if (!close.empty()) {
    view.title = "No clear leader";
    standing = formatted(
        "but {} too close to call{}", are(close),
        untested.empty() ? "" : formatted(", and {} not tested against it", are(untested)));
    view.advice = tie_advice(suite.notes, close.size() + 1, "");
  } else if (!untested.empty()) {
    view.title = "Not tested";
    standing = "but whether that is more than luck is not known";
    view.advice = untested_advice(suite.notes);
    if (!level.interval) view.basis.clear();
  } else {
    view.title = name + " leads";
    standing =
        "and is ahead of " +
        (behind.size() == 1
             ? behind.front()
             : formatted("{} others", behind.size() == 2 ? "both" : "all " + whole(behind.size())));
    view.advice = shows_average(suite) ? "You can name it the winner on the average."
                                       : "You can name it the winner.";
  }
  seen = formatted("{} comes first{} with {}", name, average_text(suite), score);
  view.sentence = formatted("{}, {}.", seen, standing);
  return view;
}

}  // namespace

View suite_headline(const Suite& suite) {
  std::string seen;
  View view = average_headline(suite, seen);
  view.basis = std::string(trim(view.basis + bold_text(suite)));
  if (!seen.empty()) add_decision(view, suite.decision, seen + ".", "Do not name a winner yet.");
  if (suite.progress) tell_progress(*suite.estimand, *suite.progress, suite.decision, view);
  view.sentence += signals_sentence(suite);
  view.advice += worse_text(suite);
  return view;
}

}  // namespace noisefloor
