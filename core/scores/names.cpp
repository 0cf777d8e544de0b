#include "scores/names.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"

namespace noisefloor {
namespace {

/// The shorter first, so that 9 comes before 10.
bool precedes(std::string_view a, std::string_view b) {
  return a.size() == b.size() ? a < b : a.size() < b.size();
}

}  // namespace

void Names::write_numbers() const {
  ascending_.resize(std::exchange(unwritten_, 0));
  for (std::size_t at = 0; at < ascending_.size(); ++at) ascending_[at] = std::to_string(at);
}

Index Names::intern(std::string_view name) {
  if (unwritten_ > 0) write_numbers();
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

std::vector<Index> Names::sort() {
  const std::vector<std::string>& names = all();
  std::size_t shared = names.front().size();
  for (const std::string& name : names)
    shared = std::min<std::size_t>(shared,
                                   std::ranges::mismatch(name, names.front()).in1 - name.begin());
  // Numbered ids are in natural order by their length and their next seven bytes, which sort
  // quickly.
  std::vector<std::pair<std::uint64_t, Index>> order(names.size());
  for (Index index = 0; index < order.size(); ++index) {
    const std::string& name = names[index];
    std::uint64_t key = std::min<std::size_t>(name.size(), 255);
    for (std::size_t at = shared; at < shared + 7; ++at)
      key = (key << 8U) | (at < name.size() ? static_cast<unsigned char>(name[at]) : 0U);
    order[index] = {key, index};
  }
  std::sort(order.begin(), order.end(),
            [](const auto& a, const auto& b) { return a.first < b.first; });
  const auto is_before = [&](const auto& a, const auto& b) {
    return natural_less(names[a.second], names[b.second]);
  };
  if (!std::ranges::is_sorted(order, is_before)) std::sort(order.begin(), order.end(), is_before);
  Names sorted;
  sorted.ascending_.reserve(names.size());
  std::vector<Index> moved_to(names.size());
  for (const auto& [key, index] : order) moved_to[index] = sorted.intern(names[index]);
  *this = std::move(sorted);
  return moved_to;
}

Index Names::find(std::string_view name) const {
  if (unwritten_ > 0) write_numbers();
  const auto found =
      set_.empty() ? std::ranges::lower_bound(ascending_, name, precedes) : set_.find(name);
  return found == all().end() || *found != name ? none : static_cast<Index>(found - all().begin());
}

}  // namespace noisefloor
