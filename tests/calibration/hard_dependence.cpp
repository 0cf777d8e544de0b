// Hard conditions in which there are fewer independent pieces of evidence than there seem to be:
// shared questions, small benchmarks, labels or voters in few clusters, and few seeds.
#include <cmath>
#include <utility>

#include "analysis/board/board.hpp"
#include "analysis/infer/totals.hpp"
#include "estimate/judged.hpp"
#include "hard.hpp"

namespace noisefloor::calibration {
namespace {

/// Each benchmark has the first so many of one list of questions.
Scores translations(const std::vector<Index>& sizes, bool is_graded) {
  Scores scores = blank_runs(sizes, is_graded);
  scores.questions = {};
  for (const Benchmark& benchmark : scores.benchmarks) {
    for (std::size_t id = 0; id < benchmark.questions.size(); ++id)
      scores.questions.intern(formatted("{}/{}", benchmark.name, id));
  }
  return scores;
}

/// A question's ease, and a run's knack for it, hold in every language. So does a failure that is
/// drawn with the chance `fails`.
void draw_translations(Scores& scores, double lead, double fails, Random& random) {
  const bool is_graded = scores.metric.kind == MetricKind::graded;
  for (std::size_t id = 0; id < scores.benchmarks.front().questions.size(); ++id) {
    const double ease = 0.7 * random.normal();
    const double kept = coin(random, 1 - fails);
    for (const std::size_t run : {0, 1}) {
      const double level = ease + (0.5 * random.normal()) + (run == 1 ? lead : 0);
      for (const Benchmark& benchmark : scores.benchmarks) {
        if (id >= benchmark.questions.size()) continue;
        answer_with(scores, run, benchmark.questions[id], [&] {
          const double own = level + (0.5 * random.normal());
          return (run == 1 ? kept : 1) *
                 (is_graded ? normal_cdf(own) : static_cast<double>(own > 0));
        });
      }
    }
  }
  scores.shared_ids = find_shared_ids(scores);
}

void add_translations(Cells& cells, const std::string& shape, const Scores& blank) {
  add_condition(cells, {"Benchmarks share questions: false alarms", shape + "; a gain of 0.22 sd",
                        most_false_alarms, blank,
                        [](Scores& scores, Truth truth, Random& random) {
                          draw_translations(scores, truth == Truth::null ? 0 : .22, 0, random);
                        },
                        names_a_winner});
  constexpr double margin = .1;
  add_condition(cells, {"Benchmarks share questions: false passes",
                        shape + ", margin 0.1; equal runs", most_false_passes, blank,
                        [](Scores& scores, Truth truth, Random& random) {
                          draw_translations(scores, 0, truth == Truth::null ? 2 * margin : 0,
                                            random);
                        },
                        passes_at(margin)});
}

/// B gains on a large benchmark, and under the null loses as much on a small one.
void add_cancelling_gaps(Cells& cells, Index small, double gap) {
  const auto redraw = [=](Scores& scores, Truth truth, Random& random) {
    for (const Index question : all_questions(scores)) {
      const bool is_lost = question < small && truth == Truth::null;
      const double fixes = .01 + (is_lost ? 0 : gap);
      const double regressions = .01 + (is_lost ? gap : 0);
      const double draw = random.uniform();
      answer_with(scores, 0, question, [&] { return static_cast<double>(draw > fixes); });
      answer_with(scores, 1, question, [&] { return static_cast<double>(draw < 1 - regressions); });
    }
  };
  add_condition(
      cells, {"Gaps that cancel: false alarms",
              formatted("{} beside 500, gaps of {}; a gain on both", small, gap), most_false_alarms,
              blank_runs({small, 500}, false), redraw, names_a_winner});
}

/// A judge that passes a share of the bad answers, which varies by cluster or by seed.
void judge_answer(Answers& answers, Index at, double good, double leniency, bool is_labelled,
                  Random& random) {
  answers.scores[at] = good == 1 ? coin(random, .95) : coin(random, leniency);
  if (is_labelled) answers.extras.set(AnswerColumn::label, at, good);
}

void add_labelled_clusters(Cells& cells, int labelled) {
  Scores blank = in_clusters(blank_runs({480}, false), std::vector(40, 12));
  blank.has_labels = blank.labels_are_random = true;
  const auto redraw = [=](Scores& scores, Truth /*truth*/, Random& random) {
    double rate = 0;
    double leniency = 0;
    for (const Index question : all_questions(scores)) {
      if (starts_a_cluster(scores, question)) {
        rate = normal_cdf(.6 * random.normal());
        leniency = random.uniform();
      }
      for (const std::size_t run : {0, 1})
        judge_answer(answers_of(scores, run), question, coin(random, rate), leniency,
                     std::cmp_less(scores.clusters.of[question], labelled), random);
    }
  };
  add_condition(cells, {"Labels in few clusters: misses",
                        formatted("{} of 40 clusters labelled; 0.3 lower", labelled), most_misses,
                        blank, redraw, rules_out(.5, .3)});
}

/// The positives lie in so many clusters, and each run has its own skill in each.
void add_clustered_positives(Cells& cells, int holding) {
  Scores blank = in_clusters(blank_runs({720}, false), std::vector(60, 12));
  blank.classes = {std::vector<std::string>(2), 2, 1};
  blank.spec = ClassMetric::f1;
  const auto redraw = [=](Scores& scores, Truth truth, Random& random) {
    std::array<double, 2> recalls{};
    for (const Index question : all_questions(scores)) {
      const double target =
          std::cmp_less(scores.clusters.of[question], holding) ? coin(random, .7) : 0;
      for (const std::size_t run : {0, 1}) {
        if (starts_a_cluster(scores, question))
          recalls.at(run) =
              normal_cdf(random.normal() + (run == 1 && truth == Truth::alternative ? 1.5 : 0));
        answers_of(scores, run).extras.set(AnswerColumn::target, question, target);
        answers_of(scores, run)
            .extras.set(AnswerColumn::prediction, question,
                        coin(random, target == 1 ? recalls.at(run) : .005));
      }
    }
  };
  add_condition(cells, {"Positives in few clusters: false alarms",
                        formatted("F1, {} of 60 clusters; a recall 36 points higher", holding),
                        most_false_alarms, blank, redraw, names_a_winner});
}

/// Seeds differ in truth, and a lenient judge hides it.
void add_judged_seeds(Cells& cells, int seeds, double seed_sd) {
  Scores blank = as_seeds(blank_runs({200}, false, {seeds, seeds}));
  blank.has_labels = blank.labels_are_random = true;
  const auto redraw = [=](Scores& scores, Truth truth, Random& random) {
    for (const std::size_t run : {0, 1}) {
      Answers& answers = answers_of(scores, run);
      for (int seed = 0; seed < seeds; ++seed) {
        const double rate =
            (run == 1 && truth == Truth::alternative ? .65 : .35) + (seed_sd * random.normal());
        for (const Index question : all_questions(scores))
          judge_answer(answers, answers.starts[question] + seed, coin(random, rate), .7,
                       std::cmp_equal(question % (seeds + 1), seed), random);
      }
    }
  };
  add_condition(cells, {"A judge with seeds: false alarms",
                        formatted("{} seeds, sd {}; a gain of 0.3", seeds, seed_sd),
                        most_false_alarms, blank, redraw, names_a_winner});
}

/// Under the null people label what the judge got wrong, and a share of the rest. Otherwise they
/// label at random.
void add_overruling_labels(Cells& cells, double share_of_rest) {
  Scores blank = blank_runs({500}, false);
  blank.has_labels = true;
  const auto redraw = [=](Scores& scores, Truth truth, Random& random) {
    for (const std::size_t run : {0, 1}) {
      Answers& answers = answers_of(scores, run);
      answers.extras = {};
      for (const Index question : all_questions(scores)) {
        const double good = coin(random, .7);
        answers.scores[question] = std::abs(good - coin(random, good == 1 ? .03 : .2));
        const double share = answers.scores[question] == good ? share_of_rest : 1;
        if (random.uniform() < (truth == Truth::null ? share : .1))
          answers.extras.set(AnswerColumn::label, question, good);
      }
    }
  };
  const auto claims = [](const Scores& scores, Truth truth) {
    try {
      require_usable_labels(scores);
    } catch (const InputError&) {
      return false;
    }
    return rules_out(.7, .2)(scores, truth);
  };
  add_condition(cells,
                {"Labels that only overrule: misses",
                 formatted("{} of the rest labelled; random labels, 0.2 lower", share_of_rest),
                 most_misses, blank, redraw, claims});
}

/// A voter's share of the battles falls with their place, and each has a taste of their own.
void add_busy_voters(Cells& cells, Index voters, double falls_as) {
  constexpr Index runs = 4;
  Scores blank{.metric = {.kind = MetricKind::derived}};
  blank.clusters.declared = true;
  for (Index voter = 0; voter < voters; ++voter) blank.questions.intern(std::to_string(voter));
  for (Index run = 0; run < runs; ++run) blank.runs.push_back({std::to_string(run)});
  const auto redraw = [=](Scores& scores, Truth truth, Random& random) {
    auto& played = scores.spec.emplace<Battles>();
    for (Index voter = 0; voter < voters; ++voter) {
      std::array<double, runs> tastes{};
      for (double& taste : tastes) taste = .5 * random.normal();
      tastes[0] += truth == Truth::alternative ? 1 : 0;
      for (int battle = 0; battle < 2 + (200 / std::pow(voter + 1, falls_as)); ++battle) {
        const Index a = random.below(runs);
        const Index b = (a + 1 + random.below(runs - 1)) % runs;
        played.push_back(
            {a, b, voter, coin(random, 1 / (1 + std::exp(tastes.at(a) - tastes.at(b))))});
      }
    }
  };
  const auto has_a_pair = [](const Scores& scores, Truth /*truth*/) {
    return make_board(*make_estimand(scores), {alpha}).significant_pairs > 0;
  };
  add_condition(
      cells, {"A few busy voters: boards with a false pair",
              formatted("{} voters, falling as a power of {}; one run 174 ahead", voters, falls_as),
              most_false_alarms, blank, redraw, has_a_pair});
}

void draw_seeds(Scores& scores, double gap, double seed_sd, Random& random) {
  const auto ease =
      mapped(all_questions(scores), [&](Index) { return .5 + (.4 * (random.uniform() - .5)); });
  for (const std::size_t run : {0, 1}) {
    Answers& answers = answers_of(scores, run);
    for (Index seed = 0; seed < answers.count(0); ++seed) {
      const double shift = (run == 1 ? gap : 0) + (seed_sd * random.normal());
      for (const Index question : all_questions(scores))
        answers.scores[answers.starts[question] + seed] = coin(random, ease[question] + shift);
    }
  }
}

/// Each seed as a total.
bool totals_name_a_winner(const Scores& scores, Truth /*truth*/) {
  const auto totals = mapped(scores.runs, [](const Run& run) {
    const Answers& answers = run.answers();
    const double questions = static_cast<double>(answers.all.size()) / answers.count(0);
    PublishedTotal total{"", std::vector<double>(answers.count(0)), questions};
    total.is_rate = true;
    for (std::size_t at = 0; at < answers.all.size(); ++at)
      total.values[answers.all[at].repeat] += answers.scores[at] / questions;
    return total;
  });
  const auto inference = infer_totals(totals[0], totals[1], std::nullopt);
  return inference && inference->test->p <= alpha;
}

void add_few_seeds(Cells& cells, std::array<int, 2> seeds, double seed_sd) {
  constexpr double margin = .05;
  const Scores blank = as_seeds(blank_runs({300}, false, seeds));
  const std::string setting =
      formatted("{} against {}, sd {}", counted(seeds[0], "seed"), seeds[1], seed_sd);
  const auto with_gaps = [=](double null, double alternative) {
    return [=](Scores& scores, Truth truth, Random& random) {
      draw_seeds(scores, truth == Truth::null ? null : alternative, seed_sd, random);
    };
  };
  add_condition(cells,
                {"Totals by seed: false alarms on these questions", setting + "; a gain of 0.2",
                 most_false_alarms, blank, with_gaps(0, .2), totals_name_a_winner});
  if (seeds[0] == 1) {
    add_condition(
        cells, {"One seed against several: false passes", setting + ", margin 0.05; a gain of 0.15",
                most_false_passes, blank, with_gaps(-margin, .15), passes_at(margin)});
    return;
  }
  add_condition(cells, {"Two seeds against more: false alarms", setting + "; a gain of 0.2",
                        most_false_alarms, blank, with_gaps(0, .2), names_a_winner});
}

}  // namespace

void add_dependence_cells(Cells& cells) {
  add_translations(cells, "6 of 100", translations(std::vector<Index>(6, 100), false));
  add_translations(cells, "3 of 100, graded", translations(std::vector<Index>(3, 100), true));
  add_translations(cells, "5 of 80 to 100", translations({100, 100, 97, 90, 80}, false));
  for (const auto& [small, gap] :
       {std::pair<Index, double>(30, .04), {30, .1}, {15, .06}, {100, .04}})
    add_cancelling_gaps(cells, small, gap);
  for (const int clusters : {3, 4, 8, 20}) {
    add_labelled_clusters(cells, clusters);
    add_clustered_positives(cells, clusters);
  }
  for (const int seeds : {3, 5}) {
    for (const double seed_sd : {.03, .1}) add_judged_seeds(cells, seeds, seed_sd);
  }
  for (const double share_of_rest : {0.0, .01}) add_overruling_labels(cells, share_of_rest);
  for (const auto& [voters, falls_as] :
       {std::pair<Index, double>(40, 1), {100, 1}, {60, 1.5}, {12, .3}})
    add_busy_voters(cells, voters, falls_as);
  for (const auto seeds : {std::array{1, 2}, {1, 3}, {1, 5}, {2, 3}, {2, 5}, {2, 10}}) {
    for (const double seed_sd : {.02, .06}) add_few_seeds(cells, seeds, seed_sd);
  }
}

}  // namespace noisefloor::calibration
