#pragma once

#include <functional>
#include <vector>

namespace noisefloor {

/// What a function gives for each element, as a vector.
auto mapped(const auto& elements, const auto& function) {
  std::vector<std::decay_t<decltype(std::invoke(function, *elements.begin()))>> results;
  if constexpr (std::is_same_v<decltype(results), std::vector<double>>) {
    // The one `push_back` that the linker keeps may be the one that was compiled for size.
    results.resize(elements.size());
    auto next = results.begin();
    for (const auto& element : elements) *next++ = std::invoke(function, element);
  } else {
    results.reserve(elements.size());
    for (const auto& element : elements) results.push_back(std::invoke(function, element));
  }
  return results;
}

}  // namespace noisefloor
