#pragma once

// A `PlacedGradient` as the fill kernels take it: a `Paint` with up to 64 stops at any offsets.

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "render/list/placed_gradient.hpp"
#include "render/raster/paint.hpp"

namespace anima::detail {

/// A `Paint` of the kind `placed` is one of these.
struct PlacedPaint : Paint {
  /// For an item and the gradient of its step.
  PlacedPaint(const DrawItem& item, const PlacedGradient& gradient)
      : Paint(item), space(gradient, item.matrix), count(gradient.stops.size()) {
    kind = Kind::placed;
    for (std::size_t i = 0; i < count; ++i) {
      placed_stops[i] = gradient.stops[i];
      placed_stops[i].color.a *= confine(item.opacity, 0, 1);
    }
  }

  [[nodiscard]] static const PlacedPaint& of(const Paint& paint) {
    return static_cast<const PlacedPaint&>(paint);
  }

  [[nodiscard]] Color color_of(Vec2 pixel) const {
    return detail::color_at({placed_stops.data(), count}, space.offset_at(pixel));
  }

  GradientSpace space;
  /// The item's opacity is in their alpha.
  std::array<GradientStop, max_gradient_stops> placed_stops;
  /// At least two.
  std::size_t count;
};

}  // namespace anima::detail
