#pragma once

#include "look.hpp"

namespace updraft {

/// A dot where the player aims, and a ring that follows it on a spring.
class Cursor {
 public:
  void aim_at(Vec2 point);
  [[nodiscard]] Vec2 aim() const { return aim_; }

  /// The ring gives a little, as for a click.
  void press() { size_.reset(size_.value(), -260); }

  void update(Time step, bool reduce_motion);
  void draw(DrawList& list) const;

 private:
  static constexpr float radius = 13;

  Vec2 aim_ = view / 2;
  Spring<Vec2> place_{aim_};
  Spring<float> size_{radius, {.smooth_time = 120ms, .bounce = 0.4f}};
  Outline dot_ = Outline::circle(2.5f);
  Outline ring_ = *Outline::path(
      "M1 0A1 1 0 0 1-1 0 1 1 0 0 1 1 0M.87 0A.87 .87 0 0 0-.87 0 .87 .87 0 0 0 .87 0");
};

}  // namespace updraft
