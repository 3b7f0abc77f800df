#pragma once

// What one side or curve adds to the winding around a point, for hit tests that keep no outline.

#include <algorithm>

#include "shape/cubic.hpp"

namespace anima::detail {

/// 1 or -1 if the side crosses the level line to the right of the point.
[[nodiscard]] inline int winding_of(Vec2 from, Vec2 to, Vec2 point) {
  if ((from.y <= point.y) == (to.y <= point.y)) return 0;
  const float x = from.x + (to.x - from.x) * ((point.y - from.y) / (to.y - from.y));
  if (!(x > point.x)) return 0;
  return to.y > from.y ? 1 : -1;
}

/// A curve counts as its chord once the point is outside the box of its controls.
[[nodiscard]] inline int winding_of(const Cubic& c, Vec2 point, int halvings = 10) {
  const auto [left, right] = std::minmax({c.start.x, c.leave.x, c.arrive.x, c.end.x});
  const auto [top, bottom] = std::minmax({c.start.y, c.leave.y, c.arrive.y, c.end.y});
  const bool near_by = point.x >= left && point.x <= right && point.y >= top && point.y <= bottom;
  if (!near_by || halvings == 0 || c.straight()) return winding_of(c.start, c.end, point);
  return winding_of(c.between(0, 0.5F), point, halvings - 1) +
         winding_of(c.between(0.5F, 1), point, halvings - 1);
}

}  // namespace anima::detail
