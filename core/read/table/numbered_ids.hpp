#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.hpp"
#include "scores/names.hpp"

namespace noisefloor {

/// Finds ids such as q123 by their number. In a shuffled file a hash table's every lookup misses
/// the processor's cache twice, and this small table seldom does.
class NumberedIds {
 public:
  /// Where the id's index is kept, which is `none` at first; or null if the id is of another shape.
  [[gnu::always_inline]] Index* slot(std::string_view id) {
    if (!has_stem_) stem_ = id.substr(0, id.find_last_not_of("0123456789") + 1);
    has_stem_ = true;
    if (id.size() <= stem_.size() || id.size() - stem_.size() >= by_length_.size()) return nullptr;
    for (std::size_t at = 0; at < stem_.size(); ++at) {
      if (id[at] != stem_[at]) return nullptr;
    }
    std::size_t number = 0;
    for (const char digit : id.substr(stem_.size())) {
      if (!is_digit(digit)) return nullptr;
      number = (10 * number) + (digit - '0');
    }
    if (number >= most) return nullptr;
    // By its length too, as 7 and 007 are two ids.
    std::vector<Index>& indices = by_length_[id.size() - stem_.size()];
    if (number >= indices.size()) indices.resize(std::min(most, 2 * (number + 1)), none);
    return &indices[number];
  }

 private:
  static constexpr std::size_t most = 1U << 21U;
  std::string stem_;
  bool has_stem_ = false;
  std::array<std::vector<Index>, 10> by_length_;
};

}  // namespace noisefloor
