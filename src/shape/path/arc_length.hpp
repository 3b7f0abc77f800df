#pragma once

// Distance along a curve, which dashes, trim and the pairing of morphs go by.

#include <span>

#include "shape/cubic.hpp"

namespace anima::detail {

/// A piece of a curve. A straight one is run through evenly, so that `from` and `to` are shares of
/// its length. With no length, it still has its curve's direction.
struct CurvePiece {
  Cubic curve;
  float from = 0;
  float to = 1;

  [[nodiscard]] Vec2 at(float time) const {
    if (!curve.straight()) return curve.at(time);
    return curve.start * (1 - time) + curve.end * time;
  }

  [[nodiscard]] Cubic cubic() const {
    if (from == 0 && to == 1) return curve;
    if (!curve.straight()) return curve.between(from, to);
    return {at(from), at(from), at(to), at(to)};
  }
};

[[nodiscard]] float length_of(const Cubic& curve);

/// The `CurvePiece::to` that lies `distance` along a curve, whose whole length is given.
[[nodiscard]] float time_at(const Cubic& curve, float distance, float whole);

/// What one contour's points enclose; positive if they run clockwise.
[[nodiscard]] double area_of(std::span<const Vec2> contour);

}  // namespace anima::detail
