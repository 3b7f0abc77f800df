// Where a highlight goes. The work is done with the outline's bounds stretched to a square, so
// that a long part gets a long highlight.

#include <algorithm>
#include <cmath>

#include "shape/cubic.hpp"
#include "shape/outline_access.hpp"
#include "shape/shapes.hpp"

namespace anima::detail {
namespace {

constexpr Vec2 toward_light{-0.64f, -0.77f};

struct Squared {
  const Outline& outline;
  Affine from_square;
  Affine to_square;

  /// From a point to the nearest side, or zero if it is outside.
  [[nodiscard]] float clearance(Vec2 point) const {
    if (!outline.contains(from_square * point)) return 0;
    float least = 4;
    for_each_side(OutlineAccess::data(outline), [&](Vec2 from, Vec2 to) {
      const Vec2 offset = point - to_square * from;
      const Vec2 side = to_square * to - to_square * from;
      const float along = std::clamp(dot(offset, side) / (dot(side, side) + 1e-20f), 0.f, 1.f);
      const Vec2 gap = offset - side * along;
      least = std::min(least, dot(gap, gap));
    });
    return std::sqrt(least);
  }

  /// The middle of the first stretch of a row that lies between two sides.
  [[nodiscard]] Vec2 first_stretch(float y) const {
    float first = 1;
    float second = 1;
    for_each_side(OutlineAccess::data(outline), [&](Vec2 own_from, Vec2 own_to) {
      const Vec2 from = to_square * own_from;
      const Vec2 to = to_square * own_to;
      if ((from.y <= y) == (to.y <= y)) return;
      const float x = from.x + (to.x - from.x) * ((y - from.y) / (to.y - from.y));
      second = std::min(second, std::max(first, x));
      first = std::min(first, x);
    });
    return {(first + second) / 2, y};
  }
};

}  // namespace

Affine highlight_matrix(const Outline& outline) {
  const Bounds box = outline.bounds();
  const Vec2 half = (box.max - box.min) / 2;
  if (!(half.x > 1e-12f && half.y > 1e-12f)) return Affine::scale(0);
  const Affine from_square = Affine::translate(box.min + half) * Affine::scale(half.x, half.y);
  const Squared shape{outline, from_square, from_square.inverse()};

  // Start from the roomiest place, favouring the lit side.
  Vec2 start;
  float room = 0;
  float best = 0;
  for (int row = -4; row <= 4; ++row) {
    const Vec2 point = shape.first_stretch(static_cast<float>(row) / 5);
    const float clear = shape.clearance(point);
    if (const float score = clear * (1 + 0.3f * dot(point, toward_light)); score > best) {
      best = score;
      room = clear;
      start = point;
    }
  }

  // Slide toward the light until about half the room is left.
  float slide = 0;
  float radius = room;
  for (int parts = 2; parts <= 64; parts *= 2) {
    const float further = slide + room / static_cast<float>(parts);
    if (const float clear = shape.clearance(start + toward_light * further); clear > 0.55f * room) {
      slide = further;
      radius = clear;
    }
  }
  return from_square * Affine::translate(start + toward_light * slide) *
         Affine::scale(0.96f * radius);
}

}  // namespace anima::detail
