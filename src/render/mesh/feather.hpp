#pragma once

// The tessellator's first step: from an item's contours to the two rims of its fringe.

#include <vector>

#include "render/geometry/placer.hpp"

namespace anima::detail {

/// A shape's edge as a band, across which its coverage falls to nothing.
class Feather {
 public:
  /// For simple contours. Points are left out as long as the edge strays less than `tolerance`, or
  /// than `share` of the shape's mean thickness if that is less.
  void build(const Contours& contours, float width, float tolerance, float share);

  /// Clockwise around the inside, with heights that `Trapezoids` leaves as they are. Where the
  /// shape is thinner than the band it stops short of the rim opposite, so that no two sides' bands
  /// overlap; past 400 points, or in a build for size, it crosses itself there instead.
  [[nodiscard]] const Polygons& inner() const { return inner_; }
  /// These two have one point for each of the inner ones.
  [[nodiscard]] std::span<const Vec2> outer() const { return outer_; }
  [[nodiscard]] std::span<const Vec2> edge() const { return edge_.points; }
  /// The shape is thinner than the band all over, so the band lies mostly outside it.
  [[nodiscard]] bool thin() const { return thin_; }
  /// At the inner rim: less than 1 for a thin shape.
  [[nodiscard]] float coverage() const { return coverage_; }

 private:
  void place(const Contours& contours);
  void simplify(std::span<const Vec2> contour, float tolerance);
  void sharpen(std::size_t begin, float inset, float outset);
  void offset(float inset, float outset);
  void keep_rims_apart(float inset);

  /// With all its points.
  Polygons placed_;
  Polygons edge_;
  /// Twice the area that each side of the contour being simplified cuts off.
  std::vector<float> cut_off_;
  Polygons inner_;
  std::vector<Vec2> outer_;
  bool thin_ = false;
  float coverage_ = 1;
};

}  // namespace anima::detail
