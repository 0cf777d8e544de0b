// The two sections of a board that are about its benchmark: the audit, and stability.

#include "report/views.hpp"

namespace noisefloor {
namespace {

std::string leaders_text(const Board& board, const LeaderGap& leaders) {
  const std::string gap = formatted("If the gap of {} between {} and {} were real",
                                    units_of(*board.estimand).size(leaders.gap), board.name(0),
                                    board.name(leaders.place));
  if (!leaders.questions_needed)
    return gap + ", more questions than can be planned would be needed to show it.";
  return formatted(
      "{}, it would take {}{} to show it 80% of the time.{}", gap,
      counted(*leaders.questions_needed, "question"),
      board.scope == Scope::clusters
          ? formatted(", in {} like these,", plural(board.estimand->scores.clusters.noun))
          : "",
      leaders.is_rough ? " That rests on few differences, so it may well take more." : "");
}

Grid ranks_grid(const Board& board, const Stability& stability) {
  Grid grid{
      .axis = "Rank in a resample",
      .legend = {
          {"1", "under 2% of resamples"}, {"2", "2% to 10%"}, {"3", "10% to 30%"}, {"4", "more"}}};
  for (std::size_t place = 0; place < board.entries.size(); ++place) {
    grid.labels.push_back(board.name(place));
    std::string& row = grid.rows.emplace_back();
    for (std::size_t redrawn = 0; redrawn < board.entries.size(); ++redrawn) {
      const double chance = stability.chance(place, redrawn);
      const auto shade = std::ranges::count_if(std::array{0.0, 0.02, 0.1, 0.3},
                                               [&](double edge) { return chance > edge; });
      row += std::string_view(" 1234")[shade];
    }
  }
  return grid;
}

}  // namespace

Section audit_section(const BoardFindings& findings) {
  const auto& [board, audit, stability, all_pairs, against] = findings;
  const Units units = units_of(*board.estimand);
  const auto size = [&](std::optional<double> gap) { return gap ? units.size(*gap) : "none"; };
  Table table{{"", "Finding"}, "lr"};
  table.rows.push_back(
      {"Gap found 80% of the time, in one chosen pair", size(audit.detectable_gap)});
  table.rows.push_back({"The same, corrected for all pairs", size(audit.detectable_gap_corrected)});
  const bool has_gaps = board.estimand->metric.kind != MetricKind::derived;
  if (!has_gaps) table.rows.clear();
  const auto out_of = [](std::size_t count, std::size_t total) {
    return formatted("{} of {}", whole(count), whole(total));
  };
  table.rows.push_back(
      {"Questions that every run passes", out_of(audit.all_pass.size(), board.common_questions)});
  table.rows.push_back(
      {"Questions that every run fails", out_of(audit.all_fail.size(), board.common_questions)});
  for (const auto& [top, questions] : audit.separating) {
    table.rows.push_back({formatted("Questions that separate the top {}", top),
                          out_of(questions.size(), board.questions.size())});
  }
  Section section{.id = "audit",
                  .title = "What the benchmark can show",
                  .paragraphs = {"Those gaps are the medians over neighbours in the top ten."},
                  .table = table};
  if (!has_gaps) section.paragraphs.clear();
  if (audit.leaders) section.paragraphs.push_back(leaders_text(board, *audit.leaders));
  for (const auto& group : audit.identical) {
    const auto names = mapped(group, [&](std::size_t place) { return findings.board.name(place); });
    section.paragraphs.push_back(quote_some(names, 10) +
                                 " have the same result on every question.");
  }
  return section;
}

Section stability_section(const Board& board, const Stability& stability) {
  const StabilityOptions& options = stability.options();

  const bool is_paired = options.is_paired && board.scope != Scope::reruns &&
                         (!board.questions.empty() || board.is_of_ratings());
  Table table{{"In a resample", "Chance"}, "lr"};
  table.rows.push_back({board.name(0) + " comes first", percent(stability.chance(0, 0))});
  if (options.top > 1 && options.top < board.entries.size()) {
    table.rows.push_back(
        {formatted("The top {} are the same runs", options.top), percent(stability.same_top())});
  }
  table.rows.push_back({"The whole order is the same", percent(stability.same_order())});
  const auto expected = stability.leader_expected();
  return {
      .id = "stability",
      .title = "Would the order come out again?",
      .paragraphs =
          {formatted(
               "From {} of the {}, {}, with seed {}. {}Ties are broken {}.",
               counted(stability.draws(), "resample"),
               plural(unit_of(*board.estimand, board.scope)),
               is_paired ? "the same for every run" : "for each run alone", options.seed,
               board.scope != Scope::questions || board.is_of_ratings()
                   ? "Their spread is that of the test. "
                   : (stability.is_normal()
                          ? "With so many questions, they are drawn from the normal distribution. "
                          : ""),
               options.ties_as_published ? "in the published order, which flatters it"
                                         : "at random") +
           (expected
                ? formatted(" On the questions that a resample leaves out, its leader scores {}.",
                            units_of(*board.estimand).level(*expected))
                : "")},
      .table = table,
      .grid = ranks_grid(board, stability)};
}

}  // namespace noisefloor
