#include "render/kernels/fill_kernel.hpp"

#include "core/features.hpp"
#include "render/kernels/wasm_pixels.hpp"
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

void paint_pixel(const Paint& paint, const Canvas& canvas, int x, int y, float coverage) {
  const Color color = color_of_pixel(paint, x, y);
  const float alpha = color.a * coverage;
  if (canvas.grey) {
    Grey& grey = canvas.row<Grey>(y)[x];
    grey = blend(grey, color.g, alpha);
    return;
  }
#ifdef __wasm_simd128__
  wasm::blend(canvas.row<Rgba>(y) + x, color, alpha);
#else
  auto* bytes = reinterpret_cast<std::uint8_t*>(canvas.row<Rgba>(y) + x);
  bytes[0] = blend(bytes[0], color.r, alpha);
  bytes[1] = blend(bytes[1], color.g, alpha);
  bytes[2] = blend(bytes[2], color.b, alpha);
  bytes[3] = blend(bytes[3], 1, alpha);
#endif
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
    int x = box.left;
#ifdef __wasm_simd128__
    if (!canvas.grey) x = wasm::blend_glow(canvas.row<Rgba>(y), x, box.right, y, paint);
#endif
    for (; x < box.right; ++x) paint_pixel(paint, canvas, x, y, 1);
  }
}

#ifndef ANIMA_HAS_HIGHWAY
FillKernels best_fill_kernels() { return {}; }
#endif

}  // namespace anima::detail
