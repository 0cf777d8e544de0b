
#include <algorithm>
#include <set>
#include <utility>

#include "report/change/views.hpp"
#include "report/extras/views.hpp"
#include "report/views.hpp"

namespace noisefloor {
namespace {

constexpr std::array<std::string_view, 4> relation_names{"better", "worse", "too close to call",
                                                         "not tested"};

std::string span_text(std::size_t first, std::size_t last) {
  return first == last ? std::to_string(first) : formatted("{}–{}", first, last);
}

/// "1–5, 7": the ranks at some places, with the holes kept.
std::string ranks_text(const Board& board, std::span<const std::uint32_t> places) {
  std::vector<std::string> spans;
  for (std::size_t first = 0, last = 0; first < places.size(); first = ++last) {
    while (last + 1 < places.size() && places[last + 1] == places[last] + 1) ++last;
    spans.push_back(span_text(board.entries[places[first]].rank, board.entries[places[last]].rank));
  }
  spans.erase(std::ranges::unique(spans).begin(), spans.end());
  return join(spans, ", ");
}

Section ranking_section(const BoardFindings& findings) {
  const Board& board = findings.board;
  const Units units = units_of(*board.estimand);
  Table table{{"Rank", "Run", capitalised(board.estimand->nouns.score_or()),
               capitalised(interval_label(board.options.alpha)), "Could rank",
               board.is_of_ratings() ? "Battles" : "Questions", "Chance of first",
               "Too close to call against"},
              "rlrrrrrl"};
  if (findings.against) table.marked_row = findings.against->place;
  for (std::size_t place = 0; place < board.entries.size(); ++place) {
    const Entry& entry = board.entries[place];
    const RunEstimate& level = entry.estimate;
    const std::vector<std::uint32_t> others = board.places_where(place, Relation::alike);
    const bool has_untested =
        !board.untested.empty() && !board.places_where(place, Relation::untested).empty();
    table.rows.push_back(
        {std::to_string(entry.rank) + (entry.is_comparable ? "" : "?"), entry.run->name,
         units.level(*level.mean) + (entry.lacks > 0 ? "†" : ""),
         level.interval ? units.levels(*level.interval) : "none",
         span_text(entry.best_rank, entry.worst_rank),
         level.passed
             ? count_text(level, units)
             : (level.questions ? whole(board.is_of_ratings() ? level.answers : *level.questions)
                                : no_value),
         findings.stability != nullptr ? percent(findings.stability->chance(place, 0)) : no_value,
         others.empty() ? (has_untested ? "not tested" : no_value)
                        : ranks_text(board, others) + (has_untested ? "; some not tested" : "")});
  }
  Section section{.id = "ranking", .title = "The board", .table = table};
  section.paragraphs.emplace_back(
      "A run could rank anywhere between those that are surely better and those that are surely "
      "worse. The last column lists ranks. A run that usually comes first can still be too close "
      "to "
      "call, as a lead is called only when luck would rarely explain it.");
  if (board.is_of_ratings())
    section.paragraphs.emplace_back(
        "Ratings are Bradley–Terry's, about a mean of 1,000. A run that is 100 ahead wins 64% of "
        "the time.");
  if (std::ranges::any_of(board.entries, [](const Entry& entry) { return entry.lacks > 0; })) {
    section.paragraphs.push_back(formatted(
        "† did not run all {} questions. ? marks a rank that the questions not run could change.",
        whole(board.questions.size())));
  }
  return section;
}

Section forest_section(const Board& board) {
  const Units units = units_of(*board.estimand);
  Forest forest;
  std::set<std::string> methods;
  const auto leading = board.alike(0);
  for (std::uint32_t place = 0; place < board.entries.size(); ++place) {
    const RunEstimate& level = board.entries[place].estimate;
    forest.rows.push_back(
        {board.name(place),
         level.passed ? count_text(level, units)
                      : units.level(*level.mean) + (level.questions && !board.is_of_ratings()
                                                        ? " on " + whole(*level.questions)
                                                        : ""),
         std::ranges::binary_search(leading, place) ? "headline" : "aside",
         *level.mean * units.scale()});
    if (!level.interval) continue;
    forest.rows.back().interval = units.scaled(*level.interval);
    methods.emplace(name_of(level.interval->method));
  }
  forest.axis =
      formatted("{}{}, {} ({})", capitalised(board.estimand->nouns.score_or()),
                units.is_percent ? " in percent" : "", interval_label(board.options.alpha),
                join(std::vector(methods.begin(), methods.end()), ", "));
  const Scores& scores = board.estimand->scores;
  const char* how = scores.are_unpaired || scores.as<Quantile>() != nullptr
                        ? "on the gap between them"
                        : "question by question";
  return {.id = "forest",
          .title = "Scores",
          .paragraphs = {formatted(
              "Grey runs are surely behind the leader. Pairs are tested {}, so two runs whose "
              "intervals overlap may still differ.",
              board.is_of_ratings() ? "on the gap between their ratings" : how)},
          .forest = forest,
          .is_picture = true};
}

Section matrix_section(const Board& board) {
  Grid grid{
      .axis = "Against the run at this place",
      .legend = {{"b", "the row's run is better"}, {"w", "worse"}, {"e", "too close to call"}}};
  if (!board.untested.empty()) grid.legend.push_back({"u", "not tested"});
  for (std::size_t place = 0; place < board.entries.size(); ++place) {
    grid.labels.push_back(board.name(place));
    std::string& row = grid.rows.emplace_back();
    for (std::size_t other = 0; other < board.entries.size(); ++other) {
      row += std::string_view("bweu ")[std::to_underlying(board.relation(place, other))];
    }
  }
  return {.id = "matrix",
          .title = "Every pair, after Holm's correction",
          .grid = grid,
          .is_picture = true};
}

/// The cells from the shared questions to the test, for the gap from `from` to `to`.
void add_pair_cells(const Board& board, std::size_t from, std::size_t to,
                    std::vector<std::string>& row) {
  const PairTest& pair = board.pair_of(from, to);
  if (!pair.test) {
    row.insert(row.end(), 5, no_value);
    return;
  }
  row.insert(row.end(),
             {units_of(*board.estimand).gap(board.gap(from, to)),
              p_text(pair.p, board.options.alpha), p_text(pair.p_holm, board.options.alpha),
              pair.questions == 0 ? no_value : whole(pair.questions), name_of(*pair.test)});
}

Section against_section(const Board& board, const Against& against) {
  const std::size_t chosen = against.place;
  const auto words = [](Relation relation) {
    return std::string(relation_names.at(std::to_underlying(relation)));
  };
  Table table{{"Run", "Corrected for all pairs", "For its own alone", "Gap", "p alone",
               "Holm p, all pairs", "Holm p, its own", "Questions shared", "Test"},
              "lllrrrrrl"};
  table.marked_row = chosen;
  for (std::size_t place = 0; place < board.entries.size(); ++place) {
    auto& row = table.rows.emplace_back(std::vector{board.name(place)});
    if (place == chosen) {
      row.resize(table.columns.size(), no_value);
      continue;
    }
    row.push_back(words(board.relation(place, chosen)));
    row.push_back(words(board.relation(place, chosen, against.p_own[place])));
    add_pair_cells(board, chosen, place, row);
    row.insert(row.end() - 2, board.pair_of(place, chosen).test
                                  ? p_text(against.p_own[place], board.options.alpha)
                                  : no_value);
  }
  return {.id = "against", .title = "Each run against " + board.name(chosen), .table = table};
}

Section pairs_section(const Board& board, bool all_pairs) {
  Table table{{"From", "To", "Gap", "p alone", "Holm p", "Questions shared", "Test"}, "llrrrrl"};
  for (const auto& [a, b] : listed_pairs(board, all_pairs)) {
    add_pair_cells(board, a, b, table.rows.emplace_back(std::vector{board.name(a), board.name(b)}));
  }
  return {.id = "pairs",
          .title = table.rows.size() == board.pairs.size() ? "Pairs" : "Pairs of neighbours",
          .paragraphs = {formatted(
              "Taken one at a time, {} of {} would seem to differ. After Holm's correction, {} do.",
              whole(board.significant_raw),
              counted(board.pairs.size() - board.untested.size(), "tested pair"),
              whole(board.significant_pairs))},
          .table = table,
          .folded = true};
}

Section groups_section(const Board& board) {
  constexpr std::size_t most_shown = 50;
  const auto& groups = board.groups.found;
  Table table{{"Runs", "Ranks", "Led by"}, "rll"};
  for (const auto& group : std::span(groups).first(std::min(most_shown, groups.size()))) {
    table.rows.push_back(
        {whole(group.size()), ranks_text(board, group), board.name(group.front())});
  }
  Section section{
      .id = "groups",
      .title = formatted("Groups that are too close to call{} ({}{})",
                         board.untested.empty() ? "" : ", or not tested",
                         board.groups.is_complete ? "" : "at least ", whole(groups.size())),
      .paragraphs = {"The runs in a group need not be equal: the questions may simply be too few."},
      .table = table,
      .folded = true};
  if (groups.size() > most_shown)
    section.paragraphs.push_back(
        formatted("The first {} are shown; the JSON has all.", most_shown));
  return section;
}

Section unrated_section(const Board& board) {
  Table table{{"Run", "Why"}, "ll"};
  for (const auto& [run, reason] : board.unrated) table.rows.push_back({run->name, reason});
  return {.id = "unrated", .title = "Runs with no rating", .table = table};
}

Section untested_section(const Board& board) {
  constexpr std::size_t most_shown = 100;
  Table table{{"Run", "Against", "Why"}, "lll"};
  for (const auto& [a, b, reason] : board.untested)
    table.rows.push_back({board.name(a), board.name(b), reason.message});
  Section section{.id = "untested", .title = "Pairs that could not be tested", .table = table};
  abridge(section, most_shown, "pair");
  return section;
}

}  // namespace

View board_view(const BoardFindings& findings) {
  const Board& board = findings.board;
  View view = board_headline(findings);
  view.screen = {45,
                 {{"ranking", 20}, {"unrated", 5}, {"cost", 12}, {"stability", 3}, {"audit", 8}}};
  if (findings.against) view.screen.parts = {{"against", 15}, {"ranking", 15}};
  auto& sections = view.sections;
  if (board.progress) {
    sections = progress_sections(*board.estimand, *board.progress, board.options.alpha);
    if (!findings.against) view.screen.parts.front() = {"progress", 30};
  }
  sections.push_back(ranking_section(findings));
  if (!board.factors.all.empty()) {
    sections.push_back(factors_section(board, board.factors));
    view.screen.parts.insert(view.screen.parts.begin() + 1, {"factors", 12});
  }
  if (findings.against) sections.push_back(against_section(board, *findings.against));
  if (!board.unrated.empty()) sections.push_back(unrated_section(board));
  sections.push_back(forest_section(board));
  if (board.estimand->scores.has_spent()) sections.push_back(frontier_section(board));
  sections.push_back(matrix_section(board));
  if (findings.stability != nullptr)
    sections.push_back(stability_section(board, *findings.stability));
  if (!board.questions.empty() && !board.estimand->scores.are_unpaired)
    sections.push_back(audit_section(findings));
  if (const auto& backward = findings.audit.backward; !backward.empty()) {
    sections.push_back(ids_section("backward", "Worth a look: weaker runs do better on these",
                                   *board.estimand, mapped(backward, &BackwardQuestion::question)));
    sections.back().paragraphs = {
        "That is more than luck, after Holm's correction over all the questions. A wrong key or a "
        "leaked answer would do it, and so would a trait that the stronger runs share."};
    view.screen.parts.push_back({"backward", 2});
  }
  if (!board.untested.empty()) sections.push_back(untested_section(board));
  const auto add_ids = [&](std::string id, std::string title, const std::vector<Index>& questions) {
    if (questions.empty()) return;
    sections.push_back(ids_section(std::move(id), std::move(title), *board.estimand, questions));
    sections.back().folded = true;
  };
  for (const auto& [top, questions] : findings.audit.separating) {
    add_ids(formatted("separating-{}", top), formatted("Questions that separate the top {}", top),
            questions);
  }
  add_ids("all-pass", "Questions that every run passes", findings.audit.all_pass);
  add_ids("all-fail", "Questions that every run fails", findings.audit.all_fail);
  sections.push_back(pairs_section(board, findings.all_pairs));
  sections.push_back(groups_section(board));
  add_accounts(view, mapped(board.entries, &Entry::run), board.notes);
  if (findings.stability != nullptr) {
    if (const auto note = overstatement_note(board, *findings.stability))
      view.notes.push_back(*note);
  }
  return view;
}

}  // namespace noisefloor
