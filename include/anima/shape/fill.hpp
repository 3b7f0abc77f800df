#pragma once

// The colour or gradient that a `DrawItem` paints the inside of its outline with.

#include <anima/core/color.hpp>

#include <array>
#include <cstdint>
#include <initializer_list>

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

}  // namespace anima
