#include <array>

#include "report/views.hpp"

namespace noisefloor {
namespace {

struct ComparisonContext {
  const Estimand& estimand;
  const Comparison& result;
  Units units;
  double alpha;

  [[nodiscard]] std::string margin() const {
    return units.given(result.options.margin.value_or(0));
  }

  [[nodiscard]] Forest gap_forest() const {
    const bool flipped = estimand.metric.lower_is_better;
    return {.axis = formatted("B − A{}, with its {}", units.is_percent ? " in points" : "",
                              interval_label(alpha)),
            .marks_zero = true,
            .margin = result.options.margin.transform([&](double m) { return m * units.scale(); }),
            .low_side = flipped ? "B better" : "A better",
            .high_side = flipped ? "A better" : "B better"};
  }

  [[nodiscard]] std::string p(std::optional<double> value) const {
    return value ? p_text(*value, alpha) : no_value;
  }
};

std::string title_of(const ComparisonContext& c) {
  const Comparison& result = c.result;
  if (!result.headline() || !result.headline()->test) return "Not tested";
  if (result.verdict == Verdict::equivalent) return "Equivalent within " + c.margin();
  const std::string title = capitalised(verdict_phrase(result.verdict));
  return result.within_margin == true ? formatted("{}, by less than {}", title, c.margin()) : title;
}

std::string assumption_of(const Comparison& result) {
  const bool a = result.run_a->account.names_only_passes();
  const bool b = result.run_b->account.names_only_passes();
  if (!a && !b) return "";
  const RunEstimate& level = a ? result.a : result.b;
  if (!level.questions) return ", assuming both ran the same tasks";
  return formatted(", assuming {} ran all {}", a && b ? "both" : (a ? "A" : "B"),
                   whole(*level.questions));
}

std::string conclusion_of(const ComparisonContext& c) {
  const Comparison& result = c.result;
  if (!result.headline() || !result.headline()->test) return "is not tested";
  if (result.verdict == Verdict::undecided) return "could be noise, so the comparison is undecided";
  if (result.verdict == Verdict::equivalent)
    return "lies within the margin, so they are equivalent";
  return formatted("is beyond noise, so {}", verdict_phrase(result.verdict));
}

std::string sentence_of(const ComparisonContext& c) {
  const Comparison& result = c.result;
  const bool is_count = result.a.passed && result.b.passed && !c.estimand.metric.lower_is_better;
  const auto text = [&](RunEstimate level, std::string_view label) {
    if (!is_count) level.passed.reset();
    return level_text(level, c.units, label);
  };
  std::string levels = formatted("A {} {} and B {}", is_count ? "passed" : "scored",
                                 text(result.a, interval_label(c.alpha)), text(result.b, ""));
  if (!is_count && result.questions) levels += " on " + counted(*result.questions, "question");
  if (c.estimand.metric.lower_is_better) levels += ", where lower is better";

  const Maybe<Reading>& reading = result.headline();
  std::vector<std::string> evidence;
  if (reading && reading->interval) {
    const std::string over =
        result.scope == Scope::questions ? "" : " for " + population_of(c.estimand, result.scope);
    evidence.push_back(formatted("{}{} {}{}", interval_label(c.alpha), over,
                                 c.units.gaps(*reading->interval), c.units.suffix()));
  }
  if (reading && reading->test) {
    evidence.push_back(
        formatted("{} {}", name_of(reading->test->test), p_equals(reading->test->p, c.alpha)));
  }
  const PairedTable table = result.table.value_or(PairedTable{});
  const std::string gap =
      result.difference
          ? formatted("the gap of {}{}", c.units.gap(*result.difference), c.units.suffix())
          : formatted("the split of {} only A's to {} only B's", whole(table.a_only),
                      whole(table.b_only));
  const bool complete = result.run_a->account.complete && result.run_b->account.complete;
  return formatted("{}{}: {}{} {}.{}", levels, assumption_of(result), gap,
                   evidence.empty() ? ""
                                    : formatted(" ({}{})", evidence.front(),
                                                evidence.size() > 1 ? "; " + evidence.back() : ""),
                   conclusion_of(c), complete ? "" : " This rests on an incomplete run.");
}

std::optional<Section> gap_section(const ComparisonContext& c) {
  const Comparison& result = c.result;
  const double gap = result.difference.value_or(0);
  Section section{.id = "gap", .title = "The gap"};
  Forest forest = c.gap_forest();
  const auto add = [&](std::string label, const char* role, const Interval& interval) {
    forest.rows.push_back({std::move(label),
                           formatted("{} ({})", c.units.gap(gap), c.units.gaps(interval)), role,
                           gap * c.units.scale(), c.units.scaled(interval)});
  };
  for (const Scope scope : all_scopes) {
    const Maybe<Reading>& reading = result.readings[scope];
    if (reading && reading->interval) {
      add(question_of(c.estimand, scope), scope == result.scope ? "headline" : "aside",
          *reading->interval);
    }
  }
  if (const auto& plausible = result.plausible_gaps) {
    add("Plausible gaps, approximate", "aside", *plausible);
    section.paragraphs.push_back(
        formatted("Plausible gaps run from about {}{}. This is Newcombe's approximate range, not "
                  "the test's own "
                  "interval, and near 0 the two can disagree.",
                  c.units.gaps(*plausible), c.units.suffix()));
  }
  if (forest.rows.empty()) return std::nullopt;
  section.forest = forest;
  return section;
}

Section next_section(const ComparisonContext& c) {
  const auto& gap = c.result.detectable_gap;
  return {"next",
          "What these runs could show",
          {gap ? formatted(
                     "With {} like these, a true gap of {} would be detected 80% of the time. A "
                     "smaller one may well be there and go unseen: undecided does not mean equal.",
                     c.result.is_paired ? counted(c.result.questions.value_or(0), "question")
                                        : "totals",
                     c.units.size(*gap))
               : "These questions are too few, or too alike, to detect any gap reliably: undecided "
                 "does not mean equal."}};
}

Section table_section(const ComparisonContext& c, PairedTable table) {
  const bool plain = !c.estimand.metric.lower_is_better;
  const std::string one = plain ? "passed" : "scored 1";
  const std::string zero = plain ? "failed" : "scored 0";
  return {
      .id = "table",
      .title = "Where they disagree",
      .paragraphs = {formatted(
          "Only the {} where they disagree, {} against {}, say which is better.",
          counted(table.disagreements(), "question"), whole(table.a_only), whole(table.b_only))},
      .table = Table{{"", "B " + one, "B " + zero},
                     "lrr",
                     {{"A " + one, whole(table.both), whole(table.a_only)},
                      {"A " + zero, whole(table.b_only),
                       c.result.questions ? whole(table.neither) : "unknown"}}}};
}

/// The readings side by side, each under the question that it answers.
Section readings_section(const ComparisonContext& c) {
  Table table{{""},
              "l",
              {{"Verdict"},
               {capitalised(interval_label(c.alpha))},
               {"p"},
               {"Test"},
               {"Standard error"},
               {"Degrees of freedom"},
               {"Rests on"}}};
  Section section{.id = "readings", .title = "Three readings"};

  for (const Scope scope : all_scopes) {
    const Maybe<Reading>& reading = c.result.readings[scope];
    if (!reading || !reading->test || !reading->interval) {
      const Note& why = reading ? reading->interval.error() : reading.error();
      section.reasons.push_back(why.after(question_of(c.estimand, scope) + " "));
      continue;
    }
    const Verdict verdict =
        verdict_of(c.estimand, reading, c.result.difference.value_or(0), c.result.options);
    const std::array<std::string, 7> cells{
        formatted("{}{}", verdict_phrase(verdict),
                  scope == c.result.scope ? " (the headline)" : ""),
        c.units.gaps(*reading->interval) + c.units.suffix(),
        c.p(reading->test->p),
        name_of(reading->test->test),
        reading->se ? c.units.size(*reading->se) : no_value,
        reading->df ? rounded(*reading->df, *reading->df < 1000 ? 3 : 8) : no_value,
        counted(reading->units, unit_of(c.estimand, scope))};
    table.columns.push_back(question_of(c.estimand, scope));
    table.alignment += 'l';
    for (std::size_t i = 0; i < cells.size(); ++i) table.rows[i].push_back(cells.at(i));
  }
  if (table.columns.size() > 1) section.table = table;
  return section;
}

Section slices_section(const ComparisonContext& c) {
  Forest forest = c.gap_forest();
  Table table{{"Tag", "Questions", "A", "B", "Gap", capitalised(interval_label(c.alpha)), "Raw p",
               "Holm p", "Test"},
              "lrrrrrrrl"};
  for (const auto& [gap, scope, reading, p_holm] : c.result.slices) {
    table.rows.push_back({gap.name, whole(gap.questions), c.units.level(gap.a),
                          c.units.level(gap.b), c.units.gap(gap.difference)});
    auto& row = table.rows.back();
    if (!reading || !reading->test || !reading->interval) {
      row.emplace_back(reading ? "none" : "too few");
      row.resize(table.columns.size(), no_value);
      continue;
    }
    row.insert(row.end(), {c.units.gaps(*reading->interval), c.p(reading->test->p), c.p(p_holm),
                           name_of(reading->test->test)});
    forest.rows.push_back({gap.name,
                           formatted("{} on {}", c.units.gap(gap.difference), whole(gap.questions)),
                           p_holm <= c.alpha ? "headline" : "aside",
                           gap.difference * c.units.scale(), c.units.scaled(*reading->interval)});
  }
  Section section{
      .id = "slices",
      .title = "By tag",
      .paragraphs = {"Each interval goes with its raw p. Among many tags some stand out by "
                     "chance, so judge a tag by its Holm p."},
      .table = table};
  if (forest.rows.size() > 1 && forest.rows.size() <= 30) section.forest = forest;
  abridge(section, 200, "tag");
  return section;
}

Section clusters_section(const ComparisonContext& c) {
  const std::string& noun = c.estimand.scores.clusters.noun;
  Table table{{capitalised(noun), "Questions", "A", "B", "Regressions", "Fixes", "Gap without it",
               "p without it"},
              "lrrrrrrr"};
  for (const auto& [gap, without, p_without] : c.result.clusters) {
    const auto level = [&](double mean) {
      return c.result.table ? whole(mean * gap.questions) : c.units.level(mean);
    };
    table.rows.push_back({gap.name, whole(gap.questions), level(gap.a), level(gap.b),
                          whole(gap.regressions), whole(gap.fixes), c.units.gap(without),
                          c.p(p_without)});
  }
  Section section{
      .id = "clusters",
      .title = "By " + noun,
      .paragraphs = {formatted(
          "Each {} is left out in turn. Those that move the gap most come first.", noun)},
      .table = table};
  abridge(section, 15, noun);
  return section;
}

Section diagnostics_section(const ComparisonContext& c) {
  Section section{.id = "diagnostics", .title = "Pairing, and other tests", .folded = true};
  const auto& [correlation, unpaired_se, saved] = c.result.pairing;
  if (correlation && saved && unpaired_se) {
    section.paragraphs.push_back(formatted(
        "The runs' scores have correlation {}. Pairing {} {}% {} the variance; unpaired, the "
        "standard error would be {}.",
        fixed(*correlation, 2), *saved < 0 ? "added" : "removed", fixed(100 * std::abs(*saved), 0),
        *saved < 0 ? "to" : "of", c.units.size(*unpaired_se)));
  } else {
    section.paragraphs.emplace_back("A run's scores do not vary, so there is no correlation.");
  }
  section.paragraphs.emplace_back(
      "These tests are diagnostics only. The shape of the data picks the test that decides, never "
      "the p-value.");
  Table table{{"Diagnostic", "p"}, "lr"};
  for (const auto& [test, p] : c.result.diagnostics)
    table.rows.push_back({capitalised(name_of(test)), c.p(p)});
  section.table = table;
  return section;
}

std::string signatures_text(const SignatureChecks& checks) {
  const auto text = [](const SignatureCheck& check) -> std::string {
    if (!check.conflicts.empty())
      return "differs on " + counted(check.conflicts.size(), "question");
    if (check.matching == 0) return "is unchecked, as the files do not both record it";
    return check.unchecked == 0 ? "matches"
                                : formatted("matches, with {} unchecked", whole(check.unchecked));
  };
  if (checks.content.matching + checks.content.conflicts.size() + checks.grading.matching +
          checks.grading.conflicts.size() ==
      0) {
    return "Question content and grading are unchecked, as the files do not both record them.";
  }
  return formatted("Question content {}. Grading {}.", text(checks.content), text(checks.grading));
}

}  // namespace

View comparison_view(const Estimand& estimand, const Comparison& comparison) {
  const ComparisonContext c{estimand, comparison, units_of(estimand), comparison.options.alpha};
  constexpr std::array tones{"b", "a", "neutral", "neutral"};
  View view{title_of(c), tones.at(static_cast<std::size_t>(comparison.verdict)), sentence_of(c)};
  const bool is_tested = comparison.headline() && comparison.headline()->test;
  auto& sections = view.sections;
  if (const auto gap = gap_section(c)) sections.push_back(*gap);
  if (is_tested && comparison.verdict == Verdict::undecided && comparison.difference)
    sections.push_back(next_section(c));
  if (is_tested && comparison.table) sections.push_back(table_section(c, *comparison.table));
  if (comparison.is_paired && comparison.headline()) {
    sections.push_back(
        ids_section("regressions", "Regressions: worse in B", estimand, comparison.regressions));
    sections.push_back(ids_section("fixes", "Fixes: better in B", estimand, comparison.fixes));
    if (comparison.questions) sections.push_back(readings_section(c));
  }
  if (!comparison.slices.empty()) sections.push_back(slices_section(c));
  if (!comparison.clusters.empty()) sections.push_back(clusters_section(c));
  add_account(view, estimand.scores, std::array{comparison.run_a, comparison.run_b},
              comparison.notes);
  if (comparison.is_paired && comparison.questions)
    sections.back().paragraphs.push_back(signatures_text(comparison.signatures));
  if (!comparison.diagnostics.empty()) sections.push_back(diagnostics_section(c));
  return view;
}

}  // namespace noisefloor
