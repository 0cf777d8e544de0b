#include "scores/names.hpp"

#include <algorithm>
#include <utility>

namespace noisefloor {
namespace {

/// The shorter first, so that 9 comes before 10.
bool precedes(std::string_view a, std::string_view b) {
  return a.size() == b.size() ? a < b : a.size() < b.size();
}

}  // namespace

Index Names::intern(std::string_view name) {
  if (set_.empty()) {
    if (ascending_.empty() || precedes(ascending_.back(), name)) {
      ascending_.emplace_back(name);
      return size() - 1;
    }
    if (ascending_.back() == name) return size() - 1;
    set_.replace(std::exchange(ascending_, {}));
  }
  // Inserting may move the values, so it must come before begin().
  const auto position = set_.emplace(name).first;
  return static_cast<Index>(position - set_.begin());
}

Index Names::find(std::string_view name) const {
  const auto found =
      set_.empty() ? std::ranges::lower_bound(ascending_, name, precedes) : set_.find(name);
  return found == all().end() || *found != name ? none : static_cast<Index>(found - all().begin());
}

}  // namespace noisefloor
