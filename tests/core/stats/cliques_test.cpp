// The cliques are checked against a search of every subset.
#include "stats/multiple/cliques.hpp"

#include "stats/resampling/random.hpp"
#include "support.hpp"

namespace noisefloor::testing {
namespace {

std::vector<Bitset> graph(std::size_t size, const auto& is_edge) {
  std::vector<Bitset> neighbours(size, Bitset(size));
  for (std::size_t b = 0; b < size; ++b) {
    for (std::size_t a = 0; a < b; ++a) {
      if (!is_edge(a, b)) continue;
      neighbours[a].set(b);
      neighbours[b].set(a);
    }
  }
  return neighbours;
}

}  // namespace

TEST_CASE("the maximal cliques are those that a search of every subset finds") {
  constexpr unsigned size = 9;
  Random random(3);
  for (int trial = 0; trial < 30; ++trial) {
    const auto neighbours =
        graph(size, [&](auto, auto) { return random.uniform() < trial / 29.0; });
    std::vector<std::vector<std::uint32_t>> expected;
    for (unsigned subset = 1; subset < (1U << size); ++subset) {
      Bitset members(size);
      for (unsigned vertex = 0; vertex < size; ++vertex) {
        if (((subset >> vertex) & 1U) != 0) members.set(vertex);
      }
      // Every member is joined to all the others, and no outsider is.
      bool is_maximal_clique = true;
      for (unsigned vertex = 0; vertex < size; ++vertex) {
        const int missed =
            std::popcount(subset) - static_cast<int>(count_shared(members, neighbours[vertex]));
        is_maximal_clique = is_maximal_clique && (members.test(vertex) ? missed == 1 : missed > 0);
      }
      if (is_maximal_clique) expected.push_back(members.members());
    }
    std::ranges::sort(expected);
    CHECK(maximal_cliques(neighbours, 4096).found == expected);
  }
}

TEST_CASE("the search stops at its bound, and only then says so") {
  // With only the pairs (2i, 2i + 1) unjoined, 2n vertices have 2^n maximal cliques.
  const auto unpaired = [](std::size_t a, std::size_t b) { return a / 2 != b / 2; };
  CHECK(maximal_cliques(graph(8, unpaired), 16).is_complete);
  const Cliques many = maximal_cliques(graph(120, unpaired), 16);
  CHECK(many.found.size() == 16);
  CHECK_FALSE(many.is_complete);
}

}  // namespace noisefloor::testing
