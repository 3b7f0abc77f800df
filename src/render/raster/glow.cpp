#include "render/raster/glow.hpp"

#include <cmath>

#include "shape/outline_access.hpp"

namespace anima::detail {

bool Glow::suits(const Paint& paint) {
  if (paint.kind != Paint::Kind::radial || paint.stops[paint.last].a != 0) return false;
  const Color& hue = paint.stops[0];
  for (int i = 1; i <= paint.last; ++i) {
    const Color& stop = paint.stops[i];
    if (stop.r != hue.r || stop.g != hue.g || stop.b != hue.b) return false;
  }
  // The rim is at least a pixel from the centre, and not so far that floats lose sight of it.
  const Affine& m = paint.to_gradient;
  const float steepness = m.a * m.a + m.b * m.b + m.c * m.c + m.d * m.d;
  return steepness <= static_cast<float>(paint.last * paint.last) &&
         std::abs(m.a * m.d - m.b * m.c) > 1e-9F;
}

bool Glow::is_disc(const Outline& outline) {
  const OutlineData& data = OutlineAccess::data(outline);
  if (!data.simple || data.point_ends.size() != 1) return false;
  // Every side keeps this far from the origin, and has it on the same hand.
  const float least = 0.998F * data.radius;
  const float hand = cross(data.points.back(), data.points.front()) > 0 ? 1 : -1;
  bool disc = true;
  for_each_side(data.point_ends, [&](std::uint32_t from, std::uint32_t to) {
    const Vec2 side = data.points[to] - data.points[from];
    disc = disc && hand * cross(data.points[from], side) >= least * std::sqrt(dot(side, side));
  });
  return disc;
}

Glow::Glow(const DrawItem& item) : centre{item.matrix.e, item.matrix.f} {
  const float radius = OutlineAccess::data(*item.outline).radius;
  const Vec2 to_x = Vec2{item.matrix.a, item.matrix.c} * radius;
  const Vec2 to_y = Vec2{item.matrix.b, item.matrix.d} * radius;
  reach = {std::sqrt(dot(to_x, to_x)), std::sqrt(dot(to_y, to_y))};
  waist = std::abs(cross(to_x, to_y)) / reach.y;
  slant = dot(to_x, to_y) / dot(to_y, to_y);
}

PixelBox Glow::pixels(const PixelBox& within) const {
  const auto first_past = [](float place, int low, int high) {
    const float pixel = place + 0.5F;
    return static_cast<int>(confine(pixel, static_cast<float>(low), static_cast<float>(high)));
  };
  return {first_past(centre.x - reach.x, within.left, within.right),
          first_past(centre.y - reach.y, within.top, within.bottom),
          first_past(centre.x + reach.x, within.left, within.right),
          first_past(centre.y + reach.y, within.top, within.bottom)};
}

}  // namespace anima::detail
