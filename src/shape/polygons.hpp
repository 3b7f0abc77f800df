#pragma once

// Closed polygons, and the arithmetic on them that shapes and back ends share.

#include <anima/core/geometry.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

namespace anima::detail {

/// Closed contours, one after another; `ends` says where each one stops.
struct Polygons {
  std::vector<Vec2> points;
  std::vector<std::uint32_t> ends;

  void clear() {
    points.clear();
    ends.clear();
  }

  /// Ends the contour that is being added, or drops it if it has too few points to enclose
  /// anything.
  void close() {
    const std::uint32_t begin = ends.empty() ? 0 : ends.back();
    if (points.size() < begin + 3) {
      points.resize(begin);
    } else {
      ends.push_back(static_cast<std::uint32_t>(points.size()));
    }
  }
};

/// Calls `visit(from, to)` with the indices of each side's two points.
template <class Visit>
void for_each_side(std::span<const std::uint32_t> ends, Visit visit) {
  std::uint32_t begin = 0;
  for (const std::uint32_t end : ends) {
    for (std::uint32_t i = begin; i < end; ++i) visit(i, i + 1 < end ? i + 1 : begin);
    begin = end;
  }
}

/// Positive when `b` lies clockwise of `a`.
[[nodiscard]] constexpr float cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }

/// The least box that holds both.
[[nodiscard]] constexpr Bounds joined(const Bounds& a, const Bounds& b) {
  return {{std::min(a.min.x, b.min.x), std::min(a.min.y, b.min.y)},
          {std::max(a.max.x, b.max.x), std::max(a.max.y, b.max.y)}};
}

[[nodiscard]] inline float round_to(float value, float step) {
  return std::floor(value / step + 0.5F) * step;
}

/// Brings `value` into a range. What is not a number becomes `low`.
[[nodiscard]] constexpr float confine(float value, float low, float high) {
  const float raised = value > low ? value : low;
  return raised < high ? raised : high;
}

}  // namespace anima::detail
