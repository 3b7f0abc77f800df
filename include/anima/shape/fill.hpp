#pragma once

// The colours and gradients that an outline is painted with, and how they meet what is behind.

#include <anima/core/color.hpp>
#include <anima/core/geometry.hpp>

#include <array>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>

namespace anima {

enum class Gradient : std::uint8_t {
  /// From the bottom of the outline's own bounds to the top.
  linear,
  /// From the outline's origin to its furthest point.
  radial,
};

/// One colour, or two to four evenly spaced as a gradient. Gradients mix straight sRGB and alpha,
/// as SVG and a browser canvas do.
struct Fill {
  constexpr Fill() = default;
  constexpr Fill(Color color) : colors{color} {}

  /// Colours past the fourth are left out.
  constexpr Fill(Gradient kind, std::initializer_list<Color> stops) : count(0), gradient(kind) {
    for (const Color& stop : stops) {
      if (count < colors.size()) colors[count++] = stop;
    }
    if (count == 0) count = 1;
  }

  std::array<Color, 4> colors{Color{1, 1, 1, 1}};
  /// How many of `colors` are used. With one, `gradient` means nothing.
  std::uint8_t count = 1;
  Gradient gradient = Gradient::linear;

  friend constexpr bool operator==(const Fill&, const Fill&) = default;
};

struct GradientStop {
  /// From 0 to 1. One that is less than an earlier stop's counts as equal to it.
  float offset = 0;
  Color color{};

  friend constexpr bool operator==(const GradientStop&, const GradientStop&) = default;
};

/// A gradient that is placed by two points in its shape's units, as in SVG. The first and the last
/// colour go on beyond its ends. If the two points are one, it is all of the last colour.
struct PlacedGradient {
  /// A linear one runs from `from` to `to`. A radial one is a circle around `from`, through `to`.
  Gradient kind = Gradient::linear;
  Vec2 from{};
  Vec2 to{1, 0};
  /// Where a radial one starts, if not at its centre. It is kept inside the circle.
  std::optional<Vec2> focus{};
  /// Borrowed until the call that takes the gradient returns. Stops past the 64th are left out.
  std::span<const GradientStop> stops{};
  /// From the units of those points to the shape's, for an ellipse or a slant.
  Affine matrix{};
};

/// How a colour meets what is behind it. `add` is CSS's `plus-lighter`; the rest have CSS's names.
enum class BlendMode : std::uint8_t { normal, add, multiply, screen };

}  // namespace anima
