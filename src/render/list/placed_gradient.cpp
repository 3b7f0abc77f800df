#include "render/list/placed_gradient.hpp"

#include <algorithm>
#include <array>

#include "shape/outline_access.hpp"
#include "shape/polygons.hpp"

namespace anima::detail {
namespace {

/// On the circle itself, half of the plane would have no colour.
constexpr float max_lean = 0.999F;

/// Takes the origin to `at`, and the unit along x to `at + along`, with no skew.
Affine frame(Vec2 at, Vec2 along) { return {along.x, along.y, -along.y, along.x, at.x, at.y}; }

}  // namespace

PlacedGradient made_safe(const PlacedGradient& gradient,
                         std::span<GradientStop, max_gradient_stops> room) {
  PlacedGradient safe = gradient;
  const std::size_t count = std::min(gradient.stops.size(), room.size());
  const auto unit = [](float value) { return confine(value, 0, 1); };
  float least = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const auto& [offset, color] = gradient.stops[i];
    least = confine(offset, least, 1);
    room[i] = {least, {unit(color.r), unit(color.g), unit(color.b), unit(color.a)}};
  }
  safe.stops = room.first(count);
  safe.focus.reset();
  if (gradient.kind == Gradient::radial && gradient.focus) {
    const Vec2 away = *gradient.focus - gradient.from;
    const float lean = length(away) / length(gradient.to - gradient.from);
    if (lean > 0 && lean <= max_lean) safe.focus = gradient.focus;
    if (lean > max_lean && std::isfinite(lean)) safe.focus = safe.from + away * (max_lean / lean);
  }
  return safe;
}

bool has_extent(const PlacedGradient& gradient) {
  const Affine m = GradientSpace(gradient, {}).from_pixels;
  return gradient.stops.size() > 1 && std::isfinite(m.a + m.b + m.c + m.d + m.e + m.f);
}

Color color_at(std::span<const GradientStop> stops, float offset) {
  std::size_t next = 0;
  while (next < stops.size() && stops[next].offset <= offset) ++next;
  if (next == stops.size()) return stops.back().color;
  if (next == 0) return stops.front().color;
  const GradientStop& before = stops[next - 1];
  return mixed(before.color, stops[next].color,
               (offset - before.offset) / (stops[next].offset - before.offset));
}

// Each of the fill's colours is the mean of four places that the fill paints alike.
Fill nearest_fill(const PlacedGradient& gradient, const Outline& outline) {
  if (!has_extent(gradient)) return gradient.stops.back().color;
  constexpr std::array<Vec2, 4> around{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
  const GradientSpace space(gradient, {});
  const Bounds box = outline.bounds();
  const Vec2 size = box.max - box.min;
  Fill fill;
  fill.count = 4;
  fill.gradient = gradient.kind;
  for (std::size_t stop = 0; stop < 4; ++stop) {
    const float along = static_cast<float>(stop) / 3;
    for (std::size_t i = 0; i < 4; ++i) {
      const auto nth = static_cast<float>(i);
      const Vec2 place =
          space.radial ? around[i] * (along * OutlineAccess::data(outline).radius)
                       : Vec2{box.min.x + size.x * (nth + 0.5F) / 4, box.max.y - size.y * along};
      const Color color = color_at(gradient.stops, space.offset_at(place));
      fill.colors[stop] = mixed(fill.colors[stop], color, 1 / (nth + 1));
    }
  }
  return fill;
}

// With the focus at the origin and the centre at (k, 0), the circle of offset t has its centre at
// (kt, 0) and radius t. So t = (√(x² + (1 − k²)y²) − kx) / (1 − k²), and the matrix takes the
// factors.
GradientSpace::GradientSpace(const PlacedGradient& gradient, const Affine& matrix)
    : radial(gradient.kind == Gradient::radial) {
  const Vec2 along = gradient.to - gradient.from;
  Affine own = frame(gradient.from, along);
  if (gradient.focus && *gradient.focus != gradient.from) {
    const Vec2 to_centre = gradient.from - *gradient.focus;
    lean = std::min(length(to_centre) / length(along), max_lean);
    const float rest = 1 - lean * lean;
    own = frame(*gradient.focus, to_centre / lean) * Affine::scale(rest, std::sqrt(rest));
  }
  from_pixels = (matrix * gradient.matrix * own).inverse();
}

}  // namespace anima::detail
