// Whether the labelled questions look like a random sample, as the correction needs.

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <string>
#include <vector>

#include "base/mapped.hpp"
#include "base/numbers.hpp"
#include "estimate/judged.hpp"
#include "estimate/mean.hpp"
#include "stats/means/surprise.hpp"

namespace noisefloor {
namespace {

/// Over all the checks. It is low, as a failed one withholds every interval.
constexpr double random_labels_alpha = 1e-3;
constexpr std::size_t most_tags_checked = 100;
/// A judge that gives people's grade a third of the time misses so many in a row once in 3,000.
constexpr double grades_of_which_one_agrees = 20;

Choice said_random() { return {"labelled", "random", "They were drawn at random"}; }

bool needs_checking(const Scores& scores) {
  return scores.has_random_labels() && !scores.labels_are_random;
}

/// Something that is known of every question, and that random labels would not favour.
struct Feature {
  std::function<double(Index question)> value_of;
  std::string if_high;  ///< "the labelled questions …"
  std::string if_low;
};

std::vector<Choice> ways_of_drawing(const Scores& scores) {
  if (scores.label_design || scores.metric.kind != MetricKind::pass_fail) return {said_random()};
  return {said_random(),
          {"labelled", "by-judge", "They were drawn by the judge's verdict"},
          {"labelled", "by-label", "They were drawn by the true label"}};
}

/// Some questions, of which a random few were to be labelled.
struct Pool {
  std::vector<Index> all;
  std::vector<Index> labelled;
};

std::vector<Feature> features_of(const Scores& scores, const Answers& run) {
  std::vector<Feature> features{{[&run](Index it) { return run.moments(it).mean; },
                                 "have higher scores from the judge than the rest",
                                 "have lower scores from the judge than the rest"}};
  if (scores.runs.size() == 2) {
    const auto gap = [&a = scores.runs[0].answers(), &b = scores.runs[1].answers()](Index it) {
      return a.has(it) && b.has(it) ? std::abs(b.moments(it).mean - a.moments(it).mean) : 0;
    };
    features.push_back({gap, "favour those on which the judge tells the runs apart",
                        "avoid those on which the judge tells the runs apart"});
  }
  for (const Tag& tag :
       std::span(scores.tags).first(std::min(scores.tags.size(), most_tags_checked))) {
    features.push_back(
        {[&tag](Index it) { return std::ranges::binary_search(tag.questions, it) ? 1.0 : 0.0; },
         "hold too many of " + quote(tag.name), "hold too few of " + quote(tag.name)});
  }
  return features;
}

Pool pool_of(const Answers& run, std::vector<Index> questions) {
  std::erase_if(questions, [&](Index it) { return !run.has(it); });
  return {questions, labelled_among(run, questions).questions};
}

/// In the order of the ids, or of the rows.
bool is_one_stretch(const Answers& answers, const Pool& pool) {
  const auto& [all, labelled] = pool;
  const auto span_of = [](const auto& places) {
    const auto [first, last] = std::ranges::minmax(places);
    return static_cast<double>(last - first) + 1;
  };
  const auto rows = [&](std::span<const Index> questions) {
    return mapped(questions, [&](Index it) { return answers.to(it).front().row; });
  };
  const double share = 1.2 * static_cast<double>(labelled.size()) / static_cast<double>(all.size());
  return 2 * labelled.size() <= all.size() &&
         (span_of(labelled) <= share * span_of(all) ||
          (answers.parts.size() == 1 && span_of(rows(labelled)) <= share * span_of(rows(all))));
}

/// Whether some seed has no label, though a random draw would have given it one.
bool leave_out_a_seed(const Answers& answers) {
  if (!answers.are_seeds && !answers.repeats_are_files) return false;
  std::vector<double> counts(answers.whole_repeats);
  for (std::size_t at = 0; at < answers.all.size(); ++at) {
    if (answers.all[at].repeat != no_repeat &&
        !std::isnan(answers.extras.at(AnswerColumn::label, at)))
      counts[answers.all[at].repeat] += 1;
  }
  const double seeds = answers.whole_repeats;
  return std::ranges::contains(counts, 0) &&
         seeds * std::pow(1 - (1 / seeds), std::reduce(counts.begin(), counts.end())) <
             random_labels_alpha;
}

/// People who only mend a judge's mistakes never agree with it, and go against it.
bool are_corrections(const Scores& scores, const Labelled& labelled) {
  const bool never_agree = std::ranges::equal(labelled.judge, labelled.label, std::not_equal_to{});
  const auto are_whole = [](const auto& values) {
    return std::ranges::all_of(values, [](double it) { return it == std::floor(it); });
  };
  const bool some_should_agree = scores.metric.kind == MetricKind::pass_fail ||
                                 (labelled.size() >= grades_of_which_one_agrees &&
                                  are_whole(labelled.judge) && are_whole(labelled.label));
  return (never_agree && some_should_agree) ||
         correlation(labelled.judge, labelled.label).value_or(0) * std::sqrt(labelled.size() - 1) <
             -normal_upper_quantile(random_labels_alpha);
}

}  // namespace

std::optional<Note> labels_doubt(const Scores& scores, bool by_benchmark) {
  if (!needs_checking(scores)) return std::nullopt;
  for (const Run& run : scores.runs) {
    const Answers& answers = run.answers();
    const std::vector<Pool> pools =
        by_benchmark ? mapped(scores.benchmarks,
                              [&](const Benchmark& it) { return pool_of(answers, it.questions); })
                     : std::vector{pool_of(answers, all_questions(scores))};
    const std::vector<Feature> features = features_of(scores, answers);
    for (const Feature& feature : features) {
      Surprise surprise;
      for (const auto& [all, labelled] : pools)
        surprise.add(mapped(all, feature.value_of), mapped(labelled, feature.value_of));
      if (surprise.p() * static_cast<double>(features.size() * scores.runs.size()) >=
          random_labels_alpha)
        continue;
      return Note{
          "labels_not_random",
          formatted(
              "The labels do not look random: the labelled questions of {} {}. Only a random "
              "sample can correct a judge, so there is no interval. Draw one, and label that.",
              run.name, surprise.is_high() ? feature.if_high : feature.if_low),
          ways_of_drawing(scores),
          {{"to_label"}}};
    }
  }
  return std::nullopt;
}

std::optional<Note> label_pattern_note(const Scores& scores) {
  if (!needs_checking(scores)) return std::nullopt;
  const auto note = [](Code code, std::string message) {
    return Note{code, std::move(message), {said_random()}, {{"to_label"}}};
  };
  for (const Run& run : scores.runs) {
    const Answers& answers = run.answers();
    const Labelled labelled = labelled_among(answers, all_questions(scores));
    const Pool pool = pool_of(answers, all_questions(scores));
    if (labelled.questions.size() < fewest_labels) continue;
    if (is_one_stretch(answers, pool))
      return note("labels_in_a_block",
                  formatted("The {} labelled questions follow one another. That is a random sample "
                            "only if the questions were in random order.",
                            whole(labelled.size())));
    if (leave_out_a_seed(answers))
      return note(
          "labels_not_random",
          formatted("The labels of {} leave out whole seeds, so they cannot speak for them all.",
                    run.name));
  }
  return std::nullopt;
}

void require_usable_labels(const Scores& scores) {
  if (!needs_checking(scores)) return;
  for (const Run& run : scores.runs) {
    const Labelled labelled = labelled_among(run.answers(), all_questions(scores));
    const bool may_be_balanced =
        !scores.label_design && labelled.questions.size() >= fewest_labels &&
        scores.metric.kind == MetricKind::pass_fail && !are_corrections(scores, labelled);
    const Count judged{static_cast<double>(run.answers().passes()),
                       static_cast<double>(run.answers().all.size())};
    if (const auto question =
            may_be_balanced
                ? ask_how_drawn(verdict_table(run.answers(), labelled.questions), judged)
                : std::nullopt)
      refuse(*question);
    if (labelled.questions.size() < fewest_labels ||
        labelled.questions.size() == pool_of(run.answers(), all_questions(scores)).all.size() ||
        !are_corrections(scores, labelled))
      continue;
    refuse_for({"labels_not_random",
                formatted("The labels of {} seem to stand only where the judge is wrong, so they "
                          "cannot correct its score. Label a random sample, and keep the labels "
                          "that agree with the judge too.",
                          run.name),
                {{"label_col", "(none)", "Take the judge at its word"}, said_random()},
                {{"to_label"}}});
  }
}

}  // namespace noisefloor
