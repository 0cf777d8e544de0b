// Whether the labelled questions look like a random sample, as the correction needs.

#include <algorithm>
#include <cmath>
#include <functional>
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

/// Something that is known of every question, and that random labels would not favour.
struct Feature {
  std::function<double(Index question)> value_of;
  std::string if_high;  ///< "the labelled questions …"
  std::string if_low;
};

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

}  // namespace

std::optional<Note> labels_doubt(const Scores& scores, bool by_benchmark) {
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
          {},
          {{"to_label"}}};
    }
  }
  return std::nullopt;
}

std::optional<Note> label_block_note(const Scores& scores) {
  for (const Run& run : scores.runs) {
    const Answers& answers = run.answers();
    const auto [all, labelled] = pool_of(answers, all_questions(scores));
    if (labelled.size() < fewest_labels || 2 * labelled.size() > all.size()) continue;
    const auto span_of = [](const auto& places) {
      const auto [first, last] = std::ranges::minmax(places);
      return static_cast<double>(last - first) + 1;
    };
    const auto rows = [&](std::span<const Index> questions) {
      return mapped(questions, [&](Index it) { return answers.to(it).front().row; });
    };
    const double share =
        1.2 * static_cast<double>(labelled.size()) / static_cast<double>(all.size());
    if (span_of(labelled) > share * span_of(all) &&
        (answers.parts.size() > 1 || span_of(rows(labelled)) > share * span_of(rows(all))))
      continue;
    return Note{"labels_in_a_block",
                formatted("The {} labelled questions follow one another. That is a random sample "
                          "only if the questions were in random order.",
                          whole(labelled.size())),
                {},
                {{"to_label"}}};
  }
  return std::nullopt;
}

}  // namespace noisefloor
