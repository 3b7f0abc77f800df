#pragma once

// From the hill's units to the window's pixels.

#include "game.hpp"

namespace lamplight {

struct Camera {
  /// What is `far` times as distant as the fox slides by that much more slowly.
  [[nodiscard]] Placement show(Placement world = {}, float far = 1) const {
    world.at = (world.at - (eye.value() + jolt) / far) * zoom + view / 2;
    world.scale *= zoom;
    return world;
  }

  Spring<Vec2> eye{{5, -2.4f}, {.smooth_time = 350ms}};
  Vec2 jolt;
  /// Pixels a unit.
  float zoom = 56;
};

}  // namespace lamplight
