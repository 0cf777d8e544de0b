#pragma once

#include <functional>
#include <vector>

namespace noisefloor {

/// What a function gives for each element, as a vector.
auto mapped(const auto& elements, const auto& function) {
  std::vector<std::decay_t<decltype(std::invoke(function, *elements.begin()))>> results;
  results.reserve(elements.size());
  for (const auto& element : elements) results.push_back(std::invoke(function, element));
  return results;
}

}  // namespace noisefloor
