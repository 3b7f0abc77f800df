#pragma once

// Items land all over a surface, and a large one does not stay in the cache from each to the next.
// So a long list is drawn in passes, each over as many rows as the cache does hold. Bands give the
// same pixels as the whole, so nothing else changes.

#include <anima/render/draw_list.hpp>

#include <span>
#include <vector>

#include "render/raster/item_painter.hpp"

namespace anima::detail {

class Passes {
 public:
  void draw(std::span<const DrawItem> items, const Canvas& canvas, ItemPainter& painter);

 private:
  /// An item, and the first and last rows that it may touch.
  struct Extent {
    const DrawItem* item = nullptr;
    int top = 0;
    int bottom = 0;
  };

  void draw_extents(const Canvas& canvas, int pass_count, ItemPainter& painter);
  void draw_pass(const Canvas& pass, int next_bottom, ItemPainter& painter);

  std::vector<Extent> extents_;
  std::vector<const DrawItem*> chosen_;
};

}  // namespace anima::detail
