#include "read/format.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "base/text.hpp"

namespace noisefloor {

std::string signature(std::string_view scheme, std::string_view content) {
  return formatted("{}:{:016x}", scheme, XXH3_64bits(content.data(), content.size()));
}

}  // namespace noisefloor
