#pragma once

// Every shape and path is drawn with a `Pen`, which measures, flattens and untangles it.

#include <anima/shape/outline.hpp>

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace anima::detail {

/// The unit vector at an angle: 0 is up, 90 is right. It is exact at the quarters.
[[nodiscard]] Vec2 heading(double degrees);

/// Whether a point is finite, and so is its square.
[[nodiscard]] inline bool is_drawable(Vec2 p) {
  return std::abs(p.x) < 1e18f && std::abs(p.y) < 1e18f;
}

/// Whether a contour's last curve, from `start` to `end`, misses its `first` point only by
/// rounding.
[[nodiscard]] inline bool is_closed(Vec2 first, Vec2 start, Vec2 end) {
  return length(end - first) <= 4e-7f * (length(first) + length(start));
}

/// Draws closed contours, and makes an outline of them.
class Pen {
 public:
  enum class Sampling : std::uint8_t {
    /// 64 points a contour, or one for each curve if that is more.
    sixty_four,
    /// As true, for its size, as 64 points are to a circle.
    as_needed,
  };

  /// Closes the contour before it.
  void move_to(Vec2 point);
  void line_to(Vec2 point);
  void cubic_to(Vec2 leave, Vec2 arrive, Vec2 point);

  /// Follows the unit circle under `frame` between two headings, from where the pen is.
  void arc(const Affine& frame, double from, double to);
  void arc(Vec2 centre, float radius, double from, double to);
  void circle(Vec2 centre, float radius, bool clockwise = true);

  void transform(const Affine& matrix);
  [[nodiscard]] std::size_t curve_count() const { return curves_.size() / 3; }

  /// Empty if a point is not drawable.
  [[nodiscard]] Outline finish(Sampling sampling, FillRule rule = FillRule::nonzero);

 private:
  void close();

  std::vector<Vec2> curves_;
  std::vector<std::uint32_t> ends_;
  Vec2 first_;
  Vec2 at_;
};

}  // namespace anima::detail
