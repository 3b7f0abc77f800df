#pragma once

// The arithmetic of a `PlacedGradient`, which the list and every back end share.

#include <anima/shape/fill.hpp>
#include <anima/shape/outline.hpp>

#include <cmath>
#include <cstddef>
#include <span>

namespace anima::detail {

inline constexpr std::size_t max_gradient_stops = 64;

/// The gradient as a list keeps it: offsets that rise from 0 to 1, colours from 0 to 1, and a
/// focus only if it is radial, inside its circle. Its stops are written into `room`.
[[nodiscard]] PlacedGradient made_safe(const PlacedGradient& gradient,
                                       std::span<GradientStop, max_gradient_stops> room);

[[nodiscard]] constexpr Color mixed(const Color& a, const Color& b, float share) {
  return {a.r + (b.r - a.r) * share, a.g + (b.g - a.g) * share, a.b + (b.b - a.b) * share,
          a.a + (b.a - a.a) * share};
}

// The rest are for a gradient that was made safe, and that has stops.

/// False if it is all of its last colour.
[[nodiscard]] bool has_extent(const PlacedGradient& gradient);
[[nodiscard]] Color color_at(std::span<const GradientStop> stops, float offset);
/// The `Fill` that looks most like it on this outline.
[[nodiscard]] Fill nearest_fill(const PlacedGradient& gradient, const Outline& outline);

/// From a pixel to an offset along a gradient.
struct GradientSpace {
  GradientSpace() = default;
  /// `matrix` takes the shape's units to pixels.
  GradientSpace(const PlacedGradient& gradient, const Affine& matrix);

  /// It is not confined to the stops.
  [[nodiscard]] float offset_at(Vec2 pixel) const {
    const Vec2 p = from_pixels * pixel;
    return radial ? std::sqrt(dot(p, p)) - lean * p.x : p.x;
  }

  /// To a space in which a linear gradient runs along x from 0 to 1. A radial one has its focus at
  /// the origin there, and its centre along x.
  Affine from_pixels{};
  /// How far the focus is from the centre, in radii.
  float lean = 0;
  bool radial = false;
};

}  // namespace anima::detail
