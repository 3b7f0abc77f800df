#pragma once

// The geometry of inverse kinematics, for constrain.hpp: a chain of bones reaches for a point.

#include <anima/core/geometry.hpp>

#include <span>

namespace anima::detail {

/// `v`, turned by the angle whose cosine and sine are `heading`.
[[nodiscard]] constexpr Vec2 turned(Vec2 v, Vec2 heading) {
  return {v.x * heading.x - v.y * heading.y, v.x * heading.y + v.y * heading.x};
}

/// Points `bones`, which lie end to end from the origin and keep their lengths, so that the last
/// ends on `target` or as near as it can. The joints between them bend one way, and all by the same
/// angle where that is enough. Two bones are solved in closed form.
void reach(std::span<Vec2> bones, Vec2 target, bool clockwise);

}  // namespace anima::detail
