#pragma once

// From an item's `Fill` to the colour at a pixel. The fill kernels and the mesh read it.

#include <anima/render/draw_list.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

#include "render/geometry/polygons.hpp"

namespace anima::detail {

/// A channel from 0 to 1 as the nearest of 256 levels.
[[nodiscard]] inline std::uint8_t to_level(float channel) {
  // NOLINTNEXTLINE(bugprone-incorrect-roundings): it is never negative.
  return static_cast<std::uint8_t>(channel * 255 + 0.5F);
}

/// An item's fill as it lies on the surface, with every number made safe.
struct Paint {
  /// `placed` is that of a `PlacedPaint`, which only the fill kernels take.
  enum class Kind : std::uint8_t { invisible, solid, linear, radial, placed };

  /// For an item that has an outline.
  explicit Paint(const DrawItem& item);

  /// How many stops along the gradient a point lies. It is not yet confined to the stops.
  [[nodiscard]] float position(Vec2 point) const {
    const Vec2 p = to_gradient * point;
    return kind == Kind::radial ? std::sqrt(dot(p, p)) : p.y;
  }

  [[nodiscard]] Color color_at(float position) const {
    const float within = confine(position, 0, static_cast<float>(last));
    const int stop = static_cast<int>(within);
    const float share = within - static_cast<float>(stop);
    const Color& a = stops[stop];
    const Color& b = stops[std::min(stop + 1, last)];
    return {a.r + (b.r - a.r) * share, a.g + (b.g - a.g) * share, a.b + (b.b - a.b) * share,
            a.a + (b.a - a.a) * share};
  }

  /// Straight colours from 0 to 1, with the item's opacity in their alpha.
  std::array<Color, 4> stops{};
  /// The index of the last stop.
  int last = 0;
  /// From pixels to a space in which stops are one apart: along y, or out from the origin.
  Affine to_gradient{};
  Kind kind = Kind::invisible;
};

}  // namespace anima::detail
