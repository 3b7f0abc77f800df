#pragma once

// What the 32-bit and the 1-bit `Rasterizer::draw` share: the kernels and the memory that they
// keep.

#include <anima/render/rasterizer.hpp>

#include <algorithm>
#include <vector>

#include "render/geometry/placer.hpp"
#include "render/kernels/fill_kernel.hpp"
#include "render/layers/layer_painter.hpp"
#include "render/raster/passes.hpp"

namespace anima::detail {

/// All that a `Rasterizer` keeps.
struct RasterState {
  FillKernels kernels = best_fill_kernels();
  Placer placer;
  FillScratch scratch;
  Passes passes;
  /// A strip of a 1-bit surface, before they are dithered.
  std::vector<Grey> greys;
#ifndef ANIMA_WITHOUT_MASKS
  LayerMemory layers;
#endif
};

/// The pixels of a surface that lie in `band`.
[[nodiscard]] inline PixelBox pixels_in(Band band, int width, int height) {
  return {0, std::max(band.top, 0), std::min(width, max_surface_side),
          std::min({band.bottom, height, max_surface_side})};
}

}  // namespace anima::detail
