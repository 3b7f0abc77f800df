#pragma once

// Draws a list that has masks, groups, blends or placed gradients, in 32 bits or in greys. A layer
// takes time only for the pixels of its own box, and memory for a strip of rows.

#include <cstddef>
#include <vector>

#include "render/layers/layer_plan.hpp"
#include "render/raster/passes.hpp"

namespace anima::detail {

/// What a rasteriser keeps for layers.
struct LayerMemory {
  /// For one depth of nesting.
  struct Level {
    std::vector<Rgba> pixels;
    std::vector<Grey> mask;
  };

  LayerPlan plan;
  std::vector<Level> levels;
};

/// For a list whose `memory.plan` has been made. A strip has about `strip_pixels`, and at least a
/// few rows.
void paint_layers(const DrawList& list, const Canvas& canvas, int strip_pixels, LayerMemory& memory,
                  ItemPainter& painter, Passes& passes);

}  // namespace anima::detail
