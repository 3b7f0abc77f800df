#pragma once

#include <vector>

#include "render/geometry/placer.hpp"

namespace anima::detail {

/// A shape's edge as a band, across which its coverage falls to nothing.
class Feather {
 public:
  /// For simple contours. Points that are not needed at a pixel of that size are left out.
  void build(const Contours& contours, float width, float pixel);

  /// Clockwise around the inside, with heights that `Trapezoids` leaves as they are. It crosses
  /// itself where the shape is thinner than the band.
  [[nodiscard]] const Polygons& inner() const { return inner_; }
  /// One point for each of the inner ones.
  [[nodiscard]] std::span<const Vec2> outer() const { return outer_; }
  /// At the inner edge: less than 1 for a shape that is thinner than the band all over.
  [[nodiscard]] float coverage() const { return coverage_; }

 private:
  void simplify(const Contours& contours, float tolerance);
  void turn_clockwise();

  Polygons border_;
  Polygons inner_;
  std::vector<Vec2> outer_;
  float coverage_ = 1;
};

}  // namespace anima::detail
