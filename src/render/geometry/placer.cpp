#include "render/geometry/placer.hpp"

#include <cmath>

#include "core/maths.hpp"
#include "core/tuning.hpp"
#include "render/geometry/clip.hpp"
#include "render/list/traversal.hpp"
#include "shape/flatten.hpp"
#include "shape/outline_access.hpp"
#include "shape/untangle/untangled.hpp"

namespace anima::detail {
namespace {

/// In pixels: how far an outline's own polygons may stray, and how far their replacements do. The
/// first lets a circle's 64 points serve up to a radius of 100 pixels.
constexpr float max_error = 0.125F;
constexpr float fine_error = 0.06F;
/// In pixels: how far untangling may have moved a side, which is a level of 255 in its coverage.
constexpr float max_rounding = 1.F / 256;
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
  return is_painted(item) && !lie_apart(box_under(item.outline->bounds(), item.matrix), box);
}

inline Contours Placer::choose_detail(const DrawItem& item, float pixel) {
  const OutlineData& outline = OutlineAccess::data(*item.outline);
  const Untangled* const untangled = outline.untangled;
  const bool tangled = tuned_for_crowds && untangled != nullptr;
  if (outline.error > 0 || tangled) {
    const float scale = largest_stretch(item.matrix) / pixel;
    const bool too_coarse = outline.error * scale > max_error;
    const bool fated = tangled && !untangled->fates.empty();
    const UntangledPolygons* kept = nullptr;
    if (tangled && !too_coarse) {
      kept = &untangled->coarse;
    } else if (tangled && !fated) {
      kept = untangled->finer(outline, fine_error / scale);
    }
    if (kept != nullptr && kept->error * scale <= max_rounding) {
      return {kept->polygons.points, kept->polygons.ends, item.matrix};
    }
    if (too_coarse) {
      flatten(outline, fine_error / scale, fine_.points, fine_.ends);
      if (fated) apply_fates(untangled->fates, fine_);
      return {fine_.points, fine_.ends, item.matrix, outline.simple || fated, outline.rule};
    }
  }
  return {outline.points, outline.point_ends, item.matrix, outline.simple, outline.rule};
}

Contours Placer::place(const DrawItem& item, const Options& options) {
  const OutlineData& outline = OutlineAccess::data(*item.outline);
  Contours contours = choose_detail(item, options.pixel);
  const bool wants_simple = outline.simple || outline.exact || !options.may_cross;
  if (tuned_for_crowds && wants_simple && !contours.simple) {
    const Untangler::Verdict verdict = untangler_.untangle(
        contours.points, contours.ends, outline.rule,
        untangling_limits(contours.points.size(), Lifetime::long_lived), untangled_);
    contours.simple = verdict == Untangler::Verdict::simple;
    if (verdict == Untangler::Verdict::untangled) {
      contours = {untangled_.points, untangled_.ends, item.matrix};
    }
  }
  const Bounds box = box_under(outline.bounds, item.matrix);
  if (contours.simple == wants_simple && holds(options.clip, box)) return contours;

  clip(contours.points, contours.ends, item.matrix, options.clip, placed_);
  bool simple = contours.simple && holds(trusted, box);
  if (wants_simple && !simple) {
    simple = trapezoids_.cut(placed_, Trapezoids::inside_of(outline.rule), options.coarsest_step);
    if (simple) trapezoids_.trace(placed_);
  }
  // With one object to return, it is made in place.
  contours = {placed_.points, placed_.ends, Affine{}, simple, outline.rule};
  return contours;
}

}  // namespace anima::detail
