#pragma once

// The ground that is walked on, its ledges, and the sky and the trees behind it.

#include <vector>

#include "camera.hpp"

namespace lamplight {

class Hill {
 public:
  static constexpr float start = -2;
  static constexpr float end = 60;

  explicit Hill(const Library& library);

  /// The height of the first thing to stand on at or below `from`. Up is negative.
  [[nodiscard]] static float floor_under(Vec2 from);
  [[nodiscard]] static float ground(float x);

  void update(Time step, bool reduce_motion);
  /// `dawn` runs from 0, at night, to 1.
  void draw(DrawList& list, const Camera& camera, float dawn) const;

 private:
  Outline sky_ = Outline::rectangle({{}, view});
  Outline disc_ = Outline::circle(1);
  std::vector<Outline> ranges_;
  Outline earth_;
  Outline grass_;
  std::vector<Player> pines_;
};

}  // namespace lamplight
