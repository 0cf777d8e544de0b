#include "analysis/summary.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/skew_note.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "stats/rates/pass_at_k.hpp"

namespace noisefloor {
namespace {

RunEstimate bare_level(const Sample& sample) {
  return {.questions = sample.size(),
          .passed = sample.binary ? std::optional(sample.sum()) : std::nullopt,
          .mean = moments_of(sample.means).mean,
          .answers = sample.answer_count};
}

std::vector<PassAtK> pass_at_k_of(const Sample& sample) {
  std::vector<PassAtK> rows;
  if (!sample.pass_fail || !sample.has_repeats()) return rows;
  for (const int k : {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 16, 20, 25, 32, 50, 64, 100, 200, 256, 1000}) {
    PassAtK row{k, 0, 0, 0};
    for (const Moments& answers : sample.answers) {
      if (answers.count < k) continue;
      const Count count{std::round(answers.mean * answers.count), answers.count};
      row.questions += 1;
      row.any += pass_at_k(count, k);
      row.all += pass_all_k(count, k);
    }
    if (row.questions == 0) break;
    rows.push_back({k, row.questions, row.any / row.questions, row.all / row.questions});
  }
  return rows;
}

std::vector<Slice> slices_of(const Scores& scores, const Summary& summary,
                             const SummaryOptions& options) {
  std::vector<Slice> slices;
  for (const Tag& tag : scores.tags) {
    const Sample sample = sample_of(*summary.run, tag.questions);
    if (sample.means.empty()) continue;
    Slice& slice = slices.emplace_back(tag.name, bare_level(sample));
    slice.level.interval = too_few(options.min_slice);
    if (sample.means.size() < options.min_slice) continue;
    slice.scope = slice_scope(summary.scope,
                              [&](Scope scope) { return read_mean(scores, sample, scope, {}); });
    slice.level = level_of(scores, sample, slice.scope, options.interval);
  }
  return slices;
}

void add_clusters(const Scores& scores, const Sample& sample, Summary& summary) {
  const auto groups = group_by_cluster(scores, sample.questions);
  if (!groups) return;
  const std::vector<Moments> moments = groups->moments(sample.means);
  if (const auto split = split_variance(moments)) {
    summary.icc = split->correlation();
    summary.design_effect =
        design_effect(sample.size() / static_cast<double>(moments.size()), split->correlation());
  }
  for (std::size_t i = 0; i < moments.size(); ++i) {
    if (groups->clusters[i] == none) continue;
    RunEstimate level{
        .questions = moments[i].count, .passed = std::nullopt, .mean = moments[i].mean};
    if (sample.binary) level.passed = std::round(moments[i].mean * moments[i].count);
    summary.clusters.push_back({std::string(scores.clusters.names[groups->clusters[i]]), level});
  }
  std::ranges::stable_sort(summary.clusters, std::greater{},
                           [](const Slice& s) { return s.level.questions; });
}

void add_questions(const Scores& scores, const Sample& sample, Summary& summary) {
  for (std::size_t i = 0; i < sample.questions.size(); ++i) {
    if (sample.questions[i] >= scores.named) break;
    if (sample.answers[i].squares > 0) summary.flaky.push_back(sample.questions[i]);
    if (sample.means[i] == scores.failing_score()) summary.failures.push_back(sample.questions[i]);
  }
}

void add_coverage_notes(const Scores& scores, const Run& run, Notes& notes) {
  const Account& account = run.account;
  if (account.missing > 0 && run.answers.size() == account.answers) {
    notes.push_back({"missing_questions",
                     formatted("{} of {} questions were not run, and are left out.",
                               whole(account.missing), whole(scores.questions.size())),
                     {{"missing", "fail", "Count them as failures"}}});
  }
  const Sample clean =
      account.errored > 0 ? sample_of(without_errors(run), all_questions(scores)) : Sample{};
  if (clean.means.empty()) return;
  const double mean = moments_of(clean.means).mean;
  notes.push_back({"errored_answers",
                   formatted("{} errored, and count as the harness counts them. Without them the "
                             "score would be {} on {}.",
                             counted(account.errored, "answer"),
                             scores.range == Range{0, 1} ? percent(mean) : rounded(mean),
                             counted(clean.size(), "question"))});
}

void summarize_totals(const SummaryOptions& options, Summary& summary) {
  const Run& run = *summary.run;
  summary.level = level_of_totals(run, options.interval.alpha);
  const auto reason =
      run.count ? unavailable("totals_only", "A count does not say which questions passed.")
                : std::unexpected(summary.level.interval.error());
  summary.readings.by_scope.fill(reason);
  if (!run.count) return;
  const auto [passed, n] = *run.count;
  Reading reading{
      .se = std::nullopt, .df = std::nullopt, .interval = summary.level.interval, .units = n};
  if (n > 1) reading.se = std::sqrt(passed * (n - passed) / (n - 1)) / n;
  summary.readings.by_scope.front() = reading;
}

}  // namespace

RunEstimate level_of(const Scores& scores, const Sample& sample, Scope scope,
                     const IntervalOptions& options) {
  RunEstimate level = bare_level(sample);
  level.interval = read_mean(scores, sample, scope, options).and_then([](const Reading& r) {
    return r.interval;
  });
  return level;
}

RunEstimate level_of_totals(const Run& run, double alpha) {
  if (run.count) {
    return {run.count->total, run.count->passed, run.count->rate(),
            wilson_interval(*run.count, alpha), run.count->total};
  }
  return {.questions = std::nullopt,
          .passed = static_cast<double>(std::ranges::count(run.answers, 1, &Answer::score)),
          .mean = std::nullopt};
}

std::unexpected<Note> too_few(std::size_t min_slice) {
  return unavailable("too_few", formatted("There are fewer than {} questions.", whole(min_slice)));
}

void add_account_notes(const Run& run, std::string_view label, Notes& notes) {
  for (const Note& note : run.account.notes)
    notes.push_back(label.empty() ? note : note.after(formatted("{}: ", label)));
}

Summary summarize(const Scores& scores, const Run& run, const SummaryOptions& options) {
  Summary summary{.run = &run, .notes = scores.notes};
  add_account_notes(run, "", summary.notes);
  const bool is_automatic = options.interval.choice == IntervalChoice::automatic;
  const bool is_wilson = options.interval.choice == IntervalChoice::wilson;
  if (run.count || run.account.attempted == Attempted::unknown) {
    if (!is_automatic && !is_wilson)
      refuse_option("ci", "With only totals, the interval is Wilson's.");
    summarize_totals(options, summary);
    if (run.count) headline_scope(scores, summary.readings, options.scope);
    return summary;
  }
  const Sample sample = sample_of(run, all_questions(scores));
  if (is_wilson && !sample.binary) {
    refuse_option("ci",
                  "Wilson's interval needs one pass or fail for each question. Use auto or t.");
  }
  for (const Scope scope : all_scopes) {
    summary.readings.by_scope.at(static_cast<std::size_t>(scope)) =
        read_mean(scores, sample, scope, options.interval);
  }
  summary.scope =
      headline_scope(scores, summary.readings,
                     is_wilson ? options.scope.value_or(Scope::questions) : options.scope);
  summary.level = bare_level(sample);
  summary.level.interval = summary.readings[summary.scope]->interval;
  add_questions(scores, sample, summary);
  add_clusters(scores, sample, summary);
  summary.slices = slices_of(scores, summary, options);
  summary.variance = split_variance(sample.answers);
  summary.pass_at_k = pass_at_k_of(sample);
  add_coverage_notes(scores, run, summary.notes);
  add_reading_notes(scores, summary.readings, summary.scope, summary.notes);
  if (const auto note = skew_note(scores, sample.questions, sample.means, summary.level.interval))
    summary.notes.push_back(*note);
  return summary;
}

}  // namespace noisefloor
