// A 1-bit surface is drawn a few rows at a time: its bits are widened to greys, the whole list is
// blended over them, and they are dithered back. Layers so mix as they do in colour.

#include <anima/render/rasterizer.hpp>

#include <cstddef>

#include "render/list/traversal.hpp"
#include "render/raster/raster_state.hpp"

namespace anima {
namespace detail {
namespace {

constexpr int strip_rows = 8;

/// An 8×8 Bayer matrix, spread from 2 to 254: black and white always dither to themselves.
constexpr int threshold(int x, int y) {
  int rank = 0;
  for (int bit = 0; bit < 3; ++bit) rank = rank * 4 + ((x ^ y) >> bit & 1) * 2 + (y >> bit & 1);
  return rank * 4 + 2;
}

void widen(const std::uint8_t* bits, int width, std::uint8_t* greys) {
  for (int x = 0; x < width; ++x) greys[x] = (bits[x / 8] << x % 8 & 0x80) != 0 ? 255 : 0;
}

void dither(const std::uint8_t* greys, int width, int y, std::uint8_t* bits) {
  std::array<int, 8> thresholds{};
  for (int x = 0; x < 8; ++x) thresholds[x] = threshold(x, y);
  for (int x = 0; x < width; ++x) {
    const int bit = 0x80 >> x % 8;
    const int white = greys[x] >= thresholds[x % 8] ? bit : 0;
    bits[x / 8] = static_cast<std::uint8_t>((bits[x / 8] & ~bit) | white);
  }
}

void blend_list(const DrawList& list, const PixelBox& strip, const Bounds& clip,
                RasterState& state) {
  for_each_painted(list, [&](const DrawItem& item) {
    if (!may_touch(item, strip.bounds())) return;
    const Paint paint(item);
    if (paint.kind == Paint::Kind::invisible) return;
    const Contours contours = state.placer.place(item, {.clip = clip});
    state.scratch.coverage.scan(contours, strip, [&](int x, int y, float coverage) {
      const Color color = color_of_pixel(paint, x, y);
      const float luma = 0.2126F * color.r + 0.7152F * color.g + 0.0722F * color.b;
      std::uint8_t& grey = state.greys[(y - strip.top) * strip.right + x];
      grey = blend(grey, luma, color.a * coverage);
    });
  });
}

}  // namespace
}  // namespace detail

void Rasterizer::draw(const DrawList& list, const OneBitSurface& surface, Band band) {
  using namespace detail;
  const PixelBox rows = pixels_in(band, surface.width, surface.height);
  if (surface.bits == nullptr || rows.right <= 0 || rows.bottom <= rows.top) return;
  const int row_bytes = (surface.width - 1) / 8 + 1;
  const std::ptrdiff_t stride = surface.stride == 0 ? row_bytes : surface.stride;
  if (stride < row_bytes && stride > -row_bytes) return;
  if (!state_) *this = Rasterizer();

  const int width = rows.right;
  const Bounds clip = pixels_in({}, surface.width, surface.height).bounds();
  state_->greys.resize(static_cast<std::size_t>(width) * strip_rows);
  for (int top = rows.top; top < rows.bottom; top += strip_rows) {
    const PixelBox strip{0, top, width, std::min(top + strip_rows, rows.bottom)};
    const auto greys = [&](int y) { return state_->greys.data() + (y - top) * width; };
    for (int y = top; y < strip.bottom; ++y) widen(surface.bits + y * stride, width, greys(y));
    blend_list(list, strip, clip, *state_);
    for (int y = top; y < strip.bottom; ++y) dither(greys(y), width, y, surface.bits + y * stride);
  }
}

}  // namespace anima
