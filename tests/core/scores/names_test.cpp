// Checked against a list that is searched from its start.
#include "scores/names.hpp"

#include <algorithm>

#include "stats/resampling/random.hpp"
#include "support.hpp"

namespace noisefloor::testing {

TEST_CASE("names are numbered as they arrive, in order or not") {
  Random random(1);
  for (std::uint32_t in_order = 0; in_order < 40; ++in_order) {
    Names names;
    std::vector<std::string> list;
    const auto place_of = [&](const std::string& name) {
      const auto found = std::ranges::find(list, name);
      return found == list.end() ? none : static_cast<Index>(found - list.begin());
    };
    for (std::uint32_t step = 0; step < 40; ++step) {
      const std::string sought = std::to_string(random.below(30));
      REQUIRE(names.find(sought) == place_of(sought));
      const std::string name = std::to_string(step < in_order ? step * 2 / 3 : random.below(30));
      if (place_of(name) == none) list.push_back(name);
      REQUIRE(names.intern(name) == place_of(name));
    }
    CHECK(names.all() == list);
  }
}

}  // namespace noisefloor::testing
