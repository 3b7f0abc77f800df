#pragma once

// Where an animator is in the world, and its way to where the game last put it. Sway and bursts in
// world space read it.

#include <anima/core/placement.hpp>

#include <cmath>

namespace anima::detail {

/// From a figure's units to the world's. The origin is in doubles, so that a figure far from the
/// world's own origin moves as smoothly as one near it.
struct WorldPlace {
  /// With no translation.
  Affine turn;
  double x = 0;
  double y = 0;

  /// From the units of a figure that stood at `earlier` to those of one that stands here.
  [[nodiscard]] Affine from(const WorldPlace& earlier) const {
    const Vec2 apart{static_cast<float>(earlier.x - x), static_cast<float>(earlier.y - y)};
    return turn.inverse() * Affine::translate(apart) * earlier.turn;
  }
};

class WorldPath {
 public:
  [[nodiscard]] bool known() const { return known_; }

  void set_goal(const Placement& goal) {
    goal_ = goal;
    known_ = true;
  }
  /// Whether that was a move.
  bool arrive() {
    const bool moved = here_.matrix() != goal_.matrix();
    here_ = goal_;
    return moved;
  }

  /// `share` of the way to the goal, turning the shortest way. A flip happens at the start.
  [[nodiscard]] WorldPlace at(double share) const {
    const auto mix = [&](double from, double to) { return from + (to - from) * share; };
    const double apart = double{goal_.rotation} - here_.rotation;
    const double rotation = here_.rotation + (apart - 360 * std::floor(apart / 360 + 0.5)) * share;
    const Placement turned{.scale = static_cast<float>(mix(here_.scale, goal_.scale)),
                           .rotation = static_cast<float>(rotation),
                           .flip = share > 0 ? goal_.flip : here_.flip};
    return {turned.matrix(), mix(here_.at.x, goal_.at.x), mix(here_.at.y, goal_.at.y)};
  }

 private:
  Placement here_;
  Placement goal_;
  bool known_ = false;
};

}  // namespace anima::detail
