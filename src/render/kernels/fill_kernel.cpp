#include "render/kernels/fill_kernel.hpp"

#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#endif

#include "core/features.hpp"
#include "render/layers/placed_paint.hpp"

namespace anima::detail {
namespace {

/// Moves an 8-bit level toward a colour's channel by `alpha`, and rounds once.
std::uint8_t blend(std::uint8_t level, float channel, float alpha) {
  const float old = static_cast<float>(level) * (1.F / 255);
  return to_level(old + (channel - old) * alpha);
}

/// The colour at the centre of a pixel.
Color color_of_pixel(const Paint& paint, int x, int y) {
  if (paint.kind == Paint::Kind::solid) return paint.stops[0];
  const Vec2 centre{static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F};
  if constexpr (built_with_masks) {
    if (paint.kind == Paint::Kind::placed) return PlacedPaint::of(paint).color_of(centre);
  }
  return paint.color_at(paint.position(centre));
}

#ifdef __wasm_simd128__
// The web package has no room for the Highway kernel. This is the same sum as `blend` on all four
// channels at once, with no call inside it.
[[gnu::flatten]] void paint_rgba(const Paint& paint, Rgba* pixel, int x, int y, float coverage) {
  const Color color = color_of_pixel(paint, x, y);
  const float alpha = color.a * coverage;
  if (alpha == 0) return;
  const v128_t levels =
      wasm_u32x4_extend_low_u16x8(wasm_u16x8_extend_low_u8x16(wasm_v128_load32_zero(pixel)));
  const __f32x4 old = __f32x4(wasm_f32x4_convert_i32x4(levels)) * (1.F / 255);
  const __f32x4 mixed = old + (__f32x4{color.r, color.g, color.b, 1} - old) * alpha;
  // Adding 2^23 leaves the nearest level in each lane's lowest byte.
  const auto rounded = v128_t(mixed * 255 + 0x1p23F);
  wasm_v128_store32_lane(
      pixel, wasm_i8x16_shuffle(rounded, rounded, 0, 4, 8, 12, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0),
      0);
}
#endif

void paint_pixel(const Paint& paint, const Canvas& canvas, int x, int y, float coverage) {
#ifdef __wasm_simd128__
  if (!canvas.grey) return paint_rgba(paint, canvas.row<Rgba>(y) + x, x, y, coverage);
#endif
  const Color color = color_of_pixel(paint, x, y);
  const float alpha = color.a * coverage;
  if (canvas.grey) {
    Grey& grey = canvas.row<Grey>(y)[x];
    grey = blend(grey, color.g, alpha);
    return;
  }
  auto* bytes = reinterpret_cast<std::uint8_t*>(canvas.row<Rgba>(y) + x);
  bytes[0] = blend(bytes[0], color.r, alpha);
  bytes[1] = blend(bytes[1], color.g, alpha);
  bytes[2] = blend(bytes[2], color.b, alpha);
  bytes[3] = blend(bytes[3], 1, alpha);
}

}  // namespace

void fill_plain(const Contours& contours, const Paint& paint, const Canvas& canvas,
                FillScratch& scratch) {
  scratch.coverage.scan(contours, canvas.band, [&](int x, int y, float coverage) {
    paint_pixel(paint, canvas, x, y, coverage);
  });
}

void fill_glow_plain(const Glow& glow, const Paint& paint, const Canvas& canvas) {
  const PixelBox box = glow.pixels(canvas.band);
  for (int y = box.top; y < box.bottom; ++y) {
    for (int x = box.left; x < box.right; ++x) paint_pixel(paint, canvas, x, y, 1);
  }
}

#ifndef ANIMA_HAS_HIGHWAY
FillKernels best_fill_kernels() { return {}; }
#endif

}  // namespace anima::detail
