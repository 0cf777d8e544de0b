#include "scores/what_works.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"

namespace noisefloor {
namespace what_works {
namespace {

using enum Feature;

// clang-format off
constexpr FeatureName names[] = {
  {"totals", "a count or a total", ""},
  {"published_scores", "a total that is no count", ""},
  {"ratings", "ratings from battles", ""},
  {"win_rate", "a win rate", ""},
  {"head_to_head", "games between the two runs", ""},
  {"labels", "people's labels", "label_col"},
  {"labels_by_judge", "labels drawn by the judge's verdict", "labelled"},
  {"labels_by_label", "labels drawn by their own value", "labelled"},
  {"class_score", "precision, recall or F1", "metric"},
  {"ratio", "a perplexity or a ratio of sums", ""},
  {"weights", "weights for benchmarks", "weights"},
  {"lower_is_better", "a score where lower is better", "score_direction"},
  {"pass_fail", "scores that are all passes and failures", ""},
  {"graded", "graded scores", ""},
  {"lists", "a list of tasks, or their total", ""},
  {"plain_mean", "the plain mean", "statistic"},
  {"quantile", "a median or a percentile", "statistic"},
  {"over_tries", "pass@k, pass^k or a majority vote", "statistic"},
  {"unpaired", "unpaired runs", "unpaired"},
  {"minimum", "a minimum", "min_rate"},
  {"minimum_until_decided", "a minimum judged until it is decided", "until_decided"},
  {"margin", "a gate's margin", "margin"},
  {"no_regressions", "the rule of no regressions", "no_regressions"},
  {"early_stopping", "stopping B early", "until_decided"},
  {"share_kept", "keeping a share of the baseline", "keep"},
  {"bound", "a limit that is surely met", "min"},
  {"each_question", "a rule for each question", "each"},
  {"alarm", "an alarm", "alarm"},
  {"clusters", "an allowance for clusters", "scope"},
  {"reruns", "an allowance for reruns", "scope"},
  {"seeds", "an allowance for seeds", "scope"},
  {"cost_limit", "a cost limit", "max_cost"},
  {"history", "a history", "history"},
  {"every_benchmark", "a margin for every benchmark", "every_benchmark"},
  {"average_only", "judging only the average", "average_only"},
  {"common", "ranking on common questions", "common"},
  {"missing_fail", "counting missing answers as failures", "missing"},
  {"order", "an order of questions", "order"},
  {"several_rules", "a policy of several rules", "settings"},
  {"several_metrics", "several metrics at once", "metric"},
  {"scan", "a scan of the columns", "scan"},
  {"earlier", "scoring the whole from a part", "earlier"},
};

constexpr std::string_view not_by_question = "Totals do not say which questions passed. Give each run's results by question.";
constexpr std::string_view by_question = "Stopping early allows only for the choice of questions.";

constexpr std::string_view of_plain_scores = "It needs every answer's own score.";

constexpr Limit limits[] = {
  {quantile, {totals, ratings, win_rate, labels, class_score, ratio}, of_plain_scores, "option_does_not_apply"},
  {over_tries, {totals, ratings, win_rate, labels, class_score, ratio}, of_plain_scores, "option_does_not_apply"},
  {plain_mean, {ratings, class_score, ratio}, "Such a score is no mean of its answers.", "option_does_not_apply"},
  {quantile, {pass_fail}, "It would be 0 or 1, and say less than the pass rate.", "option_does_not_apply"},
  {over_tries, {graded, lower_is_better}, "Each answer must be a pass, scored 1, or a failure.", "option_does_not_apply"},
  {unpaired, {ratings, head_to_head, labels}, "Those rest on questions that the runs share.", "option_does_not_apply"},
  {unpaired, {lists}, "That says which questions all the runs share. Give each run's passes and failures.", "option_does_not_apply"},
  {labels_by_judge, {graded, win_rate}, "That correction is of passes and failures.", "option_does_not_apply"},
  {labels_by_judge, {seeds}, "That correction needs one answer to each question.", "scope_unavailable"},
  {labels_by_label, {graded, win_rate}, "That correction is of passes and failures.", "option_does_not_apply"},
  {labels_by_label, {clusters, seeds, weights}, "It takes the judge to err alike on every question, and each question to stand alone.", "scope_unavailable"},
  {alarm, {win_rate, labels, class_score, ratio, quantile, over_tries, unpaired}, "It needs a mean score, on the same questions.", "option_does_not_apply"},
  {alarm, {margin, minimum, early_stopping, no_regressions, share_kept, bound, each_question, several_rules, several_metrics, cost_limit, every_benchmark, order}, "An alarm is a rule of its own. Give it a gate to itself."},
  {alarm, {clusters}, "It is about these very questions.", "scope_unavailable"},
  {earlier, {totals}, not_by_question, "totals_only"},
  {earlier, {win_rate, labels, class_score, ratio, quantile, over_tries, unpaired, weights, several_metrics}, "It needs one plain mean over the questions.", "option_does_not_apply"},
  {scan, {totals}, not_by_question, "totals_only"},
  {scan, {win_rate, labels, class_score, ratio, quantile, unpaired}, "A slice is tested on each question's own score, or its own change.", "option_does_not_apply"},
  {every_benchmark, {totals}, not_by_question, "totals_only"},
  {each_question, {totals}, not_by_question, "totals_only"},
  {no_regressions, {totals}, not_by_question, "totals_only"},
  {early_stopping, {totals}, not_by_question, "totals_only"},
  {clusters, {totals}, not_by_question, "scope_unavailable"},
  {common, {totals}, not_by_question, "no_shared_questions"},
  {published_scores, {minimum, minimum_until_decided}, "That rule needs a count or results by question. Give a limit that is surely met.", "totals_only"},
  {lower_is_better, {minimum, minimum_until_decided}, "Give a maximum, or gate it against an earlier run with a margin.", "lower_is_better"},
  {no_regressions, {labels}, "Labels correct a mean, and cannot say which single answers got worse. Give a margin.", "option_does_not_apply"},
  {no_regressions, {class_score}, "Such a score can fall though no right answer turns wrong. Give a margin.", "option_does_not_apply"},
  {no_regressions, {quantile, over_tries}, "That rule goes by each question's mean score. Give a margin.", "option_does_not_apply"},
  {unpaired, {no_regressions, early_stopping, common}, "That needs the runs to have answered the same questions.", "option_does_not_apply"},
  {early_stopping, {head_to_head, labels, class_score, ratio, quantile, over_tries}, "Only a mean score can be judged question by question."},
  {minimum_until_decided, {win_rate, labels, class_score, ratio, quantile, over_tries}, "It needs one pass or fail for each question."},
  {each_question, {win_rate, labels, class_score, ratio, quantile, over_tries}, "It goes by each question's own passes and failures.", "option_does_not_apply"},
  {weights, {each_question}, "That rule takes no average.", "option_does_not_apply"},
  {weights, {early_stopping, minimum_until_decided}, "To stop early, every question must weigh the same."},
  {clusters, {early_stopping, minimum_until_decided}, by_question, "scope_unavailable"},
  {reruns, {early_stopping, minimum_until_decided}, by_question, "scope_unavailable"},
  {seeds, {early_stopping, minimum_until_decided}, by_question, "scope_unavailable"},
  {reruns, {labels}, "Labels correct the judge on these answers, and say nothing of other answers.", "scope_unavailable"},
  {reruns, {over_tries}, "A question's answers together give one value, so none is left to show that noise.", "scope_unavailable"},
  {seeds, {over_tries}, "It takes a question's answers as tries of one model, and seeds may be several models.", "scope_unavailable"},
  {reruns, {unpaired}, "The runs differ in their questions, so the choice of those must be allowed for.", "scope_unavailable"},
  {reruns, {ratings}, "Ratings allow for the choice of questions or of clusters.", "scope_unavailable"},
  {seeds, {ratings}, "Ratings allow for the choice of questions or of clusters.", "scope_unavailable"},
  {weights, {ratings}, "In a rating every battle weighs the same.", "option_does_not_apply"},
  {common, {ratings}, "Ratings already allow for who met whom.", "option_does_not_apply"},
  {labels, {ratings, class_score, ratio}, "Labels correct a mean score or a plain win rate.", "option_does_not_apply"},
  {missing_fail, {ratings, head_to_head, labels, class_score, ratio}, "Such a score needs more of an answer than that it failed, so missing ones can only be left out.", "option_does_not_apply"},
  {missing_fail, {early_stopping}, "What B lacks has not run yet."},
  {order, {minimum, minimum_until_decided, share_kept, margin, no_regressions, bound, each_question}, "It is for stopping B early, against a finished A."},
  {early_stopping, {no_regressions}, "Each is a rule of its own, so give one."},
  {early_stopping, {share_kept, bound, each_question, several_rules}, "Only one margin or one minimum rate can be judged while results come in."},
  {minimum_until_decided, {bound, each_question}, "Only one margin or one minimum rate can be judged while results come in."},
  {labels, {several_metrics}, "Labels correct one judge's score. Give that metric alone, or name the labels' column in its own rule.", "option_does_not_apply"},
  {cost_limit, {early_stopping}, "Its interval is not valid while B is still running."},
  {history, {early_stopping}, "It keeps only results that are finished."},
  {every_benchmark, {early_stopping}, "Its intervals are not valid while B is still running."},
  {every_benchmark, {minimum, minimum_until_decided, no_regressions, bound, each_question}, "It is for gating one run against another, with a margin."},
  {average_only, {no_regressions, each_question, every_benchmark}, "Each asks for what the other rules out."},
};
// clang-format on

/// The choice that does without a feature, if one can.
std::optional<Choice> way_round(Feature feature) {
  if (feature == labels) return Choice{"label_col", "(none)", "Take the judge at its word"};
  if (feature == class_score) return Choice{"metric", "accuracy", "Judge accuracy"};
  if (feature == weights) return Choice{"weights", "questions", "Weigh by question"};
  if (feature == missing_fail) return Choice{"missing", "skip", "Leave them out"};
  if (feature < clusters || feature > seeds) return std::nullopt;
  return Choice{"scope", "questions", "Allow for questions alone"};
}

Problem refusal_of(const Limit& limit, Feature other) {
  const FeatureName& asked = names[std::to_underlying(limit.asked)];
  Problem problem{.code = limit.code,
                  .message = formatted("{} cannot be used with {}. {}", capitalised(asked.words),
                                       names[std::to_underlying(other)].words, limit.why),
                  .field = std::string(asked.option)};
  if (const auto choice = way_round(limit.asked).or_else([&] { return way_round(other); }))
    problem.choices = {*choice};
  if (const std::string_view option = names[std::to_underlying(other)].option; !option.empty())
    problem.clashes_with = option;
  return problem;
}

}  // namespace
}  // namespace what_works

std::span<const FeatureName> feature_names() { return what_works::names; }

std::span<const Limit> all_limits() { return what_works::limits; }

Features features_of(const Scores& scores) {
  Features features;
  const auto add = [&](Feature feature, bool has_it) {
    if (has_it) features.push_back(feature);
  };
  // Among many runs, a few totals leave the others as they are.
  const auto totals = std::ranges::count_if(scores.runs, &Run::is_total);
  add(Feature::totals,
      totals > 0 && (scores.runs.size() == 2 || totals == std::ssize(scores.runs)));
  add(Feature::published_scores, !scores.runs.empty() && scores.runs.back().is<Totals>());
  add(Feature::ratings, scores.is_rated());
  add(Feature::win_rate, scores.is_of_games());
  add(Feature::head_to_head, scores.is_duel());
  add(Feature::labels, scores.has_labels);
  add(Feature::labels_by_judge, scores.has_labels && scores.label_design == LabelDesign::by_judge);
  add(Feature::labels_by_label, scores.has_labels && scores.label_design == LabelDesign::by_label);
  add(Feature::class_score, scores.as<ClassMetric>() != nullptr);
  add(Feature::ratio,
      scores.is_of_games() ? scores.as<WinRate>()->is_pooled : scores.as<RatioOfSums>() != nullptr);
  add(Feature::lower_is_better, scores.metric.lower_is_better);
  add(Feature::pass_fail, scores.metric.kind == MetricKind::pass_fail);
  add(Feature::graded, scores.metric.kind == MetricKind::graded);
  add(Feature::quantile, scores.as<Quantile>() != nullptr);
  add(Feature::over_tries, scores.as<OverTries>() != nullptr);
  add(Feature::unpaired, scores.are_unpaired);
  add(Feature::scan, scores.is_scanned);
  return features;
}

std::optional<Problem> conflict_among(const Features& features) {
  for (const Limit& limit : all_limits()) {
    const auto other = std::ranges::find_first_of(limit.with, features);
    if (other != limit.with.end() && std::ranges::contains(features, limit.asked))
      return what_works::refusal_of(limit, *other);
  }
  return std::nullopt;
}

std::vector<Choice> unpaired_choices(const Scores& scores) {
  Features features = features_of(scores);
  features.push_back(Feature::unpaired);
  const auto is_list = [](const Run& run) { return run.account.attempted != Attempted::recorded; };
  if (conflict_among(features) || std::ranges::any_of(scores.runs, is_list)) return {};
  return {unpaired_choice()};
}

void require_working(const Features& features) {
  if (const auto problem = conflict_among(features)) refuse(*problem);
}

}  // namespace noisefloor
