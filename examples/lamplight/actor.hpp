#pragma once

// Anything on the hill that a machine animates: where it is, and how it is seen and heard.

#include <algorithm>

#include "camera.hpp"

namespace lamplight {

struct Actor {
  Actor(Figure figure, Vec2 at) : animator(figure), placement{.at = at, .tint = {1, 1, 1, 0}} {}

  /// Its sounds come from the side of the window that it is on.
  Cues update(Game& game, const Camera& camera, Time step) {
    animator.set_reduce_motion(game.reduce_motion);
    animator.move_to(placement);
    const Cues cues = animator.update(step);
    const float side = 2 * camera.show(placement).at.x / view.x - 1;
    game.mixer.play(cues, {.pan = std::clamp(0.6f * side, -1.f, 1.f), .bus = "world"});
    return cues;
  }

  void draw(DrawList& list, const Camera& camera) const {
    list.add(animator, camera.show(placement));
  }

  [[nodiscard]] auto flash() { return from_to(&placement.tint.a, 1.f, 0.f, 250ms); }

  Animator animator;
  Placement placement;
};

}  // namespace lamplight
