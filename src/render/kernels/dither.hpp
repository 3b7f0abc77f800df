#pragma once

// Between a 1-bit surface's bits and the greys that items are blended in. Eight pixels make a byte
// of bits, the leftmost in its high bit, and eight bytes of greys.

#include <array>
#include <cstdint>

namespace anima::detail {

/// For each row and column of an 8×8 block, the least grey that is white. It is a Bayer matrix
/// spread from 2 to 254, so black and white always dither to themselves.
inline constexpr std::array<std::array<std::uint8_t, 8>, 8> dither_thresholds = [] {
  std::array<std::array<std::uint8_t, 8>, 8> rows{};
  for (int y = 0; y < 8; ++y) {
    for (int x = 0; x < 8; ++x) {
      int rank = 0;
      for (int bit = 0; bit < 3; ++bit) rank = rank * 4 + ((x ^ y) >> bit & 1) * 2 + (y >> bit & 1);
      rows[y][x] = static_cast<std::uint8_t>(rank * 4 + 2);
    }
  }
  return rows;
}();

/// Makes greys of 0 and 255 from `count` bytes of bits.
void widen_plain(const std::uint8_t* bits, int count, std::uint8_t* greys);

/// Makes `count` bytes of the bits of row `y`.
void dither_plain(const std::uint8_t* greys, int count, int y, std::uint8_t* bits);

}  // namespace anima::detail
