#pragma once

// Polygons in pixels, as every back end takes them: how far from the origin they may lie.

#include "shape/polygons.hpp"

namespace anima::detail {

/// No surface or clip box reaches further from the origin than this many pixels.
inline constexpr int max_surface_side = 32'768;
/// Clipped points lie well within this. It keeps a damaged outline's numbers in range too.
inline constexpr float far_edge = 2 * max_surface_side;

}  // namespace anima::detail
