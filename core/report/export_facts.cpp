#include "report/export_facts.hpp"

#include "read/text/json_value.hpp"

namespace noisefloor {
namespace {

/// Whether it says something of the source's scores that reading the export would not find again.
bool is_carried(const Note& note) {
  return (note.severity() > Severity::routine || note.code == "maybe_stopped") &&
         !is_one_of(note.code.name(), {"incomplete_run", "unscored", "passed_after_timeout",
                                       "passed_on_retry", "odd_predictions", "conflicts_ignored"});
}

std::string note_json(const Note& note) {
  std::vector<std::string> choices;
  for (const Choice& choice : note.choices) {
    // The source's columns are not the export's.
    if (choice.option.ends_with("_col") || !choice.more.empty()) continue;
    choices.push_back(formatted(R"({{"option":{},"value":{},"label":{}}})",
                                json_string(choice.option), json_string(choice.value),
                                json_string(choice.label)));
  }
  return formatted(R"({{"code":{},"message":{},"settled":{},"choices":[{}]}})",
                   json_string(note.code.name()), json_string(note.message),
                   note.severity() < note.code.severity(), join(choices, ","));
}

std::string_view repeat_kind_of(const Scores& scores, const Answers& answers) {
  if (answers.whole_repeats == 0) return answers.repeats_are_alike ? repeat_kinds::alike : "";
  if (answers.repeats_are_files)
    return answers.are_seeds ? repeat_kinds::seed_files : repeat_kinds::files;
  return scores.has_seeds && !answers.are_seeds ? repeat_kinds::not_seeds : "";
}

/// What the score is called, of which nothing says whether more is better.
std::string_view undirected_name(const Scores& scores) {
  for (const Run& run : scores.runs) {
    for (const auto& [recording, measure] : run.answers().parts) {
      if (!measure->undirected.empty() && !measure->lower_is_better) return measure->undirected;
    }
  }
  return "score";
}

/// A reader names the metric after the scorer, if the rows have one.
bool names_a_scorer(const Answers& answers) {
  return std::ranges::any_of(answers.parts,
                             [](const Part& it) { return it.measure->detail(0).scorer != none; });
}

}  // namespace

std::string export_facts_json(const Scores& scores, const Run& run, const Benchmark* benchmark,
                              bool with_notes, bool with_seeds) {
  const Answers& answers = run.answers();
  std::vector<std::string> members;
  const auto add = [&](const char* key, std::string_view value, bool even_if_empty = false) {
    if (!value.empty() || even_if_empty)
      members.push_back(formatted("\"{}\":{}", key, json_string(value)));
  };
  const auto add_flag = [&](const char* key, bool is_set) {
    if (is_set) members.push_back(formatted("\"{}\":true", key));
  };
  const bool is_of_classes =
      scores.classes.targets > 0 && std::ranges::contains(class_metric_names, run.account.metric) &&
      !answers.parts.empty() && answers.parts.front().measure->name() != run.account.metric;
  if (!is_of_classes) add("metric", run.account.metric, names_a_scorer(answers));
  if (benchmark != nullptr)
    add("benchmark_metric", benchmark->metric.name, names_a_scorer(answers));
  if (const auto* metric = scores.as<ClassMetric>())
    add("class_metric", class_metric_names.at(std::to_underlying(*metric)));
  if (scores.classes.positive != none)
    add("positive", scores.classes.names[scores.classes.positive]);
  if (scores.clusters.noun != Clusters{}.noun && !scores.clusters.are_sources)
    add("cluster_noun", scores.clusters.noun);
  if (scores.why_undirected) add("undirected", undirected_name(scores));
  add("repeats", repeat_kind_of(scores, answers));
  if (scores.has_labels && !scores.has_random_labels())
    add("labelled", name_of(*scores.label_design));
  if (const auto& table = answers.other_labels)
    members.push_back(formatted("\"other_labels\":[{},{},{},{}]", table->both, table->a_only,
                                table->b_only, table->neither));
  add_flag("lists_passes", run.account.names_only_passes());
  add_flag("has_no_baseline",
           !answers.parts.empty() && answers.parts.front().recording->has_no_baseline);
  // The runs of one export are paired among themselves.
  add_flag("ids_are_rows", scores.runs.size() == 1 && !scores.is_of_games() &&
                               !answers.parts.empty() &&
                               answers.parts.front().recording->why_unpaired);
  add_flag("has_seeds", with_seeds && answers.are_seeds);
  add_flag("is_tally", scores.is_tally());
  const auto levels = mapped(run.levels, [](const Facet& it) {
    return formatted(R"({{"factor":{},"level":{}}})", json_string(it.option),
                     json_string(it.value));
  });
  if (with_notes && !levels.empty())
    members.push_back(formatted("\"levels\":[{}]", join(levels, ",")));
  std::vector<std::string> notes;
  for (const Note& note : run.account.notes) {
    if (with_notes && is_carried(note)) notes.push_back(note_json(note));
  }
  if (!notes.empty()) members.push_back(formatted("\"notes\":[{}]", join(notes, ",")));
  return members.empty() ? "" : "{" + join(members, ",") + "}";
}

}  // namespace noisefloor
