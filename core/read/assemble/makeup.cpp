// What the answers hold besides their scores.
#include <algorithm>

#include "read/assemble/steps.hpp"

namespace noisefloor {
namespace {

[[gnu::noinline]] void take_asides(Answers& answers) {
  if (std::ranges::all_of(answers.parts,
                          [](const Part& it) { return it.recording->asides.empty(); }))
    return;
  for (std::size_t at = 0; at < answers.all.size(); ++at)
    answers.asides.copy(answers.recording_of(answers.all[at]).asides,
                        answers.detail_of(answers.all[at]).asides, at);
}

void settle_formula(Scores& scores) {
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
  Makeup& makeup = scores.makeup;
  makeup.formula = first->measure->formula;
  makeup.is_tally = first->recording->is_tally;
  const std::string_view settings = first->recording->labels[first->measure->detail(0).settings];
  makeup.is_duel = settings.starts_with(duel_prefix) && scores.runs.size() == 2;
  if (settings.starts_with(against_prefix))
    makeup.opponent = settings.substr(against_prefix.size());
  if (makeup.opponent == "opponent") makeup.opponent = "its opponent";
  for (const Run& run : scores.runs) {
    const Answers& answers = run.answers();
    for (std::size_t at = 0; at < answers.all.size() && makeup.formula >= Formula::pooled_wins;
         ++at) {
      if (answers.asides.at(Aside::weight, at) >= 0) continue;
      answers.recording_of(answers.all[at])
          .refuse_at(answers.line_of(answers.all[at]), "bad_count", "This answer has no weight.");
    }
    // An export may have been cut down, or put together from two.
    const Answers& other = scores.runs.front().answers();
    const auto are_mirrored = [](double a, double b) { return std::abs(a + b - 1) < 1e-9; };
    if (&answers != &other)
      makeup.is_duel =
          makeup.is_duel && answers.starts == other.starts &&
          std::ranges::equal(answers.columns.front(), other.columns.front(), are_mirrored);
  }
}

/// A harness writes 0 for a price that it does not know.
bool has_spent(const Run& run, Aside kind) {
  const Answers& answers = run.answers();
  for (std::size_t at = 0; at < answers.all.size() && answers.asides.has(kind); ++at) {
    if (answers.asides.at(kind, at) > 0) return true;
  }
  return false;
}

void settle_cost(Scores& scores, const ReadOptions& options) {
  std::vector kinds{Aside::cost, Aside::tokens, Aside::time};
  std::vector<std::string> names;
  bool is_asked = !options.columns.cost.empty();
  for (const Run& run : scores.runs) {
    for (const Part& part : run.answers().parts) {
      if (const auto wanted = part.recording->wanted_cost) kinds = {*wanted};
      is_asked = is_asked || part.recording->wanted_cost;
      const std::string name =
          part.recording->cost_name.empty() ? "cost" : part.recording->cost_name;
      if (part.recording->asides.has(Aside::cost) && !std::ranges::contains(names, name))
        names.push_back(name);
    }
  }
  if (options.columns.cost == no_column) return;
  for (const Aside kind : kinds) {
    const auto having =
        std::ranges::count_if(scores.runs, [&](const Run& run) { return has_spent(run, kind); });
    // A board can do without a few runs' costs.
    if (having < std::ssize(scores.runs) && (scores.runs.size() < 3 || having < 2)) continue;
    if (kind == Aside::cost && names.size() > 1 && !is_asked) {
      scores.notes.push_back(
          {"no_cost",
           formatted("Costs are not compared, as {} may be in different units.", quote_some(names)),
           {},
           {{"cost_col"}}});
      return;
    }
    scores.makeup.cost = kind;
    scores.makeup.cost_name =
        kind == Aside::cost ? names.front() : (kind == Aside::tokens ? "tokens" : "time");
    return;
  }
  if (!is_asked) return;
  const auto lacking = std::ranges::find_if_not(
      scores.runs, [&](const Run& run) { return has_spent(run, kinds.front()); });
  refuse({.code = "no_cost",
          .message = formatted("{} has no cost above 0 on any answer.", quote(lacking->name)),
          .file = lacking->account.files.front(),
          .field = "cost_col"});
}

}  // namespace

void settle_makeup(RecordingCache& recordings, std::span<const FoundRun> runs, Scores& scores,
                   const ReadOptions& options) {
  for (Run& run : scores.runs) {
    if (!run.is_total()) take_asides(std::get<Answers>(run.results));
  }
  settle_formula(scores);
  settle_cost(scores, options);
  settle_classes(scores, options);
  settle_labels(recordings, runs, scores, options);
  const Makeup& makeup = scores.makeup;
  const bool needs_more = makeup.has_labels || makeup.formula >= Formula::pooled_wins ||
                          makeup.class_metric != ClassMetric::accuracy;
  if (options.missing_fails && (needs_more || makeup.is_duel))
    refuse_option("missing",
                  "This score needs more of an answer than that it failed, so missing ones can "
                  "only be left out.",
                  "option_does_not_apply");
  const auto total = std::ranges::find_if(scores.runs, &Run::is_total);
  if (total != scores.runs.end() && (needs_more || makeup.formula != Formula::mean))
    refuse({.code = "count_against_scores",
            .message =
                "A total cannot be set beside a score of this kind. Give its results by question.",
            .file = total->account.files.front()});
}

}  // namespace noisefloor
