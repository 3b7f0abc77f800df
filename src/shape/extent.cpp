// How far an outline's true edge goes.

#include <algorithm>
#include <cmath>

#include "shape/cubic.hpp"
#include "shape/outline_access.hpp"
#include "shape/shapes.hpp"

namespace anima::detail {
namespace {

float furthest_squared(const Cubic& curve) {
  const auto squared = [&](float t) { return dot(curve.at(t), curve.at(t)); };
  constexpr int samples = 8;
  float best_t = 0;
  float best = squared(0);
  const auto consider = [&](float t) {
    if (t < 0 || t > 1) return;
    if (const float value = squared(t); value > best) {
      best = value;
      best_t = t;
    }
  };
  for (int i = 1; i <= samples; ++i) consider(static_cast<float>(i) / samples);
  for (int parts = 2 * samples; parts <= 1024; parts *= 2) {
    const float middle = best_t;
    consider(middle - 1 / static_cast<float>(parts));
    consider(middle + 1 / static_cast<float>(parts));
  }
  return best;
}

}  // namespace

void widen(const Cubic& curve, float Vec2::* axis, float& low, float& high) {
  const auto reach = [&](float value) {
    low = std::min(low, value);
    high = std::max(high, value);
  };
  const double p0 = curve.start.*axis;
  const double p1 = curve.leave.*axis;
  const double p2 = curve.arrive.*axis;
  const double p3 = curve.end.*axis;
  reach(curve.start.*axis);
  if (std::min(p1, p2) >= std::min(p0, p3) && std::max(p1, p2) <= std::max(p0, p3)) return;
  const double a = p3 - 3 * p2 + 3 * p1 - p0;
  const double b = p2 - 2 * p1 + p0;
  const double c = p1 - p0;
  const double q = -(b + std::copysign(std::sqrt(std::max(0.0, b * b - a * c)), b));
  for (const double t : {a != 0 ? q / a : 0, q != 0 ? c / q : 0}) {
    if (t > 0 && t < 1) reach(curve.at(static_cast<float>(t)).*axis);
  }
}

float furthest(const Outline& outline, const Affine& matrix) {
  const OutlineData& data = OutlineAccess::data(outline);
  const auto squared = [](Vec2 p) { return dot(p, p); };
  float best = 0;
  for_each_cubic(data, [&](const Cubic& c) { best = std::max(best, squared(matrix * c.start)); });
  for_each_cubic(data, [&](const Cubic& own) {
    const Cubic curve = matrix * own;
    if (std::max(squared(curve.leave), squared(curve.arrive)) <= best) return;
    // What the curves add to a circle's radius is no part of the shape.
    if (const float inner = furthest_squared(curve); inner > best * 1.00002f) best = inner;
  });
  return std::sqrt(best);
}

Bounds bounds_under(const Outline& outline, const Affine& matrix) {
  const OutlineData& data = OutlineAccess::data(outline);
  if (data.curves.empty()) return {matrix * Vec2{}, matrix * Vec2{}};
  Bounds box{matrix * data.curves[0], matrix * data.curves[0]};
  for_each_cubic(data, [&](const Cubic& own) {
    const Cubic curve = matrix * own;
    widen(curve, &Vec2::x, box.min.x, box.max.x);
    widen(curve, &Vec2::y, box.min.y, box.max.y);
  });
  return box;
}

}  // namespace anima::detail
