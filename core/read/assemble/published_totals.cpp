// Runs of which only totals are known.
#include <algorithm>
#include <map>
#include <set>

#include "read/assemble/benchmarks.hpp"
#include "read/formats/bfcl_overall.hpp"
#include "read/totals/text.hpp"

namespace noisefloor {
namespace {

constexpr std::size_t benchmarks_quoted = 3;
/// Of the 95% interval that a ± may be half of.
constexpr double interval_tail = 0.025;

std::string metric_name_of(const PublishedTotal& figure) {
  return figure.filter.empty() ? figure.metric : formatted("{}, {}", figure.metric, figure.filter);
}

/// A file that does not name its metric gives each that it could be, as "map or mrr".
bool may_share_metric(const PublishedTotal& a, const PublishedTotal& b) {
  if (a.parts.empty() || b.parts.empty()) return a.metric == b.metric;
  const std::string others = formatted(" {} ", b.metric);
  return a.metric.empty() || b.metric.empty() ||
         std::ranges::any_of(split(a.metric, ' '), [&](std::string_view it) {
           return it != "or" && others.contains(formatted(" {} ", it));
         });
}

void for_each_figure(Scores& scores, const auto& visit) {
  for (Run& run : scores.runs) {
    if (auto* totals = std::get_if<Totals>(&run.results)) {
      for (PublishedTotal& figure : totals->figures) visit(run, figure);
    }
  }
}

void give_size(PublishedTotal& figure, const ReadOptions& options) {
  if (!figure.questions && options.total) figure.questions = static_cast<double>(*options.total);
  if (const auto is_interval = options.plus_minus_is_interval;
      is_interval && figure.metric.empty()) {
    figure.plus_minus = *is_interval ? PlusMinus::interval : PlusMinus::se;
    figure.seeds = 0;
  }
  if (figure.se && figure.plus_minus == PlusMinus::interval)
    *figure.se /= normal_upper_quantile(interval_tail);
  if (figure.se && figure.seeds > 1) {
    *figure.se /= std::sqrt(figure.seeds);
    figure.df = figure.seeds - 1;
  } else if (figure.plus_minus == PlusMinus::sd) {
    figure.se.reset();
  }
  if (figure.se == 0) figure.se.reset();
  if (figure.is_whole()) figure.values = {figure.count()->rate()};
}

void add_plus_minus_notes(Scores& scores) {
  bool is_assumed = false;
  bool is_unused = false;
  bool is_of_questions = false;
  Names of_seeds;
  for_each_figure(scores, [&](const Run& /*run*/, const PublishedTotal& figure) {
    is_assumed = is_assumed || (figure.se && figure.plus_minus == PlusMinus::unstated);
    is_unused = is_unused || (figure.plus_minus == PlusMinus::sd && figure.seeds < 2);
    is_of_questions = is_of_questions || figure.seeds < 2;
    if (figure.seeds > 1) of_seeds.intern(figure.benchmark);
  });
  if (is_assumed) {
    scores.notes.push_back({"plus_minus_assumed",
                            "A ± that no heading explains is taken as one standard error.",
                            {{"plus_minus", "interval", "It is half of a 95% interval"},
                             {"plus_minus", "se", "It is a standard error"}}});
  }
  if (is_unused)
    scores.notes.push_back({"plus_minus_of_seeds",
                            "A ± that is a standard deviation is not used until its heading says "
                            "of how many, as in \"± sd, 3 seeds\"."});
  if (of_seeds.size() > 0 && is_of_questions)
    scores.notes.push_back(
        {"plus_minus_of_seeds",
         formatted("On {}, the intervals allow for seeds, and not for the choice of questions.",
                   quote_some(of_seeds.all(), benchmarks_quoted))});
}

/// Refuses two runs whose totals on one task are by different metrics or filters.
void check_like_metrics(Scores& scores, bool ignore_conflicts) {
  std::map<std::string, std::pair<const Run*, const PublishedTotal*>> firsts;
  std::optional<std::string> conflict;
  Mention remedy{"metric"};
  for_each_figure(scores, [&](const Run& run, const PublishedTotal& figure) {
    if (figure.metric.empty() || conflict) return;
    const auto [other, first] = firsts.try_emplace(figure.benchmark, &run, &figure).first->second;
    const bool filters_differ =
        !figure.filter.empty() && !first->filter.empty() && figure.filter != first->filter;
    if (may_share_metric(figure, *first) && !filters_differ) return;
    if (!figure.parts.empty()) remedy = {"score_col"};
    conflict = formatted("On {}, {} is scored by {} and {} by {}.", quote(figure.benchmark),
                         quote(other->name), quote(metric_name_of(*first)), quote(run.name),
                         quote(metric_name_of(figure)));
  });
  if (!conflict) return;
  if (!ignore_conflicts)
    refuse({.code = "grading_conflict",
            .message = *conflict,
            .choices = {{"ignore_conflicts", "", "Compare them anyway"}},
            .options = {remedy}});
  scores.notes.push_back({"conflicts_ignored", *conflict});
}

/// Whether lower is better, on each benchmark of which some card says so or says not.
std::map<std::string, bool> directions_of_cards(Scores& scores, const ReadOptions& options) {
  std::map<std::string, bool> directions;
  for_each_figure(scores, [&](const Run& /*run*/, const PublishedTotal& figure) {
    if (!figure.lower_is_better || !figure.metric.empty() || options.lower_is_better) return;
    const bool is_lower = *figure.lower_is_better;
    if (directions.try_emplace(figure.benchmark, is_lower).first->second == is_lower) return;
    refuse(
        {.code = "directions_differ",
         .message = formatted("Lower is better for some of the totals{}, and higher for others. "
                              "Give totals that are of one metric.",
                              figure.benchmark.empty() ? "" : " on " + quote(figure.benchmark))});
  });
  return directions;
}

/// What a file left out is said once, and not of each of its runs.
void gather_notes_of_files(Scores& scores) {
  std::set<std::string> said;
  for (Run& run : scores.runs) {
    if (!run.is<Totals>()) continue;
    std::erase_if(run.account.notes, [&](const Note& note) {
      const bool is_of_file = note.code == "columns_skipped" || note.code == "footer_skipped" ||
                              note.code == "benchmarks_left_out";
      if (is_of_file && said.insert(note.message).second) scores.notes.push_back(note);
      return is_of_file;
    });
  }
}

/// An old file of lm-eval shows a task's size only by its standard error, which is 0 for a score of
/// 0 or 1. Such a score takes the size on which the other runs agree.
void share_sizes_of_tasks(Scores& scores) {
  std::map<std::string, std::set<double>> sizes;
  for_each_figure(scores, [&](const Run& /*run*/, const PublishedTotal& figure) {
    if (figure.questions) sizes[figure.benchmark].insert(*figure.questions);
  });
  for_each_figure(scores, [&](const Run& /*run*/, PublishedTotal& figure) {
    const std::set<double>& known = sizes[figure.benchmark];
    if (!figure.metric.empty() && !figure.questions && figure.se == 0 && known.size() == 1)
      figure.questions = *known.begin();
  });
}

void note_unstated_direction(Scores& scores) {
  Names metrics;
  for_each_figure(scores, [&](const Run& /*run*/, const PublishedTotal& figure) {
    if (!figure.metric.empty() && !figure.lower_is_better) metrics.intern(figure.metric);
  });
  if (metrics.size() == 0) return;
  scores.notes.push_back({"direction_unstated",
                          formatted("Nothing says whether a higher {} is better.",
                                    quote_some(metrics.all(), benchmarks_quoted)),
                          {{"score_direction", "lower", "Lower is better"},
                           {"score_direction", "higher", "Higher is better"}}});
}

void add_notes(Scores& scores) {
  Names lacking;
  bool has_averages = false;
  bool has_grades = false;
  std::vector<std::string> broken;
  bool is_unscaled = false;
  for_each_figure(scores, [&](const Run& run, const PublishedTotal& figure) {
    if (!figure.count() && !figure.se && !figure.has_reruns()) {
      is_unscaled = is_unscaled || !figure.is_rate;
      if (figure.is_rate) lacking.intern(figure.benchmark);
    }
    if (figure.count() && figure.repeats > 1)
      has_averages = true;
    else if (figure.count() && figure.is_graded)
      has_grades = true;
    else if (figure.count() && !figure.is_whole())
      broken.push_back(scores.benchmarks.size() < 2
                           ? run.name
                           : formatted("{} on {}", run.name, figure.benchmark));
  });
  if (lacking.size() > 0) {
    const bool is_one = scores.benchmarks.size() < 2;
    scores.notes.push_back(
        {"total_needed",
         formatted("How many questions {}? Without that, or a standard error, a score has no "
                   "interval and no test.",
                   is_one ? "were there"
                          : formatted("are in {}", quote_some(lacking.all(), benchmarks_quoted))),
         {},
         {is_one ? Mention{"total"} : Mention{"sizes", "NAME=N,…"}}});
  }
  if (is_unscaled && scores.benchmarks.size() < 2) {
    scores.notes.push_back(
        {"range_needed",
         "These scores need not be rates, so only a standard error beside each would give "
         "them an interval.",
         {{"percentages", "", "They are percentages"}}});
  }
  if (has_averages)
    scores.notes.push_back(
        {"not_a_count",
         "A score that averages several answers to each question is tested as if it had one, "
         "which overstates its noise."});
  if (has_grades)
    scores.notes.push_back(
        {"not_a_count",
         "This metric counts no passes, and the nearest count is tested. That is wide enough for a "
         "mean over all the questions, but may not be for a classifier's precision, recall or "
         "F1."});
  if (broken.empty()) return;
  scores.notes.push_back(
      {"not_a_count",
       formatted("No whole number of passes gives the score of {}. It may be an average of repeats "
                 "or of partial credit, or of another split. The nearest count is tested.",
                 quote_some(broken, benchmarks_quoted))});
}

}  // namespace

Totals totals_of(const FoundRun& run, const ReadOptions& options, Account& account) {
  std::vector<ChosenTotal> chosen = choose_totals(run, options, account.notes);
  for (const Piece& piece : run.pieces) {
    if (!piece.run->is_total()) {
      piece.recording->refuse_at(
          0, "bad_count",
          formatted("{} has both totals and results by question. Give one kind.", quote(run.name)));
    }
    if (piece.run->count) chosen.push_back({&piece, published_total_of(*piece.run->count)});
  }
  std::ranges::stable_sort(chosen, {}, &ChosenTotal::piece);
  Totals totals;
  Names metrics;
  for (auto& [piece, figure] : chosen) {
    if (figure.benchmark.empty()) figure.benchmark = piece->task();
    if (!figure.metric.empty() && figure.parts.empty()) metrics.intern(metric_name_of(figure));
    const auto known =
        std::ranges::find(totals.figures, figure.benchmark, &PublishedTotal::benchmark);
    if (known == totals.figures.end()) {
      totals.figures.push_back(std::move(figure));
    } else if (known->questions != figure.questions || known->is_rate != figure.is_rate ||
               !may_share_metric(*known, figure) || known->judge != figure.judge ||
               known->edition != figure.edition ||
               !std::ranges::equal(known->parts, figure.parts, {}, &TotalPart::name,
                                   &TotalPart::name)) {
      piece->recording->refuse_at(0, "bad_count",
                                  "Totals are reruns only if they are of the same questions, "
                                  "graded alike and on one scale.");
    } else {
      for (std::size_t at = 0; at < figure.parts.size(); ++at)
        std::ranges::copy(figure.parts[at].values, std::back_inserter(known->parts[at].values));
      known->values.insert(known->values.end(), figure.values.begin(), figure.values.end());
    }
  }
  account.metric = join(metrics.all(), "; ");
  return totals;
}

void apply_sizes_to_totals(Scores& scores, const ReadOptions& options) {
  const auto has_totals = [](const Run& run) { return run.is<Totals>(); };
  if (std::ranges::none_of(scores.runs, has_totals)) {
    if (!options.sizes.empty())
      refuse_option("sizes", "This is for totals. Results by question give their own sizes.",
                    "option_does_not_apply");
    return;
  }
  make_totals_comparable(scores, options);
  Names names;
  for (const Benchmark& benchmark : scores.benchmarks) names.intern(benchmark.name);
  std::vector<double> highest(names.size());
  bool are_rates = true;
  const auto directions = directions_of_cards(scores, options);
  for_each_figure(scores, [&](const Run& /*run*/, PublishedTotal& figure) {
    if (const auto stated = directions.find(figure.benchmark);
        stated != directions.end() && !figure.lower_is_better)
      figure.lower_is_better = stated->second;
    if (figure.benchmark.empty() && figure.lower_is_better == true)
      scores.metric.lower_is_better = options.lower_is_better.value_or(true);
    if (options.is_suite && figure.benchmark.empty()) figure.benchmark = "Score";
    are_rates = are_rates && figure.is_rate;
    if (figure.benchmark.empty()) return;
    const Index at = names.intern(figure.benchmark);
    if (at == scores.benchmarks.size()) {
      const bool is_lower =
          figure.lower_is_better.value_or(names_lower_as_better(figure.benchmark)) ||
          (figure.benchmark == "Score" && scores.metric.lower_is_better);
      scores.benchmarks.push_back({figure.benchmark, {}, pass_fail_metric});
      scores.benchmarks.back().metric.lower_is_better = options.lower_is_better.value_or(
          is_lower && !options.rescale.contains(figure.benchmark + "="));
      highest.push_back(0);
    }
    Metric& metric = scores.benchmarks[at].metric;
    if (!figure.is_rate)
      metric = {.range = options.range, .lower_is_better = metric.lower_is_better};
    highest[at] = std::max(highest[at], std::ranges::max(figure.values));
  });
  gather_notes_of_files(scores);
  share_sizes_of_tasks(scores);
  for_each_figure(scores,
                  [&](const Run& /*run*/, PublishedTotal& figure) { give_size(figure, options); });
  add_notes(scores);
  add_plus_minus_notes(scores);
  check_like_metrics(scores, options.ignore_conflicts);
  if (!options.lower_is_better) note_unstated_direction(scores);

  Metric& metric = scores.metric;
  if (!are_rates) metric = {.range = options.range, .lower_is_better = metric.lower_is_better};
  if (!scores.benchmarks.empty()) {
    metric.lower_is_better = scores.benchmarks.front().metric.lower_is_better;
    scores.unlike_scales = unlike_scales(scores.benchmarks, highest);
  }
  if (options.is_suite) return state_bfcl_weights(scores);
  if (scores.benchmarks.size() > 1) {
    Problem problem{
        .code = "choose_benchmark",
        .message = formatted("These are totals on {}. Which is wanted? A suite takes them all.",
                             counted(scores.benchmarks.size(), "benchmark")),
        .field = "benchmarks"};
    for (const std::string& name : names.all())
      problem.choices.push_back({"benchmarks", name, name});
    // The table's own average is no benchmark, but may be the figure that is wanted.
    for (const std::string& column : scores.runs.front().account.columns.unused) {
      if (names_an_average(column)) problem.choices.push_back({"score_col", column, column});
    }
    refuse(problem);
  }
  for (Run& run : scores.runs) {
    if (!run.is<Totals>()) continue;
    const PublishedTotal figure = run.published();
    if (!figure.is_whole()) continue;
    run.results = *figure.count();
    run.account.questions = run.account.answers = static_cast<std::size_t>(*figure.questions);
  }
}

}  // namespace noisefloor
