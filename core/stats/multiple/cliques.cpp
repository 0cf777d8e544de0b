#include "stats/multiple/cliques.hpp"

#include <algorithm>

namespace noisefloor {
namespace {

/// Vertices weighed as pivots. Dead ends alone could otherwise take exponential time.
constexpr std::size_t most_steps = 20'000'000;

struct Search {
  std::span<const Bitset> neighbours;
  std::size_t most;
  Cliques cliques{};
  std::vector<std::uint32_t> clique{};
  std::size_t steps = 0;

  void extend(Bitset candidates, Bitset excluded) {
    const std::size_t size_before = clique.size();
    const std::vector<std::uint32_t> open = candidates.members();
    std::vector<std::uint32_t> pivots = excluded.members();
    pivots.insert(pivots.end(), open.begin(), open.end());
    steps += pivots.size();
    if (steps > most_steps || (pivots.empty() && cliques.found.size() == most)) {
      cliques.is_complete = false;
      return;
    }
    if (pivots.empty()) {
      std::ranges::sort(cliques.found.emplace_back(clique));
      return;
    }
    std::uint32_t pivot = pivots.front();
    std::uint32_t most_covered = 0;
    std::vector<std::uint32_t> universal;
    for (const std::uint32_t vertex : pivots) {
      const std::uint32_t covered = count_shared(candidates, neighbours[vertex]);
      if (covered > most_covered) std::tie(pivot, most_covered) = std::pair(vertex, covered);
      if (covered + 1 == open.size() && candidates.test(vertex)) universal.push_back(vertex);
    }
    // A candidate joined to all the others is in every clique from here. Taking all such at once
    // keeps a large group from costing a level for each member.
    for (const std::uint32_t vertex : universal) {
      clique.push_back(vertex);
      candidates.reset(vertex);
      excluded = excluded & neighbours[vertex];
    }
    if (universal.empty()) {
      branch(open, pivot, candidates, excluded);
    } else {
      extend(candidates, excluded);
    }
    clique.resize(size_before);
  }

  void branch(std::span<const std::uint32_t> open, std::uint32_t pivot, Bitset& candidates,
              Bitset& excluded) {
    for (const std::uint32_t vertex : open) {
      if (neighbours[pivot].test(vertex) || !cliques.is_complete) continue;
      clique.push_back(vertex);
      extend(candidates & neighbours[vertex], excluded & neighbours[vertex]);
      clique.pop_back();
      candidates.reset(vertex);
      excluded.set(vertex);
    }
  }
};

}  // namespace

Cliques maximal_cliques(std::span<const Bitset> neighbours, std::size_t most) {
  Search search{neighbours, most};
  Bitset all(neighbours.size());
  for (std::size_t vertex = 0; vertex < neighbours.size(); ++vertex) all.set(vertex);
  search.extend(all, Bitset(neighbours.size()));
  std::ranges::sort(search.cliques.found);
  return search.cliques;
}

}  // namespace noisefloor
