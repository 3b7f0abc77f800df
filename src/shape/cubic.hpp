#pragma once

// An outline's true edge as cubic Béziers, and the ways to walk its contours, curves and sides.

#include <anima/shape/outline.hpp>

#include <algorithm>
#include <cstdint>
#include <span>

namespace anima::detail {

/// One piece of an outline's true edge.
struct Cubic {
  Vec2 start;
  Vec2 leave;
  Vec2 arrive;
  Vec2 end;

  [[nodiscard]] bool straight() const { return leave == start && arrive == end; }

  [[nodiscard]] Vec2 at(float t) const {
    const float s = 1 - t;
    return start * (s * s * s) + leave * (3 * s * s * t) + arrive * (3 * s * t * t) +
           end * (t * t * t);
  }

  /// A third of the derivative.
  [[nodiscard]] Vec2 pace(float t) const {
    const float s = 1 - t;
    return (leave - start) * (s * s) + (arrive - leave) * (2 * s * t) + (end - arrive) * (t * t);
  }

  /// The piece from `from` to `to`. That of a straight curve is straight.
  [[nodiscard]] Cubic between(float from, float to) const {
    const Vec2 first = at(from);
    const Vec2 last = at(to);
    if (straight()) return {first, first, last, last};
    return {first, first + pace(from) * (to - from), last - pace(to) * (to - from), last};
  }

  /// Cut into n equal pieces, it strays at most this over n² from their chords (Wang's bound).
  [[nodiscard]] float bulge() const {
    if (straight()) return 0;
    return 0.75f * std::max(length(start - leave * 2 + arrive), length(leave - arrive * 2 + end));
  }

  friend Cubic operator*(const Affine& m, const Cubic& c) {
    return {m * c.start, m * c.leave, m * c.arrive, m * c.end};
  }
};

/// The `index`-th curve of one contour's points.
[[nodiscard]] inline Cubic cubic_of(std::span<const Vec2> contour, std::size_t index) {
  const std::size_t at = index * 3;
  return {contour[at], contour[at + 1], contour[at + 2],
          contour[at + 3 < contour.size() ? at + 3 : 0]};
}

/// Calls `visit(span)` for each run of `points` that `ends` marks off.
template <class Visit>
void for_each_contour(std::span<const Vec2> points, std::span<const std::uint32_t> ends,
                      Visit visit) {
  std::uint32_t begin = 0;
  for (const std::uint32_t end : ends) {
    visit(points.subspan(begin, end - begin));
    begin = end;
  }
}

template <class Visit>
void for_each_cubic(const OutlineData& outline, Visit visit) {
  for_each_contour(outline.curves, outline.curve_ends, [&](std::span<const Vec2> contour) {
    for (std::size_t i = 0; i < contour.size() / 3; ++i) visit(cubic_of(contour, i));
  });
}

/// Calls `visit(from, to)` for each side of the outline's polygons.
template <class Visit>
void for_each_side(const OutlineData& outline, Visit visit) {
  for_each_contour(outline.points, outline.point_ends, [&](std::span<const Vec2> contour) {
    for (std::size_t i = 0; i < contour.size(); ++i) {
      visit(contour[i], contour[i + 1 < contour.size() ? i + 1 : 0]);
    }
  });
}

/// Widens `low` and `high` along one axis to the curve's start and the places where it turns back.
void widen(const Cubic& curve, float Vec2::* axis, float& low, float& high);

}  // namespace anima::detail
