#pragma once

// One of the tessellator's ways to cut the core of a shape: it adds no points, and few slivers.

#include <anima/core/geometry.hpp>

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace anima::detail {

using Triangle = std::array<std::uint32_t, 3>;

/// Cuts a polygon by taking off, again and again, the corner with the shortest diagonal.
class EarClipper {
 public:
  /// Replaces `triangles` with clockwise ones that tile a clockwise contour. Widths count
  /// `width_weight` times as much as heights, so a small weight gives level diagonals. False if the
  /// contour crosses itself, or has so many points that a sweep is quicker.
  bool cut(std::span<const Vec2> contour, float width_weight, std::vector<Triangle>& triangles);

 private:
  struct Corner {
    Vec2 at;
    std::uint32_t point = 0;
    bool convex = false;
    /// Of taking it off; infinite if it is no ear.
    float cost = 0;
  };

  [[nodiscard]] std::size_t before(std::size_t i) const { return (i > 0 ? i : left_.size()) - 1; }
  [[nodiscard]] std::size_t after(std::size_t i) const { return i + 1 < left_.size() ? i + 1 : 0; }
  [[nodiscard]] float turn_at(std::size_t i) const;
  [[nodiscard]] float cost_of(std::size_t i, float width_weight) const;

  /// The corners that are still there, in order.
  std::vector<Corner> left_;
};

}  // namespace anima::detail
