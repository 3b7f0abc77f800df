#pragma once

#include <anima/render/draw_list.hpp>

#include <cstdint>

namespace anima {

/// The order of a pixel's bytes in memory.
enum class PixelOrder : std::uint8_t { rgba, bgra };

/// The caller's pixels, in premultiplied colour.
struct Surface {
  std::uint32_t* pixels = nullptr;
  int width = 0;
  int height = 0;
  /// Pixels from the start of one row to the next; 0 means `width`.
  int stride = 0;
  PixelOrder order = PixelOrder::rgba;
};

/// The caller's 1-bit pixels: eight to a byte, the leftmost in the high bit, set for white.
struct OneBitSurface {
  std::uint8_t* bits = nullptr;
  int width = 0;
  int height = 0;
  /// Bytes from the start of one row to the next; 0 means as few as hold `width`.
  int stride = 0;
};

/// Draws a list over what a surface already holds.
class Rasterizer {
 public:
  void draw(const DrawList& list, const Surface& surface);
  void draw(const DrawList& list, const OneBitSurface& surface);
};

}  // namespace anima
