// Maximal cliques, by Bron and Kerbosch (1973) with Tomita's pivot (2006, Theoretical Computer
// Science 363). A graph can have exponentially many, so the search is bounded.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "stats/numeric/bitset.hpp"

namespace noisefloor {

struct Cliques {
  std::vector<std::vector<std::uint32_t>> found;  ///< each ascending, and in dictionary order
  bool is_complete = true;
};

/// No vertex may be its own neighbour.
Cliques maximal_cliques(std::span<const Bitset> neighbours, std::size_t most);

}  // namespace noisefloor
