#include "render/layers/mask_cover.hpp"

#include <algorithm>
#include <cmath>

#include "core/maths.hpp"
#include "render/geometry/placer.hpp"
#include "render/list/traversal.hpp"
#include "shape/cubic.hpp"
#include "shape/outline_access.hpp"

namespace anima::detail {
namespace {

bool edge_may_cross(const MaskShape& shape, const Bounds& box) {
  const OutlineData& outline = OutlineAccess::data(*shape.outline);
  const float margin = outline.error * largest_stretch(shape.matrix) - unseen_sliver;
  const Vec2 centre = (box.min + box.max) / 2;
  const Vec2 half = box.max - centre + Vec2{margin, margin};
  const Affine m = Affine::translate(-centre) * shape.matrix;
  bool crosses = false;
  for_each_side(outline, [&](Vec2 from, Vec2 to) {
    if (crosses) return;
    const Vec2 a = m * from;
    const Vec2 b = m * to;
    const bool passes_by =
        lie_apart(joined({a, a}, {b, b}), {-half, half}) ||
        std::abs(cross(a, b)) > half.x * std::abs(b.y - a.y) + half.y * std::abs(b.x - a.x);
    crosses = !passes_by;
  });
  return crosses;
}

}  // namespace

MaskCover cover_of(const DrawStep& push, const Bounds& box) {
  MaskCover cover = push.invert ? MaskCover::shown : MaskCover::hidden;
  for (const MaskShape& shape : push.mask) {
    if (!may_touch(item_of(shape), box)) continue;
    if (edge_may_cross(shape, box)) {
      cover = MaskCover::partly;
    } else if (shape.outline->contains(shape.matrix.inverse() * ((box.min + box.max) / 2))) {
      return push.invert ? MaskCover::hidden : MaskCover::shown;
    }
  }
  return cover;
}

}  // namespace anima::detail
