// Searching sixteen bytes at a time. The compiler's vector type becomes WebAssembly SIMD, SSE or
// NEON, all of them little-endian.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#endif

namespace noisefloor {

using Bytes16 = signed char __attribute__((vector_size(16)));

/// A bit for each byte that is set.
inline std::uint32_t bits_of(Bytes16 matches) {
#ifdef __wasm_simd128__
  return wasm_i8x16_bitmask(std::bit_cast<v128_t>(matches));
#else
  // The product gathers each byte's top bit in the highest byte.
  const auto gather = [](std::uint64_t half) {
    return static_cast<std::uint32_t>(((half & 0x8080808080808080U) * 0x0002040810204081U) >> 56U);
  };
  const auto [low, high] = std::bit_cast<std::array<std::uint64_t, 2> >(matches);
  return gather(low) | (gather(high) << 8U);
#endif
}

inline Bytes16 bytes_at(const char* at) {
  Bytes16 bytes;
  std::memcpy(&bytes, at, sizeof bytes);
  return bytes;
}

/// The first byte from `at` for which `matches` holds. One must: a `TextStream` ends its buffer
/// with a zero byte, and pads it so that reading past that is safe.
inline const char* scan(const char* at, const auto& matches) {
  for (;; at += sizeof(Bytes16)) {
    if (const std::uint32_t found = bits_of(matches(bytes_at(at))))
      return at + std::countr_zero(found);
  }
}

}  // namespace noisefloor
