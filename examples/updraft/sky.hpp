#pragma once

#include <array>

#include "look.hpp"

namespace updraft {

/// Dusk over hills, behind every screen.
class Sky {
 public:
  Sky();

  /// The stars twinkle as time passes.
  void update(Time step) { time_ += step; }
  void draw(DrawList& list) const;

 private:
  struct Star {
    Vec2 at;
    float size = 0;
    float phase = 0;
  };

  Outline whole_ = Outline::rectangle({{-2, -2}, view + Vec2{2, 2}});
  Outline dot_ = Outline::circle(1);
  std::array<Outline, 3> hills_;
  std::array<Star, 90> stars_;
  Time time_;
};

}  // namespace updraft
