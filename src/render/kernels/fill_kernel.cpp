#include "render/kernels/fill_kernel.hpp"

namespace anima::detail {
namespace {

void paint_pixel(const Paint& paint, const Canvas& canvas, int x, int y, float coverage) {
  const Color color = color_of_pixel(paint, x, y);
  const float alpha = color.a * coverage;
  auto* bytes = reinterpret_cast<std::uint8_t*>(canvas.pixels + y * canvas.stride + x);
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
