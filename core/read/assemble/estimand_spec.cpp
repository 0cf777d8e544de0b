// What the answers hold besides their scores.
#include <algorithm>

#include "read/assemble/steps.hpp"
#include "scores/what_works.hpp"

namespace noisefloor {
namespace {

[[gnu::noinline]] void take_extras(Answers& answers) {
  if (std::ranges::all_of(answers.parts,
                          [](const Part& it) { return it.recording->extras.empty(); }))
    return;
  for (std::size_t at = 0; at < answers.all.size(); ++at)
    answers.extras.copy(answers.recording_of(answers.all[at]).extras,
                        answers.detail_of(answers.all[at]).extras, at);
}

WinRate win_rate_of(const Scores& scores, const Part& first) {
  const std::string_view settings = first.recording->labels[first.measure->detail(0).settings];
  const Answers& a = scores.runs.front().answers();
  const Answers& b = scores.runs.back().answers();
  // An export may have been cut down, or put together from two.
  const auto are_mirrored = [](double of_a, double of_b) {
    return std::abs(of_a + of_b - 1) < 1e-9;
  };
  WinRate games{.is_pooled = first.measure->formula == Formula::pooled_wins,
                .is_duel = settings.starts_with(duel_prefix) && scores.runs.size() == 2 &&
                           a.starts == b.starts &&
                           std::ranges::equal(a.scores, b.scores, are_mirrored),
                .is_tally = first.recording->is_tally,
                .counts = first.recording->counts};
  const auto has_only_that = [&](const Run& run) {
    return std::ranges::all_of(run.answers().parts, [&](const Part& part) {
      return std::ranges::all_of(part.measure->details, [&](const RowDetail& it) {
        return it.settings == none || part.recording->labels[it.settings] == settings;
      });
    });
  };
  if (settings.starts_with(against_prefix) && std::ranges::all_of(scores.runs, has_only_that))
    games.opponent = settings.substr(against_prefix.size());
  if (settings.starts_with(duel_prefix) && scores.runs.size() == 1) {
    // One side of an exported duel.
    const std::string_view both = settings.substr(duel_prefix.size());
    const std::string& own = scores.runs.front().name;
    if (const std::string start = own + " and "; both.starts_with(start))
      games.opponent = both.substr(start.size());
    if (const std::string end = " and " + own; both.ends_with(end))
      games.opponent = both.substr(0, both.size() - end.size());
  }
  if (games.opponent == "opponent") games.opponent = "its opponent";
  return games;
}

/// By its columns, unless it comes from an export, which has kept that name.
void name_quotient(Scores& scores, bool has_range) {
  for (Run& run : scores.runs) {
    const auto& pinned = run.account.columns.pinned;
    const auto ratio = std::ranges::find(pinned, "ratio", &Setting::option);
    if (run.account.metric.empty() && ratio != pinned.end()) run.account.metric = ratio->value;
  }
  scores.metric.name = scores.runs.front().account.metric;
  // A ratio may pass 1, though none here has.
  if (!has_range) scores.metric.range.reset();
  for (Benchmark& benchmark : scores.benchmarks)
    benchmark.metric = {.name = scores.metric.name,
                        .range = scores.metric.range,
                        .lower_is_better = benchmark.metric.lower_is_better};
  const auto is_unlike = [&](const Benchmark& it) {
    return it.metric.lower_is_better != scores.metric.lower_is_better;
  };
  if (std::ranges::none_of(scores.benchmarks, is_unlike)) scores.unlike_scales.reset();
}

void infer_formula(Scores& scores, const ReadOptions& options) {
  const Part* first = nullptr;
  for (const Run& run : scores.runs) {
    for (const Part& part : run.answers().parts) {
      if (first == nullptr) first = &part;
      if (part.measure->formula == first->measure->formula) continue;
      refuse(
          {.code = "not_a_mean",
           .message = formatted("Its scores are of another kind than those in {}: a win rate or a "
                                "perplexity cannot be set beside, or averaged with, anything else.",
                                quote(file_name(first->recording->file))),
           .file = part.recording->file,
           .options = {{"benchmarks"}, {"metric"}}});
    }
  }
  if (first == nullptr) return;
  const Formula formula = first->measure->formula;
  if (formula == Formula::mean) return;
  for (const Run& run : scores.runs) {
    const Answers& answers = run.answers();
    for (std::size_t at = 0; at < answers.all.size() && formula != Formula::wins; ++at) {
      if (answers.extras.at(AnswerColumn::weight, at) >= 0) continue;
      answers.recording_of(answers.all[at])
          .refuse_at(answers.line_of(answers.all[at]), "bad_count", "This answer has no weight.");
    }
  }
  if (formula >= Formula::ratio) {
    scores.spec = RatioOfSums{formula == Formula::perplexity, formula == Formula::quotient};
    scores.metric.kind = MetricKind::graded;
    if (formula == Formula::quotient)
      name_quotient(scores, options.range || first->measure->graded_range);
  } else {
    scores.spec = win_rate_of(scores, *first);
  }
}

/// The options, with the metric and the positive class of any exports where they name none.
ReadOptions with_exported_classes(std::span<const FoundRun> runs, ReadOptions options) {
  const auto agreed = [&](std::string ExportFacts::* fact, const char* option, Code code) {
    std::vector<std::string> values;
    for (const FoundRun& run : runs) {
      for (const Piece& piece : run.pieces) {
        const std::string& value = piece.run->exported.*fact;
        if (!value.empty() && !std::ranges::contains(values, value)) values.push_back(value);
      }
    }
    if (values.size() < 2) return values.empty() ? "" : values.front();
    refuse({.code = code,
            .message = formatted("These runs were exported with {}. Which should be used?",
                                 quote_some(values)),
            .field = option,
            .choices = mapped(values, [&](const auto& it) { return Choice{option, it, it}; })});
  };
  if (!options.facets.contains("metric")) {
    const std::string metric = agreed(&ExportFacts::class_metric, "metric", "choose_metric");
    if (!metric.empty()) options.facets["metric"] = metric;
  }
  if (options.positive.empty())
    options.positive = agreed(&ExportFacts::positive, "positive", "choose_positive");
  return options;
}

}  // namespace

void infer_estimand_spec(RecordingCache& recordings, std::span<const FoundRun> runs, Scores& scores,
                         const ReadOptions& options) {
  for (Run& run : scores.runs) {
    if (!run.is_total()) take_extras(std::get<Answers>(run.results));
  }
  infer_formula(scores, options);
  infer_cost(scores, options);
  if (options.labels && options.columns.is_ratio)
    require_working({Feature::labels, Feature::ratio});
  if (options.labels && scores.are_unpaired) require_working({Feature::labels, Feature::unpaired});
  infer_classes(scores, with_exported_classes(runs, options));
  apply_labels(recordings, runs, scores, options);
  const bool is_plain = scores.as<MeanScore>() != nullptr && !scores.has_labels;
  Features features = features_of(scores);
  if (options.missing == Missing::fail) features.push_back(Feature::missing_fail);
  require_working(features);
  const auto total = std::ranges::find_if(scores.runs, &Run::is_total);
  if (total != scores.runs.end() && !is_plain)
    refuse({.code = "count_against_scores",
            .message =
                "A total cannot be set beside a score of this kind. Give its results by question.",
            .file = total->account.files.front()});
}

}  // namespace noisefloor
