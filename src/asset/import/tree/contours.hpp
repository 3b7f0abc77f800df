#pragma once

// The outlines of a `Drawing`: vertices with a handle on either side. Unlike a `Path`, contours
// keep every vertex that they are given, so that the keys of a morph pair up.

#include <anima/core/geometry.hpp>

#include <array>
#include <cstddef>
#include <limits>
#include <span>
#include <string>
#include <vector>

#include "shape/cubic.hpp"

namespace anima::detail::art {

/// The handles are points, not offsets.
struct Vertex {
  Vec2 point;
  Vec2 in = point;
  Vec2 out = point;
};

struct Contour {
  std::vector<Vertex> vertices{};
  bool closed = false;

  [[nodiscard]] std::size_t curve_count() const {
    return closed || vertices.empty() ? vertices.size() : vertices.size() - 1;
  }
  [[nodiscard]] Cubic curve(std::size_t index) const;
  /// The curve starts at the last vertex, or makes the first.
  void append(const Cubic& curve);
};

using Contours = std::vector<Contour>;

/// An upright box, which is empty until it is given a point.
struct Box {
  Vec2 min{std::numeric_limits<float>::max(), std::numeric_limits<float>::max()};
  Vec2 max = -min;

  [[nodiscard]] bool empty() const { return !(min.x <= max.x && min.y <= max.y); }
  [[nodiscard]] Vec2 centre() const { return (min + max) / 2; }
  [[nodiscard]] Vec2 size() const { return max - min; }
  /// Clockwise from the top left.
  [[nodiscard]] std::array<Vec2, 4> corners() const {
    return {min, {max.x, min.y}, max, {min.x, max.y}};
  }
  [[nodiscard]] Affine from_unit_square() const { return {size().x, 0, 0, size().y, min.x, min.y}; }
  [[nodiscard]] bool holds(const Box& inner) const;
  [[nodiscard]] Box grown(float margin) const;
  /// The box around this one's corners.
  [[nodiscard]] Box under(const Affine& matrix) const;
  void add(Vec2 point);
  void add(const Box& other);
};

[[nodiscard]] inline Affine linear_part(const Affine& m) { return {m.a, m.b, m.c, m.d, 0, 0}; }
/// The square root of how it multiplies areas.
[[nodiscard]] float mean_scale(const Affine& matrix);
[[nodiscard]] bool is_invertible(const Affine& matrix);
/// Whether it stretches all directions alike, as nearly as can be seen.
[[nodiscard]] bool keeps_circles(const Affine& matrix);

[[nodiscard]] bool is_upright_rectangle(const Contours& contours);
[[nodiscard]] Box box_of(const Contours& contours);
[[nodiscard]] std::size_t count_vertices(const Contours& contours);
void transform(Contours& contours, const Affine& matrix);

/// Clockwise from the left end of the top side. Corners that have a radius have two vertices.
[[nodiscard]] Contour rectangle(const Box& box, Vec2 radii = {});
/// Clockwise from the right.
[[nodiscard]] Contour ellipse(Vec2 centre, Vec2 radii);

/// How far along its tangent the handle of a quarter circle of radius 1 lies.
inline constexpr float circle_handle = 0.5522847f;

/// SVG path data. With `every_side`, even a straight side that closes a contour is written, so that
/// contours of one structure give paths of one structure.
[[nodiscard]] std::string path_data(const Contours& contours, int decimals,
                                    bool every_side = false);

/// With at most so many decimals, and within what the format allows.
[[nodiscard]] std::string short_number(double value, int decimals);

/// How many decimals keep a length within a fifth of `tolerance`.
[[nodiscard]] int decimals_for(double tolerance);

}  // namespace anima::detail::art
