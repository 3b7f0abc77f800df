#include "shape/path/frame_outline.hpp"

#include <algorithm>
#include <cmath>

#include "shape/path/path_access.hpp"
#include "shape/path/winding.hpp"
#include "shape/pen.hpp"
#include "shape/polygons.hpp"

namespace anima::detail {
namespace {

/// How far sides may stray from the curves: in pixels, just under what `Placer` would cut again,
/// and as a share of the outline's size, for a list that is not in pixels.
constexpr float pixel_error = 0.1F;
constexpr float size_error = 2e-3F;
constexpr float max_pieces = 256;

/// Appends the start of each piece, and returns how far the pieces may stray.
float append_flattened(const Cubic& curve, float tolerance, std::vector<Vec2>& points) {
  points.push_back(curve.start);
  if (curve.straight()) return 0;
  const Vec2 early = curve.start - curve.leave * 2 + curve.arrive;
  const Vec2 late = curve.leave - curve.arrive * 2 + curve.end;
  const float bulge = 0.75F * std::sqrt(std::max(dot(early, early), dot(late, late)));
  if (bulge <= tolerance) return bulge;
  const int pieces = 1 + static_cast<int>(confine(std::sqrt(bulge / tolerance), 1, max_pieces));
  const float step = 1 / static_cast<float>(pieces);
  const Vec2 linear = (curve.leave - curve.start) * 3;
  for (int i = 1; i < pieces; ++i) {
    const float t = static_cast<float>(i) * step;
    points.push_back(curve.start + (linear + (early * 3 + (late - early) * t) * t) * t);
  }
  return bulge * step * step;
}

}  // namespace

OutlineData finish_outline(FillRule rule, float scale, PathScratch& scratch) {
  if (scratch.curves.empty() || !std::ranges::all_of(scratch.curves, is_drawable)) return {};
  const Bounds hull = hull_of(scratch.curves);
  const Vec2 size = hull.max - hull.min;
  const float tolerance = std::min(size_error * std::max(size.x, size.y), pixel_error / scale);

  scratch.points.clear();
  scratch.point_ends.clear();
  float error = 0;
  for_each_contour(scratch.curves, scratch.curve_ends, [&](std::span<const Vec2> contour) {
    for (std::size_t i = 0; i < contour.size() / 3; ++i) {
      error = std::max(error, append_flattened(cubic_of(contour, i), tolerance, scratch.points));
    }
    scratch.point_ends.push_back(static_cast<std::uint32_t>(scratch.points.size()));
  });

  // The true edge lies within the error of the polygons, and within the hull of its controls.
  const Bounds inner = hull_of(scratch.points);
  float furthest_squared = 0;
  for (const Vec2 point : scratch.points) {
    furthest_squared = std::max(furthest_squared, dot(point, point));
  }
  return {.curves = scratch.curves,
          .curve_ends = scratch.curve_ends,
          .points = scratch.points,
          .point_ends = scratch.point_ends,
          .bounds = {{std::max(inner.min.x - error, hull.min.x),
                      std::max(inner.min.y - error, hull.min.y)},
                     {std::min(inner.max.x + error, hull.max.x),
                      std::min(inner.max.y + error, hull.max.y)}},
          .radius = std::sqrt(furthest_squared),
          .error = error,
          .rule = rule};
}

OutlineData fill_outline(const PathData& path, FillRule rule, float scale, PathScratch& scratch) {
  scratch.curves.clear();
  scratch.curve_ends.clear();
  for_each_contour(path.points, path.ends, [&](std::span<const Vec2> contour) {
    scratch.curves.insert(scratch.curves.end(), contour.begin(), contour.end());
    if (!is_closed(contour)) {
      scratch.curves.push_back(contour.back());
      scratch.curves.push_back(contour.front());
    }
    scratch.curve_ends.push_back(static_cast<std::uint32_t>(scratch.curves.size()));
  });
  return finish_outline(rule, scale, scratch);
}

bool fill_contains(const PathData& path, FillRule rule, Vec2 point) {
  if (!std::ranges::all_of(path.points, is_drawable)) return false;
  int winding = 0;
  for_each_contour(path.points, path.ends, [&](std::span<const Vec2> contour) {
    for (std::size_t i = 0; i < contour.size() / 3; ++i) {
      winding += winding_of(cubic_of(contour, i), point);
    }
    if (!is_closed(contour)) winding += winding_of(contour.back(), contour.front(), point);
  });
  return (rule == FillRule::evenodd ? winding % 2 : winding) != 0;
}

}  // namespace anima::detail
