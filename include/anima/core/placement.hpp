#pragma once

// Where a figure goes: on a surface for a `DrawList`, or in the world for an `Animator`.

#include <anima/core/color.hpp>
#include <anima/core/geometry.hpp>

namespace anima {

struct Placement {
  Vec2 at{};
  /// Pixels a unit.
  float scale = 1;
  float rotation = 0;
  float opacity = 1;
  /// Mirrors it left to right.
  bool flip = false;
  /// Everything drawn is mixed toward this colour by its alpha, and keeps its own alpha.
  Color tint{0, 0, 0, 0};
  /// The figure fades as one picture, so that its parts do not show through each other.
  bool group = false;

  /// From the figure's units to pixels.
  [[nodiscard]] Affine matrix() const;
  /// The point of the figure that lies on `pixel`, as `Player::part_at` takes it.
  [[nodiscard]] Vec2 to_figure(Vec2 pixel) const { return matrix().inverse() * pixel; }
};

}  // namespace anima
