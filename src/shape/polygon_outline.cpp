// Outlines of straight sides. A game may make these every frame, so they skip the `Pen`.

#include <anima/shape/outline.hpp>

#include <algorithm>
#include <cmath>

#include "core/spans.hpp"
#include "shape/pen.hpp"
#include "shape/untangle/untangled.hpp"

namespace anima {

Outline Outline::polygon(std::span<const Vec2> corners, FillRule rule) {
  Outline outline;
  outline.set_polygon(corners, rule);
  if (!outline.points().empty()) detail::untangle(outline, detail::Lifetime::frame);
  return outline;
}

// `corners` may be this outline's own points, so each is read before its place is written.
void Outline::set_polygon(std::span<const Vec2> corners, FillRule rule) {
  data_ = {};
  untangled_.reset();
  if (!spans::all_of(corners, detail::is_drawable)) return;
  // The polygon's points, then three for each side as a curve.
  if (owned_points_.size() < 4 * corners.size()) owned_points_.resize(4 * corners.size());
  Vec2* const points = owned_points_.data();
  std::uint32_t count = 0;
  for (const Vec2 corner : corners) {
    if (count == 0 || corner != points[count - 1]) points[count++] = corner;
  }
  if (count < 2) return;
  if (detail::is_closed(points[0], points[count - 2], points[count - 1])) --count;

  Vec2* const curves = points + count;
  Bounds box{points[0], points[0]};
  float furthest_squared = 0;
  for (std::uint32_t i = 0; i < count; ++i) {
    const Vec2 p = points[i];
    curves[3 * i] = curves[3 * i + 1] = p;
    curves[3 * i + 2] = points[i + 1 < count ? i + 1 : 0];
    box = detail::joined(box, {p, p});
    furthest_squared = std::max(furthest_squared, dot(p, p));
  }
  owned_ends_.resize(2);
  owned_ends_[0] = count;
  owned_ends_[1] = 3 * count;
  data_ = {.curves = {curves, 3 * count},
           .curve_ends = {&owned_ends_[1], 1},
           .points = {points, count},
           .point_ends = {owned_ends_.data(), 1},
           .bounds = box,
           .radius = std::sqrt(furthest_squared),
           .rule = rule};
}

}  // namespace anima
