#pragma once

// The hero: running, jumping and standing on slopes. How it all looks is in assets/fox.toml.

#include "actor.hpp"

namespace lamplight {

class Fox : public Actor {
 public:
  explicit Fox(const Library& library);

  /// Moves it as the buttons say. A cutscene passes none, and may move `placement` itself.
  void steer(const Controls& controls, Time step);
  /// True when the sword comes down.
  bool animate(Game& game, const Camera& camera, Time step);
  /// Throws it away from a point.
  void knock_back(Vec2 from);

  /// A point of its figure, on the hill.
  [[nodiscard]] Vec2 at(Vec2 point) const { return placement.matrix() * point; }

 private:
  void plant_feet();

  Vec2 velocity_;
  float last_x_ = 0;
  bool grounded_ = true;
};

}  // namespace lamplight
