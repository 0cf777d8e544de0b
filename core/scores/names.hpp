#pragma once

#include <ankerl/unordered_dense.h>

#include <cstdint>
#include <functional>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/mapped.hpp"

namespace noisefloor {

/// A position in some `Names`.
using Index = std::uint32_t;
constexpr Index none = std::numeric_limits<Index>::max();

/// Distinct strings, numbered in order of arrival, so that columns hold numbers and not text.
class Names {
 public:
  /// "0", "1" and so on, which are written out only once one is looked at.
  static Names numbered(Index count) {
    Names names;
    names.unwritten_ = count;
    return names;
  }

  Index intern(std::string_view name);
  [[nodiscard]] Index find(std::string_view name) const;

  /// `none` gives the empty string.
  std::string_view operator[](Index index) const {
    return index == none ? std::string_view{} : all()[index];
  }

  [[nodiscard]] std::vector<std::string> of(std::span<const Index> indices) const {
    return mapped(indices, [&](Index index) { return std::string((*this)[index]); });
  }

  /// Puts them in natural order, and says where each has gone.
  std::vector<Index> sort();
  [[nodiscard]] Index size() const {
    return unwritten_ > 0 ? unwritten_ : static_cast<Index>(all().size());
  }
  [[nodiscard]] const std::vector<std::string>& all() const {
    if (unwritten_ > 0) write_numbers();
    return set_.empty() ? ascending_ : set_.values();
  }

 private:
  void write_numbers() const;

  struct Hash {
    using is_transparent = void;
    using is_avalanching = void;
    std::uint64_t operator()(std::string_view name) const noexcept {
      return ankerl::unordered_dense::hash<std::string_view>{}(name);
    }
  };

  /// Ids often arrive in order, and then need no hashing. The first that does not moves them all
  /// into the set.
  mutable std::vector<std::string> ascending_;
  mutable Index unwritten_ = 0;
  ankerl::unordered_dense::set<std::string, Hash, std::equal_to<>> set_;
};

}  // namespace noisefloor
