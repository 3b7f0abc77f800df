#pragma once

// The mixing function behind an expression's `rand()` and a member's derived knobs. It is part of
// the asset format, and cannot change.

#include <cstdint>

namespace anima::detail {

/// The first output of SplitMix64 from that state.
[[nodiscard]] constexpr std::uint64_t scramble(std::uint64_t bits) {
  bits += 0x9e3779b97f4a7c15;
  bits = (bits ^ bits >> 30U) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27U) * 0x94d049bb133111eb;
  return bits ^ bits >> 31U;
}

}  // namespace anima::detail
