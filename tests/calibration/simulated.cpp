// Graded scores, repeats and clusters, read as Compare reads them. The textbook takes the normal
// interval: over all answers as if they were independent or, with clusters, by CR1 on G − 1 df.
#include <algorithm>

#include "analysis/readings.hpp"
#include "cell.hpp"
#include "estimate/mean.hpp"
#include "stats/means/cluster_robust.hpp"
#include "world.hpp"

namespace noisefloor::calibration {
namespace {

bool misses(const Interval& interval, double truth) {
  return truth < interval.low - 1e-12 || truth > interval.high + 1e-12;
}

/// `values` are a run's question means or the differences, and `answers` those of one run.
Interval textbook_interval(const Scores& scores, const Sample& sample,
                           std::span<const double> values, Scope scope, bool is_gap) {
  if (scope == Scope::clusters) {
    const auto clusters = group_by_cluster(scores, sample.questions)->moments(values);
    return t_interval(cr1_estimate(clusters), alpha, {});
  }
  return normal_interval(mean_estimate(is_gap ? moments_of(values) : pooled(sample.answers)),
                         alpha);
}

/// Whether the user is told not to lean on this reading.
bool is_warned(const Scores& scores, const Reading& reading, Scope scope,
               std::span<const Index> questions, std::span<const double> values) {
  Readings readings;
  readings.by_scope.fill(unavailable("no_test", ""));
  readings.by_scope.at(static_cast<std::size_t>(scope)) = reading;
  Notes notes;
  add_reading_notes(Mean(scores), readings, scope, notes);
  return !notes.empty() || skew_note(scores, questions, values, reading.interval);
}

/// Three tallies, from `first` on: one run's interval, the gap's, and the test of a true null.
void read_both(const World& world, const Scores& scores, const Drawn& drawn, Scope scope,
               std::vector<Tally>::iterator first) {
  const PairedSample& pair = drawn.pair;
  const bool is_rerun = scope == Scope::reruns;
  const auto tally = [&](Tally& into, const Maybe<Reading>& reading, bool is_gap, double truth) {
    const auto& values = is_gap ? pair.differences : pair.a.contributions;
    const bool errs = reading && reading->interval && misses(*reading->interval, truth);
    into.add(errs, errs && is_warned(scores, *reading, scope, pair.questions(), values),
             misses(textbook_interval(scores, pair.a, values, scope, is_gap), truth));
  };
  const bool is_null = world.lead == 0;
  if (is_null) {
    tally(first[0], read_mean(Mean(scores), pair.a, scope, {alpha}), false,
          is_rerun ? drawn.rerun_mean : world.mean_at(0));
  }
  // An interval leaves 0 out just when the test rejects. These questions' own gap is never quite 0.
  tally(first[is_null && !is_rerun ? 2 : 1], read_gap(Mean(scores), pair, scope, alpha), true,
        is_rerun ? drawn.rerun_gap : world.mean_at(world.lead) - world.mean_at(0));
}

void add(Cells& cells, const std::string& family, World world) {
  for (const double lead : {0.0, 0.5}) {
    world.lead = lead;
    const auto measure = [=](Random& random) {
      const Scores scores = world.scores();
      const Scope scope = scores.clusters.declared ? Scope::clusters : Scope::questions;
      std::vector<Tally> tallies;
      for (const std::string& name : {family, std::string("Reruns")}) {
        tallies.insert(tallies.end(), {{name + ": one run's misses", 0.07},
                                       {name + ": the gap's misses", 0.07},
                                       {name + ": false alarms", 0.06}});
      }
      return simulate(tallies, world.questions(), [&] {
        const Drawn drawn = draw(world, random);
        read_both(world, scores, drawn, scope, tallies.begin());
        if (world.most_answers > 1 && scope == Scope::questions)
          read_both(world, scores, drawn, Scope::reruns, tallies.begin() + 3);
      });
    };
    cells.push_back({world.setting(), 1.0 * world.questions(), measure});
  }
}

constexpr std::array graded_kinds{Kind::normal, Kind::lognormal, Kind::stars, Kind::rare_credit};

void add_unclustered(Cells& cells, int n) {
  const std::vector<int> alone(n, 1);
  for (const auto& [fewest, most] : {std::pair(2, 2), {5, 5}, {1, 10}}) {
    if (n > 200 && most != 10) continue;
    for (const double r : {.4, .95}) {
      if (n > 1000 && r < .9) continue;
      for (const double rate : {.02, .1, .5, .9, .98})
        add(cells, "Pass/fail repeats", {Kind::pass_fail, alone, rate, 0, r, r, 0, fewest, most});
    }
    add(cells, "Graded", {Kind::normal, alone, 0, 0, .5, .6, 0, fewest, most});
  }
  for (const Kind kind : graded_kinds) {
    for (const double pairing : {0.0, .9}) add(cells, "Graded", {kind, alone, 0, 0, pairing});
  }
}

void add_clustered(Cells& cells, const std::vector<int>& sizes) {
  for (const double icc : {0.0, .05, .3}) {
    if (icc == 0 && sizes.front() > 10 && sizes.size() > 12) continue;
    for (const double rate : {.02, .1, .5, .9, .98})
      add(cells, "Clustered pass/fail", {Kind::pass_fail, sizes, rate, 0, .8, 1, icc});
    add(cells, "Clustered pass/fail", {Kind::pass_fail, sizes, .7, 0, .8, .8, icc, 1, 5});
    for (const Kind kind : graded_kinds)
      add(cells, "Clustered graded", {kind, sizes, 0, 0, .5, 1, icc});
  }
}

}  // namespace

void add_simulated_cells(Cells& cells) {
  for (const int n : {5, 10, 20, 50, 200, 1000, 5000}) add_unclustered(cells, n);
  for (const auto& [count, size] : {std::pair(4, 5), {12, 3}, {12, 40}, {40, 5}, {100, 3}})
    add_clustered(cells, std::vector<int>(count, size));
  const std::vector swe_bench{231, 75, 44, 34, 32, 22, 22, 19, 10, 8, 2, 1};
  add_clustered(cells, swe_bench);
  std::vector<int> four_times;
  for (const int size : swe_bench) four_times.insert(four_times.end(), 4, size);
  add_clustered(cells, four_times);
}

}  // namespace noisefloor::calibration
