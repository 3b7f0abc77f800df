#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "render/geometry/placer.hpp"
#include "render/kernels/workspace.hpp"
#include "render/raster/coverage.hpp"
#include "render/raster/glow.hpp"
#include "render/raster/paint.hpp"

namespace anima::detail {

/// A surface whose numbers have been checked. A paint's `r` goes to a pixel's first byte.
struct Canvas {
  std::uint32_t* pixels = nullptr;
  std::ptrdiff_t stride = 0;
  int height = 0;
  /// The rows to draw, at the surface's full width.
  PixelBox band;
};

/// The memory that the kernels keep.
struct FillScratch {
  Coverage coverage;
#ifdef ANIMA_HAS_HIGHWAY
  Workspace workspace;
#endif
};

/// Blends `paint` over the canvas wherever `contours` cover it.
void fill_plain(const Contours& contours, const Paint& paint, const Canvas& canvas,
                FillScratch& scratch);
void fill_glow_plain(const Glow& glow, const Paint& paint, const Canvas& canvas);

struct FillKernels {
  /// For simple contours only.
  decltype(&fill_plain) simple = fill_plain;
  decltype(&fill_glow_plain) glow = fill_glow_plain;
};

/// The fastest that this processor runs.
[[nodiscard]] FillKernels best_fill_kernels();

/// Moves an 8-bit level toward a colour's channel by `alpha`, and rounds once.
[[nodiscard]] inline std::uint8_t blend(std::uint8_t level, float channel, float alpha) {
  const float old = static_cast<float>(level) * (1.F / 255);
  return to_level(old + (channel - old) * alpha);
}

/// The colour at the centre of a pixel.
[[nodiscard]] inline Color color_of_pixel(const Paint& paint, int x, int y) {
  if (paint.kind == Paint::Kind::solid) return paint.stops[0];
  const Vec2 centre{static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F};
  return paint.color_at(paint.position(centre));
}

}  // namespace anima::detail
