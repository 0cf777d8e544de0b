#include "analysis/suite/suite.hpp"

#include <algorithm>
#include <map>

#include "analysis/board/stability.hpp"
#include "analysis/infer/benchmarks.hpp"
#include "analysis/infer/totals.hpp"
#include "estimate/choose.hpp"
#include "estimate/mean.hpp"
#include "estimate/weighted_mean.hpp"
#include "stats/multiple/holm.hpp"

namespace noisefloor {
namespace {

/// The board has tested the pair, and this adds its interval.
SuiteGap gap_on(const Board& board, std::size_t from, std::size_t to) {
  const Entry& a = board.entries[from];
  const Entry& b = board.entries[to];
  const PairTest& pair = board.pair_of(from, to);
  if (!pair.test) return {difference_of(*a.estimate.mean, *b.estimate.mean)};
  SuiteGap gap{board.gap(from, to), interval_of_pair(board, from, to, board.options.alpha),
               TestResult{*pair.test, pair.p}};
  if (*pair.test == Test::fisher_exact && (a.run->is_total() || b.run->is_total()))
    gap.paired_p =
        paired_p_range(total_of(*board.estimand, *a.run), total_of(*board.estimand, *b.run));
  return gap;
}

/// A cell for each of a board's runs.
std::map<const Run*, SuiteCell> cells_of(const Board& board, const Run* baseline) {
  const auto base = static_cast<std::size_t>(
      std::ranges::find(board.entries, baseline, &Entry::run) - board.entries.begin());
  const Entry& best = board.entries.front();
  std::map<const Run*, SuiteCell> cells;
  for (std::size_t place = 0; place < board.entries.size(); ++place) {
    const Entry& entry = board.entries[place];
    SuiteCell& cell = cells[entry.run] = {entry.estimate, entry.se};
    cell.rank = entry.rank;
    cell.is_partial = entry.lacks > 0;
    if (base < board.entries.size() && place != base) cell.gap = gap_on(board, base, place);
    // With no tests there is no bold, and a run that could not be tested is not known to be worse.
    cell.is_best =
        board.untested.size() < board.pairs.size() && board.relation(place, 0) != Relation::worse;
    if (place == 0) continue;
    const PairTest& pair = board.pair(0, place);
    cell.to_best = board.relation(0, place);
    cell.p_to_best = pair.p_holm;
    cell.alpha = corrected_alpha(board.options.alpha, pair.p, pair.p_holm);
    if (entry.run->is_total() && best.run->is_total())
      cell.could_be_beaten =
          paired_p_range(best.run->published(), entry.run->published()).transform([&](Range it) {
            return it.low <= board.options.alpha;
          });
  }
  return cells;
}

/// Keeps the first note of each kind, of those that a column alone can show.
void take_notes(const Board& board, const std::string& column, Suite& suite) {
  const auto add = [&](const Note& note) {
    const auto same = std::ranges::find(suite.notes, note.code, &Note::code);
    if (same == suite.notes.end()) suite.notes.push_back(note.after(column + ": "));
  };
  for (const Note& note : board.notes) {
    if (note.code == "no_interval" || note.code == "untested_pairs") continue;
    if (note.code != "unequal_coverage" && note.code != "ranks_not_comparable") {
      add(note);
    } else {
      add({"unequal_coverage",
           "Some runs lack questions that others have (marked †). Each is scored on its own, and "
           "tested against "
           "another on those that they share.",
           {{"missing", "fail", "Count them as failures"}}});
    }
  }
  for (const UntestedPair& pair : board.untested) {
    if (pair.reason.code != "total_needed")
      add(pair.reason.after(formatted("{} against {}. ", board.name(pair.a), board.name(pair.b))));
  }
}

/// Gives each run's total, if totals are wanted.
std::map<const Run*, PublishedTotal> add_column(const Benchmark& benchmark, bool wants_totals,
                                                Suite& suite) {
  const auto [scores, origins] = scores_on(suite.estimand->scores, benchmark);
  const auto estimand = make_estimand(scores);
  const Estimand& mean = *estimand;
  for (const Run& run : scores.runs) {
    if (const auto why = mean.why_undefined(run.answers(), all_questions(scores)))
      refuse_for(why->after(formatted("{}, on {}: ", run.name, benchmark.name)));
  }
  BoardOptions options = suite.options.board;
  if (options.scope == Scope::clusters && !scores.clusters.declared)
    options.scope = Scope::questions;
  const auto runs = mapped(scores.runs, [](const Run& run) { return &run; });
  const Board board = rank_runs(mean, options, runs);
  const auto base = static_cast<std::size_t>(std::ranges::find(origins, suite.options.baseline) -
                                             origins.begin());
  const auto cells = cells_of(board, base < runs.size() ? runs[base] : nullptr);
  std::optional<double> questions;
  std::map<const Run*, PublishedTotal> totals;
  for (SuiteRow& row : suite.rows) row.cells.emplace_back();
  for (std::size_t at = 0; at < runs.size(); ++at) {
    const SuiteCell& cell = cells.at(runs[at]);
    suite.rows[origins[at] - suite.estimand->scores.runs.data()].cells.back() = cell;
    questions = std::max(questions, cell.estimate.questions);
    if (wants_totals) totals.emplace(origins[at], total_of(mean, *runs[at]));
  }
  suite.questions.push_back(
      benchmark.questions.empty() ? questions : static_cast<double>(benchmark.questions.size()));
  suite.scopes.push_back(board.scope);
  take_notes(board, benchmark.name, suite);
  return totals;
}

std::vector<double> weights_for(const Suite& suite) {
  if (suite.estimand->is_weighted() || suite.questions.size() == 1)
    return weights_of(*suite.estimand);
  double all = 0;
  for (const auto& questions : suite.questions) {
    if (!questions)
      refuse_option("sizes", "To weigh by question, give each benchmark's number of them.",
                    "total_needed");
    all += *questions;
  }
  return mapped(suite.questions, [&](const auto& questions) { return *questions / all; });
}

/// The runs that can have an average. The others are told why not.
std::vector<const Run*> runs_to_average(Suite& suite) {
  std::vector<const Run*> runs;
  std::vector<std::string> reasons;
  for (SuiteRow& row : suite.rows) {
    const auto lacking = benchmarks_lacking(*suite.estimand, *row.run);
    if (const auto& unlike = suite.estimand->scores.unlike_scales) {
      row.average = std::unexpected(*unlike);
    } else if (!lacking.empty()) {
      row.average = unavailable("no_average", formatted("{} has no average, as it lacks {}.",
                                                        row.run->name, quote_some(lacking, 3)));
      reasons.push_back(row.average.error().message);
    } else {
      runs.push_back(row.run);
    }
  }
  if (const auto& unlike = suite.estimand->scores.unlike_scales)
    suite.notes.insert(suite.notes.begin(), *unlike);
  if (reasons.empty()) return runs;
  std::vector<std::string> common;
  for (std::size_t at = 0; at < suite.questions.size(); ++at) {
    if (std::ranges::all_of(suite.rows,
                            [&](const SuiteRow& row) { return row.cells[at].has_value(); }))
      common.push_back(suite.benchmarks()[at].name);
  }
  Note note{"no_average",
            join(std::span(reasons).first(std::min<std::size_t>(3, reasons.size())), " ")};
  if (reasons.size() > 3)
    note.message += formatted(" Nor have {}.", counted(reasons.size() - 3, "other run"));
  if (!common.empty())
    note.choices = {{"benchmarks", join(common, ","), "Keep only the benchmarks that all have"}};
  suite.notes.push_back(note);
  return runs;
}

/// `ranked` are the `runs` that have an average, as the board of the averages knows them.
void add_progress(const Board& board, std::span<const Run* const> runs,
                  std::span<const Run* const> ranked, Suite& suite) {
  constexpr std::uint32_t draws_for_the_best = 4000;
  const Scores& scores = suite.estimand->scores;
  std::vector<const Run*> known(scores.runs.size());
  for (std::size_t at = 0; at < runs.size(); ++at)
    known[runs[at] - scores.runs.data()] = ranked[at];
  suite.progress = progress_of(board, *scores.series, known, suite.notes);
  if (!suite.progress || !suite.progress->is_tested || suite.progress->is_doubted) return;
  Stability stability(board, {});
  stability.run_until(draws_for_the_best);
  suite.progress->best_afresh = stability.leader_expected();
}

void add_averages(const std::vector<std::map<const Run*, PublishedTotal>>& totals, Suite& suite) {
  const std::vector<const Run*> runs = runs_to_average(suite);
  if (runs.empty()) return;
  const Scores& scores = suite.estimand->scores;
  // If some runs are totals, every average is made of totals.
  Scores of_totals{.metric = scores.metric, .has_seeds = scores.has_seeds};
  for (const Run* run : totals.front().empty() ? std::vector<const Run*>{} : runs) {
    std::vector<PublishedTotal> figures;
    std::vector<double> weights;
    for (std::size_t at = 0; at < totals.size(); ++at) {
      if (suite.weights[at] == 0) continue;
      figures.push_back(totals[at].at(run));
      weights.push_back(suite.weights[at]);
    }
    of_totals.runs.push_back(
        {run->name,
         {},
         Totals{{figures.size() == 1 ? figures.front() : average_of(figures, weights)}}});
  }
  const Mean mean(of_totals);
  const auto ranked =
      of_totals.runs.empty() ? runs : mapped(of_totals.runs, [](const Run& run) { return &run; });
  const Board board =
      rank_runs(of_totals.runs.empty() ? *suite.estimand : mean, suite.options.board, ranked);
  const auto base =
      static_cast<std::size_t>(std::ranges::find(runs, suite.options.baseline) - runs.begin());
  const auto cells = cells_of(board, base < runs.size() ? ranked[base] : nullptr);
  for (std::size_t at = 0; at < runs.size(); ++at)
    suite.rows[runs[at] - scores.runs.data()].average = cells.at(ranked[at]);
  suite.scope = board.scope;
  take_notes(board, "The average", suite);
  if (scores.series) add_progress(board, runs, ranked, suite);
  for (const Run* run : of_totals.runs.empty() ? runs : std::vector<const Run*>{}) {
    const auto& gap = cells.at(run).gap;
    if (!gap || !gap->test || gap->test->test != Test::padded_paired_t ||
        find_note(suite.notes, {"some_benchmark_differs"}) != nullptr)
      continue;
    const PairedInfluences pair =
        suite.estimand->pair(suite.options.baseline->answers(), run->answers(), board.questions);
    if (const auto note = some_benchmark_note(pair, *gap->test, board.options.alpha))
      suite.notes.push_back(
          note->after(formatted("{} against {}. ", run->name, suite.options.baseline->name)));
  }
}

void correct(std::span<SuiteGap* const> family, double alpha) {
  const auto adjusted =
      holm_adjust(mapped(family, [](const SuiteGap* gap) { return gap->test->p; }));
  for (std::size_t at = 0; at < family.size(); ++at) {
    family[at]->p_holm = adjusted[at];
    family[at]->is_real = adjusted[at] <= alpha;
  }
}

/// The averages are one family, and all the cells another.
void correct_gaps(Suite& suite) {
  std::vector<SuiteGap*> averages;
  std::vector<SuiteGap*> cells;
  const auto add = [](std::vector<SuiteGap*>& family, auto& cell) {
    if (cell && cell->gap && cell->gap->test) family.push_back(&*cell->gap);
  };
  for (SuiteRow& row : suite.rows) {
    add(averages, row.average);
    for (auto& cell : row.cells) add(cells, cell);
  }
  correct(averages, suite.options.board.alpha);
  correct(cells, suite.options.board.alpha);
}

/// The baseline and the best of a column are corrected twice: among the column's pairs, and among
/// the gaps. They have one answer, and differ only if both corrections say so.
void reconcile(const Suite& suite, const auto& cell_in, std::span<SuiteRow> rows) {
  const auto best = std::ranges::find_if(rows, [&](SuiteRow& row) {
    return cell_in(row) && cell_in(row)->to_best == Relation::itself;
  });
  if (best == rows.end()) return;
  const bool is_baseline_best = best->run == suite.options.baseline;
  for (SuiteRow& row : rows) {
    auto& cell = cell_in(row);
    if (!cell || &row == &*best || (!is_baseline_best && row.run != suite.options.baseline))
      continue;
    std::optional<SuiteGap>& gap = is_baseline_best ? cell->gap : cell_in(*best)->gap;
    if (!gap || !gap->p_holm || gap->is_real == (cell->to_best != Relation::alike)) continue;
    gap->p_holm = std::max(*gap->p_holm, cell->p_to_best);
    gap->is_real = false;
    cell->to_best = Relation::alike;
    cell->is_best = true;
  }
}

void add_suite_costs(Suite& suite) {
  const Scores& scores = suite.estimand->scores;
  const std::vector<Index> questions = all_questions(scores);
  const CostOptions options{suite.scope, suite.options.board.alpha, false};
  for (SuiteRow& row : suite.rows) {
    Notes notes;
    row.cost = cost_with_notes(*suite.estimand, {&row.run, 1}, questions, options, notes);
    for (const Note& note : notes) suite.notes.push_back(note.after(row.run->name + ": "));
    if (row.run != suite.options.baseline)
      row.cost_ratio = cost_with_notes(*suite.estimand, std::array{suite.options.baseline, row.run},
                                       questions, options, notes);
  }
}

void add_harness_note(Suite& suite) {
  const Scores& scores = suite.estimand->scores;
  if (suite.estimand->has_chosen_weights || scores.benchmarks.size() < 2) return;
  const auto stated = mapped(scores.benchmarks, &Benchmark::stated_weight);
  if (!scores.is_stated_by_question &&
      std::ranges::count(stated, stated.front()) == std::ssize(stated))
    return;
  suite.notes.push_back(
      {"other_weights",
       "The harness weighs these benchmarks otherwise, so its own average differs from this one.",
       {{"weights", scores.is_stated_by_question ? "questions" : "harness",
         "Weigh as the harness does"}}});
}

}  // namespace

Suite make_suite(const Estimand& estimand, const SuiteOptions& options) {
  const Scores& scores = estimand.scores;
  if (scores.runs.size() > most_board_runs)
    refuse({"too_large", formatted("A suite has at most {} runs.", whole(most_board_runs))});
  Suite suite{.estimand = &estimand, .options = options, .notes = scores.notes};
  for (const Run& run : scores.runs) {
    if (run.is<PassList>() || run.is<Count>()) {
      refuse(
          {.code = "no_benchmarks",
           .message = formatted(
               "{} does not say which benchmark it is of. A suite needs a table, a folder for each "
               "run or a harness's logs.",
               quote(run.name)),
           .file = run.account.files.front()});
    }
    suite.rows.push_back({&run, unavailable("no_average", "")});
    add_account_notes(run, run.name, suite.notes);
  }
  const bool has_totals = std::ranges::any_of(scores.runs, &Run::is_total);
  const auto totals = mapped(
      scores.benchmarks, [&](const Benchmark& it) { return add_column(it, has_totals, suite); });
  suite.weights = weights_for(suite);
  suite.scope = suite.scopes.front();
  add_averages(totals, suite);
  correct_gaps(suite);
  reconcile(suite, [](SuiteRow& row) -> auto& { return row.average; }, suite.rows);
  for (std::size_t at = 0; at < scores.benchmarks.size(); ++at)
    reconcile(suite, [at](SuiteRow& row) -> auto& { return row.cells[at]; }, suite.rows);
  if (scores.has_spent()) add_suite_costs(suite);
  add_harness_note(suite);
  std::ranges::stable_sort(suite.rows, {}, [](const SuiteRow& row) {
    return row.average ? row.average->rank : most_board_runs + 1;
  });
  std::vector<Standing> standings;
  for (const SuiteRow& row : std::span(suite.rows).subspan(1)) {
    if (row.average)
      standings.push_back(
          {row.average->to_best, {suite.rows.front().run, row.run, row.average->alpha}});
  }
  suite.decision = decide_lead(estimand, suite.scope, standings, options.board,
                               all_questions(scores), suite.notes);
  if (scores.series) suite.signals = signals_of(suite);
  return suite;
}

std::vector<const SuiteRow*> Suite::rows_as_shown() const {
  const Scores& scores = estimand->scores;
  if (!scores.series) return mapped(rows, [](const SuiteRow& row) { return &row; });
  return mapped(scores.series->order, [&](std::size_t at) {
    return &*std::ranges::find(rows, &scores.runs[at], &SuiteRow::run);
  });
}

std::vector<std::string> Suite::losses_of(const SuiteRow& row) const {
  std::vector<std::string> names;
  const auto add = [&](const auto& cell, const Metric& metric, const std::string& name) {
    if (cell && cell->gap && cell->gap->is_real && !metric.is_gain(cell->gap->difference))
      names.push_back(name);
  };
  if (benchmarks().size() > 1) add(row.average, estimand->metric, "the average");
  for (std::size_t at = 0; at < row.cells.size(); ++at)
    add(row.cells[at], benchmarks()[at].metric, benchmarks()[at].name);
  return names;
}

int Suite::status() const {
  const auto fails = [&](const SuiteRow& row) {
    const auto losses = losses_of(row);
    return options.board.said.average_only && benchmarks().size() > 1
               ? std::ranges::contains(losses, "the average")
               : !losses.empty();
  };
  if (decision.verdict() == Verdict::untested || std::ranges::any_of(rows, fails)) return 1;
  return decision.doubts.empty() && rows.back().average ? 0 : 2;
}

}  // namespace noisefloor
