#pragma once

// A contour as a row of whole curves, for the work at set-up that turns or reverses one.

#include <anima/shape/path.hpp>

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>
#include <vector>

#include "core/spans.hpp"
#include "shape/path/arc_length.hpp"
#include "shape/path/path_access.hpp"

namespace anima::detail {

[[nodiscard]] inline std::vector<Cubic> curves_of(std::span<const Vec2> contour) {
  std::vector<Cubic> curves(contour.size() / 3);
  for (std::size_t i = 0; i < curves.size(); ++i) curves[i] = cubic_of(contour, i);
  return curves;
}

inline void reverse_curves(std::span<Cubic> curves) {
  spans::reverse(curves);
  for (Cubic& curve : curves) curve = {curve.end, curve.arrive, curve.leave, curve.start};
}

/// Whether the largest closed contour runs clockwise.
[[nodiscard]] inline bool runs_clockwise(const PathData& path) {
  double largest = 0;
  for_each_contour(path.points, path.ends, [&](std::span<const Vec2> contour) {
    const double area = is_closed(contour) ? area_of(contour) : 0;
    if (std::abs(area) > std::abs(largest)) largest = area;
  });
  return largest >= 0;
}

/// Each curve starts where the one before it ends, and a closed row ends where it starts.
inline void add_contour(Path& path, std::span<const Cubic> curves, bool closed) {
  path.move_to(curves.front().start);
  for (const Cubic& curve : curves) {
    path.cubic_to(curve.leave, curve.arrive,
                  closed && &curve == &curves.back() ? curves.front().start : curve.end);
  }
  if (closed) path.close();
}

}  // namespace anima::detail
