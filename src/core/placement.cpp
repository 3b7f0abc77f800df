#include <anima/core/placement.hpp>

#include "core/maths.hpp"

namespace anima {

Affine Placement::matrix() const {
  const Vec2 axis = (rotation == 0 ? Vec2{1, 0} : detail::heading_of(rotation)) * scale;
  const Vec2 across = flip ? -axis : axis;
  return {across.x, across.y, 0 - axis.y, axis.x, at.x, at.y};
}

}  // namespace anima
