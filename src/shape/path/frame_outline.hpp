#pragma once

// Outlines that are made from a path for one frame: with no allocation once the scratch has grown,
// and not untangled. The result points into the scratch, and has no points if nothing is drawn.
// `scale` is how many pixels a unit is drawn as, and only chooses how finely curves are cut.

#include <anima/shape/outline.hpp>
#include <anima/shape/path.hpp>

#include "shape/polygons.hpp"

namespace anima::detail {

/// Of one point or more.
[[nodiscard]] inline Bounds hull_of(std::span<const Vec2> points) {
  Bounds box{points.front(), points.front()};
  for (const Vec2 point : points) box = joined(box, {point, point});
  return box;
}

[[nodiscard]] OutlineData fill_outline(const PathData& path, FillRule rule, float scale,
                                       PathScratch& scratch);

/// Part of `strokes`.
[[nodiscard]] OutlineData stroke_outline(const PathData& path, const Stroke& stroke, float scale,
                                         PathScratch& scratch);

/// The last step of both: measures and flattens the closed contours in `scratch.curves`.
[[nodiscard]] OutlineData finish_outline(FillRule rule, float scale, PathScratch& scratch);

/// Whether the filled path covers a point. It takes no memory.
[[nodiscard]] bool fill_contains(const PathData& path, FillRule rule, Vec2 point);

}  // namespace anima::detail
