// The classes of targets and predictions, and what is to be made of them.
#include <algorithm>

#include "read/assemble/steps.hpp"
#include "read/table/layout.hpp"
#include "read/text/score_text.hpp"

namespace noisefloor {
namespace {

/// With more, the targets are answers and not classes.
constexpr Index most_classes = 1000;

/// Turns the indexes into each file's labels into those of the scores' classes.
void number_classes(AnswerColumn kind, Names& keys, Scores& scores) {
  for (Run& run : scores.runs) {
    Answers& answers = std::get<Answers>(run.results);
    for (std::size_t at = 0; at < answers.all.size(); ++at) {
      const Recording& file = answers.recording_of(answers.all[at]);
      const double label = answers.extras.at(kind, at);
      if (std::isnan(label))
        file.refuse_at(answers.line_of(answers.all[at]), "bad_score",
                       "This answer lacks the target or the prediction that the others have.");
      const std::string_view text = file.labels[static_cast<Index>(label)];
      const Index number = keys.intern(class_key(text));
      if (number == scores.classes.names.size()) scores.classes.names.emplace_back(text);
      answers.extras.set(kind, at, number);
    }
  }
}

/// Where the targets are a few classes, a prediction that is none of them may be written another
/// way.
void check_predictions(Run& run, const Classes& classes) {
  const Answers& answers = run.answers();
  if (classes.targets > 30 || answers.all.size() < std::size_t{4} * classes.targets) return;
  std::size_t odd = 0;
  std::size_t first = 0;
  for (std::size_t at = 0; at < answers.all.size(); ++at) {
    if (answers.extras.at(AnswerColumn::prediction, at) >= classes.targets && odd++ == 0)
      first = at;
  }
  if (odd == 0) return;
  const std::string what = formatted(
      "{} of {}, such as {}, are none of the targets' classes ({})", whole(odd),
      counted(answers.all.size(), "prediction"),
      quote(classes.names[static_cast<Index>(answers.extras.at(AnswerColumn::prediction, first))]),
      quote_some(std::span(classes.names).first(classes.targets), 4));
  if (2 * odd > answers.all.size() && classes.targets > 1)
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
        const double target = answers.extras.at(AnswerColumn::target, &answer - answers.all.data());
        if (const double earlier = std::exchange(known[question], target);
            earlier < 0 || earlier == target)
          continue;
        std::vector<Choice> choices{{"ignore_conflicts", "", "Use each as it is"}};
        if (scores.runs.size() == 1)
          choices.insert(choices.begin(), {"question_col", row_numbers, "Each row is a question"});
        refuse({.code = scores.runs.size() == 1 ? Code("choose_column") : Code("content_conflict"),
                .message =
                    formatted("Question {} has two different targets. Are the ids of one test set?",
                              quote(scores.questions[question])),
                .file = answers.recording_of(answer).file,
                .line = answers.line_of(answer),
                .choices = std::move(choices)});
      }
    }
  }
}

[[noreturn]] void ask_positive(const Classes& classes, Code code, std::string message) {
  Problem problem{.code = code, .message = std::move(message), .field = "positive"};
  for (const std::string& name :
       std::span(classes.names).first(std::min<Index>(classes.targets, 40)))
    problem.choices.push_back({"positive", name, name});
  refuse(problem);
}

}  // namespace

void infer_classes(Scores& scores, const ReadOptions& options) {
  Classes& classes = scores.classes;
  const auto has_targets = [](const Run& run) {
    return run.answers().extras.has(AnswerColumn::target);
  };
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
  number_classes(AnswerColumn::target, keys, scores);
  classes.targets = keys.size();
  number_classes(AnswerColumn::prediction, keys, scores);
  check_same_targets(scores, options);
  for (Run& run : scores.runs) check_predictions(run, classes);

  const auto named = std::ranges::find(class_metric_names, metric);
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
  const auto kind = static_cast<ClassMetric>(named - class_metric_names.begin());
  if (kind != ClassMetric::accuracy) {
    if (scores.as<RatioOfSums>() != nullptr)
      refuse_option("metric", "Only accuracy can be weighted. Leave the weights out.",
                    "option_does_not_apply");
    scores.spec = kind;
  }
  if (!options.positive.empty()) {
    classes.positive = keys.find(class_key(options.positive));
    if (classes.positive >= classes.targets)
      ask_positive(classes, "unknown_class",
                   formatted("No target is {}.", quote(options.positive)));
  }
  if (kind == ClassMetric::macro_f1 && classes.targets > most_classes)
    refuse_option("metric",
                  formatted("Macro-F1 takes at most {} classes, and the targets have {}.",
                            whole(most_classes), whole(classes.targets)),
                  "too_large");
  if (classes.positive == none && kind != ClassMetric::accuracy && kind != ClassMetric::macro_f1)
    ask_positive(classes, "choose_positive", "Which class is the positive one?");
  for (Run& run : scores.runs) {
    if (run.account.metric.empty()) run.account.metric = metric;
  }
}

}  // namespace noisefloor
