#pragma once

// What the 32-bit and the 1-bit `Rasterizer::draw` share: the kernels and the memory that they
// keep.

#include <anima/render/rasterizer.hpp>

#include <algorithm>
#include <bit>
#include <vector>

#include "core/tuning.hpp"
#include "render/geometry/placer.hpp"
#include "render/kernels/fill_kernel.hpp"
#include "render/layers/layer_painter.hpp"
#include "render/list/traversal.hpp"
#include "render/raster/passes.hpp"

namespace anima::detail {

/// All that a `Rasterizer` keeps.
struct RasterState {
  /// Each strip places all of an outline again, so one of very many points gets larger strips. The
  /// plain kernels keep to their few rows.
  [[nodiscard]] int strip_pixels(const DrawList& list) const {
    constexpr std::size_t pixels_a_point = 16;
    constexpr std::size_t most_pixels = 1U << 23U;
    if (!tuned_for_crowds || kernels.strip_greys == 0) return kernels.strip_greys;
    auto pixels = static_cast<std::size_t>(kernels.strip_greys);
    for_each_painted(list, [&](const DrawItem& item) {
      pixels = std::max(pixels, pixels_a_point * item.outline->points().size());
    });
    return static_cast<int>(std::bit_ceil(std::min(pixels, most_pixels)));
  }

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
