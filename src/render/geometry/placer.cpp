#include "render/geometry/placer.hpp"

#include <cmath>

#include "core/maths.hpp"
#include "render/geometry/clip.hpp"
#include "shape/flatten.hpp"
#include "shape/outline_access.hpp"

namespace anima::detail {
namespace {

/// In pixels: how far an outline's own polygons may stray, and how far their replacements do.
constexpr float max_error = 0.125F;
constexpr float fine_error = 0.06F;
/// Clipping what reaches beyond this rounds so coarsely that its sides may come to cross.
constexpr Bounds trusted{{-1e9F, -1e9F}, {1e9F, 1e9F}};

bool holds(const Bounds& outer, const Bounds& inner) {
  return inner.min.x >= outer.min.x && inner.min.y >= outer.min.y && inner.max.x <= outer.max.x &&
         inner.max.y <= outer.max.y;
}

}  // namespace

Bounds box_under(const Bounds& bounds, const Affine& m) {
  const Vec2 half = (bounds.max - bounds.min) * 0.5F;
  const Vec2 centre = m * (bounds.min + half);
  const Vec2 reach{std::abs(m.a) * half.x + std::abs(m.c) * half.y,
                   std::abs(m.b) * half.x + std::abs(m.d) * half.y};
  // The margin covers rounding, which grows with the numbers.
  const Vec2 margin = reach * 1.0001F + Vec2{0.01F, 0.01F};
  return {centre - margin, centre + margin};
}

bool may_touch(const DrawItem& item, const Bounds& box) {
  const Affine& m = item.matrix;
  const bool finite = m.a * 0 + m.b * 0 + m.c * 0 + m.d * 0 + m.e * 0 + m.f * 0 == 0;
  if (!finite || item.outline == nullptr || item.outline->points().empty()) return false;
  const Bounds own = box_under(item.outline->bounds(), m);
  return !(own.max.x <= box.min.x || own.max.y <= box.min.y || own.min.x >= box.max.x ||
           own.min.y >= box.max.y);
}

Contours Placer::place(const DrawItem& item, const Options& options) {
  const OutlineData& outline = OutlineAccess::data(*item.outline);
  Contours contours{outline.points, outline.point_ends, item.matrix};
  if (outline.error > 0) {
    const float scale = largest_stretch(item.matrix) / options.pixel;
    if (outline.error * scale > max_error) {
      flatten(outline, fine_error / scale, fine_.points, fine_.ends);
      contours = {fine_.points, fine_.ends, item.matrix};
    }
  }
  const Bounds box = box_under(outline.bounds, item.matrix);
  if (outline.simple && holds(options.clip, box)) return contours;

  clip(contours.points, contours.ends, item.matrix, options.clip, placed_);
  bool simple = outline.simple && holds(trusted, box);
  if (!simple) {
    using Inside = Trapezoids::Inside;
    const Inside inside = outline.rule == FillRule::evenodd ? Inside::odd : Inside::nonzero;
    simple = trapezoids_.cut(placed_, inside, options.coarsest_step);
    if (simple) trapezoids_.trace(placed_);
  }
  return {placed_.points, placed_.ends, Affine{}, simple, outline.rule};
}

}  // namespace anima::detail
