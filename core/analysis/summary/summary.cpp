#include "analysis/summary/summary.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/infer/infer_quantile.hpp"
#include "analysis/infer/totals.hpp"
#include "estimate/mean.hpp"
#include "stats/rates/pass_at_k.hpp"

namespace noisefloor {
namespace {

std::vector<PassAtK> pass_at_k_of(const Influences& sample) {
  std::vector<PassAtK> rows;
  if (!sample.pass_fail || !sample.has_repeats()) return rows;
  for (const int k : {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 16, 20, 25, 32, 50, 64, 100, 200, 256, 1000}) {
    PassAtK row{k, 0, 0, 0};
    double mass = 0;
    for (std::size_t at = 0; at < sample.answers.size(); ++at) {
      const Moments& answers = sample.answers[at];
      if (answers.count < k) continue;
      mass += sample.weight(at);
      const Count count{std::round(answers.mean * answers.count), answers.count};
      row.questions += 1;
      row.any += sample.weight(at) * pass_at_k(count, k);
      row.all += sample.weight(at) * pass_all_k(count, k);
    }
    if (row.questions == 0) break;
    rows.push_back({k, row.questions, row.any / mass, row.all / mass});
  }
  return rows;
}

std::vector<Slice> slices_of(const Estimand& estimand, const Summary& summary,
                             const SummaryOptions& options) {
  std::vector<Slice> slices;
  for (const Tag& tag : estimand.scores.tags) {
    if (tag.is_scanned) continue;
    const Influences sample = estimand.influences(summary.run->answers(), tag.questions);
    if (sample.contributions.empty()) continue;
    Slice& slice = slices.emplace_back(tag.name, bare_estimate(sample));
    slice.estimate.interval = too_few(options.min_slice);
    if (sample.contributions.size() < options.min_slice) continue;
    slice.scope = slice_scope(summary.scope,
                              [&](Scope scope) { return infer_mean(estimand, sample, scope, {}); });
    slice.estimate = estimate_of(estimand, sample, slice.scope, options.interval);
  }
  return slices;
}

void add_clusters(const Estimand& estimand, const Influences& sample, Summary& summary) {
  const auto groups = group_by_cluster(estimand.scores, sample.questions);
  if (!groups) return;
  const std::vector<Moments> moments = groups->moments(sample.contributions);
  if (const auto split = split_variance(moments)) {
    summary.icc = split->correlation();
    // The size of the cluster that a question is in, on average, as large clusters hold more of
    // them.
    double size = 0;
    for (const Moments& cluster : moments) size += cluster.count * cluster.count / sample.size();
    summary.design_effect = design_effect(size, split->correlation());
  }
  for (std::size_t i = 0; i < moments.size(); ++i) {
    if (groups->clusters[i] == none) continue;
    std::vector<Index> questions = groups->members[i];
    for (Index& position : questions) position = sample.questions[position];
    const RunEstimate level = bare_estimate(estimand.influences(summary.run->answers(), questions));
    summary.clusters.push_back(
        {std::string(estimand.scores.clusters.names[groups->clusters[i]]), level});
  }
  std::ranges::stable_sort(summary.clusters, std::greater{},
                           [](const Slice& s) { return s.estimate.questions; });
}

void add_questions(const Estimand& estimand, const Influences& sample, Summary& summary) {
  for (std::size_t i = 0; i < sample.questions.size(); ++i) {
    if (sample.questions[i] >= estimand.scores.named) break;
    if (sample.answers_at(i).squares > 0) summary.flaky.push_back(sample.questions[i]);
    if (sample.contributions[i] == estimand.scores.metric.failing_score())
      summary.failures.push_back(sample.questions[i]);
  }
}

void add_notes_on_lacks(const Estimand& estimand, const Run& run, Notes& notes) {
  const Account& account = run.account;
  if (account.missing > 0 && find_note(account.notes, {"missing_failed"}) == nullptr) {
    notes.push_back({"missing_questions",
                     formatted("{} of {} questions were not run, and are left out.",
                               whole(account.missing), whole(estimand.scores.questions.size())),
                     {{"missing", "fail", "Count them as failures"}}});
    if (!estimand.metric.has_failures) notes.back().choices.clear();
  }
  const Influences clean =
      account.errored > 0 && run.answers().errored() > 0
          ? estimand.influences(run.answers().without_errors(), all_questions(estimand.scores))
          : Influences{};
  if (clean.contributions.empty()) return;
  const double mean = clean.value();
  notes.push_back({"errored_answers",
                   formatted("{} errored, counted as the harness counts errors. Without them the "
                             "score would be {} on {}.",
                             counted(account.errored, "answer"),
                             estimand.metric.is_rate() ? percent(mean) : rounded(mean),
                             counted(clean.size(), "question"))});
}

/// What the answers hold besides their scores.
void add_extras(const Estimand& estimand, const Influences& sample, double alpha,
                Summary& summary) {
  const Scores& scores = estimand.scores;
  const Answers& answers = summary.run->answers();
  if (scores.has_labels) summary.judge = check_judge(estimand, answers, sample, alpha);
  if (scores.is_of_games())
    summary.wins = win_record(answers, sample, summary.inferences[summary.scope], alpha);
  summary.cost = cost_with_notes(estimand, {&summary.run, 1}, sample.questions,
                                 {summary.scope, alpha}, summary.notes);
  summary.classes =
      class_figures(estimand, {&summary.run, 1}, sample.questions, summary.scope, alpha);
  if (const auto note = rare_classes_note(estimand, answers, sample.questions))
    summary.notes.push_back(*note);
}

void require_wilson(const SummaryOptions& options) {
  const IntervalChoice choice = options.interval.choice;
  if (choice != IntervalChoice::automatic && choice != IntervalChoice::wilson)
    refuse_option("ci", "With only totals, the interval is Wilson's.");
}

void fill(const Estimand& /*estimand*/, const PassList& list, const SummaryOptions& options,
          Summary& summary) {
  require_wilson(options);
  summary.estimate = estimate_of(list);
  summary.inferences.by_scope.fill(std::unexpected(summary.estimate.interval.error()));
}

void fill(const Estimand& estimand, Count count, const SummaryOptions& options, Summary& summary) {
  require_wilson(options);
  summary.estimate = estimate_of(count, options.interval.alpha);
  summary.inferences.by_scope.fill(
      unavailable("totals_only", "A count does not say which questions passed."));
  const auto [passed, n] = count;
  Inference inference{.se = {}, .df = {}, .interval = summary.estimate.interval, .units = n};
  if (n > 1) inference.se = std::sqrt(passed * (n - passed) / (n - 1)) / n;
  summary.inferences[Scope::questions] = inference;
  if (options.threshold)
    summary.next_run = next_run_of(published_total_of(count), {options.interval.alpha});
  headline_scope(estimand, summary.inferences, options.scope);
}

void fill(const Estimand& estimand, const Totals& totals, const SummaryOptions& options,
          Summary& summary) {
  if (options.interval.choice != IntervalChoice::automatic)
    refuse_option("ci", "With only totals, there is no choice of interval.");
  const PublishedTotal& figure = totals.figures.front();
  summary.estimate = estimate_of(figure, options.interval.alpha);
  summary.scope = scope_of_totals(estimand.scores, totals.figures);
  if (figure.has_reruns() && options.scope >= Scope::reruns) summary.scope = *options.scope;
  summary.inferences.by_scope.fill(
      unavailable("totals_only", "A total does not say which questions passed."));
  summary.inferences[summary.scope] = infer_total(figure, options.interval.alpha);
  headline_scope(estimand, summary.inferences, options.scope);
  if (figure.has_reruns() || options.threshold)
    summary.next_run = next_run_of(figure, {options.interval.alpha, figure.repeats, summary.scope});
  if (figure.has_reruns()) summary.totals = moments_of(figure.values);
  if (figure.has_reruns() && !summary.estimate.interval)
    summary.notes.push_back(summary.estimate.interval.error());
}

void fill(const Estimand& estimand, const Answers& answers, const SummaryOptions& options,
          Summary& summary) {
  const bool is_wilson = options.interval.choice == IntervalChoice::wilson;
  estimand.require_value(*summary.run, all_questions(estimand.scores));
  const Influences sample = estimand.influences(answers, all_questions(estimand.scores));
  if (!estimand.is_mean() && options.interval.choice != IntervalChoice::automatic)
    refuse_option("ci",
                  formatted("For the {}, there is no choice of interval.", estimand.metric.name));
  if (is_wilson && !sample.binary) {
    refuse_option("ci",
                  "Wilson's interval needs one pass or fail for each question. Use auto or t.");
  }
  for (const Scope scope : all_scopes)
    summary.inferences[scope] = infer_mean(estimand, sample, scope, options.interval);
  summary.scope =
      headline_scope(estimand, summary.inferences,
                     is_wilson ? options.scope.value_or(Scope::questions) : options.scope);
  summary.estimate = bare_estimate(sample);
  summary.estimate.interval = summary.inferences[summary.scope]->interval;
  if (estimand.is_mean()) add_clusters(estimand.unweighted(), sample, summary);
  const bool is_over_tries = estimand.scores.as<OverTries>() != nullptr;
  if (estimand.is_mean() && !is_over_tries) {
    add_questions(estimand, sample, summary);
    summary.variance = split_variance(sample.answers);
    summary.next_run =
        next_run_of(estimand, answers, sample, {options.interval.alpha, 1, options.scope});
    if (!summary.next_run && options.threshold && sample.binary && !sample.is_weighted())
      summary.next_run = next_run_of(published_total_of(sample.count()), {options.interval.alpha});
  } else {
    const Mean plain(estimand.scores);
    add_questions(plain, plain.influences(answers, sample.questions), summary);
  }
  if (is_over_tries) {
    summary.failures.clear();
    for (std::size_t at = 0; at < sample.questions.size(); ++at) {
      if (sample.contributions[at] == 0 && sample.questions[at] < estimand.scores.named)
        summary.failures.push_back(sample.questions[at]);
    }
  }
  summary.slices = slices_of(estimand.unweighted(), summary, options);
  if (estimand.scores.is_scanned)
    summary.where = where_of(estimand, {&summary.run, 1}, sample, sample.contributions,
                             {summary.scope, options.interval.alpha, options.min_slice});
  if (estimand.metric.kind == MetricKind::pass_fail) summary.pass_at_k = pass_at_k_of(sample);
  add_notes_on_lacks(estimand, *summary.run, summary.notes);
  add_inference_notes(estimand, summary.inferences, summary.scope, summary.notes);
  if (const auto note = skew_note(estimand, {&sample}, sample.contributions,
                                  summary.inferences.within(summary.scope).interval))
    summary.notes.push_back(*note);
  if (const auto note =
          seeds_note(estimand, std::array{sample.seeds}, summary.scope, options.scope))
    summary.notes.push_back(*note);
  if (const auto note = unbounded_note(estimand, summary.estimate.interval, summary.scope,
                                       options.interval.alpha))
    summary.notes.push_back(*note);
  if (sample.seeds && !is_over_tries) summary.seed_sd = sample.seeds->sd();
  add_extras(estimand, sample, options.interval.alpha, summary);
}

}  // namespace

Summary summarize(const Estimand& estimand, const Run& run, const SummaryOptions& options) {
  Summary summary{.run = &run, .notes = estimand.scores.notes};
  add_account_notes(run, "", summary.notes);
  std::visit([&](const auto& results) { fill(estimand, results, options, summary); }, run.results);
  summary.own_threshold = options.threshold;
  if (options.threshold && !summary.next_run)
    refuse_option("threshold",
                  "Judging a threshold takes a count of passes, or repeats of a mean score.",
                  "option_does_not_apply");
  return summary;
}

}  // namespace noisefloor
