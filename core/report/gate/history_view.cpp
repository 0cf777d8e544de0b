
#include <ranges>

#include "report/change/views.hpp"
#include "report/gate/views.hpp"

namespace noisefloor {
namespace {

std::string estimate_of(const HistoryEntry& entry) {
  const Units units{entry.is_percent};
  if (entry.count)
    return formatted("{} of {}", whole(entry.count->passed), whole(entry.count->total));
  return entry.mean ? units.level(*entry.mean) : no_value;
}

std::string interval_of(const HistoryEntry& entry) {
  if (!entry.interval) return no_value;
  return Units{entry.is_percent}.levels({entry.interval->low, entry.interval->high, {}});
}

std::string interval_width(const HistoryEntry& entry) {
  return entry.width ? Units{entry.is_percent}.size(*entry.width) : no_value;
}

/// Newest first.
Table table_of(std::span<const HistoryEntry> entries) {
  Table table{{"When", "Run", "Verdict", "Width", "Interval", "Score"}, "lllrrr"};
  for (const HistoryEntry& entry : std::views::reverse(entries)) {
    table.rows.push_back({entry.time, entry.run, name_of(entry.outcome), interval_width(entry),
                          interval_of(entry), estimate_of(entry)});
  }
  return table;
}

Section widths_section(std::span<const HistoryEntry> entries) {
  const Units units{entries.back().is_percent};
  Curve widths{
      "Result, in order", units.is_percent ? "Width, points" : "Width", {{"", "headline"}}};
  for (const HistoryEntry& entry : entries) {
    widths.points.push_back({static_cast<double>(widths.points.size() + 1),
                             {entry.width.transform([&](double it) { return it * units.scale(); })},
                             formatted("{}: {}", entry.time, interval_width(entry))});
  }
  widths.marked_point = entries.size() - 1;
  return {.id = "history-width",
          .title = "The width of the gate's interval",
          .curve = widths,
          .is_picture = true};
}

/// Of entries that are comparable, if any has a score.
std::optional<Section> score_curve_section(std::span<const HistoryEntry> entries) {
  return progress_of(entries).transform([&](const Progress& progress) {
    Curve curve =
        progress_curve(progress, {entries.back().is_percent}, "score", entries.back().alpha);
    curve.marked_point = curve.points.size() - 1;
    return Section{.id = "history-score", .title = "The score", .curve = curve, .is_picture = true};
  });
}

}  // namespace

Notes history_notes(std::span<const HistoryEntry> entries) {
  const std::vector<HistoryEntry> alike = comparable(entries);
  Notes notes;
  if (alike.empty()) return notes;
  const Units units{alike.back().is_percent};
  if (const auto drift = drift_of(alike)) {
    notes.push_back(
        {"drift",
         formatted("The score has {} beyond noise: {} in the last {}, against {} before ({}).",
                   drift->after < drift->before ? "fallen" : "risen", units.level(drift->after),
                   drift->latest == 1 ? "result" : counted(drift->latest, "result"),
                   units.level(drift->before), p_equals(drift->p, alike.back().alpha))});
  }
  if (const auto creep = creep_of(alike)) {
    notes.push_back(
        {"losses_add_up",
         formatted("The last {} passes were each within the margin of {}, but add up to a loss of "
                   "{}: from {} to {}. Gate against a pinned baseline too.",
                   whole(creep->results), units.given(*alike.back().margin),
                   units.size(std::abs(creep->to - creep->from)), units.level(creep->from),
                   units.level(creep->to))});
  }
  if (const auto usual = width_outgrown(alike)) {
    notes.push_back(
        {"width_rising",
         formatted("The interval has widened to {}, from a usual {}. The evaluation has "
                   "become smaller or noisier.",
                   interval_width(alike.back()), units.size(*usual))});
  }
  return notes;
}

std::vector<Section> earlier_sections(std::span<const HistoryEntry> entries) {
  if (entries.size() < 2) return {};
  const auto earlier = entries.first(entries.size() - 1);
  std::vector sections{
      Section{.id = "history",
              .title = "Earlier results",
              .table = table_of(earlier.last(std::min<std::size_t>(5, earlier.size()))),
              .folded = true}};
  if (const auto chart = score_curve_section(comparable(entries))) sections.push_back(*chart);
  return sections;
}

View history_view(std::span<const HistoryEntry> entries) {
  View view{"History of " + counted(entries.size(), "result"), "neutral",
            "The file has no results yet.", history_notes(entries)};
  if (entries.empty()) return view;
  const auto count = [&](Outcome outcome) {
    return whole(std::ranges::count(entries, outcome, &HistoryEntry::outcome));
  };
  const std::vector<HistoryEntry> alike = comparable(entries);
  view.sentence = formatted("Passed {}, failed {}, undecided {}. The latest verdict is {}.",
                            count(Outcome::pass), count(Outcome::fail), count(Outcome::undecided),
                            name_of(entries.back().outcome));
  if (alike.size() > 1 && view.notes.empty()) view.sentence += " No drift shows above the noise.";
  if (alike.size() < entries.size()) {
    view.notes.push_back(
        {"mixed_history",
         formatted(
             "The charts and warnings leave out {} with another rule, α or metric than the latest.",
             counted(entries.size() - alike.size(), "result"))});
  }
  if (const auto section = score_curve_section(alike)) view.sections.push_back(*section);
  view.sections.push_back(widths_section(alike));
  view.sections.push_back({.id = "history", .title = "Every result", .table = table_of(entries)});
  return view;
}

}  // namespace noisefloor
