#include "shape/path/frame_outline.hpp"

#include <algorithm>
#include <cmath>

#include "core/spans.hpp"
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
constexpr int max_pieces = 256;

/// Writes the start of each piece, and returns their end. `error` rises to how far they may stray.
Vec2* write_flattened(const Cubic& curve, float tolerance, float& error, Vec2* points) {
  *points++ = curve.start;
  if (curve.straight()) return points;
  const Vec2 early = curve.start - curve.leave * 2 + curve.arrive;
  const Vec2 late = curve.leave - curve.arrive * 2 + curve.end;
  const float bulge = 0.75F * std::sqrt(std::max(dot(early, early), dot(late, late)));
  const int pieces = 1 + static_cast<int>(confine(std::sqrt(bulge / tolerance), 0, max_pieces));
  const float step = 1 / static_cast<float>(pieces);
  const Vec2 linear = (curve.leave - curve.start) * 3;
  for (int i = 1; i < pieces; ++i) {
    const float t = static_cast<float>(i) * step;
    *points++ = curve.start + (linear + (early * 3 + (late - early) * t) * t) * t;
  }
  error = std::max(error, bulge * step * step);
  return points;
}

}  // namespace

OutlineData finish_outline(FillRule rule, float scale, PathScratch& scratch) {
  if (scratch.curves.empty()) return {};
  Bounds hull{scratch.curves.front(), scratch.curves.front()};
  // A box passes over what is not a number, and a sum does not.
  Vec2 sum;
  for (const Vec2 point : scratch.curves) {
    hull = joined(hull, {point, point});
    sum += point;
  }
  if (!is_drawable(hull.min) || !is_drawable(hull.max) || std::isnan(sum.x + sum.y)) return {};
  const Vec2 size = hull.max - hull.min;
  const float tolerance = std::min(size_error * std::max(size.x, size.y), pixel_error / scale);

  std::vector<Vec2>& room = scratch.points;
  std::size_t count = 0;
  float error = 0;
  scratch.point_ends.clear();
  for_each_contour(scratch.curves, scratch.curve_ends, [&](std::span<const Vec2> contour) {
    for (std::size_t i = 0; i < contour.size() / 3; ++i) {
      if (count + max_pieces >= room.size()) room.resize(2 * (count + max_pieces));
      const Vec2* const end = write_flattened(cubic_of(contour, i), tolerance, error, &room[count]);
      count = static_cast<std::size_t>(end - room.data());
    }
    scratch.point_ends.push_back(static_cast<std::uint32_t>(count));
  });

  // The true edge lies within the error of the polygons, and within the hull of its controls.
  const std::span<const Vec2> points(room.data(), count);
  Bounds inner{points.front(), points.front()};
  float furthest_squared = 0;
  for (const Vec2 point : points) {
    inner = joined(inner, {point, point});
    furthest_squared = std::max(furthest_squared, dot(point, point));
  }
  return {.curves = scratch.curves,
          .curve_ends = scratch.curve_ends,
          .points = points,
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
  if (!spans::all_of(path.points, is_drawable)) return false;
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
