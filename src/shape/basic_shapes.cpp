// The shapes that are a few arcs, lines and curves. docs/shapes.md gives their formulas, which are
// part of the asset format.

#include <anima/core/constants.hpp>

#include <algorithm>
#include <cmath>
#include <vector>

#include "shape/pen.hpp"
#include "shape/shapes.hpp"

namespace anima::detail {
namespace {

constexpr auto sixty_four = Pen::Sampling::sixty_four;

/// The handle length that makes a cubic a quarter of an ellipse.
constexpr float quarter = 0.5523f;

float mix(float a, float b, float t) { return a + (b - a) * t; }

Vec2 mirrored(Vec2 point) { return {-point.x, point.y}; }

void draw_rounded_box(Pen& pen, Bounds box, float radius) {
  const Vec2 low = box.min + Vec2{radius, radius};
  const Vec2 high = box.max - Vec2{radius, radius};
  pen.move_to({high.x, low.y - radius});
  double angle = 0;
  for (const Vec2 centre : {Vec2{high.x, low.y}, high, Vec2{low.x, high.y}, low}) {
    pen.line_to(centre + heading(angle) * radius);
    pen.arc(centre, radius, angle, angle + 90);
    angle += 90;
  }
}

/// Each corner becomes an arc that takes `round` of the half of each side next to it.
void draw_rounded_corners(Pen& pen, std::span<const Vec2> corners, float round) {
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Vec2 corner = corners[i];
    const Vec2 back = (corners[(i + corners.size() - 1) % corners.size()] - corner) * (round / 2);
    const Vec2 on = (corners[(i + 1) % corners.size()] - corner) * (round / 2);
    if (i == 0) {
      pen.move_to(corner + back);
    } else if (round < 1) {
      pen.line_to(corner + back);
    }
    const float size = length(back) * length(on);
    if (!(size > 0)) {
      pen.line_to(corner + on);
      continue;
    }
    // Two halves of a circular arc, so that the softened tip is one of the points.
    const auto halved = [](float whole) { return std::sqrt((1 + whole) / 2); };
    // The cosines of half of the turn at the corner, and below of a quarter.
    const float cosine = halved(std::clamp(-dot(back, on) / size, -1.f, 1.f));
    const Vec2 tip = corner + (back + on) * (0.5f / (1 + cosine));
    const Vec2 before = corner + back * (1 / (1 + cosine));
    const Vec2 after = corner + on * (1 / (1 + cosine));
    const float inner = halved(cosine);
    const float handle = 4 * inner / (3 * (1 + inner));
    const auto toward = [&](Vec2 from, Vec2 to) { return from + (to - from) * handle; };
    pen.cubic_to(toward(corner + back, before), toward(tip, before), tip);
    pen.cubic_to(toward(tip, after), toward(corner + on, after), corner + on);
  }
}

}  // namespace

Outline make_orb(float radius) {
  Pen pen;
  pen.circle({}, radius);
  return pen.finish(sixty_four);
}

Outline make_capsule(float length, float width) {
  const Vec2 half{width / 2, length / 2};
  Pen pen;
  draw_rounded_box(pen, {-half, half}, std::min(half.x, half.y));
  return pen.finish(sixty_four);
}

Outline make_petal(float length, float width, float point) {
  const float half = width / 2;
  const float lower = length * mix(0.64f, 0.4f, point);
  const float upper = length - lower;
  const Vec2 base_handle{0.42f * half, -0.2f * lower};
  const Vec2 below{half, -0.56f * lower};
  const Vec2 widest{half, -lower};
  const Vec2 above{half, -lower - upper * mix(quarter, 0.32f, point)};
  const Vec2 tip_handle{half * mix(quarter, 0.36f, point), upper * 0.34f * point - length};
  Pen pen;
  pen.move_to({0, -length});
  pen.cubic_to(tip_handle, above, widest);
  pen.cubic_to(below, base_handle, {});
  pen.cubic_to(mirrored(base_handle), mirrored(below), mirrored(widest));
  pen.cubic_to(mirrored(above), mirrored(tip_handle), {0, -length});
  return pen.finish(sixty_four);
}

Outline make_drop(float length, float width) {
  const float belly = width / 2;
  Pen pen;
  if (length <= width) {
    pen.circle({}, 1);
    pen.transform(Affine::scale(belly, length / 2));
    return pen.finish(sixty_four);
  }
  const float height = length - belly;
  const float sharp = std::min(1.f, 2.5f * (1 - belly / height));
  const Vec2 shoulder{belly, -height * mix(quarter, 0.38f, sharp)};
  const Vec2 tip_handle{belly * mix(quarter, 0.3f, sharp), -height * mix(1, 0.66f, sharp)};
  pen.move_to({0, -height});
  pen.cubic_to(tip_handle, shoulder, {belly, 0});
  pen.arc({}, belly, 90, 270);
  pen.cubic_to(mirrored(shoulder), mirrored(tip_handle), {0, -height});
  return pen.finish(sixty_four);
}

Outline make_shard(float radius, int sides, float round, float notch) {
  const double step = 360.0 / sides;
  const float middle = radius * std::cos(pi / static_cast<float>(sides)) * (1 - notch);
  std::vector<Vec2> corners;
  for (int i = 0; i < sides; ++i) {
    corners.push_back(heading(step * i) * radius);
    if (notch > 0) corners.push_back(heading(step * (i + 0.5)) * middle);
  }
  Pen pen;
  draw_rounded_corners(pen, corners, round);
  return pen.finish(sixty_four);
}

Outline make_ring(float radius, float thickness) {
  Pen pen;
  pen.circle({}, radius);
  if (thickness < radius) pen.circle({}, radius - thickness, false);
  return pen.finish(sixty_four);
}

Outline make_arc(float radius, float thickness, float sweep) {
  if (sweep >= 360) return make_ring(radius, thickness);
  const float cap = std::min(thickness, radius) / 2;
  const double side = sweep / 2;
  Pen pen;
  pen.move_to({0, -radius});
  pen.arc({}, radius, 0, side);
  pen.arc(heading(side) * (radius - cap), cap, side, side + 180);
  pen.arc({}, radius - 2 * cap, side, -side);
  pen.arc(heading(-side) * (radius - cap), cap, 180 - side, 360 - side);
  pen.arc({}, radius, -side, 0);
  return pen.finish(sixty_four);
}

}  // namespace anima::detail

namespace anima {

Outline Outline::circle(float radius) { return detail::make_orb(std::abs(radius)); }

Outline Outline::rectangle(Bounds box, float corner_radius) {
  if (box.min.x > box.max.x) std::swap(box.min.x, box.max.x);
  if (box.min.y > box.max.y) std::swap(box.min.y, box.max.y);
  if (!std::isfinite(corner_radius)) return {};
  const Vec2 half = (box.max - box.min) / 2;
  detail::Pen pen;
  detail::draw_rounded_box(pen, box, std::max(0.f, std::min({corner_radius, half.x, half.y})));
  return pen.finish(detail::Pen::Sampling::as_needed);
}

}  // namespace anima
