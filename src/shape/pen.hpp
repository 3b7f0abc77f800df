#pragma once

// Every shape and path is drawn with a `Pen`, which measures, flattens and untangles it.

#include <anima/shape/outline.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/maths.hpp"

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

/// Follows the unit circle under `frame` between two headings, from where the pen is.
template <class AnyPen>
void draw_arc(AnyPen& pen, const Affine& frame, double from, double to) {
  const double sweep = std::abs(to - from);
  if (!(sweep > 0 && sweep < 720)) return;
  // A cubic for each eighth of a turn stays within 5e-6 of the radius.
  const int pieces = std::max(1, static_cast<int>(std::ceil(sweep / 45 - 1e-4)));
  const double step = (to - from) / pieces;
  const auto [cosine, sine] = direction_of(step / 4);
  const auto handle = static_cast<float>(sine / cosine * 4 / 3);
  for (int i = 0; i < pieces; ++i) {
    const Vec2 a = heading(from + step * i);
    const Vec2 b = heading(from + step * (i + 1));
    pen.cubic_to(frame * (a + Vec2{-a.y, a.x} * handle), frame * (b - Vec2{-b.y, b.x} * handle),
                 frame * b);
  }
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
  void close();

  void arc(Vec2 centre, float radius, double from, double to);
  void circle(Vec2 centre, float radius, bool clockwise = true);

  void transform(const Affine& matrix);
  [[nodiscard]] std::size_t curve_count() const { return curves_.size() / 3; }

  /// Empty if a point is not drawable.
  [[nodiscard]] Outline finish(Sampling sampling, FillRule rule = FillRule::nonzero);

 private:
  std::vector<Vec2> curves_;
  std::vector<std::uint32_t> ends_;
  Vec2 first_;
  Vec2 at_;
};

}  // namespace anima::detail
