// The leaderboard, and its stability alone for a caller that draws in slices.
#include "api/change_json.hpp"
#include "api/decision.hpp"
#include "api/extras_json.hpp"
#include "api/operations.hpp"
#include "report/views.hpp"

namespace noisefloor {
namespace {

constexpr std::size_t most_listed_ids = 10'000;

struct BoardRequest {
  const Board& board;
  StabilityOptions stability;
  std::uint32_t draws;
  bool all_pairs;
  bool all_ids;
  bool is_brief;
  std::string against;
};

BoardRequest take_request(Workspace& workspace, Request& request) {
  const Estimand& estimand = workspace.load(request, Selection::all);
  require_working(request, estimand);
  const BoardOptions options{request.alpha(), request.choice<Scope>("scope"),
                             request.flag("common"), request.flag("ignore_conflicts"),
                             said_in(request)};
  const std::int64_t draws = *request.count("draws");
  if (std::cmp_greater(draws, limits::draws))
    refuse_option("draws", formatted("There can be at most {} draws.", whole(limits::draws)),
                  "too_large");
  const auto top = request.count("top");
  const bool is_paired = request.chosen("resample") == "paired";
  if (is_paired && request.has("resample") && estimand.scores.are_unpaired)
    refuse_option("resample", "Unpaired runs have no questions to resample together.",
                  "option_does_not_apply");
  StabilityOptions stability{static_cast<std::uint64_t>(*request.count("seed")),
                             is_paired && !estimand.scores.are_unpaired,
                             request.chosen("tie_break") == "published"};
  const bool all_pairs = request.flag("all_pairs");
  const bool all_ids = request.flag("all_ids");
  const bool is_brief = request.flag("brief");
  const std::string against = request.text("against");
  request.finish();
  Loaded& loaded = *workspace.loaded;
  if (!loaded.board || loaded.board->options != options) {
    loaded.stability.reset();
    loaded.board = make_board(estimand, options);
  }
  const Board& board = *loaded.board;
  const auto runs = std::ssize(board.entries);
  if (top && (*top < 1 || *top > runs))
    refuse_option("top", formatted("This must be from 1 to the number of runs, {}.", whole(runs)));
  stability.top =
      static_cast<std::size_t>(top.value_or(std::min<std::int64_t>(runs > 20 ? 10 : 3, runs)));
  return {board,    stability, static_cast<std::uint32_t>(draws), all_pairs, all_ids,
          is_brief, against};
}

/// Earlier draws are kept.
const Stability& drawn(Workspace& workspace, const BoardRequest& asked) {
  std::optional<Stability>& stability = workspace.loaded->stability;
  if (!stability || stability->options() != asked.stability || stability->draws() > asked.draws)
    stability.emplace(asked.board, asked.stability);
  stability->run_until(asked.draws);
  return *stability;
}

/// Gives the names of the runs at some places.
auto names_on(const Board& board) {
  return [&board](const auto& places) {
    return mapped(places, [&](auto at) { return board.name(at); });
  };
}

/// The chance of each rank from the best that was drawn to the worst.
[[gnu::noinline]] Json rank_chances_json(const Stability& stability, std::size_t place,
                                         std::size_t runs) {
  std::size_t first = 0;
  while (stability.chance(place, first) == 0) ++first;
  while (stability.chance(place, runs - 1) == 0) --runs;
  Json::array_t chances;
  chances.reserve(runs - first);
  for (std::size_t redrawn = first; redrawn < runs; ++redrawn)
    chances.emplace_back(stability.chance(place, redrawn));
  return {{"from_rank", first + 1}, {"chances", std::move(chances)}};
}

// Not inlined: an engine would optimise the whole of its large caller for the sake of these loops.
[[gnu::noinline]] Json entry_json(const BoardFindings& findings, std::size_t place, bool is_brief) {
  const auto& [board, audit, stability, all_pairs, against] = findings;
  const Entry& entry = board.entries[place];
  Json json = with_spare_capacity({{"run", entry.run->name}});
  json.update(estimate_json(entry.estimate));
  json.update({{"rank", entry.rank},
               {"best_rank", entry.best_rank},
               {"worst_rank", entry.worst_rank},
               {"chance_first", stability != nullptr ? Json(stability->chance(place, 0)) : Json()},
               {"lacks", entry.lacks},
               {"rank_is_comparable", entry.is_comparable}});
  if (board.is_of_ratings())
    json["rating"] = {
        {"value", entry.estimate.mean}, {"se", entry.se}, {"interval", entry.estimate.interval}};
  if (board.estimand->scores.has_spent()) {
    json["cost"] = cost_json(board.estimand->scores, entry.cost, false);
    json["on_frontier"] = entry.cost ? Json(!entry.beaten_by) : Json();
    json["beaten_by"] =
        entry.beaten_by.transform([&](std::size_t other) { return board.name(other); });
  }
  if (is_brief) return json;
  std::vector<std::size_t> ranks;
  for (const std::uint32_t other : board.alike(place)) {
    if (ranks.empty() || ranks.back() != board.entries[other].rank)
      ranks.push_back(board.entries[other].rank);
  }
  json["indistinguishable_ranks"] = ranks;
  json["rank_chances"] =
      stability != nullptr ? rank_chances_json(*stability, place, board.entries.size()) : Json();
  json["account"] = account_json(*entry.run);
  return json;
}

Json audit_json(const Board& board, const Audit& audit, bool all_ids, Notes& notes) {
  bool is_cut = false;
  const auto listed = [&](std::span<const Index> questions) {
    const bool cuts = !all_ids && questions.size() > most_listed_ids;
    is_cut = is_cut || cuts;
    return ids_json(board.estimand->scores, cuts ? questions.first(most_listed_ids) : questions);
  };
  Json json{{"all_pass", audit.all_pass.size()},
            {"all_fail", audit.all_fail.size()},
            {"all_pass_ids", listed(audit.all_pass)},
            {"all_fail_ids", listed(audit.all_fail)},
            {"detectable_gap", audit.detectable_gap},
            {"detectable_gap_corrected", audit.detectable_gap_corrected},
            {"separating", Json::array()},
            {"identical_runs", mapped(audit.identical, names_on(board))},
            {"leaders", nullptr}};
  json["backward"] = mapped(audit.backward, [&](const BackwardQuestion& it) {
    return Json{{"id", board.estimand->scores.questions[it.question]},
                {"correlation", it.correlation},
                {"p_holm", it.p_holm}};
  });
  for (const auto& [top, questions] : audit.separating) {
    json["separating"].push_back({{"top", top}, {"questions", questions.size()}});
    json["separating"].back()["ids"] = listed(questions);
  }
  if (is_cut) {
    notes.push_back({"ids_cut",
                     formatted("The audit's lists of ids stop at {}. Its counts are whole.",
                               whole(most_listed_ids)),
                     {{"all_ids", "", "List every id"}}});
  }

  if (const auto& leaders = audit.leaders) {
    json["leaders"] = {{"runs", Json::array({board.name(0), board.name(leaders->place)})},
                       {"gap", leaders->gap},
                       {"questions_needed", leaders->questions_needed},
                       {"rough", leaders->is_rough}};
  }
  return json;
}

Json stability_json(const Stability& stability) {
  const StabilityOptions& options = stability.options();
  return {{"draws", stability.draws()},
          {"seed", options.seed},
          {"resample", options.is_paired ? "paired" : "independent"},
          {"tie_break", options.ties_as_published ? "published" : "random"},
          {"normal", stability.is_normal()},
          {"top", options.top},
          {"same_leader", stability.chance(0, 0)},
          {"same_top", stability.same_top()},
          {"same_order", stability.same_order()}};
}

void add_pairs(const Board& board, bool all_pairs, Json& json) {
  Json pairs = Json::array();
  for (const auto& [a, b] : listed_pairs(board, all_pairs)) {
    const PairTest& pair = board.pair(a, b);
    if (!pair.test) continue;
    pairs.push_back({{"a", board.name(a)},
                     {"b", board.name(b)},
                     {"difference", pair.difference},
                     {"questions", pair.questions == 0 ? Json() : Json(pair.questions)},
                     {"test", *pair.test},
                     {"p_value", pair.p},
                     {"p_holm", pair.p_holm}});
  }
  json["pairs"] = std::move(pairs);
  json["untested_pairs"] = Json::array();
  for (const auto& [a, b, reason] : board.untested)
    json["untested_pairs"].push_back(
        {{"a", board.name(a)}, {"b", board.name(b)}, {"reason", reason}});
  json["groups"] = mapped(board.groups.found, names_on(board));
}

Json against_json(const Board& board, const Against& against) {
  const auto counts = [](const RelationCounts& standing) {
    return Json{{"better", standing.better},
                {"worse", standing.worse},
                {"too_close", standing.too_close},
                {"untested", standing.untested}};
  };
  Json others = Json::array();
  for (std::size_t other = 0; other < board.entries.size(); ++other) {
    if (other == against.place || !board.pair_of(other, against.place).test) continue;
    const PairTest& pair = board.pair_of(other, against.place);
    others.push_back({{"run", board.name(other)},
                      {"difference", board.gap(against.place, other)},
                      {"p_value", pair.p},
                      {"p_holm", pair.p_holm},
                      {"p_holm_own", against.p_own[other]}});
  }
  return {{"run", board.name(against.place)},
          {"on_board", counts(against.on_board)},
          {"on_own", counts(against.on_own)},
          {"others", std::move(others)}};
}

std::optional<std::size_t> place_of(const Board& board, const std::string& name) {
  if (name.empty()) return std::nullopt;
  auto found =
      std::ranges::find(board.entries, name, [](const Entry& entry) { return entry.run->name; });
  if (found == board.entries.end()) {
    found = std::ranges::find(board.entries, name,
                              [](const Entry& entry) { return entry.run->numbered_name; });
  }
  for (const auto& [run, reason] : board.unrated) {
    if (run->name == name)
      refuse_option("against", formatted("{} has no rating: {}.", quote(name), reason),
                    "unrated_runs");
  }
  if (found == board.entries.end())
    refuse_option("against", formatted("There is no run {}.", quote(name)), "unknown_run");
  return found - board.entries.begin();
}

}  // namespace

Json answer_leaderboard(Workspace& workspace, Request& request) {
  const BoardRequest asked = take_request(workspace, request);
  const Board& board = asked.board;
  const Audit audit = audit_of(board, asked.stability.top);
  const BoardFindings findings{board, audit, asked.draws > 0 ? &drawn(workspace, asked) : nullptr,
                               asked.all_pairs,
                               place_of(board, asked.against).transform([&](std::size_t place) {
                                 return set_against(board, place);
                               })};
  Json result = with_spare_capacity({{"runs", Json::array()}});
  for (std::size_t at = 0; at < board.entries.size(); ++at) {
    const std::size_t place = board.progress ? *place_of(board, board.progress->steps[at].run) : at;
    result["runs"].push_back(entry_json(findings, place, asked.is_brief));
  }
  result.update(decision_json(board.decision, status_of(board.decision.verdict())));
  result.update({{"questions", board.questions.size()},
                 {"common_questions", board.common_questions},
                 {"scope", board.scope},
                 {"pair_count", board.pairs.size() - board.untested.size()},
                 {"significant_pairs", board.significant_pairs},
                 {"significant_pairs_raw", board.significant_raw}});
  if (!asked.is_brief) add_pairs(board, asked.all_pairs, result);
  result["unrated"] = mapped(board.unrated, [](const UnratedRun& it) {
    return Json{{"run", it.run->name}, {"reason", it.reason}};
  });
  result["groups_complete"] = board.groups.is_complete;
  Notes notes = board.notes;
  if (const auto note =
          asked.draws > 0 ? overstatement_note(board, *findings.stability) : std::nullopt)
    notes.push_back(*note);
  result["audit"] = audit_json(board, audit, asked.all_ids, notes);
  result.update(
      {{"stability", findings.stability != nullptr ? stability_json(*findings.stability) : Json()},
       {"against", findings.against ? against_json(board, *findings.against) : Json()},
       {"progress", findings.progress()},
       {"factors", board.factors.all},
       {"alpha", board.options.alpha},
       {"leader_expected",
        findings.stability != nullptr ? Json(findings.stability->leader_expected()) : Json()},
       {"notes", notes}});
  result.update(workspace.loaded->scores_json());
  if (asked.draws == 0)
    result["notes"].push_back(Note{"no_draws", "With no draws, stability is not estimated."});
  request.present(result,
                  request.wants_rendering() ? board_view(findings) : board_headline(findings));
  return result;
}

Json answer_stability(Workspace& workspace, Request& request) {
  const BoardRequest asked = take_request(workspace, request);
  if (asked.draws == 0) refuse_option("draws", "Stability needs at least one draw.");
  Json result = stability_json(drawn(workspace, asked));
  result["notes"] = Json::array();
  return result;
}

}  // namespace noisefloor
