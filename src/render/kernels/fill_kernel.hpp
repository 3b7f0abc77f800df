#pragma once

// The last step of the rasteriser: from placed contours and a paint to pixels. The plain kernels
// declared here run anywhere, and fill_kernel_hwy.cpp has their twins in vectors.

#include <cstddef>
#include <cstdint>
#include <vector>

#include "render/geometry/placer.hpp"
#include "render/kernels/dither.hpp"
#include "render/kernels/workspace.hpp"
#include "render/raster/coverage.hpp"
#include "render/raster/glow.hpp"
#include "render/raster/paint.hpp"

namespace anima::detail {

/// The two kinds of pixel. A paint's `r` goes to an `Rgba`'s first byte, and its `g` to a `Grey`.
using Rgba = std::uint32_t;
using Grey = std::uint8_t;

/// A surface whose numbers have been checked, or the greys of some of a 1-bit surface's rows.
struct Canvas {
  template <class Pixel>
  [[nodiscard]] Pixel* row(int y) const {
    return static_cast<Pixel*>(pixels) + (y - first_row) * stride;
  }

  void* pixels = nullptr;
  std::ptrdiff_t stride = 0;
  int height = 0;
  /// The rows to draw, at the surface's full width.
  PixelBox band;
  /// The row that `pixels` points at.
  int first_row = 0;
  bool grey = false;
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
  decltype(&fill_plain) fill = fill_plain;
  decltype(&fill_glow_plain) glow = fill_glow_plain;
  decltype(&widen_plain) widen = widen_plain;
  decltype(&dither_plain) dither = dither_plain;
  /// How many greys of a 1-bit surface are worth keeping at once. An item is placed again for each
  /// strip that it crosses, which is little of the plain kernel's time and most of a vector one's.
  /// A mask or a group keeps as many pixels.
  int strip_greys = 0;
};

/// The vector kernels sweep a large shape this many rows at a time, counted from the top of the
/// band.
inline constexpr int tile_rows = 8;

/// However few `strip_greys` are.
inline constexpr int min_strip_rows = 8;

/// The fastest that this processor runs.
[[nodiscard]] FillKernels best_fill_kernels();

}  // namespace anima::detail
