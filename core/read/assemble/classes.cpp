// The classes of targets and predictions, and what is to be made of them.
#include <algorithm>

#include "read/assemble/steps.hpp"
#include "read/text/score_text.hpp"

namespace noisefloor {
namespace {

/// With more, the targets are answers and not classes.
constexpr Index most_classes = 1000;

/// Turns the indexes into each file's labels into those of the scores' classes.
void number_classes(Aside kind, Names& keys, Scores& scores) {
  for (Run& run : scores.runs) {
    Answers& answers = std::get<Answers>(run.results);
    for (std::size_t at = 0; at < answers.all.size(); ++at) {
      const Recording& file = answers.recording_of(answers.all[at]);
      const double label = answers.asides.at(kind, at);
      if (std::isnan(label))
        file.refuse_at(answers.line_of(answers.all[at]), "bad_score",
                       "This answer lacks the target or the prediction that the others have.");
      const std::string_view text = file.labels[static_cast<Index>(label)];
      const Index number = keys.intern(class_key(text));
      if (number == scores.makeup.classes.size()) scores.makeup.classes.emplace_back(text);
      answers.asides.set(kind, at, number);
    }
  }
}

/// Where the targets are a few classes, a prediction that is none of them may be written another
/// way.
void check_predictions(Run& run, const Makeup& makeup) {
  const Answers& answers = run.answers();
  if (makeup.target_classes > 30 || answers.all.size() < std::size_t{4} * makeup.target_classes)
    return;
  std::size_t odd = 0;
  std::size_t first = 0;
  for (std::size_t at = 0; at < answers.all.size(); ++at) {
    if (answers.asides.at(Aside::prediction, at) >= makeup.target_classes && odd++ == 0) first = at;
  }
  if (odd == 0) return;
  const std::string what = formatted(
      "{} of {}, such as {}, are none of the targets' classes ({})", whole(odd),
      counted(answers.all.size(), "prediction"),
      quote(makeup.classes[static_cast<Index>(answers.asides.at(Aside::prediction, first))]),
      quote_some(std::span(makeup.classes).first(makeup.target_classes), 4));
  if (2 * odd > answers.all.size() && makeup.target_classes > 1)
    answers.recording_of(answers.all[first])
        .refuse_at(answers.line_of(answers.all[first]), "unlike_predictions",
                   what + ". Write both in one way.");
  run.account.notes.push_back({"odd_predictions", what + ", and count as wrong."});
}

void check_same_targets(const Scores& scores, const ReadOptions& options) {
  std::vector<double> known(scores.questions.size(), -1);
  for (const Run& run : scores.runs) {
    const Answers& answers = run.answers();
    for (Index question = 0; question < known.size() && !options.ignore_conflicts; ++question) {
      for (const Answer& answer : answers.to(question)) {
        const double target = answers.asides.at(Aside::target, &answer - answers.all.data());
        if (const double earlier = std::exchange(known[question], target);
            earlier < 0 || earlier == target)
          continue;
        refuse({.code = "content_conflict",
                .message =
                    formatted("Question {} has two different targets. Are the ids of one test set?",
                              quote(scores.questions[question])),
                .file = answers.recording_of(answer).file,
                .line = answers.line_of(answer),
                .choices = {{"ignore_conflicts", "", "Use each as it is"}}});
      }
    }
  }
}

[[noreturn]] void ask_positive(const Makeup& makeup, Code code, std::string message) {
  Problem problem{.code = code, .message = std::move(message), .field = "positive"};
  for (const std::string& name :
       std::span(makeup.classes).first(std::min<Index>(makeup.target_classes, 40)))
    problem.choices.push_back({"positive", name, name});
  refuse(problem);
}

}  // namespace

void settle_classes(Scores& scores, const ReadOptions& options) {
  Makeup& makeup = scores.makeup;
  const auto has_targets = [](const Run& run) { return run.answers().asides.has(Aside::target); };
  const auto chosen = options.facets.find("metric");
  const std::string metric = chosen == options.facets.end()
                                 ? "accuracy"
                                 : replace_all(lowercase(chosen->second), "-", "_");
  if (!std::ranges::all_of(scores.runs, has_targets)) {
    if (!options.positive.empty() ||
        (metric != "accuracy" && std::ranges::any_of(scores.runs, has_targets))) {
      refuse({.code = "option_does_not_apply",
              .message = "This needs every run's targets and predictions. Name their columns.",
              .field = options.positive.empty() ? "metric" : "positive",
              .options = {{"target_col"}, {"prediction_col"}}});
    }
    return;
  }
  Names keys;
  number_classes(Aside::target, keys, scores);
  makeup.target_classes = keys.size();
  number_classes(Aside::prediction, keys, scores);
  check_same_targets(scores, options);
  for (Run& run : scores.runs) check_predictions(run, makeup);

  const auto* named = std::ranges::find(class_metric_names, metric);
  if (named == class_metric_names.end()) {
    if (!scores.runs.front().account.metric.empty()) return;
    Problem problem{
        .code = "unknown_metric",
        .message = formatted("Targets and predictions give no metric {}.", quote(metric)),
        .field = "metric"};
    for (const std::string_view name : class_metric_names)
      problem.choices.push_back({"metric", std::string(name), std::string(name)});
    refuse(problem);
  }
  makeup.class_metric = static_cast<ClassMetric>(named - class_metric_names.begin());
  if (!options.positive.empty()) {
    makeup.positive = keys.find(class_key(options.positive));
    if (makeup.positive >= makeup.target_classes)
      ask_positive(makeup, "unknown_class", formatted("No target is {}.", quote(options.positive)));
  }
  if (makeup.class_metric == ClassMetric::macro_f1 && makeup.target_classes > most_classes)
    refuse_option("metric",
                  formatted("Macro-F1 takes at most {} classes, and the targets have {}.",
                            whole(most_classes), whole(makeup.target_classes)),
                  "too_large");
  if (makeup.positive == none && makeup.class_metric != ClassMetric::accuracy &&
      makeup.class_metric != ClassMetric::macro_f1)
    ask_positive(makeup, "choose_positive", "Which class is the positive one?");
  for (Run& run : scores.runs) {
    if (run.account.metric.empty()) run.account.metric = metric;
  }
}

}  // namespace noisefloor
