#include <array>

#include "report/change/views.hpp"
#include "report/extras/views.hpp"
#include "report/views.hpp"

namespace noisefloor {
namespace {

struct ComparisonContext {
  const Estimand& estimand;
  const Comparison& result;
  Units units;
  double alpha;

  [[nodiscard]] Forest gap_forest() const {
    Forest forest{
        .axis = formatted("Gap{}, with its {}", units.is_percent ? " in points" : "",
                          interval_label(alpha)),
        .marks_zero = true,
        .margin = result.options.margin.transform([&](double m) { return m * units.scale(); })};
    name_sides(forest, estimand, result);
    return forest;
  }
  [[nodiscard]] std::string p(std::optional<double> value) const {
    return value ? p_text(*value, alpha) : no_value;
  }
};

Section scores_section(const ComparisonContext& c) {
  Table table{{"Run", capitalised(c.estimand.nouns.score_or()),
               capitalised(interval_label(c.alpha)), "Questions"},
              "lrrr"};
  for (const auto& [name, level] :
       {std::pair(c.result.name_a(), &c.result.a), std::pair(c.result.name_b(), &c.result.b)}) {
    const bool is_count = level->passed && !c.estimand.metric.lower_is_better;
    table.rows.push_back({name, level->mean ? c.units.level(*level->mean) : no_value,
                          level->interval ? c.units.levels(*level->interval) : "none",
                          is_count ? count_text(*level, c.units)
                                   : (level->questions ? whole(*level->questions) : no_value)});
  }
  return {.id = "scores", .title = "Each run alone", .table = table};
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
    const Maybe<Inference>& inference = result.inferences[scope];
    if (inference && inference->interval) {
      add(allowance_of(c.estimand, scope), scope == result.scope ? "headline" : "aside",
          *inference->interval);
    }
  }
  if (const auto& headline = result.headline();
      headline && headline->for_margin &&
      headline->for_margin->method == IntervalMethod::unseen_failures)
    add("For the margin, allowing for unseen failures", "aside", *headline->for_margin);
  if (const auto& plausible = result.plausible_gaps) {
    add("Rough range of the gap", "aside", *plausible);
    section.paragraphs.push_back(
        formatted("The gap is roughly {}{}. That range is Newcombe's, not the test's own, so "
                  "near 0 the two can disagree.",
                  c.units.gaps(*plausible), c.units.suffix()));
  }
  if (forest.rows.empty()) return std::nullopt;
  section.forest = forest;
  return section;
}

std::optional<Section> win_rate_section(const ComparisonContext& c) {
  const double rate = c.result.wins_b->value;
  Forest forest{.axis = formatted("Win rate in percent, with its {}; an even match in red",
                                  interval_label(c.alpha)),
                .threshold = 50};
  for (const Scope scope : all_scopes) {
    const Maybe<Inference>& inference = c.result.inferences[scope];
    if (!inference || !inference->interval) continue;
    const Interval rates = win_rates_of(*inference->interval);
    forest.rows.push_back({allowance_of(c.estimand, scope),
                           formatted("{} ({})", percent(rate), c.units.levels(rates)),
                           scope == c.result.scope ? "headline" : "aside", 100 * rate,
                           c.units.scaled(rates)});
  }
  if (forest.rows.empty()) return std::nullopt;
  return Section{
      .id = "gap", .title = "How often " + c.result.name_b() + " wins", .forest = forest};
}

Section next_section(const ComparisonContext& c) {
  const auto& gap = c.result.detectable_gap;
  return {"next",
          "Undecided does not mean equal",
          {gap ? formatted("With as much noise as these runs show, a true gap of {} would be found "
                           "80% of the time. A smaller one may well be there, and go unseen.",
                           c.units.size(*gap))
               : "Even a large gap may be there, and go unseen."}};
}

Section table_section(const ComparisonContext& c, PairedTable table) {
  const bool plain = !c.estimand.metric.lower_is_better;
  const std::string one = plain ? " passed" : " scored 1";
  const std::string zero = plain ? " failed" : " scored 0";
  return {
      .id = "table",
      .title = "Where they disagree",
      .paragraphs = {formatted(
          "Only the {} where they disagree, {} against {}, say which is better.",
          counted(table.disagreements(), "question"), whole(table.a_only), whole(table.b_only))},
      .table = Table{{"", c.result.name_b() + one, c.result.name_b() + zero},
                     "lrr",
                     {{c.result.name_a() + one, whole(table.both), whole(table.a_only)},
                      {c.result.name_a() + zero, whole(table.b_only),
                       c.result.questions ? whole(table.neither) : "unknown"}}}};
}

/// The readings side by side, each under the source of noise that it allows for.
Section inferences_section(const ComparisonContext& c) {
  Table table{{""},
              "l",
              {{"Verdict"},
               {capitalised(interval_label(c.alpha))},
               {"p-value"},
               {"Test"},
               {"Standard error"},
               {"Degrees of freedom"},
               {"Based on"}}};
  Section section{.id = "readings", .title = "Sources of noise"};

  for (const Scope scope : all_scopes) {
    const Maybe<Inference>& inference = c.result.inferences[scope];
    if (is_beside_the_point(scope, c.result.inferences)) continue;
    if (!inference || !inference->test || !inference->interval) {
      const Note& why = inference ? inference->interval.error() : inference.error();
      section.reasons.push_back(why.after(allowance_of(c.estimand, scope) + ": unavailable. "));
      continue;
    }
    const Verdict verdict = c.result.shown.at(std::to_underlying(scope));
    const char* headline = c.result.decision.doubts.empty() ? " (the headline)" : " (in doubt)";
    const std::array<std::string, 7> cells{
        formatted("{}{}", c.result.phrase(verdict), scope == c.result.scope ? headline : ""),
        c.units.gaps(*inference->interval) + c.units.suffix(),
        c.p(inference->test->p),
        name_of(inference->test->test),
        inference->se ? c.units.size(*inference->se) : no_value,
        inference->df ? rounded(*inference->df, *inference->df < 1000 ? 3 : 8) : no_value,
        counted(inference->units, unit_of(c.estimand, scope))};
    table.columns.push_back(allowance_of(c.estimand, scope));
    table.alignment += 'l';
    for (std::size_t i = 0; i < cells.size(); ++i) table.rows[i].push_back(cells.at(i));
  }
  if (table.columns.size() > 1) section.table = table;
  if (c.result.scope == Scope::seeds && c.result.seed_sd) {
    section.paragraphs.push_back(
        formatted("The spread between seeds, which a plan takes, is about {}. Few seeds give only "
                  "a rough idea of it.",
                  c.units.size(*c.result.seed_sd)));
  }
  return section;
}

Section slices_section(const ComparisonContext& c) {
  Forest forest = c.gap_forest();
  Table table{{"Tag", "Questions", c.result.name_a(), c.result.name_b(), "Gap",
               capitalised(interval_label(c.alpha)), "p alone", "Holm p", "Test"},
              "lrrrrrrrl"};
  // The surest loss first, so that what is cut matters least.
  std::vector<SliceGap> slices = c.result.slices;
  std::ranges::stable_sort(slices, {}, [&](const SliceGap& it) {
    const double p = it.inference && it.inference->test ? it.inference->test->p : 1;
    return static_cast<float>(std::log(p) *
                              (c.estimand.metric.is_gain(it.gap.difference) ? -1 : 1));
  });
  for (const auto& [gap, scope, inference, p_holm, is_real] : slices) {
    table.rows.push_back({gap.name, whole(gap.questions), c.units.level(gap.a),
                          c.units.level(gap.b), c.units.gap(gap.difference)});
    auto& row = table.rows.back();
    if (!inference || !inference->test || !inference->interval) {
      row.emplace_back(inference ? "none" : "too few");
      row.resize(table.columns.size(), no_value);
      continue;
    }
    row.insert(row.end(), {c.units.gaps(*inference->interval), c.p(inference->test->p), c.p(p_holm),
                           name_of(inference->test->test)});
    forest.rows.push_back({gap.name,
                           formatted("{} on {}", c.units.gap(gap.difference), whole(gap.questions)),
                           is_real ? "headline" : "aside", gap.difference * c.units.scale(),
                           c.units.scaled(*inference->interval)});
  }
  Section section{
      .id = "slices",
      .title = "By tag",
      .paragraphs =
          {"Among many tags, some stand out by luck. Judge a tag by its Holm p, which "
           "allows for that; its interval does not. It says whether the tag changed at all, which "
           "a large one shows first, and not whether it changed more than the others."},
      .table = table,
      .folded = !c.result.where.slices.empty()};
  if (forest.rows.size() > 1 && forest.rows.size() <= 30) section.forest = forest;
  abridge(section, 200, "tag");
  return section;
}

Section clusters_section(const ComparisonContext& c) {
  const std::string& noun = c.estimand.scores.clusters.noun;
  Table table{{capitalised(noun), "Questions", c.result.name_a(), c.result.name_b(), "Got worse",
               "Got better", "Gap if left out", "p if left out"},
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
  if (c.result.icc) {
    section.paragraphs.push_back(
        formatted("Within one {} the differences between the runs have an ICC of {}. That is the "
                  "ICC for a plan.",
                  noun, fixed(*c.result.icc, 3)));
  }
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

void add_extra_sections(const ComparisonContext& c, std::vector<Section>& sections) {
  const Comparison& result = c.result;
  if (const auto& judge = result.judge) {
    const std::array<std::pair<std::string, JudgeCheck>, 3> checks{
        {{result.name_a(), judge->a}, {result.name_b(), judge->b}, {"The gap", judge->gap}}};
    sections.push_back(judge_section(c.estimand, checks));
  }
  if (result.wins_b && !c.estimand.scores.is_duel()) {
    for (const auto& [name, record] :
         {std::pair(result.name_a(), &*result.wins_a), std::pair(result.name_b(), &*result.wins_b)})
      sections.back().paragraphs.push_back(
          formatted("{}: {}.{}", name, record_text(*record), swaps_sentence(*record)));
  }
  if (result.cost)
    sections.push_back(cost_section(c.estimand.scores, *result.cost, &result, c.alpha));
  if (!result.classes.empty())
    sections.push_back(classes_section(result.classes, &result, c.alpha));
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
  View view = comparison_headline(estimand, comparison);
  view.screen = {30,
                 {{"scores", 2},
                  {"cost", 2},
                  {"classes", 5},
                  {"where", 5},
                  {"flips", 6},
                  {"regressions", 2},
                  {"fixes", 2}}};
  if (comparison.where.slices.empty()) view.screen.parts.push_back({"slices", 8});
  if (comparison.flips_by_benchmark.size() > 1) view.screen.lines += 10;
  const bool is_tested = comparison.headline() && comparison.headline()->test;
  auto& sections = view.sections;
  const bool is_duel = estimand.scores.is_duel();
  if (const auto gap = is_duel ? win_rate_section(c) : gap_section(c)) sections.push_back(*gap);
  sections.push_back(scores_section(c));
  add_extra_sections(c, sections);
  if (!comparison.where.slices.empty())
    sections.push_back(where_section(estimand, comparison.where, true, c.alpha));
  if (comparison.flips_by_benchmark.size() > 1)
    sections.push_back(flips_section(estimand, comparison));
  if (is_tested && comparison.provisional() == Verdict::undecided && comparison.difference &&
      estimand.metric.kind != MetricKind::derived)
    sections.push_back(next_section(c));
  if (is_tested && comparison.table && !is_duel)
    sections.push_back(table_section(c, *comparison.table));
  if (const auto section = weights_section(estimand)) sections.push_back(*section);
  if (comparison.is_paired && comparison.headline()) {
    const std::string whose = comparison.name_b() + estimand.nouns.scored_by;
    if (!estimand.scores.is_tally()) {
      sections.push_back(ids_section("regressions",
                                     (is_duel ? "Lost by " : "Got worse in ") + whose, estimand,
                                     comparison.regressions));
      sections.push_back(ids_section("fixes", (is_duel ? "Won by " : "Got better in ") + whose,
                                     estimand, comparison.fixes));
    }
    if (comparison.questions) sections.push_back(inferences_section(c));
  }
  if (estimand.scores.are_unpaired && comparison.headline() && !comparison.run_a->is_total() &&
      !comparison.run_b->is_total())
    sections.push_back(inferences_section(c));
  if (!comparison.slices.empty()) sections.push_back(slices_section(c));
  if (!comparison.clusters.empty()) sections.push_back(clusters_section(c));
  add_account(view, estimand.scores, std::array{comparison.run_a, comparison.run_b},
              comparison.notes);

  if (comparison.is_paired && comparison.questions && !is_duel)
    sections.back().paragraphs.push_back(signatures_text(comparison.signatures));
  if (!comparison.diagnostics.empty()) sections.push_back(diagnostics_section(c));
  return view;
}

}  // namespace noisefloor
