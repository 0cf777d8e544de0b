#include "analysis/board/factors.hpp"

#include <algorithm>

#include "analysis/board/board.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "estimate/choose.hpp"
#include "stats/multiple/holm.hpp"

namespace noisefloor {
namespace {

/// Each factor that varies, with its levels in the order of the board.
std::vector<Factor> varied_factors(const Board& board) {
  const std::vector<Facet>& first = board.entries.front().run->levels;
  std::vector<Factor> factors = mapped(first, [](const Facet& it) { return Factor{it.option}; });
  for (const Entry& entry : board.entries) {
    const std::vector<Facet>& own = entry.run->levels;
    if (!std::ranges::equal(own, first, {}, &Facet::option, &Facet::option)) return {};
    for (std::size_t at = 0; at < own.size(); ++at) {
      if (!std::ranges::contains(factors[at].levels, own[at].value, &FactorLevel::name))
        factors[at].levels.push_back({own[at].value, {}});
    }
  }
  std::erase_if(factors, [](const Factor& it) { return it.levels.size() < 2; });
  return factors;
}

std::optional<std::string> why_no_factors(const Board& board, std::span<const Factor> factors) {
  double settings = 1;
  for (const Factor& factor : factors) settings *= static_cast<double>(factor.levels.size());
  if (settings != static_cast<double>(board.entries.size()))
    return formatted("That needs a run for each of their {}, and there are {}.",
                     counted(settings, "combination"), whole(board.entries.size()));
  if (!board.estimand->is_mean() || board.is_of_ratings() || board.estimand->scores.are_unpaired)
    return "That needs a mean score, on the same questions.";
  if (!board.untested.empty() || !board.decision.doubts.empty() ||
      std::ranges::contains(board.notes, Severity::serious, &Note::severity))
    return "The runs themselves cannot all be compared yet.";
  return std::nullopt;
}

/// Each question's mean over some settings, and under `seeds` one such mean for each seed.
Answers averaged_answers(const Board& board, std::span<const Run* const> settings,
                         std::span<const Index> questions) {
  const Index all = board.estimand->scores.questions.size();
  std::uint8_t seeds = board.scope == Scope::seeds ? no_repeat : 1;
  for (const Run* run : settings)
    seeds = std::min(seeds, std::max<std::uint8_t>(1, run->answers().whole_repeats));
  Answers level{.starts = std::vector<Index>(all + 1),
                .whole_repeats = seeds > 1 ? seeds : std::uint8_t{0},
                .are_seeds = seeds > 1};
  level.scores.resize(questions.size() * seeds);
  for (const Run* run : settings) {
    const Answers& answers = run->answers();
    const Influences own = board.estimand->unweighted().influences(answers, questions);
    for (std::size_t cell = 0; cell < level.scores.size(); ++cell) {
      Count of_seed{0, 0};
      for (const Answer& answer : answers.to(questions[cell / seeds])) {
        if (seeds > 1 && answer.repeat == cell % seeds)
          of_seed = {of_seed.passed + answers.score_of(answer), of_seed.total + 1};
      }
      level.scores[cell] += (of_seed.total > 0 ? of_seed.rate() : own.contributions[cell / seeds]) /
                            static_cast<double>(settings.size());
    }
  }
  for (std::size_t cell = 0; cell < level.scores.size(); ++cell) {
    level.all.push_back(
        {none, 0, Status::scored, seeds > 1 ? static_cast<std::uint8_t>(cell % seeds) : no_repeat});
    ++level.starts[questions[cell / seeds] + 1];
  }
  std::partial_sum(level.starts.begin(), level.starts.end(), level.starts.begin());
  return level;
}

/// The board's questions, with scores that are means of its runs'.
Scores scores_of_levels(const Estimand& estimand) {
  const Scores& of = estimand.scores;
  Scores scores{.questions = Names::numbered(of.questions.size()),
                .clusters = of.clusters,
                .metric = estimand.metric,
                .benchmarks = of.benchmarks,
                .has_seeds = of.has_seeds,
                .shared_ids = of.shared_ids};
  scores.metric.kind = MetricKind::graded;
  return scores;
}

/// Gives the levels their estimates and their order, and says the p-value of each pair.
std::vector<double> measure_levels(const Board& board, const Estimand& mean,
                                   std::span<const Index> questions, Factor& factor) {
  const Scope scope = board.scope == Scope::reruns ? Scope::questions : board.scope;
  std::vector<Answers> levels;
  for (FactorLevel& level : factor.levels) {
    auto settings = mapped(board.entries, &Entry::run);
    std::erase_if(settings, [&](const Run* run) {
      return !std::ranges::contains(run->levels, Facet{factor.name, level.name});
    });
    const Influences sample = mean.influences(
        levels.emplace_back(averaged_answers(board, settings, questions)), questions);
    level.estimate = estimate_of(sample, infer_mean(mean, sample, scope, {board.options.alpha}));
  }
  std::vector<double> p_values;
  for (std::size_t b = 1; b < levels.size(); ++b) {
    for (std::size_t a = 0; a < b; ++a) {
      const auto gap = infer_gap(mean, mean.pair(levels[a], levels[b], questions), scope, {});
      p_values.push_back(gap && gap->test ? gap->test->p : 1);
    }
  }
  std::ranges::stable_sort(factor.levels, {}, [&](const FactorLevel& it) {
    return static_cast<float>(*it.estimate.mean * (mean.metric.lower_is_better ? 1 : -1));
  });
  return p_values;
}

/// A factor that is not shown to matter has no best level.
std::optional<std::size_t> place_of_best_levels(const Board& board,
                                                std::span<const Factor> factors) {
  const auto found = std::ranges::find_if(board.entries, [&](const Entry& entry) {
    return std::ranges::all_of(factors, [&](const Factor& it) {
      return !it.matters ||
             std::ranges::contains(entry.run->levels, Facet{it.name, it.levels.front().name});
    });
  });
  if (found->rank == 1) return std::nullopt;
  return found - board.entries.begin();
}

}  // namespace

Maybe<Factors> factors_of(const Board& board) {
  Factors factors{varied_factors(board)};
  if (factors.all.size() < 2) return Factors{};
  std::vector<Index> questions = board.questions;
  std::erase_if(questions, [&](Index question) {
    return std::ranges::any_of(board.entries, [&](const Entry& it) {
      return !it.run->answers().has(question, board.estimand->fewest_answers);
    });
  });
  auto why = why_no_factors(board, factors.all);
  if (!why && questions.size() < 2) why = "That needs questions that every run has.";
  if (why) {
    return unavailable("no_factors",
                       formatted("The levels of {} are not compared. {}",
                                 quote_some(mapped(factors.all, &Factor::name)), *why));
  }
  const Scores scores = scores_of_levels(*board.estimand);
  const auto weights = board.estimand->weights();
  const auto mean = make_estimand(scores, {weights.begin(), weights.end()});
  std::vector<double> p_values;
  std::vector<Factor*> owners;
  for (Factor& factor : factors.all) {
    std::ranges::copy(measure_levels(board, *mean, questions, factor),
                      std::back_inserter(p_values));
    owners.resize(p_values.size(), &factor);
  }
  const std::vector<double> adjusted = holm_adjust(p_values);
  for (std::size_t at = 0; at < owners.size(); ++at) {
    owners[at]->p_holm = std::min(owners[at]->p_holm.value_or(1), adjusted[at]);
    owners[at]->matters = owners[at]->p_holm <= board.options.alpha;
  }
  std::ranges::stable_sort(factors.all, std::greater{}, [](const Factor& it) {
    return static_cast<float>(
        std::abs(*it.levels.front().estimate.mean - *it.levels.back().estimate.mean));
  });
  factors.place_of_best_levels = place_of_best_levels(board, factors.all);
  return factors;
}

}  // namespace noisefloor
