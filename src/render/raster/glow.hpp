#pragma once

// A short cut for halos and highlights, which are most of a figure's pixels. `ItemPainter` tries it
// before it places an outline.

#include <anima/render/draw_list.hpp>

#include "render/raster/coverage.hpp"
#include "render/raster/paint.hpp"

namespace anima::detail {

/// A disc of one colour that fades to nothing at its rim, as halos and highlights do. It has no
/// edge to smooth, so its pixels are worked out from the paint alone.
struct Glow {
  /// Whether the paint would make a glow of a disc, and not one so thin that pixels could miss it.
  [[nodiscard]] static bool suits(const Paint& paint);
  /// Whether the outline is a whole disc around its origin. This looks at every side.
  [[nodiscard]] static bool is_disc(const Outline& outline);

  explicit Glow(const DrawItem& item);

  /// The pixels of `within` whose centres lie in its bounds.
  [[nodiscard]] PixelBox pixels(const PixelBox& within) const;

  Vec2 centre;
  /// Half of its width and height.
  Vec2 reach;
  /// Half of the width of the row through its centre.
  float waist = 0;
  /// How far the middle of a row lies to the right of the one above.
  float slant = 0;
};

}  // namespace anima::detail
