#include <algorithm>
#include <set>

#include "read/assemble/metric_names.hpp"
#include "read/assemble/steps.hpp"

namespace noisefloor {
namespace {

using Measures = std::vector<const Measure*>;

const std::string* value_of(const Measure& measure, std::string_view option) {
  const auto found = std::ranges::find(measure.facets, option, &Facet::option);
  return found == measure.facets.end() ? nullptr : &found->value;
}

std::vector<std::string> values_of(const Measures& measures, std::string_view option) {
  std::set<std::string> values;
  for (const Measure* measure : measures) {
    if (const std::string* value = value_of(*measure, option)) values.insert(*value);
  }
  return {values.begin(), values.end()};
}

std::string noun_of(std::string_view option) {
  return option == "inspect_reducer"
             ? "reducer"
             : replace_all(replace_all(option, "_col", " column"), "_", " ");
}

bool same_scores(const Measure& a, const Measure& b) {
  return a.lower_is_better == b.lower_is_better && a.formula == b.formula &&
         a.refusal.has_value() == b.refusal.has_value() &&
         std::ranges::equal(a.rows, b.rows, [](const Row& x, const Row& y) {
           return x.question == y.question && x.score == y.score;
         });
}

/// Tasks may call their metrics differently, so the user may list several, best first.
void narrow(Measures& measures, const Piece& piece, const std::string& option,
            const std::string& wanted) {
  const auto values = values_of(measures, option);
  if (values.empty()) {
    const auto is_other = [&](const Measure* it) { return !answers_to(*it, wanted); };
    if (option == "metric" && !std::ranges::all_of(measures, is_other))
      std::erase_if(measures, is_other);
    return;
  }
  auto names = split(wanted, ',');
  names.insert(names.begin(), wanted);
  for (const std::string_view name : names) {
    if (std::ranges::find(values, trim(name)) == values.end()) continue;
    std::erase_if(measures, [&](const Measure* measure) {
      const std::string* value = value_of(*measure, option);
      return value == nullptr || *value != trim(name);
    });
    return;
  }
  Problem problem{.code = Code::find("unknown_" + option).value(),
                  .message = formatted("It has no {} {}. It has {}.", noun_of(option),
                                       quote(wanted), quote_some(values, 20)),
                  .file = piece.recording->file,
                  .field = option};
  for (const std::string& value : values) {
    problem.choices.push_back({option, value, value});
    if (!piece.recording->task.empty() && values.size() <= 4) {
      problem.choices.push_back({option, formatted("{},{}", wanted, value),
                                 formatted("{} where there is one, else {}", wanted, value)});
    }
  }
  refuse(problem);
}

[[noreturn]] void ask(const Measures& measures, const Piece& piece) {
  // Ask about the first respect in which they differ, in the order that the reader gave.
  std::string option;
  for (const Measure* measure : measures) {
    for (const Facet& facet : measure->facets) {
      if (option.empty() && values_of(measures, facet.option).size() > 1) option = facet.option;
    }
  }
  Problem problem{
      .code = Code::find("choose_" + option).value_or(Code("choose_metric")),
      .message = formatted("Its scores depend on the {}. Which should be used?", noun_of(option)),
      .file = piece.recording->file,
      .field = option};
  for (const std::string& value : values_of(measures, option)) {
    problem.choices.push_back({option, value, value});
  }
  refuse(problem);
}

}  // namespace

const Measure& choose_measure(const Piece& piece, const ReadOptions& options) {
  Measures measures;
  for (const Measure& measure : piece.run->measures) measures.push_back(&measure);
  if (measures.empty()) piece.recording->refuse_at(0, "no_scores", "There are no scores in it.");
  for (const auto& [option, wanted] : options.facets) narrow(measures, piece, option, wanted);
  const auto like_first = [&](const Measure* other) {
    return same_scores(*measures.front(), *other);
  };
  if (!std::all_of(measures.begin() + 1, measures.end(), like_first)) ask(measures, piece);
  // By name, so that the order in which a file lists them cannot matter.
  const Measure& chosen = *std::ranges::min(measures, {}, &Measure::facets);
  if (chosen.refusal) refuse(*chosen.refusal);
  return chosen;
}

void check_options_apply(std::span<const FoundRun> runs, const ReadOptions& options) {
  check_metric_is_in_all(runs, options);
  const auto metric = options.facets.find("metric");
  std::set<std::string_view> usable;
  for (const FoundRun& run : runs) {
    for (const Piece& piece : run.pieces) {
      usable.insert(piece.recording->options_used.begin(), piece.recording->options_used.end());
      for (const Measure& measure : piece.run->measures) {
        for (const Facet& facet : measure.facets) usable.insert(facet.option);
        if (metric != options.facets.end() && answers_to(measure, metric->second))
          usable.insert("metric");
      }
    }
  }
  auto given = options.facets;
  for (const auto& [name, column] : column_options) given[name] = options.columns.*column;
  if (options.columns.is_ratio) given["ratio"] = options.columns.score;
  given["pass_values"] = options.columns.pass_values;
  given["fail_values"] = options.columns.fail_values;
  if (options.columns.judge != all_judges) given["judge"] = options.columns.judge;
  given["split"] = options.columns.split;
  given["records"] = options.columns.records;
  if (options.columns.takes_one_row_an_id()) given["same_id"] = name_of(*options.columns.same_id);
  if (options.columns.shape) given["shape"] = name_of(*options.columns.shape);
  if (options.columns.matching != Matching::equal)
    given["match"] = name_of(options.columns.matching);
  for (const auto& [option, value] : given) {
    if (value.empty() || value == no_column || usable.contains(option)) continue;
    refuse_option(
        option,
        formatted("The {} {} cannot be used with this format ({}). Leave it out.", noun_of(option),
                  quote(value), runs.front().pieces.front().recording->format),
        "option_does_not_apply");
  }
}

}  // namespace noisefloor
