#pragma once

// Draws a `DrawList` into pixels that the caller owns, of 32 bits or of one. It opens no window.

#include <anima/render/draw_list.hpp>

#include <cstdint>
#include <limits>
#include <memory>

namespace anima {

namespace detail {
struct RasterState;
}  // namespace detail

/// The order of a pixel's bytes in memory.
enum class PixelOrder : std::uint8_t { rgba, bgra };

/// The caller's pixels, in premultiplied colour.
struct Surface {
  std::uint32_t* pixels = nullptr;
  int width = 0;
  int height = 0;
  /// Pixels from the start of one row to the next; 0 means `width`. It is negative when rows run
  /// backward through memory, and `pixels` is still the top row.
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

/// The rows of a surface from `top` up to, but not including, `bottom`.
struct Band {
  int top = 0;
  int bottom = (std::numeric_limits<int>::max)();
};

/// Draws a list, anti-aliased, over what a surface already holds. Keep one: it keeps its memory.
///
/// Only the rows of `band` are read or written, and they come out exactly as if the whole surface
/// had been drawn. So threads can share a list and a surface, each with its own band and its own
/// rasteriser. An item whose matrix is not finite is left out.
class Rasterizer {
 public:
  Rasterizer();
  Rasterizer(Rasterizer&& other) noexcept;
  Rasterizer& operator=(Rasterizer&& other) noexcept;
  ~Rasterizer();

  void draw(const DrawList& list, const Surface& surface, Band band = {});

  /// Greys become an ordered dither that is fixed to the surface, so it does not crawl.
  void draw(const DrawList& list, const OneBitSurface& surface, Band band = {});

 private:
  std::unique_ptr<detail::RasterState> state_;
};

}  // namespace anima
