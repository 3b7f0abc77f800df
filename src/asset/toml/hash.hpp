#pragma once

// The hash of a name. `rand()` is built from it, so it is part of the asset format and cannot
// change.

#include <cstdint>
#include <string_view>

#include "core/scramble.hpp"

namespace anima::detail {

/// 64-bit FNV-1a.
[[nodiscard]] constexpr std::uint64_t hash_text(std::string_view text) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const char byte : text) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
  return hash;
}

}  // namespace anima::detail
