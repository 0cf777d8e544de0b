// Seeds, totals of reruns, and the best of many. The textbook takes seeds for plain repeats.
#include <numbers>

#include "analysis/board/stability.hpp"
#include "analysis/fixed/next_run.hpp"
#include "analysis/infer/totals.hpp"
#include "analysis/plan/design.hpp"
#include "estimate/mean.hpp"
#include "suite_world.hpp"

namespace noisefloor::calibration {
namespace {

std::vector<Errors> measure_seeds(const SuiteWorld& world, Random& random) {
  Scores scores = world.scores();
  const WeightedMean mean(std::make_unique<Mean>(scores), equal_weights(scores));
  std::vector<Tally> tallies{{"Seeds: false alarms", 0.08},
                             {"Seeds: one run's interval misses", 0.09},
                             {"Seeds: plain repeats are said to differ", 0.02}};

  return simulate(tallies, world.work(), [&] {
    world.redraw(scores, random);
    const PairedInfluences pair =
        mean.pair(scores.runs[0].answers(), scores.runs[1].answers(), all_questions(scores));
    const auto alarms = [&](Scope scope) {
      return infer_gap(mean, pair, scope, std::nullopt)->test->p <= alpha;
    };
    const auto is_missed = [&](Scope scope) {
      return misses(*infer_mean(mean, pair.a, scope, {alpha})->interval, world.mean(0));
    };
    tallies[0].add(alarms(Scope::seeds), false, alarms(Scope::questions));
    tallies[1].add(is_missed(Scope::seeds), false, is_missed(Scope::questions));
    if (world.seed_sd == 0)
      tallies[2].add(
          seeds_note(mean, std::array{pair.a.seeds, pair.b.seeds}, Scope::questions, std::nullopt)
              .has_value(),
          false);
  });
}

std::vector<Errors> measure_seed_plan(int seeds, double seed_sd, Random& random) {
  constexpr double gap = 0.08;
  // With nothing shared but the questions, the correlations of normal levels give those of passes.
  const double correlation = std::asin(0.5 / (1 + (seed_sd * seed_sd))) * 2 / std::numbers::pi;
  const Design design({.delta = gap,
                       .baseline = .46,
                       .rho = correlation,
                       .answers_per_question = seeds,
                       .repeat_correlation = correlation,
                       .seed_sd = 0.397 * seed_sd});
  const auto questions = design.questions_for(gap);
  if (!questions || *questions > 3000) return {};
  const SuiteWorld world{
      "", {{static_cast<Index>(*questions), .46, gap}}, false, {seeds, seeds}, seed_sd, .5, 0};
  Scores scores = world.scores();
  const Mean mean(scores);
  std::vector<Tally> tallies{{"Seeds: a plan's power is off by", 0.05, Promise::about}};
  return simulate(tallies, world.work(), [&] {
    world.redraw(scores, random);
    const PairedInfluences pair =
        mean.pair(scores.runs[0].answers(), scores.runs[1].answers(), all_questions(scores));
    tallies[0].add_outcome(
        infer_gap(mean, pair, Scope::seeds, std::nullopt)->test->p <= alpha && pair.gap() > 0, .8,
        false);
  });
}

std::vector<Errors> measure_totals(int of_a, int of_b, double questions, Random& random) {
  const auto total = [&] {
    double passed = 0;
    for (int at = 0; at < questions; ++at) passed += random.uniform() < .3 ? 1 : 0;
    return passed / questions;
  };
  std::vector<Tally> tallies{{"Totals of reruns: the next falls below its limit", 0.035},
                             {"Totals of reruns: Welch's false alarms", 0.07}};
  return simulate(tallies, questions, [&] {
    PublishedTotal a{"", std::vector<double>(of_a)};
    PublishedTotal b{"", std::vector<double>(of_b)};
    std::ranges::generate(a.values, total);
    std::ranges::generate(b.values, total);
    if (const auto next =
            next_run_of(a, {alpha}).transform([](const NextRun& it) { return it.interval; })) {
      const double fresh = total();
      tallies[0].add(fresh < next->low, false, fresh < estimate_of(a, alpha).interval->low);
    }
    if (const auto inference = infer_totals(a, b, std::nullopt))
      tallies[1].add(inference->test->p <= alpha, false);
  });
}

std::vector<Errors> measure_leader(const SuiteWorld& world, Random& random) {
  Scores scores = world.scores();
  const Mean mean(scores);
  constexpr int boards = 300;
  std::vector<double> ours;
  double raw = 0;
  for (int at = 0; at < boards; ++at) {
    world.redraw(scores, random);
    const Board board = make_board(mean, {alpha});
    Stability stability(board, {.seed = random.bits()});
    stability.run_until(320);
    const double truth = world.mean(board.entries.front().run - scores.runs.data());
    ours.push_back(*stability.leader_expected() - truth);
    raw += (*board.entries.front().estimate.mean - truth) / boards;
  }
  const Estimate bias = mean_estimate(moments_of(ours));
  return {{"Best of 20: the bias of leader_expected, in points", 0.025, std::abs(bias.value),
           std::abs(bias.value), raw, bias.se}};
}

}  // namespace

void add_seed_cells(Cells& cells) {
  for (const auto& [of_a, of_b] : {std::pair(2, 2), {3, 3}, {5, 5}, {3, 10}}) {
    for (const double seed_sd : {0.0, .05, .15}) {
      for (const auto& parts :
           {std::vector<SuiteWorld::Part>{{60, .6}}, {{400, .6}}, {{30, .3}, {200, .7}}}) {
        const SuiteWorld world{"", parts, false, {of_a, of_b}, seed_sd};
        cells.push_back({formatted("{} seeds against {}, sd {}, {}", of_a, of_b, seed_sd,
                                   counted(parts.size(), "benchmark")),
                         world.questions(),
                         [=](Random& random) { return measure_seeds(world, random); }});
      }
    }
    for (const double questions : {30, 300}) {
      cells.push_back(
          {formatted("{} reruns against {}", of_a, of_b), questions,
           [=](Random& random) { return measure_totals(of_a, of_b, questions, random); }});
    }
  }
  for (const int seeds : {2, 3, 5, 10}) {
    for (const double seed_sd : {.01, .04, .08}) {
      cells.push_back({formatted("{} seeds, sd {}", seeds, seed_sd), 500,
                       [=](Random& random) { return measure_seed_plan(seeds, seed_sd, random); }});
    }
  }
  for (const Index questions : {50, 500}) {
    for (const double lead : {0.0, -.03, -.1}) {
      const SuiteWorld world{"", {{questions, .7, lead}}, false, std::vector<int>(20, 1)};
      cells.push_back({formatted("one run ahead by {}", 0 - lead), 1.0 * questions,
                       [=](Random& random) { return measure_leader(world, random); }});
    }
  }
}

}  // namespace noisefloor::calibration
