#pragma once

// Lottie's built-in shapes and path modifiers as contours. Each starts where lottie-web starts it
// and runs the same way, since trims and dashes depend on that.

#include "asset/import/tree/contours.hpp"

namespace anima::detail::art::lottie {

/// About the origin, and clockwise. With `round`, it has a rounded one's vertices at any radius.
[[nodiscard]] Contour rectangle_contour(Vec2 size, float radius, bool round);
[[nodiscard]] Contour ellipse_contour(Vec2 size);

struct Star {
  int points = 5;
  /// Of its tips, and of its notches, of which a polygon has none.
  std::array<float, 2> radius{};
  std::array<float, 2> roundness{};
  bool is_polygon = false;
  float rotation = 0;
};

[[nodiscard]] Contour star_contour(const Star& star);

/// A closed contour from the same vertex, the other way round.
[[nodiscard]] Contour reversed(Contour contour);

[[nodiscard]] Contour with_round_corners(const Contour& contour, float radius);

/// With so many vertices, of which those that it lacked lie on its last.
[[nodiscard]] Contour padded(Contour contour, std::size_t count);
[[nodiscard]] Contour mixed(const Contour& from, const Contour& to, float progress);

/// The point that is a share of the curve's length along it.
[[nodiscard]] Vec2 point_along(const Cubic& curve, double share);
[[nodiscard]] double length_of(const Contour& contour);

/// The stretch between two shares of its length. It keeps every curve, with those that lie outside
/// shrunk to its ends, so that one cut can morph into another.
[[nodiscard]] Contour cut_between(const Contour& contour, double from, double to);

}  // namespace anima::detail::art::lottie
