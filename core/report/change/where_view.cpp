// Which slices stand out from the rest, and how many questions flipped.
#include <algorithm>

#include "base/numbers.hpp"
#include "base/text.hpp"
#include "report/change/views.hpp"

namespace noisefloor {
namespace {

constexpr std::size_t most_slices_listed = 200;
constexpr std::size_t longest_slice_name = 60;

std::string slice_text(const Tag& tag) {
  return formatted("where {} is {}", shortened(tag.column, longest_slice_name),
                   quote(shortened(tag.value, longest_slice_name)));
}

/// "10 slices of category", "23 slices of 4 columns"
std::string tried_text(const Where& where) {
  return formatted(
      "{} of {}", counted(where.slices.size(), "slice"),
      where.columns.size() > 2 ? counted(where.columns.size(), "column") : in_words(where.columns));
}

std::string gap_contrast(const SliceContrast& slice, Units units) {
  return formatted("{}{} on {}, against {} on the rest", units.gap(slice.value), units.suffix(),
                   counted(slice.questions, "question"), units.gap(slice.rest));
}

std::string uneven_gap_text(const Estimand& estimand, const Where& where, double gap) {
  const Units units = units_of(estimand);
  const auto is_gain = [&](double it) { return it != 0 && estimand.metric.is_gain(it); };
  const auto is_loss = [&](double it) { return it != 0 && !estimand.metric.is_gain(it); };
  const auto loss = std::ranges::find_if(where.slices, [&](const SliceContrast& it) {
    return it.is_real && it.is_worse && it.is_off_zero && is_loss(it.value);
  });
  const auto gain = std::find_if(where.slices.rbegin(), where.slices.rend(), [&](const auto& it) {
    return it.is_real && !it.is_worse && it.is_off_zero && is_gain(it.value);
  });
  std::vector<std::string> sentences;
  if (loss != where.slices.end())
    sentences.push_back(formatted("{} {}: {}.", is_loss(gap) ? "The loss is surest" : "It loses",
                                  slice_text(*loss->tag), gap_contrast(*loss, units)));
  if (gain != where.slices.rend() && (is_gain(gap) || sentences.empty()))
    sentences.push_back(formatted("{} {}: {}.", is_gain(gap) ? "The gain is surest" : "It gains",
                                  slice_text(*gain->tag), gap_contrast(*gain, units)));
  if (!sentences.empty()) return "The change is uneven. " + join(sentences, " ");
  const SliceContrast& surest = *std::ranges::min_element(where.slices, {}, &SliceContrast::p);
  return formatted("The change is uneven. It stands out most {}: {}.", slice_text(*surest.tag),
                   gap_contrast(surest, units));
}

std::string scan_offer(const Scores& scores) {
  const bool has_more = !scores.runs.front().account.columns.unused.empty();
  return has_more && !scores.is_scanned ? " A scan would try the other columns too." : "";
}

std::string uneven_score_text(const Estimand& estimand, const Where& where) {
  const Units units = units_of(estimand);
  const SliceContrast& slice =
      where.slices.front().is_real ? where.slices.front() : where.slices.back();
  return formatted("It does surely {} {}: {} on {}, against {} on the rest.",
                   slice.is_worse ? "worse" : "better", slice_text(*slice.tag),
                   units.level(slice.value), counted(slice.questions, "question"),
                   units.level(slice.rest));
}

}  // namespace

std::string where_sentence(const Estimand& estimand, const Where& where,
                           std::optional<double> gap) {
  if (where.slices.empty())
    return estimand.scores.is_scanned ? "The scan found no column that parts the questions into "
                                        "slices large enough to test."
                                      : "";
  if (std::ranges::any_of(where.slices, &SliceContrast::is_real))
    return gap ? uneven_gap_text(estimand, where, *gap) : uneven_score_text(estimand, where);
  if (gap.value_or(0) == 0)
    return formatted("Of {}, none stands out from the rest.", tried_text(where));
  return formatted("As far as these questions can tell, the change is spread evenly over {}.{}",
                   tried_text(where), scan_offer(estimand.scores));
}

Section where_section(const Estimand& estimand, const Where& where, bool is_gap, double alpha) {
  const Units units = units_of(estimand);
  const auto text = [&](double value) { return is_gap ? units.gap(value) : units.level(value); };
  Section section{
      .id = "where",
      .title = is_gap ? "Where it changed" : "Where it is weak",
      .paragraphs = {formatted("Each slice is tested against the rest, with Holm's correction over "
                               "{}. The surest {} comes first.",
                               tried_text(where), is_gap ? "loss" : "weakness")},
      .table = Table{{"Slice", "Questions", is_gap ? "Gap" : "Score", "The rest", "Holm p",
                      "Against the rest"},
                     "lrrrrl"}};
  for (const SliceContrast& slice : where.slices) {
    const Tag& tag = *slice.tag;
    const char* standing = slice.is_worse ? "worse" : "better";
    const char* otherwise = slice.p_holm <= alpha ? "like most others" : "could be luck";
    section.table->rows.push_back(
        {where.columns.size() > 1 ? formatted("{}: {}", tag.column, tag.value) : tag.value,
         whole(slice.questions), text(slice.value), text(slice.rest), p_text(slice.p_holm, alpha),
         slice.is_real ? standing : otherwise});
    if (section.opens.size() < most_slices_listed)
      section.opens.push_back({"with_tag", tag.name, "Show its questions"});
  }
  if (where.columns.size() == 1) section.table->columns.front() = where.columns.front();
  abridge(section, most_slices_listed, "slice");
  return section;
}

Section flips_section(const Estimand& estimand, const Comparison& comparison) {
  const bool are_passes = estimand.scores.metric.kind == MetricKind::pass_fail;
  Table table{
      {"Benchmark", "Questions", "Got worse", "Got better", are_passes ? "Flipped" : "Changed"},
      "lrrrr"};
  auto flips = comparison.flips_by_benchmark;
  std::ranges::stable_sort(flips, std::greater{}, &Flips::share);
  for (const Flips& own : flips)
    table.rows.push_back({own.benchmark, whole(own.questions), whole(own.regressions),
                          whole(own.fixes), percent(own.share())});
  return {.id = "flips",
          .title = are_passes ? "Flips, by benchmark" : "Changes, by benchmark",
          .paragraphs = {"Changes in both directions cancel in the gap, so two runs with one score "
                         "can still answer differently."},
          .table = table};
}

}  // namespace noisefloor
