#include "analysis/agreement/labelled_answers.hpp"

#include <algorithm>
#include <set>

#include "estimate/mean.hpp"
#include "stats/agreement/krippendorff.hpp"

namespace noisefloor {
namespace {

Influences influences_from(std::span<const Index> answers, const AnswerValues& value) {
  Influences sample{.questions = {answers.begin(), answers.end()},
                    .contributions = mapped(answers, value),
                    .answer_count = static_cast<double>(answers.size())};
  sample.pass_fail = sample.binary =
      std::ranges::all_of(sample.contributions, [](double it) { return it == 0 || it == 1; });
  return sample;
}

}  // namespace

LabelledAnswers::LabelledAnswers(const Panel& of, double level)
    : panel(of), alpha(level), labels(of.answers.size()) {
  std::set<double> given;
  if (panel.scale == RatingScale::verdicts) given = {0, 1};
  std::set<Index> questions;
  for (Index answer = 0; answer < labels.size(); ++answer) {
    for (const Rater& person : panel.people) {
      if (!std::isnan(person.ratings[answer])) labels[answer].push_back(person.ratings[answer]);
    }
    given.insert(labels[answer].begin(), labels[answer].end());
    for (const Rater& judge : panel.judges) {
      if (!std::isnan(judge.ratings[answer])) given.insert(judge.ratings[answer]);
    }
    if (!labels[answer].empty()) has_clusters |= !questions.insert(panel.group_of[answer]).second;
  }
  levels.assign(given.begin(), given.end());
}

std::vector<Index> LabelledAnswers::rated_by(std::initializer_list<const Rater*> judges) const {
  std::vector<Index> answers;
  for (Index answer = 0; answer < labels.size(); ++answer) {
    const auto lacks = [&](const Rater* judge) { return std::isnan(judge->ratings[answer]); };
    if (!labels[answer].empty() && std::ranges::none_of(judges, lacks)) answers.push_back(answer);
  }
  return answers;
}

std::optional<double> LabelledAnswers::majority(Index answer) const {
  const double passes = share_giving(answer, 1);
  return passes == 0.5 ? std::nullopt : std::optional(std::round(passes));
}

double LabelledAnswers::share_giving(Index answer, double rating) const {
  return static_cast<double>(std::ranges::count(labels[answer], rating)) /
         static_cast<double>(labels[answer].size());
}

double LabelledAnswers::own_agreement(Index answer) const {
  const auto people = static_cast<double>(labels[answer].size());
  return 1 - (total_disagreement(labels[answer], false) / (people * (people - 1)));
}

PairedTable LabelledAnswers::verdict_table(const Rater& judge) const {
  PairedTable table;
  for (const Index answer : rated_by({&judge})) {
    if (const auto verdict = majority(answer)) table.add(*verdict, judge.ratings[answer]);
  }
  return table;
}

Scores LabelledAnswers::scores_of(bool are_binary, Range range) const {
  Scores scores{.metric = are_binary ? pass_fail_metric : Metric{.range = range}};
  if (has_clusters) scores.clusters = {.names = {}, .of = panel.group_of, .declared = true};
  return scores;
}

Measured LabelledAnswers::mean_of(std::span<const Index> answers, const AnswerValues& value) const {
  const Influences sample = influences_from(answers, value);
  const Scores scores = scores_of(sample.binary, {0, 1});
  Measured mean{sample.value(),
                {0, 1, IntervalMethod::wilson},
                sample.binary ? std::optional(sample.count()) : std::nullopt};
  const Maybe<Inference> plain = infer_mean(Mean(scores), sample, Scope::questions, {alpha});
  if (plain && plain->interval) mean.interval = *plain->interval;
  const Maybe<Inference> clustered = infer_mean(Mean(scores), sample, Scope::clusters, {alpha});
  if (clustered && clustered->interval) mean.interval = outer(*clustered->interval, mean.interval);
  return mean;
}

TestedGap LabelledAnswers::gap_of(std::span<const Index> answers, const AnswerValues& a,
                                  const AnswerValues& b, Range range) const {
  PairedInfluences pair = pair_up(influences_from(answers, a), influences_from(answers, b));
  const bool are_binary = pair.binary() && range == Range{0, 1};
  pair.a.pass_fail = pair.a.binary = pair.b.pass_fail = pair.b.binary = are_binary;
  const Scores scores = scores_of(are_binary, range);
  Maybe<Inference> inference = infer_gap(Mean(scores), pair, Scope::clusters, alpha);
  if (!inference) inference = infer_gap(Mean(scores), pair, Scope::questions, alpha);
  return {pair.gap(), inference->interval ? std::optional(*inference->interval) : std::nullopt,
          inference->test ? inference->test->p : 1};
}

Kappa LabelledAnswers::kappa(const Rater& judge, std::span<const Index> answers,
                             const std::function<double(double)>& weight_of) const {
  RatingLevels padded{levels, panel.scale == RatingScale::grades, weight_of};
  if (levels.size() == 1) padded.values.push_back(levels.front() + 1);
  if (padded.are_grades && levels.size() > most_grades_tabulated) {
    padded.values.resize(most_grades_tabulated);
    for (std::size_t at = 0; at < most_grades_tabulated; ++at)
      padded.values[at] = std::lerp(levels.front(), levels.back(),
                                    static_cast<double>(at) / (most_grades_tabulated - 1));
  }
  std::vector<RatedPair> pairs;
  for (const Index answer : answers) {
    const double rating = judge.ratings[answer];
    const double weight =
        (weight_of ? weight_of(rating) : 1) / static_cast<double>(labels[answer].size());
    for (const double label : labels[answer])
      pairs.push_back({rating, label, weight, panel.group_of[answer]});
  }
  return kappa_of(pairs, labels.size(), padded);
}

}  // namespace noisefloor
