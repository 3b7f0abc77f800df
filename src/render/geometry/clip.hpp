#pragma once

// Cuts polygons down to the view, for `Placer`, so that no kernel meets a number out of range.

#include "render/geometry/polygons.hpp"

namespace anima::detail {

/// Replaces `out` with the contours under `matrix`, pressed into `box`: what lies outside is moved
/// onto its border, which leaves the winding inside as it was. Every point of `out` is finite.
void clip(std::span<const Vec2> points, std::span<const std::uint32_t> ends, const Affine& matrix,
          const Bounds& box, Polygons& out);

}  // namespace anima::detail
